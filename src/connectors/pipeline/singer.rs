//! Fits a Singer target into a pipeline.

use serde_json::Value;

use super::sources::SourceConfig;
use crate::common::yaml::Mistake;
use crate::connectors::singer::SingerSinkConfig;

const BACKLOG_MEMORY_BYTES: usize = 1 << 20;

/// Keeps the run to one start of the target and one SCHEMA, unless its settings, as `written`, say how it confirms in mid-run.
///
/// Each bookmark brings a flush, which by default ends the target, and some targets empty their output as they start,
/// or at each SCHEMA.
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
    if sink.schema.is_none() {
        // Decrypted records must not reach the disk.
        let is_decrypted = matches!(source, SourceConfig::File(config) if config.encryption.is_some());
        sink.backlog_memory = Some(if is_decrypted { usize::MAX } else { BACKLOG_MEMORY_BYTES });
    }
    Ok(())
}
