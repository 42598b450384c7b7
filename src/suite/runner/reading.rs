//! Takes a source's pages as a pipeline would.

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::suite::adapter::Answer;
use crate::suite::observation::Outcome;
use crate::suite::scenario::{Batch, Read, Until};

/// `next` asks for one page. `stored` is the bookmark that the next run starts from.
pub fn read(
    read: &Read,
    stored: &mut Option<Value>,
    timeout: Duration,
    mut next: impl FnMut() -> Result<Answer, String>,
) -> Result<(Answer, Vec<Batch>), String> {
    let (started, mut pages, mut warnings, mut count) = (Instant::now(), Vec::new(), Vec::new(), 0);
    let outcome = loop {
        let answer = next()?;
        warnings.extend(answer.warnings);
        let Some((records, bookmark)) = answer.page else { break answer.outcome };
        count += records.len();
        pages.push(records);
        let is_enough =
            bookmark.is_some() && read.until != Until::End && count >= read.records.as_ref().map_or(0, Vec::len);
        if bookmark.is_some() && read.until != Until::Loss {
            *stored = bookmark;
        }
        if is_enough {
            break answer.outcome;
        }
        if started.elapsed() > timeout {
            break Outcome::Broke(format!("gave pages for {timeout:?} with no end"));
        }
    };
    Ok((Answer { outcome, warnings, page: None }, pages))
}
