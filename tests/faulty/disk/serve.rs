//! The process protocol, for the plain records `{id, t}` that the scenarios about the disk send.

use std::fs::File;
use std::io::{self, BufRead};
use std::path::Path;

use serde_json::{Value, json};

use super::habits::{Habit::*, habit, select};
use super::store::Store;
use crate::sink::Result;

struct Run {
    store: Store,
    has_file: bool,
    waiting: String,
    has_failed: bool,
}

pub fn serve(name: &str) -> Result<()> {
    select(name).ok_or_else(|| format!("no habit is named {name}"))?;
    let mut run = None;
    for line in io::stdin().lock().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let reply = answer(&request, &mut run).unwrap_or_else(|error| json!({"ok": false, "error": error.to_string()}));
        println!("{reply}");
        if let (SyncsAfterReply, Some(run)) = (habit(), &run) {
            run.store.sync_kept()?;
        }
    }
    Ok(())
}

/// What the child of [`OtherProcess`] does.
pub fn sync_for_parent(path: &str) -> Result<()> {
    Ok(File::open(path)?.sync_all()?)
}

fn answer(request: &Value, run: &mut Option<Run>) -> Result<Value> {
    match (request["op"].as_str(), &mut *run) {
        (Some("hello" | "abort"), _) => {}
        (Some("open"), _) => *run = Some(Run::open(&request["config"])?),
        (Some("write"), Some(run)) => {
            let records = request["records"].as_array().ok_or("expected a list")?;
            let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            run.waiting
                .extend(records.iter().map(|record| format!("{},{}\n", cell(&record["id"]), cell(&record["t"]))));
            return Ok(json!({"ok": true, "written": records.len()}));
        }
        (Some("flush"), Some(run)) => run.flush()?,
        (Some("close"), Some(run)) => {
            run.flush()?;
            if habit() == SyncsOnlyAtClose {
                run.store.sync_kept()?;
            }
        }
        _ => return Err("no run is open".into()),
    }
    Ok(json!({"ok": true}))
}

impl Run {
    fn open(config: &Value) -> Result<Self> {
        let store = Store::open(Path::new(config["path"].as_str().ok_or("no path")?))?;
        let has_file = config["append"] == true && store.exists()?;
        Ok(Self { store, has_file, waiting: String::new(), has_failed: false })
    }

    fn flush(&mut self) -> Result<()> {
        if self.has_failed && habit() != ForgetsFailure {
            return Err("an earlier flush failed".into());
        }
        let rows = std::mem::take(&mut self.waiting);
        let outcome = match self.has_file {
            true if rows.is_empty() => Ok(()),
            true => self.store.append(rows.as_bytes()),
            false => self.store.replace(format!("id,t\n{rows}").as_bytes()),
        };
        self.has_file |= outcome.is_ok();
        self.has_failed |= outcome.is_err();
        Ok(outcome?)
    }
}
