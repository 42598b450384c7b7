//! Times only the part of a job that no implementation can leave out, and prints the seconds. The benchmarks run it.
//!
//! - `read RECORDS TEXT OUTPUT` reads the records' file, without parsing it, while it stores the finished text.
//! - `walk RECORDS TEXT OUTPUT` looks at each parsed key and value, without encoding it, while it does the same.
//! - `values RECORDS` makes pages of `Value`s by copying one, and drops them on another thread.

#[path = "../../../../src/file/gzip/mod.rs"]
mod gzip;
#[path = "../../../../src/file/writeback.rs"]
mod writeback;
#[path = "../../../../src/file/zstd_frame.rs"]
mod zstd_frame;

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde_json::Value;

const PAGE: usize = 1000;
const PIECE_BYTES: usize = 1 << 20;

fn main() -> io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let took = match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["read", records, text, output] => beside_storing(text, output, || read(records))?,
        ["walk", records, text, output] => {
            let records = parsed(records)?;
            beside_storing(text, output, || {
                black_box(records.par_iter().map(walk).sum::<usize>());
                Ok(())
            })?
        }
        ["values", records] => make_and_drop(records)?,
        _ => return Err(io::Error::other("the commands are at the top of main.rs")),
    };
    println!("{}", took.as_secs_f64());
    Ok(())
}

fn parsed(path: &str) -> io::Result<Vec<Value>> {
    Ok(fs::read_to_string(path)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

fn beside_storing(text: &str, output: &str, work: impl FnOnce() -> io::Result<()>) -> io::Result<Duration> {
    let (text, started) = (fs::read(text)?, Instant::now());
    thread::scope(|scope| {
        let storing = scope.spawn(|| store(&text, output));
        work().and(storing.join().expect("it does not panic"))
    })?;
    Ok(started.elapsed())
}

/// With the sink's own codecs and settings.
fn store(text: &[u8], path: &str) -> io::Result<()> {
    let (mut file, mut writeback) = (File::create(path)?, writeback::Writeback::default());
    let mut write = |bytes: &[u8]| file.write_all(bytes).map(|()| writeback.note(&file, bytes.len()));
    if path.ends_with(".gz") {
        let mut member = gzip::GzipMember::default();
        text.chunks(PIECE_BYTES).try_for_each(|piece| write(&member.compress(piece, false)?))?;
        write(&member.compress(&[], true)?)?;
    } else if path.ends_with(".zst") {
        let mut frame = zstd_frame::start(&[], false)?;
        for piece in text.chunks(PIECE_BYTES) {
            frame.write_all(piece)?;
            write(&std::mem::take(frame.get_mut()))?;
        }
        write(&frame.finish()?)?;
    } else {
        text.chunks(PIECE_BYTES).try_for_each(&mut write)?;
    }
    file.sync_all()?;
    // Only this makes a new file's name durable.
    File::open(Path::new(path).parent().unwrap_or(Path::new(".")))?.sync_all()
}

fn read(path: &str) -> io::Result<()> {
    let (mut file, mut buffer) = (File::open(path)?, vec![0; 256 << 10]);
    while file.read(&mut buffer)? > 0 {}
    Ok(())
}

/// Reads every byte of text once. A number is spelled, since a `Value` does not hold its digits.
fn walk(value: &Value) -> usize {
    let sum = |text: &str| usize::from(text.bytes().fold(0, u8::wrapping_add));
    match value {
        Value::Null | Value::Bool(_) => 1,
        Value::Number(number) => usize::from(serde_json::to_writer(black_box(&mut [0; 32][..]), number).is_ok()),
        Value::String(text) => sum(text),
        Value::Array(items) => items.iter().map(walk).sum(),
        Value::Object(fields) => fields.iter().map(|(key, value)| sum(key) + walk(value)).sum(),
    }
}

/// The workers take turns, as a source's do.
fn make_and_drop(path: &str) -> io::Result<Duration> {
    let text = fs::read_to_string(path)?;
    let page: Vec<Value> = text.lines().take(PAGE).map(serde_json::from_str).collect::<Result<_, _>>()?;
    let (pages, workers) = (text.lines().count().div_ceil(PAGE), rayon::current_num_threads() + 2);
    let started = Instant::now();
    thread::scope(|scope| {
        let start_worker = |_| {
            let ((order, orders), (made, results), page) = (mpsc::channel(), mpsc::channel(), &page);
            scope.spawn(move || orders.into_iter().try_for_each(|()| made.send(page.clone())));
            (order, results)
        };
        let team: Vec<_> = (0..workers.min(pages)).map(start_worker).collect();
        team.iter().for_each(|(order, _)| order.send(()).expect("the worker is alive"));
        for (number, (order, results)) in team.iter().cycle().take(pages).enumerate() {
            drop(Vec::from_iter(results.recv().expect("the worker is alive").drain(..)));
            if number + workers < pages {
                order.send(()).expect("the worker is alive");
            }
        }
    });
    Ok(started.elapsed())
}
