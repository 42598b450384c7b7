//! Pipelines of each resumable source into each file sink, and what they must leave.

use std::fs;
use std::io::Read;
use std::path::Path;

use serde_json::Value;

use crate::support::Folder;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Csv,
    ByMtime,
    ByName,
    Deleting,
    DeletingWithoutState,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sink {
    Csv,
    /// Over an older file.
    Replacing,
    Gzip,
    Zstd,
    JsonLines,
    Rolling,
}

#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub source: Source,
    pub sink: Sink,
    /// In each of the four input files, and between bookmarks.
    pub rows: usize,
}

impl Source {
    /// With every sink that does not refuse it.
    pub fn cases(self, rows: usize) -> impl Iterator<Item = Case> {
        let sinks = [Sink::Csv, Sink::Replacing, Sink::Gzip, Sink::Zstd, Sink::JsonLines, Sink::Rolling];
        let cases = sinks.map(|sink| Case { source: self, sink, rows });
        cases.into_iter().filter(|case| !(case.deletes() && case.sink == Sink::Replacing))
    }
}

impl Case {
    pub fn deletes(self) -> bool {
        matches!(self.source, Source::Deleting | Source::DeletingWithoutState)
    }

    /// Its commits make the output, add to it, widen it, and add to it again.
    pub fn prepare(self) -> Folder {
        let folder = Folder::new();
        for name in ["in", "out", "state"] {
            fs::create_dir(folder.path(name)).unwrap();
        }
        for file in 0..4 {
            let (header, late) = if file < 2 { ("id,t\n", "") } else { ("id,t,late\n", ",x") };
            let rows: String =
                (0..self.rows).map(|row| format!("{},\"a\nb\"{late}\n", file * self.rows + row)).collect();
            folder.write(&format!("in/{file}.csv"), header.to_owned() + &rows);
        }
        if self.sink == Sink::Replacing {
            folder.write("out/all.csv", "old\n1\n");
        }
        folder.write("p.yaml", self.pipeline());
        folder
    }

    fn pipeline(self) -> String {
        let files = "path: 'in/0.csv;in/1.csv;in/2.csv;in/3.csv'";
        let (source, from) = match self.source {
            Source::Csv => ("csv", files.to_owned()),
            Source::ByMtime => ("file", "path: in, incremental: {by: mtime}".to_owned()),
            Source::ByName => ("file", "path: in, incremental: {by: name}".to_owned()),
            _ => ("csv", format!("{files}, delete_after_read: true, poll_interval_ms: 0")),
        };
        let (sink, to) = match self.sink {
            Sink::Csv => ("csv", "path: out/all.csv, append: true".to_owned()),
            Sink::Replacing => ("csv", "path: out/all.csv".to_owned()),
            Sink::Gzip => ("csv", "path: out/all.csv.gz, append: true".to_owned()),
            Sink::Zstd => ("csv", "path: out/all.csv.zst, append: true".to_owned()),
            Sink::JsonLines => ("jsonl", "path: out/all.jsonl, append: true".to_owned()),
            Sink::Rolling => ("csv", format!("path: out, mode: rolling, max_records_per_file: {}", self.rows / 2)),
        };
        let has_state = self.source != Source::DeletingWithoutState;
        let state = if has_state { "state: {type: file, config: {path: state}}" } else { "" };
        format!(
            "pipeline:
  source: {{type: {source}, config: {{{from}, checkpoint_records: {}}}}}
  sink: {{type: {sink}, config: {{{to}}}}}
  {state}
",
            self.rows
        )
    }

    /// Runs the pipeline to its end, and asserts that the output has every row once and in order, and nothing else.
    #[track_caller]
    pub fn assert_rerun_completes(self, folder: &Folder, after: &str) {
        let ran = folder.run("run p.yaml");
        let inputs = fs::read_dir(folder.path("in")).unwrap().map(|entry| entry.unwrap().file_name());
        let inputs = inputs.filter(|name| !name.to_string_lossy().starts_with('.')).count();
        // The killed run may have had nothing left to do, and then there is no input.
        let had_ended = self.deletes() && ran.status == 1 && ran.stderr.contains("no such file");
        assert!(ran.status == 0 || had_ended, "{self:?} after {after}: {ran:?}");
        assert_eq!(inputs, if self.deletes() { 0 } else { 4 }, "{self:?} after {after}");
        let ids = ids_in(&folder.path("out"));
        assert!(ids.iter().copied().eq(0..4 * self.rows), "{self:?} after {after}: {ids:?}");
    }
}

/// A hidden file that was left behind counts as output too.
pub fn ids_in(folder: &Path) -> Vec<usize> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().flat_map(|path| ids_of(path)).collect()
}

fn ids_of(path: &Path) -> Vec<usize> {
    let (file, mut text) = (fs::File::open(path).unwrap(), String::new());
    let extension = path.extension().unwrap().to_str().unwrap();
    let mut bytes: Box<dyn Read> = match extension {
        "gz" => Box::new(flate2::read::MultiGzDecoder::new(file)),
        "zst" => Box::new(zstd::Decoder::new(file).unwrap()),
        "csv" | "jsonl" => Box::new(file),
        _ => panic!("{} was left behind", path.display()),
    };
    bytes.read_to_string(&mut text).unwrap();
    let id_of = |id: &str, text: &str| {
        assert_eq!(text, "a\nb");
        id.parse().unwrap()
    };
    if extension == "jsonl" {
        let records = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        return records.map(|record| id_of(record["id"].as_str().unwrap(), record["t"].as_str().unwrap())).collect();
    }
    csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).map(|row| id_of(&row[0], &row[1])).collect()
}
