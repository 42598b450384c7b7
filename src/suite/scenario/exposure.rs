//! The parts of a scenario that are played again and again, with another mishap each time.

use std::ops::Range;

use super::hazards::{Crash, Hazards};
use super::model::{Action, Expected, Scenario};

/// One run, and what is to befall it.
#[derive(Clone, Debug)]
pub struct Exposure {
    /// Indexes into the scenario's steps, from the run's `open` to its end.
    pub run: Range<usize>,
    /// The steps in which a crash may come.
    pub steps: Range<usize>,
    pub hazards: Hazards,
}

impl Scenario {
    pub fn exposures(&self) -> Vec<Exposure> {
        // What follows a crash is played by itself, which a second writer or a source's bookmark would not outlast.
        if self.role.is_source() || self.steps.iter().any(|step| step.writer > 0) {
            return Vec::new();
        }
        let mut exposures = Vec::new();
        for (first, step) in self.steps.iter().enumerate() {
            let Action::Open(run) = &step.action else { continue };
            let Some(last) = (first..self.steps.len()).find(|index| self.steps[*index].ends_run()) else { continue };
            if run.hazards.have_mishaps() {
                exposures.push(Exposure { run: first..last + 1, steps: first..last + 1, hazards: run.hazards.clone() });
            }
            if self.steps[last].kill_during {
                let hazards = Hazards { crash: Some(Crash::Kill), ..Hazards::default() };
                exposures.push(Exposure { run: first..last + 1, steps: last..last + 1, hazards });
            }
        }
        exposures
    }

    pub fn needs_watching(&self) -> bool {
        self.runs().any(|run| run.hazards.need_watching()) || !self.exposures().is_empty()
    }

    /// The scenario in which calls fail only in the run that this step opens, if any. No other run may report an error.
    pub fn with_failures_in(&self, opening: Option<usize>) -> Self {
        let mut scenario = self.clone();
        for (index, step) in scenario.steps.iter_mut().enumerate() {
            if let Action::Open(run) = &mut step.action
                && Some(index) != opening
            {
                run.hazards.fail_each.clear();
            }
        }
        scenario
    }

    /// Its first steps, with nothing expected but that each output holds what the sink's replies promised.
    pub fn promises_until(&self, end: usize) -> Self {
        let mut scenario = self.clone();
        scenario.steps.truncate(end);
        scenario.expect = scenario.runs().map(|run| (run.config.path().to_owned(), Expected::Acknowledged)).collect();
        scenario.warnings.clear();
        scenario.no_other_files = false;
        scenario
    }
}
