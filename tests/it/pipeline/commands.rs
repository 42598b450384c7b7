//! `run`, `doctor`, `discover` and `schema`: what scenarios cannot show.

use std::process::Child;
use std::time::{Duration, Instant};

use rstest::rstest;
use serde_json::{Value, json};

use crate::support::Folder;

const PIPELINE: &str = "version: 1
pipeline:
  source:
    type: csv
    config:
      path: in.csv
  sink:
    type: csv
    config:
      path: out.csv
";
const STATE: &str = "  state: { type: file, config: { path: state } }\n";

fn with(pipeline: &str) -> Folder {
    let folder = Folder::new();
    folder.write("p.yaml", pipeline).write("in.csv", "a,b\n1,x\n");
    folder
}

fn wait_for(what: impl Fn() -> bool) {
    let started = Instant::now();
    while !what() {
        assert!(started.elapsed() < Duration::from_secs(30));
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn interrupt(mut child: Child) -> Option<i32> {
    assert!(std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success());
    child.wait().unwrap().code()
}

#[rstest]
#[case("path: out.csv", "path: out.csv\n      apend: true", "p.yaml:11: unknown key `apend`; did you mean `append`?")]
#[case("path: in.csv", "path: in.csv\n      trim: maybe", "p.yaml:7: `trim` must be true or false")]
#[case("path: in.csv", "path: in.csv\n      skip_lines: 1e3", "p.yaml:7: `skip_lines` must be a whole number")]
#[case("path: in.csv", "path: in.csv\n      topic: 1e3", "p.yaml:7: `topic` must be text; put it in quotes")]
#[case("path: in.csv", "path: in.csv\n      delimiter: ';;'", "p.yaml:7: \";;\" is not a delimiter")]
#[case("path: in.csv", "path: in.csv\n      encoding: utf-9", "p.yaml:7: \"utf-9\" is not an encoding")]
#[case(
    "path: out.csv",
    "path: out.csv\n      mode: roling",
    "p.yaml:11: unknown name `roling`; did you mean `rolling`?"
)]
#[case(
    "path: out.csv",
    "path: out.csv\n      max_records_per_file: 5",
    "p.yaml:11: `max_records_per_file` needs `mode: rolling`"
)]
#[case(
    "path: out.csv",
    "csv.output.path: o\n      csv.include.header: 2",
    "p.yaml:11: `write_headers` must be true or false"
)]
#[case("path: out.csv", "path: ${env:NEVER_SET}", "p.yaml:10: the variable NEVER_SET is not set")]
#[case("path: out.csv", "path: ${now.dat}", "p.yaml:10: only ${env:NAME} and ${now.date} are known")]
#[case("path: out.csv", "path: ./in.csv", "p.yaml:10: in.csv: the input and the output are the same file")]
#[case(
    "type: csv\n    config:\n      path: in.csv",
    "type: file\n    config:\n      path: in.csv\n      csv:\n        trim: true\n        encoding: utf-9",
    "p.yaml:9: \"utf-9\" is not an encoding"
)]
#[case("path: in.csv", "trim: true", "missing field `path`")]
#[case(
    "source:\n    type: csv",
    "source:\n    type: postgres",
    "p.yaml:4: there is no source `postgres`, only csv, file and sftp; to write another source's records to CSV, use sinkspec::CsvSink as a library"
)]
#[case("sink:", "snik:", "p.yaml:7: unknown key `snik`; did you mean `sink`?")]
#[case("version: 1", "version: 2", "p.yaml:1: format version 2 is unknown")]
fn a_mistake_is_reported_with_its_line(#[case] right: &str, #[case] wrong: &str, #[case] message: &str) {
    let folder = with(&PIPELINE.replace(right, wrong));
    folder.run("run p.yaml").says(2, &[message]);
    assert_eq!(folder.names(), ["in.csv", "p.yaml"]);
}

#[test]
fn a_file_as_people_save_it_works() {
    let text =
        PIPELINE.replace("path: out.csv", "path: 007\n      write_headers: no\n      mode: Append\n      columns:");
    let folder = with(&format!("\u{feff}{}", text.replace('\n', "\r\n")));
    folder.run("run p.yaml").says(0, &["1 record written"]);
    assert_eq!(folder.read("007"), "1,x\n");
}

#[test]
fn variables_are_filled_once() {
    let folder =
        with(&PIPELINE.replace("path: out.csv", "path: ${now.date}/${env:NAME}$${x}\n      delimiter: ${env:D}"));
    let day = || chrono::Utc::now().date_naive().to_string();
    let before = day();
    assert!(folder.command("run p.yaml").env("NAME", "${env:D}").env("D", ";").status().unwrap().success());
    let made = [before, day()].into_iter().find(|day| folder.path(day).exists()).unwrap();
    assert_eq!(folder.read(&format!("{made}/${{env:D}}${{x}}")), "a;b\n1;x\n");
}

#[test]
fn a_secret_of_the_wrong_type_is_not_shown() {
    let source =
        "type: file\n    config:\n      path: https://me:hunter2@example.invalid/a.csv\n      headers: Bearer hunter2";
    let ran = with(&PIPELINE.replacen("type: csv\n    config:\n      path: in.csv", source, 1)).run("run p.yaml");
    assert!(!ran.says(2, &["p.yaml:7: `headers` must be a mapping"]).stderr.contains("hunter2"));
}

#[test]
fn connectors_run_together_or_alone() {
    let folder = with("");
    let source = json!({"name": "in", "config": {"connector.class": "CsvSourceConnector", "csv.file.path": "in.csv", "csv.topic": "t", "csv.key.field": "a", "csv.poll.interval.ms": "500"}});
    let sink = json!({"name": "out", "config": {"connector.class": "CsvSinkConnector", "topics": "u", "csv.output.path": "out/", "tasks.max": "1"}});
    folder.write("source.json", source.to_string()).write("sink.json", sink.to_string());
    assert_eq!(folder.run("run source.json").says(0, &[]).stdout, "{\"a\":\"1\",\"b\":\"x\"}\n");
    folder.run_with("run sink.json", "{\"a\":0}\n").says(0, &[]);
    for _ in 0..2 {
        folder.run("run sink.json source.json --state state").says(0, &[]);
    }
    assert_eq!(folder.read("out/u.csv"), "a,b\n0,\n1,x\n");
    folder.run("run source.json source.json").says(2, &["one source connector and one sink connector"]);
}

#[test]
fn a_singer_target_gets_the_topic_and_the_key() {
    let sink = "type: singer\n    config:\n      target_command: [sh, -c, cat > got]";
    let text = PIPELINE.replace("type: csv\n    config:\n      path: out.csv", sink);
    let folder = with(&text.replace("path: in.csv", "path: in.csv\n      topic: t\n      key_field: a"));
    folder.run("doctor p.yaml").says(0, &["sink   ok"]);
    folder.run("run p.yaml").says(0, &[]);
    let got: Vec<Value> = folder.read("got").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        json!([got[0]["stream"], got[0]["key_properties"], got[1]["record"]]),
        json!(["t", ["a"], {"a": "1", "b": "x"}])
    );
    with(&text.replace("[sh,", "[no-such-target,")).run("doctor p.yaml").says(1, &["sink   FAILED", "no-such-target"]);
}

#[test]
fn doctor_touches_nothing() {
    let deleting = PIPELINE.replace("path: in.csv", "path: in.csv\n      delete_after_read: true");
    let folder = with(&(deleting + "      append: true\n" + STATE));
    folder.write("out.csv", "old\n").run("doctor p.yaml").says(0, &["source ok\nsink   ok\nstate  ok\n"]);
    assert_eq!((folder.names().join(" "), folder.read("out.csv")), ("in.csv out.csv p.yaml".into(), "old\n".into()));
    folder
        .write("in.csv", "a,b\n1\n")
        .run("doctor p.yaml")
        .says(1, &["source FAILED: in.csv, line 2: this row is 1 wide"]);
}

#[test]
fn schema_describes_each_config() {
    let folder = Folder::new();
    let all = folder.run("schema").json();
    for (end, kind, key) in [
        ("source", "csv", "key_field"),
        ("source", "file", "excel"),
        ("sink", "csv", "file_name_pattern"),
        ("sink", "jsonl", "append"),
        ("sink", "singer", "flush_on"),
    ] {
        assert!(all[end][kind]["properties"][key].is_object());
        assert_eq!(folder.run(&format!("schema {end} {kind}")).json(), all[end][kind]);
    }
    folder.run("schema sink json").says(2, &["did you mean `jsonl`?"]);
}

#[test]
fn discover_lists_the_files_and_their_formats() {
    let folder = with(&PIPELINE.replacen("type: csv", "type: file", 1).replace("path: in.csv", "path: data"));
    let ran = folder.write("data/b.CSV.gz", "").write("data/a.json", "").write("data/c.md", "").run("discover p.yaml");
    let found =
        "{\"path\":\"data/a.json\",\"format\":\"json_array\"}\n{\"path\":\"data/b.CSV.gz\",\"format\":\"csv\"}\n";
    assert_eq!(ran.says(0, &["c.md is skipped"]).stdout, found);
}

#[test]
fn a_follower_holds_its_bookmark_and_stops_cleanly() {
    let folder = with(&(PIPELINE.replace("path: in.csv", "path: in.csv\n      poll_interval_ms: 10") + STATE));
    let child = folder.command("run p.yaml --follow").spawn().unwrap();
    let holds = |text: &str| std::fs::read_to_string(folder.path("out.csv")).is_ok_and(|found| found == text);
    wait_for(|| holds("a,b\n1,x\n"));
    folder.run("run p.yaml").says(1, &["another run is using this bookmark"]);
    std::fs::rename(folder.write("new", "a,b\n1,x\n2,y\n").path("new"), folder.path("in.csv")).unwrap();
    wait_for(|| holds("a,b\n1,x\n2,y\n"));
    assert_eq!(interrupt(child), Some(0));
    folder.run("run p.yaml").says(0, &["0 records written"]);
    assert!(holds("a,b\n1,x\n2,y\n"));
}

#[test]
fn ctrl_c_leaves_the_old_output() {
    use std::io::Write;

    let source = "type: file\n    config:\n      path: /dev/stdin\n      format: jsonl\n      batch_size: 1";
    let folder = with(&PIPELINE.replacen("type: csv\n    config:\n      path: in.csv", source, 1));
    let mut child = folder.write("out.csv", "old\n").command("run p.yaml").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"{\"a\":1}\n").unwrap();
    wait_for(|| folder.names().len() > 3);
    assert_eq!(interrupt(child), Some(130));
    assert_eq!((folder.names().join(" "), folder.read("out.csv")), ("in.csv out.csv p.yaml".into(), "old\n".into()));
}

#[rstest]
#[case::at_a_bookmark(STATE, "path: in.csv", "a\n1\n2\n3\n4\n5\n6\n7\nx,y\n", 4)]
#[case::with_no_bookmark("", "path: in.csv", "a\n1\n2\n3\n4\n5\nx,y\n", 0)]
#[case::from_a_pipe("", "path: /dev/stdin", "a\n1\n2\n3\n4\n5\nx,y\n", 4)]
fn a_failed_run_counts_the_rows_in_its_parts(
    #[case] state: &str,
    #[case] path: &str,
    #[case] input: &str,
    #[case] rows: usize,
) {
    let source = format!("{path}\n      batch_size: 1\n      checkpoint_records: 4");
    let sink = "path: out\n      mode: rolling\n      max_records_per_file: 2";
    let folder = with(&(PIPELINE.replace("path: in.csv", &source).replace("path: out.csv", sink) + state));
    let ran = folder.write("in.csv", input).run_with("run p.yaml", input);
    let count = ran.says(1, &["this row is 2 wide"]).stderr.lines().nth(1).map(String::from);
    assert_eq!(count, (rows > 0).then(|| format!("{rows} records written before that")));
    assert_eq!(folder.path("out").read_dir().unwrap().count(), rows / 2);
}

#[test]
fn ctrl_c_counts_the_rows_in_the_parts() {
    use std::io::Write;

    let source = "type: file\n    config:\n      path: /dev/stdin\n      format: jsonl\n      batch_size: 1";
    let text = PIPELINE.replacen("type: csv\n    config:\n      path: in.csv", source, 1);
    let sink = "path: out\n      mode: rolling\n      max_records_per_file: 2\n      file_name_pattern: p.csv";
    let folder = with(&text.replace("path: out.csv", sink));
    let mut child = folder.command("run p.yaml").spawn().unwrap();
    let (mut input, stderr) = (child.stdin.take().unwrap(), child.stderr.take().unwrap());
    input.write_all("{\"a\":1}\n".repeat(3).as_bytes()).unwrap();
    wait_for(|| folder.path("out/p.csv").exists());
    assert_eq!(interrupt(child), Some(130));
    assert_eq!(std::io::read_to_string(stderr).unwrap(), "stopped; 2 records written\n");
    assert_eq!(folder.path("out").read_dir().unwrap().count(), 1);
}

#[test]
fn a_reader_of_stdout_that_has_gone_is_no_failure() {
    let folder =
        with(&PIPELINE.replace("type: csv\n    config:\n      path: out.csv", "type: jsonl\n    config: {path: '-'}"));
    let (_, closed) = std::io::pipe().unwrap();
    let ended = folder.command("run p.yaml").stdout(closed).output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}
