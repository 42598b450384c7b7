//! Fits a Singer target into a pipeline.

use serde_json::Value;

use super::sources::SourceConfig;
use crate::common::yaml::Mistake;
use crate::connectors::singer::SingerSinkConfig;

/// Keeps the run to one start of the target, unless its settings, as `written`, say how it confirms in mid-run.
///
/// Each bookmark brings a flush, which by default ends the target, and some targets empty their output as they start.
pub fn start_target_once(
    source: &mut SourceConfig,
    sink: &mut SingerSinkConfig,
    written: &Value,
) -> Result<(), Mistake> {
    sink.activates_on_flush = true;
    if !written["flush_on"].is_null() {
        return Ok(());
    }
    if matches!(source, SourceConfig::Csv(config) if config.follow) {
        let cause = "to follow a file, set `flush_on`: `exit` if the target adds to its output each time it is \
                     started, or `state` if it echoes a STATE while it runs";
        return Err(Mistake::new(cause).under("config"));
    }
    if let Some(records) = source.checkpoint_records() {
        *records = 0;
    }
    Ok(())
}
