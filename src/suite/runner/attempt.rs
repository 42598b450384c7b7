//! One play of a scenario, in a folder of its own.

use tempfile::TempDir;

use super::folder;
use super::model::Runner;
use super::session::{self, Script};
use crate::suite::disk::Trace;
use crate::suite::judge::{Judgement, Judging, Verdict};
use crate::suite::observation::Observation;
use crate::suite::scenario::Scenario;

pub struct Attempt {
    pub folder: TempDir,
    pub observation: Observation,
    pub judgement: Judgement,
    /// Empty unless the script asked for one.
    pub trace: Trace,
    /// Has links to the files of the traced run, if the script asked for them.
    pub store: Option<TempDir>,
}

impl Attempt {
    /// A dialect is no reason to stop looking for a loss.
    pub fn has_failed(&self) -> bool {
        self.judgement.verdict > Verdict::Dialect
    }
}

impl Runner<'_> {
    pub(super) fn attempt(&self, scenario: &Scenario, script: &Script, judge: Judging) -> Result<Attempt, String> {
        let folder = folder::temporary()?;
        let (mut observation, trace) = session::play(self, scenario, folder.path(), script);
        let judgement = self.judged(scenario, &mut observation, judge);
        Ok(Attempt { folder, observation, judgement, trace, store: None })
    }

    pub(super) fn judged(&self, scenario: &Scenario, observation: &mut Observation, judge: Judging) -> Judgement {
        self.adapter.secrets.foreign_to(scenario).mask_replies(observation);
        judge(scenario, observation, &self.adapter.dialect, self.level)
    }
}
