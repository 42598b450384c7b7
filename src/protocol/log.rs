use std::fmt::{Debug, Write};
use std::sync::{Arc, Mutex, PoisonError};

use tracing::field::Field;
use tracing::{Dispatch, Event, Level, Subscriber};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

/// Beyond this many waiting events, more tell nothing new.
const MAX_EVENTS: usize = 10_000;

/// Gathers the `tracing` events of one level, each as its message followed by its fields.
#[derive(Clone)]
pub struct Log {
    level: Level,
    events: Arc<Mutex<Vec<String>>>,
}

impl Log {
    pub fn new(level: Level) -> Self {
        Self { level, events: Arc::default() }
    }

    pub fn dispatch(&self) -> Dispatch {
        tracing_subscriber::registry().with(self.clone()).into()
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.events.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl<S: Subscriber> Layer<S> for Log {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        if *event.metadata().level() != self.level {
            return;
        }
        let mut text = String::new();
        event.record(&mut |field: &Field, value: &dyn Debug| {
            let _infallible = match field.name() {
                "message" => write!(text, "{value:?} "),
                name => write!(text, "{name}={value:?} "),
            };
        });
        text.pop();
        let mut events = self.events.lock().unwrap_or_else(PoisonError::into_inner);
        if events.len() < MAX_EVENTS {
            events.push(text);
        }
    }
}
