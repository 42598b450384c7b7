//! Starts a target, and sees that it has the stream's schema.

use serde_json::Value;

use super::{
    config::SingerSinkConfig,
    error::SingerError,
    message::Message,
    schema::Shape,
    target::{Prepare, Target},
};

/// The stream's schema, and whether the running target has it.
#[derive(Default)]
pub(super) struct Announcer {
    shape: Shape,
    announced: bool,
    pub prepare_command: Option<Prepare>,
}

impl Announcer {
    pub fn widen(&mut self, record: &Value) {
        self.announced &= !self.shape.widen(record);
    }

    /// A SCHEMA with no properties would make a table of no columns.
    pub fn has_schema(&self, config: &SingerSinkConfig) -> bool {
        config.schema.is_some() || self.shape.has_properties()
    }

    /// The running target or a new one, with the current schema on its way to it, if there is one.
    pub fn prepare<'a>(
        &mut self,
        target: &'a mut Option<Target>,
        config: &SingerSinkConfig,
    ) -> Result<&'a mut Target, SingerError> {
        let announced = self.announced && target.is_some();
        let target = match target {
            Some(target) => target,
            None => target.insert(Target::start(config, self.prepare_command.as_ref())?),
        };
        if !announced && self.has_schema(config) {
            target.queue(&Message::Schema {
                stream: config.stream(),
                schema: config.schema.as_ref().unwrap_or(&self.shape.stream_schema()),
                key_properties: config.key_properties(),
            })?;
            self.announced = true;
        }
        Ok(target)
    }
}
