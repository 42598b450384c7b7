//! An append trusts a file that a flush left whole, and only until something else changes it.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::time::Duration;

use faucet_core::Sink;
use rstest::rstest;
use serde_json::json;
use sinkspec::sink::SinkError;
use sinkspec::{CsvSink, CsvSinkConfig};

use crate::folder::Folder;

fn appending(folder: &Folder, name: &str) -> CsvSinkConfig {
    CsvSinkConfig::new(folder.path(name).to_str().unwrap()).append(true)
}

async fn run(config: CsvSinkConfig, lines: &str) -> Result<(), SinkError> {
    let sink = CsvSink::new(config);
    sink.write_json_lines(lines.as_bytes()).await?;
    sink.finish().await
}

/// Puts a quote over the byte at `offset`, as a tool that keeps the file's length and modification time would.
fn open_a_quote(folder: &Folder, offset: u64) {
    // Past one tick of the coarsest kernel clock.
    std::thread::sleep(Duration::from_millis(15));
    let file = File::options().write(true).open(folder.path("out.csv")).unwrap();
    let modified = file.metadata().unwrap().modified().unwrap();
    file.write_all_at(b"\"", offset).unwrap();
    file.set_modified(modified).unwrap();
}

#[tokio::test]
async fn an_edit_that_keeps_the_length_and_the_time_is_noticed() {
    let folder = Folder::new();
    run(appending(&folder, "out.csv"), &"{\"a\":1,\"b\":2}\n".repeat(10_000)).await.unwrap();
    open_a_quote(&folder, 20_000);
    let error = run(appending(&folder, "out.csv"), r#"{"a":3}"#).await.unwrap_err();
    assert!(error.to_string().contains("row 5001"), "{error}");
    assert_eq!(folder.names(), ["out.csv"]);
}

#[rstest]
#[case::before_the_first_flush(false)]
#[case::between_flushes(true)]
#[tokio::test]
async fn an_edit_during_a_run_is_noticed_by_the_next(#[case] has_flushed: bool) {
    let folder = Folder::new();
    folder.write("out.csv", "a,b\n1,2\n");
    let sink = CsvSink::new(appending(&folder, "out.csv"));
    sink.write_batch(&[json!({"a": 3})]).await.unwrap();
    if has_flushed {
        sink.flush().await.unwrap();
    }
    open_a_quote(&folder, 4);
    sink.write_batch(&[json!({"a": 4})]).await.unwrap();
    sink.finish().await.unwrap();
    assert!(run(appending(&folder, "out.csv"), r#"{"a":5}"#).await.is_err());
}

#[tokio::test]
async fn a_text_is_whole_only_under_its_own_delimiter() {
    let folder = Folder::new();
    run(appending(&folder, "out.csv"), r#"{"a":"x;y;z"}"#).await.unwrap();
    assert!(run(appending(&folder, "out.csv").delimiter(b';'), r#"{"a":1}"#).await.is_err());
}

#[tokio::test]
async fn a_row_that_another_program_adds_gets_its_line_ending() {
    let folder = Folder::new();
    run(appending(&folder, "out.csv"), r#"{"a":1}"#).await.unwrap();
    fs::write(folder.path("out.csv"), "a\n1\n2").unwrap();
    run(appending(&folder, "out.csv"), r#"{"a":3}"#).await.unwrap();
    assert_eq!(folder.read("out.csv"), "a\n1\n2\n3\n");
}
