//! A run of the file source that gives only what is new.

use std::collections::HashSet;
use std::io::{self, Seek};
use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use super::config::{FileSourceConfig, NewBy};
use super::http::EMPTY_ANSWER;
use super::store::{Object, Store};
use super::stored::{self, natural_order};
use crate::connectors::source::changes::{Delivery, Ledger, Look, Reading, Tracker};
use crate::connectors::source::feed::Feed;
use crate::connectors::source::{Format, Problem, SourceError, or_unlimited};

pub fn read_new(
    config: &FileSourceConfig,
    by: NewBy,
    store: &dyn Store,
    mut files: Vec<(Object, Format)>,
    stored: Option<&Value>,
    feed: &dyn Feed,
) -> Result<(), SourceError> {
    if !config.is_url() && files.iter().any(|(object, _)| object.stamp.is_none()) {
        return Err(Problem::Config("a pipe has no place to resume from; read it without `incremental`".into()).into());
    }
    let reading = Reading {
        source: config,
        options: config.read.clone(),
        on_rewrite: config.on_rewrite,
        settling_time: Duration::from_secs(config.settle_secs),
        follows: false,
        checkpoint_records: or_unlimited(config.checkpoint_records),
        checkpoints_inside_files: false,
    };
    let bookmark = |ledger: &Ledger| stored::bookmark(by, ledger);
    let mut tracker = Tracker::new(&reading, Delivery::new(feed, stored::ledger(by, stored, &files)?, &bookmark));
    let names: Vec<&str> = files.iter().map(|(object, _)| object.name.as_str()).collect();
    let renamed = tracker.begin_pass(&names);
    visit_departed(config, &mut tracker, &names)?;
    if by == NewBy::Name {
        files.sort_by_cached_key(|(object, _)| natural_order(&object.name));
    }
    // A file's old rows come before those of its successor, and a copy of it is recognised before it passes for new.
    files.sort_by_key(|(object, _)| (!renamed.contains(&object.name), tracker.delivery.mark(&object.name).is_none()));
    let mut files_left = or_unlimited(config.max_files);
    for (object, format) in &files {
        let (is_new, given_before) = (tracker.delivery.mark(&object.name).is_none(), tracker.delivery.untold_records());
        if config.is_stable(object) {
            visit(config, &mut tracker, store, object, *format).map_err(|error| error.in_file(&object.name))?;
        } else if is_new && by == NewBy::Name {
            break;
        }
        if tracker.delivery.untold_records() > given_before {
            files_left -= 1;
        }
        if tracker.delivery.untold_records() >= reading.checkpoint_records {
            tracker.delivery.tell()?;
        }
        if files_left == 0 {
            break;
        }
    }
    if tracker.delivery.has_news() {
        tracker.delivery.tell()?;
    }
    Ok(())
}

/// A file that is no longer there may have been rotated, or have left a last row in the bookmark.
fn visit_departed(config: &FileSourceConfig, tracker: &mut Tracker<'_>, listed: &[&str]) -> Result<(), SourceError> {
    let listed: HashSet<&str> = listed.iter().copied().collect();
    let is_departed = |name: &&String| !listed.contains(name.as_str()) && !Path::new(name).exists();
    for name in Vec::from_iter(tracker.delivery.ledger.files.keys().filter(is_departed).cloned()) {
        let fixed = config.read.format.filter(|format| *format != Format::Auto);
        if let Some(format) = fixed.or(Format::of_name(&name)) {
            tracker.visit(&name, format, None).map_err(|error| error.in_file(&name))?;
        }
    }
    Ok(())
}

fn visit(
    config: &FileSourceConfig,
    tracker: &mut Tracker<'_>,
    store: &dyn Store,
    object: &Object,
    format: Format,
) -> Result<(), SourceError> {
    if !config.is_url() {
        return tracker.visit(&object.name, format, Look::at(&object.path)?.as_ref());
    }
    let is_read = tracker.delivery.mark(&object.name).is_some_and(|mark| match object.stamp {
        // A server need not state the length.
        Some(now) if config.incremental.is_some_and(|how| how.by == NewBy::Mtime) => {
            now.modified == mark.status.stamp.modified && [0, mark.status.stamp.bytes].contains(&now.bytes)
        }
        _ => true,
    });
    if is_read {
        return Ok(());
    }
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut store.open(object)?.into_bytes(), &mut copy)?;
    if copy.stream_position()? == 0 && !config.read.allow_empty && tracker.delivery.mark(&object.name).is_none() {
        return Err(EMPTY_ANSWER.into());
    }
    tracker.visit(&object.name, format, Some(&Look::of_download(copy, object.stamp.unwrap_or_default())?))
}
