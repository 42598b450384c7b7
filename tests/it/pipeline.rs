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
    let folder = with(&(PIPELINE.replace("path: in.csv", "path: in.csv\n      delete_after_read: true") + STATE));
    folder.write("out.csv", "old\n").run("doctor p.yaml").says(0, &["source ok\nsink   ok\nstate  ok\n"]);
    assert_eq!((folder.names().join(" "), folder.read("out.csv")), ("in.csv out.csv p.yaml".into(), "old\n".into()));
    folder
        .write("in.csv", "a,a\n")
        .run("doctor p.yaml")
        .says(1, &["source FAILED: in.csv, line 1: the header names \"a\" twice"]);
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

/// Rows repeat only where a kill fell between a flush and its bookmark: from a bookmark's place on.
#[rstest]
#[case::append("path: out/all.csv")]
#[case::gzip("path: out/all.csv.gz")]
#[case::rolling("path: out\n      mode: rolling\n      max_records_per_file: 25")]
fn killed_at_random_it_loses_no_row(#[case] sink: &str) {
    const BETWEEN: usize = 50;
    let source = format!("path: in.csv\n      batch_size: 10\n      checkpoint_records: {BETWEEN}");
    let folder = with(&(PIPELINE.replace("path: in.csv", &source).replace("path: out.csv", sink) + STATE));
    let (mut rows, mut kills, mut turn) = (0, 0, 0_u32);
    let bookmark = || std::fs::read(folder.path("state/csv.json")).ok();
    while kills < 70 {
        // There is always more to read than a run can get through before its kill.
        let read = bookmark().map_or(0, |stored| {
            serde_json::from_slice::<Value>(&stored).unwrap()["files"]["in.csv"]["position"]["line"].as_u64().unwrap()
                as usize
                / 2
        });
        rows = rows.max(read.next_multiple_of(BETWEEN) + 20 * BETWEEN);
        folder.write("in.csv", (0..rows).fold("id,t\n".to_owned(), |text, id| text + &format!("{id},\"a\nb\"\n")));
        let (before, mut child) = (bookmark(), folder.command("run p.yaml").spawn().unwrap());
        turn += 1;
        let chance = crc32fast::hash(&turn.to_le_bytes());
        // Most kills fall in the thick of the work, and some while the run starts and recovers.
        wait_for(|| chance.is_multiple_of(4) || bookmark() != before);
        std::thread::sleep(Duration::from_micros(u64::from(chance) % 15_000));
        child.kill().unwrap();
        let status = child.wait().unwrap();
        assert!(status.code().is_none_or(|code| code == 0));
        kills += usize::from(status.code().is_none());
    }
    folder.run("run p.yaml").says(0, &[]);
    let mut next = 0;
    for record in
        folder.run("convert out -").says(0, &[]).stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        let id: usize = record["id"].as_str().unwrap().parse().unwrap();
        assert!(
            record["t"] == "a\nb"
                && (id == next || id.is_multiple_of(BETWEEN) && (next - BETWEEN.min(next)..next).contains(&id)),
            "{id} for {next}"
        );
        next = id + 1;
    }
    assert_eq!(next, rows);
    assert!(
        std::fs::read_dir(folder.path("out")).unwrap().all(|entry| !entry
            .unwrap()
            .file_name()
            .to_str()
            .unwrap()
            .starts_with('.'))
    );
}
