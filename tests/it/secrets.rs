//! What a config takes from the environment reaches no message, and does not stay on disk.

use std::time::{Duration, Instant};

use rstest::rstest;

use crate::support::Folder;

const SECRET: &str = "Tok_S3cret\"9";

fn with_pipeline(source: &str, sink: &str) -> Folder {
    let folder = Folder::new();
    folder.write("in.csv", "a\n1\n").write("p.yaml", format!("pipeline:\n  source: {source}\n  sink: {sink}\n"));
    folder
}

const SOURCE: &str = "{ type: csv, config: { path: in.csv } }";
const SINK: &str = "{ type: csv, config: { path: out.csv } }";

#[rstest]
#[case::a_path("{ type: csv, config: { path: '${env:KEY}/in.csv' } }", SINK)]
#[case::a_choice("{ type: csv, config: { path: in.csv, encoding: '${env:KEY}' } }", SINK)]
#[case::a_program(SOURCE, "{ type: singer, config: { target_command: '${env:KEY}' } }")]
fn a_message_shows_the_variable_for_its_value(
    #[case] source: &str,
    #[case] sink: &str,
    #[values("run p.yaml", "doctor p.yaml")] line: &str,
) {
    let output = with_pipeline(source, sink).command(line).env("KEY", SECRET).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(said.contains("${env:KEY}") && !said.contains("S3cret"), "{said}");
}

#[test]
fn a_targets_stderr_is_masked_wherever_the_variable_was_put() {
    let sink = "{ type: singer, config: { target_command: [sh, -c, 'echo no $0 >&2; exit 1', '${env:KEY}'] } }";
    let output = with_pipeline(SOURCE, sink).command("run p.yaml").env("KEY", SECRET).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.ends_with("no ${env:KEY}\n"), "{said}");
}

#[test]
fn a_killed_run_leaves_no_config_file() {
    let script = "cat > /dev/null; touch started; while [ -e $1 ]; do sleep 0.01; done";
    let folder = with_pipeline(
        SOURCE,
        &format!("{{ type: singer, config: {{ target_command: [sh, -c, '{script}'], target_config: {{ key: x }} }} }}"),
    );
    let temporary = Folder::new();
    let wait_for = |what: &dyn Fn() -> bool| {
        let started = Instant::now();
        while !what() {
            assert!(started.elapsed() < Duration::from_secs(30));
            std::thread::sleep(Duration::from_millis(5));
        }
    };
    let mut run = folder.command("run p.yaml").env("TMPDIR", temporary.path("")).spawn().unwrap();
    wait_for(&|| folder.path("started").exists());
    assert_eq!(temporary.names().len(), 1);
    run.kill().unwrap();
    run.wait().unwrap();
    wait_for(&|| temporary.names().is_empty());
}
