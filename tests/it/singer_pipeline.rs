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
