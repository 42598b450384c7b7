//! Whole runs with no suite, so that a build without it is tested too.

use std::os::unix::fs::{MetadataExt, PermissionsExt};

use faucet_core::Sink;
use rstest::rstest;
use serde_json::{Value, json};

use sinkspec::{CsvSink, CsvSinkConfig};

use crate::folder::Folder;
use crate::log::Log;

fn sink(folder: &Folder, mut keys: Value) -> CsvSink {
    keys["path"] = json!(folder.path(keys["path"].as_str().unwrap_or("out.csv")));
    CsvSink::new(serde_json::from_value::<CsvSinkConfig>(keys).unwrap())
}

fn mode(folder: &Folder, name: &str) -> u32 {
    folder.path(name).metadata().unwrap().mode() & 0o777
}

fn many_rows() -> Vec<Value> {
    vec![json!({"a": "x".repeat(1000)}); 1100]
}

#[rstest]
#[case(json!({"delimiter": ";"}), None, r#"{"a":1,"b":2}"#, Some("a;b\n1;2\n"))]
#[case(json!({"delimiter": r"\t"}), None, r#"{"a":1,"b":2}"#, Some("a\tb\n1\t2\n"))]
#[case(json!({"delimiter": "-"}), None, r#"{"a":-1,"b":2}"#, Some("a-b\n\"-1\"-2\n"))]
#[case(json!({}), None, "{\"\u{feff}a\":1}", Some("\"\u{feff}a\"\n1\n"))]
#[case(json!({"spreadsheet": true}), None, r#"{"a":"=1"}"#, Some("\u{feff}a\r\n'=1\r\n"))]
#[case(json!({"spreadsheet": true, "append": true}), Some("\u{feff}"), r#"{"a":1}"#, Some("\u{feff}a\r\n1\r\n"))]
#[case(json!({"append": true}), Some("a\r\n0\r\n"), r#"{"a":1}"#, Some("a\r\n0\r\n1\r\n"))]
#[case(json!({"append": true}), Some("a\r\n"), r#"{"a":1}"#, Some("a\r\n1\r\n"))]
#[case(json!({"append": true}), Some("a\r0\n"), r#"{"a":1}"#, Some("a\r0\n1\r"))]
#[case(json!({"append": true}), Some("a;b\n"), r#"{"a;b":1}"#, Some("a;b\n1\n"))]
#[case(json!({"append": true}), Some(""), r#"{"a":1}"#, Some("a\n1\n"))]
#[case(json!({"append": true, "path": "out.csv", "compression": "gzip"}), Some(""), "", Some(""))]
#[case(json!({}), Some("old\n"), "", Some(""))]
#[case(json!({"columns": ["a"]}), Some("old\n"), "", Some("a\n"))]
#[case(json!({"columns": ["a"], "write_headers": false, "spreadsheet": true}), None, "", Some(""))]
#[case(json!({"append": true}), None, "", None)]
#[tokio::test]
async fn one_batch(#[case] keys: Value, #[case] old: Option<&str>, #[case] lines: &str, #[case] wanted: Option<&str>) {
    let folder = Folder::new();
    old.map(|text| folder.write("out.csv", text));
    let sink = sink(&folder, keys);
    sink.write_json_lines(lines.as_bytes()).await.unwrap();
    sink.finish().await.unwrap();
    assert_eq!(std::fs::read_to_string(folder.path("out.csv")).ok().as_deref(), wanted);
}

#[rstest]
#[case(json!({"on_unknown_field": "error", "columns": ["a"]}), "", r#"{"b":1,"c":2}"#, r#"out.csv: record 1 of the batch has fields that are not columns: "b", "c";"#)]
#[case(json!({"delimiter": 9}), "", "{\"a\":\"\t\"}", "not valid JSON")]
#[case(json!({"append": true, "on_unknown_field": "warn"}), "a;b\n", r#"{"a":1}"#, "seems to use the delimiter ';'")]
#[case(json!({"append": true, "compression": "gzip"}), "a\n0123456789\n", r#"{"a":1}"#, "not whole and valid gzip")]
#[case(json!({"append": true, "compression": "zstd"}), "a\n0123456789\n", r#"{"a":1}"#, "not whole and valid zstd")]
#[case(json!({"path": "out.csv/x/y.csv"}), "", r#"{"a":1}"#, "ot a directory")]
#[case(json!({"path": "new/"}), "", r#"{"a":1}"#, "not a regular file")]
#[case(json!({"path": "."}), "", r#"{"a":1}"#, "not a regular file")]
#[tokio::test]
async fn a_refusal(#[case] keys: Value, #[case] old: &str, #[case] lines: &str, #[case] message: &str) {
    let folder = Folder::new();
    let error =
        sink(folder.write("out.csv", old), keys).write_json_lines(lines.as_bytes()).await.unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn a_delimiter_of_another_type_says_what_one_is() {
    let error = serde_json::from_value::<CsvSinkConfig>(json!({"path": "o", "delimiter": true})).unwrap_err();
    assert!(error.to_string().contains("a byte value, one ASCII character"));
}

#[tokio::test]
async fn a_header_has_a_limit() {
    let folder = Folder::new();
    for (size, is_allowed) in [(64 << 20, true), ((64 << 20) + 1, false), (65 << 20, false)] {
        folder.write("out.csv", "x".repeat(size) + "\n");
        let sink = sink(&folder, json!({"append": true, "write_headers": false}));
        assert_eq!(sink.write_batch(&[json!({"a": 1})]).await.is_ok(), is_allowed);
    }
}

#[tokio::test]
async fn a_late_field_is_warned_of_once() {
    let (folder, log) = (Folder::new(), Log::new(tracing::Level::WARN));
    let _subscriber = tracing::dispatcher::set_default(&log.dispatch());
    let sink = sink(&folder, json!({"on_unknown_field": "warn", "columns": ["a"]}));
    for record in [json!({"b": 1}), json!({"b": 1}), json!({"b": 1, "c": 1})] {
        sink.write_batch(&[record]).await.unwrap();
    }
    assert_eq!(
        log.take().iter().map(|warning| warning.rsplit(": ").next().unwrap()).collect::<Vec<_>>(),
        ["\"b\"", "\"c\""]
    );
}

#[tokio::test]
async fn a_flush_with_nothing_accepted_keeps_the_old_file() {
    let folder = Folder::new();
    let sink = sink(folder.write("out.csv", "old\n"), json!({}));
    sink.write_batch(&[json!(1)]).await.unwrap_err();
    sink.flush().await.unwrap();
    assert_eq!(folder.read("out.csv"), "old\n");
}

#[tokio::test]
async fn a_flush_with_nothing_new_adds_no_member() {
    let folder = Folder::new();
    let sink = sink(&folder, json!({"path": "new/folders/o.gz"}));
    sink.write_batch(&many_rows()).await.unwrap();
    sink.flush().await.unwrap();
    let flushed = std::fs::read(folder.path("new/folders/o.gz")).unwrap();
    sink.finish().await.unwrap();
    assert!(flushed == std::fs::read(folder.path("new/folders/o.gz")).unwrap());
}

#[rstest]
#[tokio::test]
async fn rows_on_both_sides_of_a_late_field_are_widened(
    #[values("o", "o.gz", "o.zst")] name: &str,
    #[values(false, true)] append: bool,
) {
    let folder = Folder::new();
    let sink = sink(&folder, json!({"path": name, "append": append}));
    for batch in [many_rows(), vec![json!({"b": 1})], many_rows()] {
        sink.write_batch(&batch).await.unwrap();
    }
    sink.finish().await.unwrap();
    let rows = ("x".repeat(1000) + ",\n").repeat(1100);
    assert!(crate::properties::text_of(&folder, name) == format!("a,b\n{rows},1\n{rows}").as_bytes());
}

#[tokio::test]
async fn after_an_io_error_every_call_fails() {
    let folder = Folder::new();
    let sink = sink(folder.write("out.csv", "a\n"), json!({"append": true}));
    sink.write_batch(&[json!({"a": 1})]).await.unwrap();
    folder.write("out.csv", "a\nedited\n");
    sink.flush().await.unwrap_err();
    assert!(sink.write_batch(&[json!({"a": 2})]).await.unwrap_err().to_string().contains("since the last flush"));
}

#[tokio::test]
async fn a_replaced_file_keeps_its_permissions_and_owner_and_its_journal_has_the_same_readers() {
    let folder = Folder::new();
    std::fs::set_permissions(folder.write("out.csv", "").path("out.csv"), PermissionsExt::from_mode(0o664)).unwrap();
    // Only root can give it away.
    let _ = std::os::unix::fs::chown(folder.path("out.csv"), Some(12345), Some(12345));
    let owner = || folder.path("out.csv").metadata().map(|found| (found.uid(), found.gid())).unwrap();
    let (before, sink) = (owner(), sink(&folder, json!({})));
    sink.write_batch(&[json!({"a": 1})]).await.unwrap();
    sink.flush().await.unwrap();
    assert_eq!((mode(&folder, "out.csv"), owner()), (0o664, before));
    for _ in 0..2 {
        sink.write_batch(&many_rows()).await.unwrap();
    }
    assert_eq!(mode(&folder, ".out.csv.sinkspec-journal"), 0o644);
}

#[tokio::test]
async fn stale_sidecars_are_cleared_but_a_link_among_them_is_not_followed() {
    let folder = Folder::new();
    for (old, append) in [(None, false), (Some("a\n"), true)] {
        old.map(|text| folder.write("out.csv", text));
        let sink = sink(
            folder.write(".out.csv.sinkspec-new", "x").write(".out.csv.sinkspec-widened", "x"),
            json!({"append": append}),
        );
        sink.write_batch(&[json!({"a": 1})]).await.unwrap();
        sink.finish().await.unwrap();
        assert_eq!(folder.names(), ["out.csv"]);
    }
    std::os::unix::fs::symlink("out.csv", folder.path(".o.sinkspec-new")).unwrap();
    sink(&folder, json!({"path": "o"})).write_batch(&[json!({"a": 1})]).await.unwrap_err();
}
