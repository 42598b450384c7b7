//! The process protocol.

use std::io::{BufRead, Write};

use serde_json::{Value, json};

use crate::catalog::Mistake::*;
use crate::sink::{Result, Sink};
use crate::switch::{mistake, on};

pub fn run() -> Result<()> {
    let mut sink = None;
    let mut output = std::io::stdout().lock();
    for line in std::io::stdin().lock().lines() {
        let mut reply =
            answer(&line?, &mut sink).unwrap_or_else(|error| json!({"ok": false, "error": error.to_string()}));
        if let Some(sink) = &mut sink {
            reply["warnings"] = sink.take_warnings().into();
        }
        output.write_all(format!("{reply}\n").as_bytes())?;
    }
    Ok(())
}

fn answer(line: &str, sink: &mut Option<Sink>) -> Result<Value> {
    const NOT_OPEN: &str = "no sink is open";
    let request: Value = line.parse()?;
    match request["op"].as_str() {
        Some("hello") => return Ok(json!({"ok": true, "name": "faulty", "version": "1"})),
        Some("write") => {
            let written = sink.as_mut().ok_or(NOT_OPEN)?.write(list(&request["records"])?)?;
            return Ok(json!({"ok": true, "written": written}));
        }
        Some("write_concurrently") => {
            let batches = list(&request["batches"])?.iter().map(list).collect::<Result<_>>()?;
            let written = write_concurrently(sink.as_mut().ok_or(NOT_OPEN)?, batches)?;
            return Ok(json!({"ok": true, "written": written}));
        }
        Some("open") => *sink = Some(Sink::open(&request["config"])?),
        Some("flush") => sink.as_mut().ok_or(NOT_OPEN)?.flush()?,
        Some("close") => sink.take().ok_or(NOT_OPEN)?.close()?,
        Some("abort") => sink.take().map_or(Ok(()), Sink::abort)?,
        _ => return Err("unknown op".into()),
    }
    Ok(json!({"ok": true}))
}

fn list(value: &Value) -> Result<&[Value]> {
    Ok(value.as_array().ok_or("expected a list")?)
}

/// Plays out one fixed schedule in place of threads, so that each race is lost every time.
fn write_concurrently(sink: &mut Sink, mut batches: Vec<&[Value]>) -> Result<usize> {
    let mut written = 0;
    match mistake() {
        Some(ConcurrentLastFirst) => batches.reverse(),
        Some(ConcurrentLosesBatch) if batches.len() > 1 => written += batches.remove(1).len(),
        Some(ConcurrentInterleaves) => {
            let longest = batches.iter().map(|batch| batch.len()).max().unwrap_or(0);
            batches =
                (0..longest).flat_map(|row| batches.iter().filter_map(move |batch| batch.get(row..=row))).collect();
        }
        _ => {}
    }
    let is_first_write = sink.is_unused();
    for (index, batch) in batches.into_iter().enumerate() {
        if on(ConcurrentRepeatsHeader) && is_first_write && index == 1 {
            sink.queue_header();
        }
        written += sink.write(batch)?;
    }
    Ok(written)
}
