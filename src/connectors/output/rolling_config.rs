use schemars::JsonSchema;
use serde::Deserialize;

/// When a [`RollingSink`](crate::output::RollingSink) starts a new file, and what it names it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RollingConfig {
    /// Records in a part. The default, 0, is no limit.
    pub max_records_per_file: usize,
    /// With `${topic}`, `${partition}` and `${timestamp}`. The default is `${topic}-${timestamp}.csv`.
    pub file_name_pattern: String,
    /// The default is the source's topic, the pipeline's name, or `records`.
    pub topic: String,
    pub partition: u64,
}

impl Default for RollingConfig {
    fn default() -> Self {
        Self {
            max_records_per_file: 0,
            file_name_pattern: "${topic}-${timestamp}.csv".into(),
            topic: "records".into(),
            partition: 0,
        }
    }
}
