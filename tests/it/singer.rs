//! What the bridge's scenarios cannot show: files, processes, memory and cancellation.

use std::{fs, path::Path, time::Duration};

use faucet_core::Sink;
use rstest::rstest;
use serde_json::{Value, json};
use sinkspec::singer::{SingerSink, SingerSinkConfig};
use tempfile::{TempDir, tempdir};
use tokio::time::{sleep, timeout};

/// Long enough for a call to reach the point where it waits. No assertion depends on its length.
const MOMENT: Duration = Duration::from_millis(30);
/// Holds a target's script until the test calls `release`.
const HOLD: &str = "until [ -e go ]; do sleep 0.01; done";

/// A target that is a shell script, run in its own folder with the config file in `$2`.
fn script(script: &str, settings: Value) -> (SingerSink, TempDir) {
    let folder = tempdir().unwrap();
    let script = format!("cd \"$0\" || exit\n{script}");
    let mut config = settings;
    config["target_command"] = json!(["sh", "-c", script, folder.path()]);
    (SingerSink::new(serde_json::from_value(config).unwrap()).unwrap(), folder)
}

fn release(folder: &TempDir) {
    fs::write(folder.path().join("go"), "").unwrap();
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap_or_default()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn received_ids(folder: &TempDir) -> Vec<u64> {
    let messages = json_lines(&read(folder, "received"));
    messages.iter().filter_map(|message| message["record"]["id"].as_u64()).collect()
}

/// Several times what a pipe holds.
fn large_batch() -> Vec<Value> {
    (0..1000).map(|id| json!({ "id": id, "pad": "x".repeat(1000) })).collect()
}

async fn eventually(what: &str, holds: impl Fn() -> bool) {
    let polling = async {
        while !holds() {
            sleep(Duration::from_millis(5)).await;
        }
    };
    timeout(Duration::from_secs(30), polling).await.expect(what);
}

fn is_running(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/status")).is_ok_and(|status| !status.contains("zombie"))
}

#[tokio::test]
async fn the_config_file_is_private_and_goes_with_the_target() {
    let (sink, folder) = script(
        r#"ls -l "$2" > mode; printf %s "$2" > path; cat "$2" > copy; cat > /dev/null"#,
        json!({ "target_config": { "password": "hunter2" } }),
    );
    sink.write_batch(&[json!({ "id": 1 })]).await.unwrap();
    sink.flush().await.unwrap();

    assert_eq!(&read(&folder, "mode")[..10], "-rw-------");
    assert_eq!(read(&folder, "copy"), r#"{"password":"hunter2"}"#);
    let path = read(&folder, "path");
    assert!(path.ends_with(".json") && !Path::new(&path).exists(), "{path}");
}

// Cargo and nextest set both variables for a test.
#[rstest]
#[case::by_default(json!(null), "sinkspec set")]
#[case::baseline(json!(false), " ")]
#[case::named(json!(["CARGO_PKG_NAME"]), "sinkspec ")]
#[tokio::test]
async fn inherits_only_the_variables_asked_for(#[case] inherit: Value, #[case] seen: &str) {
    let (sink, folder) = script(
        r#"printf %s "$CARGO_PKG_NAME ${CARGO_MANIFEST_DIR:+set}|$OWN|$PATH" > env; cat > /dev/null"#,
        json!({ "inherit_env": inherit, "env": { "OWN": "own" } }),
    );
    sink.write_batch(&[json!({ "id": 1 })]).await.unwrap();
    sink.finish().await.unwrap();

    assert_eq!(read(&folder, "env"), format!("{seen}|own|{}", std::env::var("PATH").unwrap()));
}

#[test]
fn debug_shows_no_secret() {
    let config: SingerSinkConfig = serde_json::from_value(json!({
        "target_command": ["target-x", "--token=hunter2"],
        "args": ["hunter2"],
        "target_config": { "password": "hunter2" },
        "env": { "TOKEN": "hunter2" },
    }))
    .unwrap();
    let shown = format!("{config:?} {:?}", SingerSink::new(config.clone()));
    assert!(shown.contains("target-x") && !shown.contains("hunter2"), "{shown}");
}

#[rstest]
#[case("target_config", json!("hunter2"))]
#[case("env", json!("TOKEN=hunter2"))]
#[case("env", json!({ "PIN": 2222 }))]
fn a_mistyped_secret_is_not_quoted(#[case] key: &str, #[case] value: Value) {
    let config = json!({ "target_command": "target-x", key: value });
    let error = serde_json::from_value::<SingerSinkConfig>(config).unwrap_err().to_string();
    assert!(error.contains(key) && !error.contains('2'), "{error}");
}

#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "reads /proc")]
async fn dropping_the_sink_kills_the_target_and_its_children() {
    let (sink, folder) = script("sleep 600 & echo $$ $! > pids; cat; touch saw-the-end", json!({}));
    sink.write_batch(&[json!({ "id": 1 })]).await.unwrap();
    eventually("the target starts", || read(&folder, "pids").ends_with('\n')).await;
    let pids = read(&folder, "pids");
    assert!(pids.split_whitespace().all(is_running));

    drop(sink);
    eventually("both die", || !pids.split_whitespace().any(is_running)).await;
    assert!(!folder.path().join("saw-the-end").exists());
}

#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "reads /proc")]
async fn a_child_that_outlives_the_target_is_killed() {
    let (sink, folder) = script("sleep 600 & printf $! > pid; cat > /dev/null", json!({}));
    sink.write_batch(&[json!({ "id": 1 })]).await.unwrap();
    sink.flush().await.unwrap();
    eventually("the child dies", || !is_running(&read(&folder, "pid"))).await;
}

#[tokio::test]
async fn a_cancelled_write_tears_no_message() {
    let (sink, folder) = script(&format!("{HOLD}; cat > received"), json!({}));
    let batch = large_batch();
    timeout(MOMENT, sink.write_batch(&batch)).await.expect_err("the pipe is full");
    release(&folder);
    sink.write_batch(&[json!({ "id": 5000 })]).await.unwrap();
    sink.finish().await.unwrap();

    let mut ids = received_ids(&folder);
    assert_eq!(ids.pop(), Some(5000));
    assert!((1..batch.len()).contains(&ids.len()), "only part of the batch is buffered");
    assert!(ids.iter().copied().eq(0..ids.len() as u64));
}

#[rstest]
#[case::clean_exit(0, &[1, 2])]
#[case::failure(1, &[1])]
#[tokio::test]
async fn the_next_call_completes_a_cancelled_flush(#[case] status: u8, #[case] received: &[u64]) {
    let (sink, folder) = script(&format!("cat >> received; {HOLD}; exit {status}"), json!({}));
    sink.write_batch(&[json!({ "id": 1 })]).await.unwrap();
    timeout(MOMENT, sink.flush()).await.expect_err("the target is held");
    release(&folder);

    assert_eq!(sink.write_batch(&[json!({ "id": 2 })]).await.is_ok(), status == 0);
    assert_eq!(sink.finish().await.is_ok(), status == 0);
    assert_eq!(received_ids(&folder), received);
}

#[tokio::test]
async fn the_echo_of_a_cancelled_flush_does_not_confirm_later_records() {
    let echo_the_first_state = r#"read -r schema; read -r record; read -r state
        read -r record; read -r second_state
        state=${state#*'"value":'}; echo "${state%?}""#;
    let (sink, _folder) = script(echo_the_first_state, json!({ "flush_on": "state" }));
    sink.write_batch(&[json!({ "id": 1 })]).await.unwrap();
    timeout(MOMENT, sink.flush()).await.expect_err("the target waits for more");
    sink.write_batch(&[json!({ "id": 2 })]).await.unwrap();

    let error = sink.flush().await.unwrap_err().to_string();
    assert!(error.contains("without confirming"), "{error}");
}

#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "reads /proc")]
async fn a_target_that_dies_after_confirming_is_started_again() {
    let confirm_and_die = r#"printf $$ > pid; read -r schema; read -r record; read -r state
        printf '%s\n' "$schema" "$record" >> received
        state=${state#*'"value":'}; echo "${state%?}"; exit 1"#;
    let (sink, folder) = script(confirm_and_die, json!({ "flush_on": "state" }));
    for id in [1, 2] {
        sink.write_batch(&[json!({ "id": id })]).await.unwrap();
        sink.flush().await.unwrap();
        eventually("the target dies", || !is_running(&read(&folder, "pid"))).await;
    }
    assert_eq!(received_ids(&folder), [1, 2]);
}

#[rstest]
#[case::blocked_write("sleep 600", "read its input")]
#[case::endless_lines("yes & yes >&2", "read its input")]
#[case::no_exit("cat > /dev/null; sleep 600", "did not")]
#[tokio::test]
async fn a_stuck_target_times_out(#[case] stuck: &str, #[case] cause: &str) {
    let (sink, _folder) = script(stuck, json!({ "flush_timeout_secs": 0.1 }));
    let run = async { sink.write_batch(&large_batch()).await.and(sink.flush().await) };
    let error = run.await.unwrap_err().to_string();
    assert!(error.contains(cause) && error.contains("within 100ms"), "{error}");
    let error = sink.finish().await.unwrap_err().to_string();
    assert!(error.contains("may be lost"), "{error}");
}

#[tokio::test]
async fn a_failed_start_is_reported() {
    let sink = SingerSink::new(SingerSinkConfig::new("/no/such/target")).unwrap();
    let error = sink.write_batch(&[json!({ "id": 1 })]).await.unwrap_err().to_string();
    assert!(error.contains(r#"cannot start the target "/no/such/target""#), "{error}");
}
