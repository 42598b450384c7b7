//! A Singer target at the end of `run`.

use rstest::rstest;
use serde_json::Value;

use crate::support::Folder;

/// Its target empties its output as it starts, as meltanolabs-target-csv does.
fn with_target(source: &str, settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write("in/1.csv", "a\n1\n2\n").write("in/2.csv", "a\n3\n").write(
        "p.yaml",
        format!(
            "name: orders
pipeline:
  source: {source}
  sink: {{ type: singer, config: {{ target_command: [sh, -c, 'echo >> starts; cat > got'], {settings} }} }}
  state: {{ type: file, config: {{ path: state }} }}
"
        ),
    );
    folder
}

fn received(folder: &Folder, key: &str) -> Vec<String> {
    let field = |line| serde_json::from_str::<Value>(line).unwrap()[key].as_str().unwrap().to_owned();
    folder.read("got").lines().map(field).collect()
}

const ROW_BY_ROW: &str = "{ type: csv, config: { path: in/1.csv, checkpoint_records: 1 } }";

#[rstest]
#[case(ROW_BY_ROW, 2)]
#[case("{ type: file, config: { path: in, checkpoint_records: 1, incremental: { by: name } } }", 3)]
fn a_run_starts_its_target_once(
    #[case] source: &str,
    #[case] records: usize,
    #[values("append", "overwrite")] mode: &str,
) {
    let folder = with_target(source, &format!("write_mode: {mode}"));
    folder.run("run p.yaml").says(0, &[&format!("{records} records written")]);
    let mut expected = [vec!["SCHEMA"], vec!["RECORD"; records]].concat();
    if mode == "overwrite" {
        expected.push("ACTIVATE_VERSION");
    }
    assert_eq!(received(&folder, "type"), expected);
    folder.run("run p.yaml").says(0, &["0 records written"]);
    assert_eq!(folder.read("starts"), "\n");
}

#[test]
fn a_target_that_is_declared_to_confirm_by_its_exit_is_started_for_each_bookmark() {
    let folder = with_target(ROW_BY_ROW, "flush_on: exit");
    folder.run("run p.yaml").says(0, &[]);
    assert_eq!(folder.read("starts"), "\n\n");
}

#[test]
fn following_needs_a_way_to_confirm() {
    let folder = with_target(ROW_BY_ROW, "");
    folder.run("run p.yaml --follow").says(2, &["p.yaml:4", "set `flush_on`"]);
    assert_eq!(folder.names(), ["in", "p.yaml"]);
}

#[rstest]
#[case("", "orders")]
#[case("stream: own", "own")]
fn the_stream_is_named_after_the_pipeline(#[case] settings: &str, #[case] stream: &str) {
    let folder = with_target(ROW_BY_ROW, settings);
    folder.run("run p.yaml").says(0, &[]);
    assert_eq!(received(&folder, "stream"), [stream; 3]);
}

/// More records than may wait in memory. The last brings a new field.
fn with_long_backlog() -> Folder {
    let folder = with_target("{ type: file, config: { path: in.jsonl } }", "");
    let records: String = (0..3000).map(|id| format!("{{\"id\":\"{id:0>500}\"}}\n")).collect();
    folder.write("in.jsonl", records + "{\"id\":\"3000\",\"late\":true}\n");
    folder
}

#[test]
fn records_that_waited_on_disk_arrive_in_order_under_one_schema() {
    let folder = with_long_backlog();
    folder.run("run p.yaml").says(0, &[]);
    let messages: Vec<Value> = folder.read("got").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(messages[0]["schema"]["properties"]["late"]["type"][0], "boolean");
    let ids = messages[1..].iter().map(|message| message["record"]["id"].as_str().unwrap().parse::<usize>().unwrap());
    assert!(ids.eq(0..=3000));
}

#[test]
fn records_that_cannot_wait_fail_the_run_before_its_target_starts() {
    let folder = with_long_backlog();
    let output = folder.command("run p.yaml").env("TMPDIR", folder.path("missing")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot wait in the temporary folder"), "{output:?}");
    assert!(!folder.path("starts").exists());
}
