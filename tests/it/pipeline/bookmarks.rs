//! Which pipeline a bookmark belongs to, and when a run may clear its input away.

use std::fs::{self, File};
use std::io::Write;

use rstest::rstest;

use crate::support::Folder;

const CSV: &str = "type: csv, config: {path: in.csv}";
const APPENDING: &str = "type: csv, config: {path: out.csv, append: true}";
const DELETING: &str = "type: csv, config: {path: in.csv, delete_after_read: true, poll_interval_ms: 0}";
const STDOUT: &str = "type: jsonl, config: {path: '-'}";
const RUN: &str = "run p.yaml --state state";

fn pipeline(source: &str, sink: &str) -> String {
    format!("pipeline:\n  source: {{{source}}}\n  sink: {{{sink}}}\n")
}

fn with(source: &str, sink: &str) -> Folder {
    let folder = Folder::new();
    folder.write("p.yaml", pipeline(source, sink)).write("in.csv", "a\n1\n");
    folder
}

fn add(folder: &Folder, name: &str, text: &str) {
    File::options().append(true).open(folder.path(name)).unwrap().write_all(text.as_bytes()).unwrap();
}

fn names_in(folder: &Folder, name: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(name)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn bookmark_file(folder: &Folder) -> String {
    let [name] = &names_in(folder, "state")[..] else { panic!("there must be one bookmark") };
    format!("state/{name}")
}

#[test]
fn the_spelling_of_a_path_changes_nothing() {
    let folder = Folder::new();
    fs::create_dir(folder.path("data")).unwrap();
    std::os::unix::fs::symlink(".", folder.path("here")).unwrap();
    let whole = folder.path("out.csv").display().to_string();
    let spellings = [("data", "out.csv"), ("data/", "./out.csv"), ("./data", &whole), ("data", "here/data/../out.csv")];
    for (number, (input, output)) in spellings.into_iter().enumerate() {
        let source = format!("type: file, config: {{path: {input}, incremental: {{by: mtime}}}}");
        folder.write("p.yaml", pipeline(&source, &format!("type: csv, config: {{path: {output}}}")));
        folder.write(&format!("data/{number}.csv"), format!("a\n{number}\n")).run(RUN).says(0, &["1 record written"]);
    }
    assert_eq!(folder.read("out.csv"), "a\n0\n1\n2\n3\n");
}

#[rstest]
#[case::files("type: csv, config: {path: a.csv}", "type: csv, config: {path: b.csv}")]
#[case::parts(
    "type: csv, config: {path: o, mode: rolling, topic: a}",
    "type: csv, config: {path: o, mode: rolling, topic: b}"
)]
#[case::singer(
    "type: singer, config: {target_command: [sh, -c, cat], target_config: {database: a}}",
    "type: singer, config: {target_command: [sh, -c, cat], target_config: {database: b}}"
)]
fn two_sinks_share_no_bookmark(#[case] one: &str, #[case] other: &str) {
    let folder = with(CSV, one);
    folder.write("q.yaml", pipeline(CSV, other));
    for count in ["1 record written", "0 records written"] {
        folder.run(RUN).says(0, &[count]);
        folder.run("run q.yaml --state state").says(0, &[count]);
    }
}

#[test]
fn an_edited_target_keeps_its_bookmark_on_the_users_word() {
    let sink = "type: singer, config: {target_command: [sh, -c, cat], target_config: {password: first-secret}}";
    let folder = with(CSV, sink);
    folder.run(RUN).says(0, &["1 record written"]);
    assert!(!folder.read(&bookmark_file(&folder)).contains("secret"));
    folder.write("p.yaml", pipeline(CSV, &sink.replace("first", "second"))).run(RUN).says(1, &["--same-sink"]);
    folder.run(&format!("{RUN} --same-sink")).says(0, &["0 records"]);
    folder.run(RUN).says(0, &["0 records"]);
}

#[test]
fn parts_may_get_other_names() {
    let folder = with(CSV, "type: csv, config: {path: out, mode: rolling, file_name_pattern: a.csv}");
    folder.run(RUN).says(0, &[]);
    add(&folder, "in.csv", "2\n");
    folder.write("p.yaml", folder.read("p.yaml").replace("a.csv", "b.csv")).run(RUN).says(0, &[]);
    assert_eq!([folder.read("out/a.csv"), folder.read("out/b.csv")], ["a\n1\n", "a\n2\n"]);
}

#[rstest]
#[case::output("out.csv", "new.csv", RUN, "new.csv")]
#[case::state("state", "kept", "run p.yaml --state kept", "out.csv")]
fn a_bookmark_follows_a_move(#[case] from: &str, #[case] to: &str, #[case] command: &str, #[case] output: &str) {
    let folder = with(CSV, APPENDING);
    folder.run(RUN).says(0, &[]);
    fs::rename(folder.path(from), folder.path(to)).unwrap();
    add(&folder, "in.csv", "2\n");
    folder.write("p.yaml", folder.read("p.yaml").replace(from, to)).run(command).says(0, &[]);
    assert_eq!(folder.read(output), "a\n1\n2\n");
}

#[test]
fn the_same_relative_paths_in_two_folders_are_two_pipelines() {
    let state = Folder::new();
    let command = format!("run p.yaml --state {}", state.0.path().display());
    let folders = [with(CSV, APPENDING), with(CSV, APPENDING)];
    for folder in folders.iter().chain(&folders) {
        folder.run(&command).says(0, &[]);
        assert_eq!(folder.read("out.csv"), "a\n1\n");
    }
}

#[test]
fn a_dated_output_goes_on_in_each_days_file() {
    let folder = with(CSV, "type: csv, config: {path: 'out/${env:DAY}.csv'}");
    let run_on = |day| folder.command(RUN).env("DAY", day).output().unwrap().status.code();
    for (day, row) in [("monday", ""), ("tuesday", "2\n"), ("tuesday", "3\n")] {
        add(&folder, "in.csv", row);
        assert_eq!(run_on(day), Some(0));
    }
    assert_eq!([folder.read("out/monday.csv"), folder.read("out/tuesday.csv")], ["a\n1\n", "a\n2\n3\n"]);
    fs::remove_file(folder.path("out/tuesday.csv")).unwrap();
    assert_eq!([run_on("tuesday"), run_on("wednesday")], [Some(1), Some(0)]);
}

#[test]
fn an_input_that_comes_back_replaces_the_output_again() {
    let sink = "type: csv, config: {path: out.csv}";
    let folder = with(CSV, sink);
    folder.write("q.yaml", pipeline(&CSV.replace("in.csv", "other.csv"), sink)).write("other.csv", "a\n2\n");
    for (file, output) in [("p", "a\n1\n"), ("q", "a\n2\n"), ("p", "a\n1\n")] {
        folder.run(&format!("run {file}.yaml --state state")).says(0, &[]);
        assert_eq!(folder.read("out.csv"), output);
    }
}

#[rstest]
#[case::damaged("\"version\":2", "\"version\"", "the bookmark is damaged")]
#[case::newer("\"version\":2", "\"version\":3", "a newer release")]
fn a_bookmark_that_cannot_be_read_is_not_taken_for_none(#[case] from: &str, #[case] to: &str, #[case] cause: &str) {
    let folder = with(CSV, APPENDING);
    folder.run(RUN).says(0, &[]);
    let file = bookmark_file(&folder);
    folder.write(&file, folder.read(&file).replacen(from, to, 1)).run(RUN).says(1, &[&file, cause]);
    assert_eq!(folder.read("out.csv"), "a\n1\n");
}

const OLD_BOOKMARK: &str = r#"{"files":{"in.csv":{"position":{"offset":4,"line":3,"crc":2311136256},"last_row":null,"is_done":false}},"version":1}"#;

#[rstest]
#[case::bare("Orders-CRC%3Acsv.json", "BOOKMARK")]
#[case::of_faucet_core_1_16(
    "%4Frders-CRC%3Acsv.json",
    r#"{"faucet_state":1,"owner":"source","schema":0,"data":BOOKMARK}"#
)]
fn a_version_1_bookmark_goes_to_the_first_pipeline(#[case] name: &str, #[case] content: &str) {
    let folder = Folder::new();
    let named =
        |path: &str| format!("name: Orders\n{}", pipeline(CSV, &format!("type: csv, config: {{path: {path}}}")));
    folder.write("p.yaml", named("out.csv")).write("q.yaml", named("other.csv")).write("in.csv", "a\n1\n2\n");
    let name = name.replace("CRC", &format!("{:08x}", crc32fast::hash(b"Orders")));
    folder.write(&format!("state/{name}"), content.replace("BOOKMARK", OLD_BOOKMARK));
    folder.run(RUN).says(1, &["out.csv has been removed"]);
    folder.write("out.csv", "a\n1\n").run(RUN).says(0, &["1 record written"]);
    folder.run("run q.yaml --state state").says(0, &[]);
    assert_eq!([folder.read("out.csv"), folder.read("other.csv")], ["a\n1\n2\n"; 2]);
}

#[test]
fn pipelines_that_shared_a_version_1_bookmark_each_get_their_files() {
    let folder = with(CSV, APPENDING);
    let mut bookmark: serde_json::Value = serde_json::from_str(OLD_BOOKMARK).unwrap();
    bookmark["files"]["in2.csv"] = bookmark["files"]["in.csv"].clone();
    folder
        .write("state/csv.json", bookmark.to_string())
        .write("q.yaml", folder.read("p.yaml").replace(".csv", "2.csv"));
    folder.write("in.csv", "a\n1\n2\n").run(RUN).says(0, &[]);
    folder.write("in2.csv", "a\n1\n3\n").run("run q.yaml --state state").says(0, &[]);
    assert_eq!([folder.read("out.csv"), folder.read("out2.csv")], ["a\n2\n", "a\n3\n"]);
    assert!(!folder.path("state/csv.json").exists());
}

#[test]
fn one_file_may_serve_several_inputs_and_outputs_by_a_variable() {
    let folder = with("type: csv, config: {path: '${env:WHO}.csv'}", "type: csv, config: {path: 'out/${env:WHO}.csv'}");
    folder.write("x.csv", "a\n1\n").write("y.csv", "a\n2\n");
    for (who, count) in [("x", "1 record"), ("y", "1 record"), ("x", "0 records"), ("y", "0 records")] {
        let ended = folder.command(RUN).env("WHO", who).output().unwrap();
        assert_eq!(String::from_utf8(ended.stderr).unwrap(), format!("{count} written\n"));
    }
    assert_eq!([folder.read("out/x.csv"), folder.read("out/y.csv")], ["a\n1\n", "a\n2\n"]);
}

#[test]
fn a_pipe_gets_no_bookmark_but_a_file_does() {
    let folder = with(CSV, STDOUT);
    assert_eq!(folder.run(RUN).says(1, &["a pipe", "sinkspec run source.json sink.json"]).stdout, "");
    for _ in 0..2 {
        let file = File::options().create(true).append(true).open(folder.path("got")).unwrap();
        assert!(folder.command(RUN).stdout(file).status().unwrap().success());
    }
    assert_eq!(folder.read("got"), "{\"a\":\"1\"}\n");
}

#[rstest]
#[case(STDOUT, "sinkspec run source.json sink.json")]
#[case("type: jsonl, config: {path: out.jsonl}", "`append: true`")]
#[case("type: singer, config: {target_command: cat, write_mode: overwrite}", "`write_mode: append`")]
fn an_input_stays_unless_its_rows_are_safe(#[case] sink: &str, #[case] advice: &str) {
    let folder = with(DELETING, sink);
    for command in [RUN, "run p.yaml", "doctor p.yaml"] {
        folder.run(command).says(2, &["p.yaml:2: `delete_after_read`", advice]);
    }
    assert_eq!(folder.names(), ["in.csv", "p.yaml"]);
}

#[test]
fn runs_at_once_deliver_a_file_once() {
    let folder = Folder::new();
    folder.write("in.csv", "a\n1\n");
    let start = |number: usize| {
        let sink = format!("type: csv, config: {{path: out, mode: rolling, topic: t{number}}}");
        folder.write(&format!("{number}.yaml"), pipeline(&DELETING.replace("ms: 0", "ms: 200"), &sink));
        folder.command(&format!("run {number}.yaml")).spawn().unwrap()
    };
    let runs: Vec<_> = (0..3).map(start).collect();
    assert_eq!(runs.into_iter().filter_map(|mut run| run.wait().unwrap().success().then_some(())).count(), 1);
    assert_eq!(names_in(&folder, "out").len(), 1);
    assert_eq!(folder.names(), ["0.yaml", "1.yaml", "2.yaml", "out"]);
}

#[rstest]
#[case("path: data", "path: 'data/all-${now.date}.csv'", 2)]
#[case("path: data, recursive: true", "path: data/new/parts, mode: rolling", 2)]
#[case("path: 'data/*/*.csv'", "path: 'data/${now.date}/all.csv'", 2)]
#[case("path: data", "path: data/new/all.csv", 0)]
#[case("path: 'data/in*'", "path: data/all.csv", 0)]
fn an_output_among_the_inputs_is_refused(#[case] source: &str, #[case] sink: &str, #[case] status: i32) {
    let folder = with(&format!("type: file, config: {{{source}}}"), &format!("type: csv, config: {{{sink}}}"));
    folder
        .write("data/in.csv", "a\n1\n")
        .run("run p.yaml")
        .says(status, &[if status == 0 { "1 record" } else { "among" }]);
}

#[rstest]
#[case("run p.yaml")]
#[case("convert data -")]
fn stdout_may_not_lead_to_an_input(#[case] command: &str) {
    let folder = with("type: file, config: {path: data}", STDOUT);
    folder.write("data/all.jsonl", "{\"a\":1}\n");
    let file = File::options().append(true).open(folder.path("data/all.jsonl")).unwrap();
    assert_eq!(folder.command(command).stdout(file).status().unwrap().code(), Some(2));
    assert_eq!(folder.read("data/all.jsonl"), "{\"a\":1}\n");
}

#[test]
fn a_bookmark_is_not_read_as_data() {
    let folder = with("type: file, config: {path: data, incremental: {by: mtime}}", APPENDING);
    folder.write("data/in.csv", "a\n1\n");
    for count in ["1 record written", "0 records written"] {
        folder.run("run p.yaml --state data").says(0, &[count]);
    }
}
