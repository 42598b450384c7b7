//! Plays random histories of files to a pipeline. Every run that succeeds must leave each row in the output once.

use std::fs;
use std::io::Write;
use std::time::{Duration, SystemTime};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::folder::seeded;
use crate::support::Folder;

const RUN: &str = "run p.yaml --state state";

/// A source, and the file that is written to.
const SOURCES: [(&str, &str); 4] = [
    ("{ type: csv, config: { path: in/log.csv, checkpoint_records: 2 } }", "in/log.csv"),
    ("{ type: file, config: { path: in, incremental: { by: mtime }, checkpoint_records: 2 } }", "in/log.csv"),
    ("{ type: file, config: { path: in, incremental: { by: mtime }, checkpoint_records: 2 } }", "in/log.jsonl"),
    ("{ type: file, config: { path: in, incremental: { by: name }, checkpoint_records: 2 } }", "in/log.jsonl"),
];

#[derive(Clone, Debug)]
enum Event {
    /// A whole new file: beside the log, or for the CSV source in its place.
    Deliver(u8),
    Grow(usize),
    /// Write only the start of a row.
    GrowByHalf(Index),
    Rename {
        repeats_rows: bool,
    },
    CopyAndTruncate {
        writes_header: bool,
    },
    /// Compress the latest rotated file.
    Compress,
    /// Change a row that was given. After the next run it is changed back.
    Edit(Index),
    Touch,
    Run,
    Kill {
        after_micros: u64,
    },
}

fn event() -> impl Strategy<Value = Event> {
    prop_oneof![
        2 => any::<u8>().prop_map(Event::Deliver),
        5 => (1..6_usize).prop_map(Event::Grow),
        2 => any::<Index>().prop_map(Event::GrowByHalf),
        2 => any::<bool>().prop_map(|repeats_rows| Event::Rename { repeats_rows }),
        2 => any::<bool>().prop_map(|writes_header| Event::CopyAndTruncate { writes_header }),
        1 => Just(Event::Compress),
        1 => any::<Index>().prop_map(Event::Edit),
        1 => Just(Event::Touch),
        4 => Just(Event::Run),
        3 => (0..40_000_u64).prop_map(|after_micros| Event::Kill { after_micros }),
    ]
}

struct World {
    folder: Folder,
    log: &'static str,
    reads_folder: bool,
    next_id: usize,
    has_unread_repeats: bool,
    /// Every whole row that was written to a log, in order, and those in the present one.
    logged: Vec<usize>,
    in_log: Vec<usize>,
    delivered: Vec<usize>,
    /// A row of which only the start is written, and its rest.
    half: Option<(usize, String)>,
    /// The endings of the rotated files' names, latest first.
    rotated: Vec<&'static str>,
}

impl World {
    fn header(&self) -> &'static str {
        if self.log.ends_with(".csv") { "id,t\n" } else { "" }
    }

    fn row(&self, id: usize) -> String {
        if self.log.ends_with(".csv") {
            format!("{id},t{id}t\n")
        } else {
            format!("{{\"id\":{id},\"t\":\"t{id}t\"}}\n")
        }
    }

    fn new_id(&mut self) -> usize {
        self.next_id += 1;
        self.next_id
    }

    fn log_row(&mut self, id: usize, text: &str) {
        self.folder.append(self.log, text);
        self.logged.push(id);
        self.in_log.push(id);
    }

    fn finish_row(&mut self) {
        if let Some((id, rest)) = self.half.take() {
            self.log_row(id, &rest);
        }
    }

    fn grow(&mut self, count: usize) {
        self.finish_row();
        for _ in 0..count {
            let id = self.new_id();
            self.log_row(id, &self.row(id));
        }
    }

    /// Frees the name `log.1`, and returns it. Rotations are far enough apart for the clock to order them.
    fn shift(&mut self) -> String {
        self.finish_row();
        std::thread::sleep(Duration::from_millis(12));
        for (index, ending) in self.rotated.iter().enumerate().rev() {
            let name = |number| format!("{}.{number}{ending}", self.log);
            self.folder.rename(&name(index + 1), &name(index + 2));
        }
        self.rotated.insert(0, "");
        format!("{}.1", self.log)
    }

    fn play(&mut self, event: &Event) {
        match *event {
            Event::Deliver(number) if self.reads_folder => {
                let id = self.new_id();
                let name = self.log.replace("log", &format!("part-{number}-{id}"));
                self.folder.write(&name, self.header().to_owned() + &self.row(id));
                self.delivered.push(id);
            }
            Event::Deliver(_) => {
                // Whoever overwrites a file waits until it has been read.
                self.finish_row();
                self.run();
                self.folder.write(self.log, self.header());
                self.in_log.clear();
                self.grow(2);
            }
            Event::Grow(count) => self.grow(count),
            Event::GrowByHalf(cut) => {
                self.finish_row();
                let id = self.new_id();
                let mut start = self.row(id);
                self.half = Some((id, start.split_off(1 + cut.index(start.len() - 2))));
                self.folder.append(self.log, start);
            }
            Event::Rename { repeats_rows } => {
                if repeats_rows && self.rotated.contains(&".gz") {
                    self.run();
                }
                self.has_unread_repeats |= repeats_rows;
                let name = self.shift();
                self.folder.rename(self.log, &name).write(self.log, self.header());
                for id in std::mem::take(&mut self.in_log).into_iter().filter(|_| repeats_rows) {
                    self.log_row(id, &self.row(id));
                }
            }
            Event::CopyAndTruncate { writes_header } => {
                let name = self.shift();
                self.folder.write(&name, self.folder.read(self.log));
                self.folder.write(self.log, if writes_header { self.header() } else { "" });
                self.in_log.clear();
            }
            // With its inode gone, nothing would tell a rotated file from a backup of one that starts the same.
            Event::Compress if self.rotated.first() == Some(&"") && !self.has_unread_repeats => self.compress(),
            Event::Edit(row) if self.in_log.len() > 1 => self.edit(self.in_log[row.index(self.in_log.len())]),
            Event::Touch => {
                let log = self.folder.appender(self.log);
                log.set_modified(SystemTime::now()).unwrap();
            }
            Event::Compress | Event::Edit(_) => {}
            Event::Run => self.run(),
            Event::Kill { after_micros } => {
                let mut child = self.folder.command(RUN).spawn().unwrap();
                std::thread::sleep(Duration::from_micros(after_micros));
                child.kill().and_then(|()| child.wait()).unwrap();
            }
        }
    }

    /// As gzip does, it keeps the file's time.
    fn compress(&mut self) {
        let plain = self.folder.path(&format!("{}.1", self.log));
        let file = fs::File::create(plain.with_extension("1.gz")).unwrap();
        let mut member = flate2::write::GzEncoder::new(file, flate2::Compression::fast());
        member.write_all(&fs::read(&plain).unwrap()).unwrap();
        member.finish().unwrap().set_modified(fs::metadata(&plain).unwrap().modified().unwrap()).unwrap();
        fs::remove_file(plain).unwrap();
        self.rotated[0] = ".gz";
    }

    fn edit(&mut self, id: usize) {
        self.run();
        let (text, output) = (self.folder.read(self.log), self.folder.read("out.csv"));
        self.folder.write(self.log, text.replace(&format!("t{id}t"), "edited")).run(RUN).says(1, &["on_rewrite"]);
        assert_eq!(self.folder.write(self.log, text).read("out.csv"), output);
    }

    fn run(&mut self) {
        self.folder.run(RUN).says(0, &[]);
        self.has_unread_repeats = false;
        let output = self.folder.read("out.csv");
        let id_of = |row: &str| {
            let id: usize = row.split(',').next().unwrap().parse().unwrap();
            assert_eq!(row, format!("{id},t{id}t"));
            id
        };
        let (mut delivered, logged): (Vec<usize>, Vec<usize>) =
            output.strip_prefix("id,t\n").unwrap().lines().map(id_of).partition(|id| self.delivered.contains(id));
        delivered.sort();
        assert_eq!((&logged, &delivered), (&self.logged, &self.delivered));
    }
}

proptest! {
    #![proptest_config(seeded(std::env::var("HISTORIES").map_or(40, |count| count.parse().unwrap())))]

    #[test]
    fn no_history_loses_or_repeats_a_row((source, log) in select(&SOURCES[..]), events in vec(event(), 5..25)) {
        let mut world = World {
            folder: Folder::with_source(source),
            log,
            reads_folder: source.contains("type: file"),
            next_id: 0,
            has_unread_repeats: false,
            logged: Vec::new(),
            in_log: Vec::new(),
            delivered: Vec::new(),
            half: None,
            rotated: Vec::new(),
        };
        world.folder.write(log, world.header());
        for event in [Event::Grow(1), Event::Run].iter().chain(&events).chain(&[Event::Grow(0), Event::Run]) {
            world.play(event);
        }
    }
}
