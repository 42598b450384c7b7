//! The runner's side of the process protocol.

use serde_json::json;

use super::driver::Answer;
use crate::protocol::Reply;
use crate::suite::observation::Outcome;
use crate::suite::scenario::{Action, Batch};

/// The request, with its line ending. Records go as the scenario wrote them.
pub fn request(action: &Action) -> String {
    let list = |batch: &Batch| format!("[{}]", batch.join(","));
    match action {
        Action::Open(run) => format!("{}\n", json!({"op": "open", "config": run.config.0})),
        Action::Write(batch) => format!("{{\"op\":\"write\",\"records\":{}}}\n", list(batch)),
        Action::WriteConcurrently(batches) => {
            let batches: Batch = batches.iter().map(list).collect();
            format!("{{\"op\":\"write_concurrently\",\"batches\":{}}}\n", list(&batches))
        }
        Action::Read(_) => "{\"op\":\"read\"}\n".to_owned(),
        Action::Checkpoint => request(&Action::Flush),
        _ => format!("{}\n", json!({"op": action.name()})),
    }
}

impl From<Reply> for Answer {
    fn from(reply: Reply) -> Self {
        let outcome = if reply.ok {
            Outcome::Done { written: reply.written }
        } else {
            Outcome::Refused(reply.error.unwrap_or_default())
        };
        let page = match reply.records {
            Some(records) if reply.ok => {
                Some((records.iter().map(|record| record.get().to_owned()).collect(), reply.bookmark))
            }
            _ => None,
        };
        Self { outcome, warnings: reply.warnings.unwrap_or_default(), page }
    }
}
