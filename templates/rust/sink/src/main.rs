//! A small sink behind sinkspec's process protocol. Replace `Sink` with calls to your own.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Map, Value, json};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Default)]
struct Sink {
    path: PathBuf,
    delimiter: u8,
    columns: Map<String, Value>,
    pending: Vec<u8>,
    has_file: bool,
    has_failed: bool,
}

impl Sink {
    fn open(config: &Value) -> Result<Self> {
        let delimiter = serde_json::from_value(config["delimiter"].clone())?;
        if b"\"\r\n".contains(&delimiter) {
            return Err("a quote or a line ending cannot be the delimiter".into());
        }
        Ok(Self { path: config["path"].as_str().ok_or("no path")?.into(), delimiter, ..Self::default() })
    }

    fn write(&mut self, records: &[Value]) -> Result<usize> {
        let records: Vec<_> = records.iter().map(Value::as_object).collect::<Option<_>>().ok_or("not an object")?;
        let keys = records.iter().flat_map(|record| record.keys());
        let mut rows = csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::new());
        if !self.columns.is_empty() {
            let late: Vec<_> = keys.filter(|key| !self.columns.contains_key(*key)).map(String::as_str).collect();
            if !late.is_empty() {
                return Err(format!("these fields are not columns: {}", late.join(", ")).into());
            }
        } else if !records.is_empty() {
            self.columns = keys.map(|key| (key.clone(), Value::Null)).collect();
            if self.columns.is_empty() {
                return Err("the records have no fields".into());
            }
            rows.write_record(self.columns.keys())?;
        }
        for record in &records {
            rows.write_record(self.columns.keys().map(|name| match record.get(name) {
                None | Some(Value::Null) => String::new(),
                Some(Value::String(text)) => text.clone(),
                Some(other) => other.to_string(),
            }))?;
        }
        self.pending.extend(rows.into_inner()?);
        Ok(records.len())
    }

    fn flush(&mut self, is_last: bool) -> Result<()> {
        if self.has_failed {
            return Err("an earlier flush failed".into());
        }
        if is_last || !self.pending.is_empty() {
            self.store()
                .inspect_err(|_| self.has_failed = true)
                .map_err(|error| format!("{}: {error}", self.path.display()))?;
        }
        Ok(())
    }

    fn store(&mut self) -> io::Result<()> {
        // Opening the path anew each time notices a file that was moved or deleted between flushes.
        let mut file = if self.has_file {
            File::options().append(true).open(&self.path)?
        } else {
            // Unquoted, a leading U+FEFF would be read as a byte order mark.
            if self.pending.starts_with("\u{feff}".as_bytes()) {
                let end = self.pending.iter().take_while(|byte| ![self.delimiter, b'\n'].contains(byte)).count();
                self.pending.insert(end, b'"');
                self.pending.insert(0, b'"');
            }
            fs::create_dir_all(self.path.with_file_name(""))?;
            File::create(&self.path)?
        };
        self.has_file = true;
        file.write_all(&std::mem::take(&mut self.pending))?;
        file.sync_all()
    }
}

fn answer(request: &Value, sink: &mut Sink) -> Result<Value> {
    match request["op"].as_str().unwrap_or_default() {
        "hello" => return Ok(json!({"ok": true, "name": "my-sink", "version": env!("CARGO_PKG_VERSION")})),
        "open" => *sink = Sink::open(&request["config"])?,
        "write" => {
            let written = sink.write(request["records"].as_array().ok_or("no records")?)?;
            return Ok(json!({"ok": true, "written": written}));
        }
        "flush" => sink.flush(false)?,
        "close" => std::mem::take(sink).flush(true)?,
        "abort" => *sink = Sink::default(),
        other => return Err(format!("unknown op {other}").into()),
    }
    Ok(json!({"ok": true}))
}

fn main() -> Result<()> {
    let mut sink = Sink::default();
    for line in io::stdin().lines() {
        let reply = answer(&serde_json::from_str(&line?)?, &mut sink);
        println!("{}", reply.unwrap_or_else(|error| json!({"ok": false, "error": error.to_string()})));
    }
    Ok(())
}
