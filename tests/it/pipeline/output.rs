//! The sinks in a program of the user's.

use faucet_core::{Sink, json};
use sinkspec::output::{JsonLinesSink, JsonLinesSinkConfig};

use crate::support::Folder;

#[tokio::test]
async fn a_finished_json_lines_sink_frees_its_path_and_takes_nothing_more() {
    let folder = Folder::new();
    let sink = || JsonLinesSink::new(JsonLinesSinkConfig::new(folder.path("out.jsonl").to_str().unwrap()));
    let (first, second) = (sink(), sink());
    first.write_batch(&[json!({"a": 1})]).await.unwrap();
    first.finish().await.unwrap();
    second.write_batch(&[json!({"a": 2})]).await.unwrap();
    second.finish().await.unwrap();
    assert!(first.write_batch(&[json!({"a": 3})]).await.unwrap_err().to_string().contains("has finished"));
    first.finish().await.unwrap();
    assert_eq!(folder.read("out.jsonl"), "{\"a\":2}\n");
}

#[tokio::test]
async fn a_journal_of_a_newer_version_stays_whatever_its_form() {
    let folder = Folder::new();
    let journal = format!("{{\"pieces\":\"{}\",\"version\":2}}rows", "x".repeat(300));
    folder.write("out.jsonl", "{}\n").write(".out.jsonl.sinkspec-journal", &journal);
    let sink = JsonLinesSink::new(JsonLinesSinkConfig::new(folder.path("out.jsonl").to_str().unwrap()));
    assert!(sink.write_batch(&[json!({})]).await.unwrap_err().to_string().contains("a newer sinkspec"));
    assert_eq!(folder.read(".out.jsonl.sinkspec-journal"), journal);
}
