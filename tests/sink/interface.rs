//! What scenarios cannot show of the reference sink: its Rust interface, cancellation and limits.

use std::task::{Context, Waker};

use faucet_core::compression::CompressionConfig;
use faucet_core::config::{load_env_file, load_json};
use faucet_core::{FaucetError, Sink};
use rstest::rstest;
use serde_json::{Value, json};
use sinkspec::sink::{AppendProblem, MAX_COLUMNS, MAX_NESTING, RecordProblem, SinkError};
use sinkspec::{CsvSink, CsvSinkConfig, OnUnknownField};

use crate::folder::Folder;

fn config(folder: &Folder, name: &str) -> CsvSinkConfig {
    CsvSinkConfig::new(folder.path(name).to_str().unwrap())
}

fn rows(count: usize) -> Vec<Value> {
    (0..count).map(|id| json!({"id": id, "t": "x".repeat(100)})).collect()
}

#[test]
fn the_builder_and_the_loaders_agree() {
    let built = CsvSinkConfig::new("a.csv")
        .delimiter(b';')
        .write_headers(false)
        .append(true)
        .on_unknown_field(OnUnknownField::Error)
        .compression(CompressionConfig::Zstd)
        .with_batch_size(5)
        .columns(["x", "y"])
        .spreadsheet(true);
    let keys = json!({
        "path": "a.csv", "delimiter": 59, "write_headers": false, "append": true, "on_unknown_field": "error",
        "compression": "zstd", "batch_size": 5, "columns": ["x", "y"], "spreadsheet": true,
    });
    let env = "PATH=a.csv DELIMITER=59 WRITE_HEADERS=false APPEND=true ON_UNKNOWN_FIELD=error COMPRESSION=zstd BATCH_SIZE=5 COLUMNS=x,y SPREADSHEET=true";
    let folder = Folder::new();
    folder
        .write("sink.json", keys.to_string())
        .write(".env", env.split(' ').map(|pair| format!("CSV_SINK_{pair}\n")).collect::<String>());
    for config in
        [built, load_json(folder.path("sink.json")).unwrap(), load_env_file(folder.path(".env"), "CSV_SINK").unwrap()]
    {
        assert_eq!(serde_json::to_value(config).unwrap(), keys);
    }
}

#[test]
fn the_defaults_drop_nothing() {
    let defaults = json!({
        "path": "a.csv", "delimiter": 44, "write_headers": true, "append": false, "on_unknown_field": "widen",
        "compression": "auto", "batch_size": 1000, "spreadsheet": false,
    });
    for config in [CsvSinkConfig::new("a.csv"), serde_json::from_value(json!({"path": "a.csv"})).unwrap()] {
        assert_eq!(serde_json::to_value(config).unwrap(), defaults);
    }
}

#[test]
fn describes_itself() {
    let sink = CsvSink::new(CsvSinkConfig::new("/data/out.csv"));
    assert_eq!((sink.connector_name(), sink.dataset_uri().as_str()), ("csv", "file:///data/out.csv"));
    assert_eq!(sink.config_schema()["required"], json!(["path"]));
}

#[rstest]
#[case("out.csv", 0)]
#[case("new/folders/out.csv", 0)]
#[case("old.csv", 0)]
#[case("old.csv/out.csv", 1)]
#[case("", 1)]
#[tokio::test]
async fn check_says_whether_the_path_can_be_written_and_changes_nothing(#[case] name: &str, #[case] failures: usize) {
    let folder = Folder::new();
    folder.write("old.csv", "old\n");
    let report = CsvSink::new(config(&folder, name)).check(&Default::default()).await.unwrap();
    assert_eq!((report.probes.len(), report.failed_count()), (1, failures));
    assert_eq!((folder.names(), folder.read("old.csv")), (vec!["old.csv".to_owned()], "old\n".to_owned()));
}

#[tokio::test]
async fn a_bad_config_is_a_config_error() {
    for config in [CsvSinkConfig::new(""), CsvSinkConfig::new("a.csv").delimiter(b'"')] {
        assert!(matches!(CsvSink::new(config).write_batch(&rows(1)).await, Err(FaucetError::Config(_))));
    }
}

#[tokio::test]
async fn a_dropped_write_lands_whole_or_not_at_all() {
    let (batch, mut sizes) = (rows(12_000), Vec::new());
    for polls in 0..6 {
        let folder = Folder::new();
        let sink = CsvSink::new(config(&folder, "out.csv"));
        sink.write_batch(&rows(1)).await.unwrap();
        let mut write = sink.write_batch(&batch);
        let _ = (0..polls).find(|_| write.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready());
        drop(write);
        sink.write_batch(&[json!({"id": "last", "t": "y"})]).await.unwrap();
        sink.finish().await.unwrap();
        let text = folder.read("out.csv");
        assert!(text.ends_with("x\nlast,y\n"));
        sizes.push(text.lines().count() - 3);
    }
    assert_eq!(sizes, [0, 0, 0, 12_000, 12_000, 12_000]);
}

#[rstest]
#[tokio::test]
async fn a_refusal_counts_records_across_a_large_batch(
    #[values(0, 1, 700, 4097, 8000)] index: usize,
    #[values(json!(7), json!({"late": 1}))] bad: Value,
) {
    let (folder, mut batch) = (Folder::new(), rows(8200));
    let sink = CsvSink::new(config(&folder, "out.csv").columns(["id", "t"]).on_unknown_field(OnUnknownField::Error));
    (batch[index], batch[8199]) = (bad.clone(), bad);
    assert!(sink.write_batch(&batch).await.unwrap_err().to_string().contains(&format!("record {} of", index + 1)));
}

#[tokio::test]
async fn rows_do_not_wait_in_memory_for_a_flush_and_a_drop_takes_them_back() {
    let folder = Folder::new();
    folder.write("out.csv", "id,t\n");
    let sink = CsvSink::new(config(&folder, "out.csv").append(true));
    for _ in 0..3 {
        sink.write_batch(&rows(12_000)).await.unwrap();
    }
    assert!(folder.read(".out.csv.sinkspec-journal").len() > 2 << 20);
    drop(sink);
    assert_eq!((folder.names(), folder.read("out.csv")), (vec!["out.csv".to_owned()], "id,t\n".to_owned()));
}

#[rstest]
#[case::words(|id| json!({"t": (0..30).map(|at| ["amber ", "basin ", "cedar ", "delta ", "ember "][scrambled(id * 30 + at) % 5]).collect::<String>()}))]
#[case::numbers(|id| json!({"a": scrambled(id), "b": scrambled(id + 1) % 1000, "t": "x".repeat(100)}))]
#[tokio::test]
async fn gzip_is_at_most_five_percent_larger_than_usual(#[case] record: fn(usize) -> Value) {
    let folder = Folder::new();
    let sink = CsvSink::new(config(&folder, "out.csv.gz"));
    sink.write_batch(&(0..10_000).map(record).collect::<Vec<_>>()).await.unwrap();
    sink.finish().await.unwrap();
    let ours = std::fs::read(folder.path("out.csv.gz")).unwrap();
    let mut usual =
        flate2::read::GzEncoder::new(flate2::read::GzDecoder::new(&ours[..]), flate2::Compression::default());
    assert!(ours.len() as u64 * 100 <= std::io::copy(&mut usual, &mut std::io::sink()).unwrap() * 105);
}

fn scrambled(number: usize) -> usize {
    crc32fast::hash(&number.to_le_bytes()) as usize
}

#[tokio::test]
async fn a_finished_run_frees_the_path_and_takes_no_more() {
    let folder = Folder::new();
    let (first, second) =
        (CsvSink::new(config(&folder, "out.csv")), CsvSink::new(config(&folder, "out.csv").append(true)));
    first.write_json_lines(b"{\"a\":1}").await.unwrap();
    assert!(matches!(second.write_json_lines(b"{\"a\":2}").await, Err(SinkError::Locked(_))));
    first.finish().await.unwrap();
    first.finish().await.unwrap();
    assert!(matches!(first.write_json_lines(b"{\"a\":3}").await, Err(SinkError::Finished(_))));
    second.write_json_lines(b"{\"a\":4}").await.unwrap();
    second.finish().await.unwrap();
    assert_eq!(folder.read("out.csv"), "a\n1\n4\n");
}

#[rstest]
#[case::edited(|folder: &Folder| { folder.write("out.csv", "a\n1\nedited\n"); })]
#[case::replaced(|folder: &Folder| std::fs::rename(folder.write("new", "a\n9\n").path("new"), folder.path("out.csv")).unwrap())]
#[tokio::test]
async fn a_file_that_changes_during_the_run_is_left_alone(
    #[case] meddle: fn(&Folder),
    #[values("a", "late")] key: &str,
) {
    let folder = Folder::new();
    let sink = CsvSink::new(config(&folder, "out.csv"));
    sink.write_batch(&[json!({"a": 1})]).await.unwrap();
    sink.flush().await.unwrap();
    meddle(&folder);
    let theirs = folder.read("out.csv");
    sink.write_batch(&[json!({key: 2})]).await.unwrap();
    assert!(sink.flush().await.unwrap_err().to_string().contains("another program"));
    assert_eq!(folder.read("out.csv"), theirs);
}

#[rstest]
#[case(r#"{"a":1,"a":2}"#.into(), RecordProblem::RepeatedKey("a".into()))]
#[case(r#"{"=a":1,"'=a":2}"#.into(), RecordProblem::ClashingName("'=a".into()))]
#[case(r#"{"a":1} x"#.into(), RecordProblem::InvalidJson { cause: "trailing characters".into(), column: 9 })]
#[case(r#"{"a":[1,"\ud800"]}"#.into(), RecordProblem::InvalidJson { cause: "unexpected end of hex escape".into(), column: 16 })]
#[case("null".into(), RecordProblem::NotAnObject("null"))]
#[case("true".into(), RecordProblem::NotAnObject("a boolean"))]
#[case("1".into(), RecordProblem::NotAnObject("a number"))]
#[case("\"\"".into(), RecordProblem::NotAnObject("a string"))]
#[case("[]".into(), RecordProblem::NotAnObject("an array"))]
#[case::deep(nested(MAX_NESTING + 1), RecordProblem::TooDeep)]
#[case::deeper(nested(MAX_NESTING + 2), RecordProblem::TooDeep)]
#[case::very_deep(nested(100_000), RecordProblem::TooDeep)]
#[case::wide(wide(MAX_COLUMNS + 1), RecordProblem::TooManyColumns)]
#[tokio::test]
async fn a_bad_line_is_refused_with_its_number(#[case] line: String, #[case] wanted: RecordProblem) {
    let folder = Folder::new();
    let sink = CsvSink::new(config(&folder, "out.csv").spreadsheet(true));
    let Err(SinkError::Record { record, problem, .. }) =
        sink.write_json_lines(format!("{{}}\n\n{line}").as_bytes()).await
    else {
        panic!()
    };
    assert_eq!((record, problem), (3, wanted));
}

fn nested(depth: usize) -> String {
    format!("{{\"0\":{}{}}}", "[".repeat(depth - 1), "]".repeat(depth - 1))
}

fn wide(columns: usize) -> String {
    Value::from_iter((0..columns).map(|index| (index.to_string(), 1))).to_string()
}

#[tokio::test]
async fn the_limits_themselves_are_allowed() {
    let folder = Folder::new();
    let siblings = format!("{{\"0\":[{}[]]}}", "[],".repeat(2 * MAX_NESTING));
    for (append, line) in [(false, wide(MAX_COLUMNS)), (true, nested(MAX_NESTING)), (true, siblings)] {
        let sink = CsvSink::new(config(&folder, "out.csv").append(append));
        assert_eq!(sink.write_json_lines(line.as_bytes()).await.unwrap(), 1);
        sink.finish().await.unwrap();
    }
    assert_eq!(folder.read("out.csv").lines().count(), 4);
    let named =
        |count: usize| CsvSinkConfig::new("a.csv").columns((0..count).map(|index| index.to_string())).validate();
    assert!(named(MAX_COLUMNS).is_ok() && named(MAX_COLUMNS + 1).is_err());
}

#[rstest]
#[case(b"Sales\na,b\n1,2\n", json!({}), AppendProblem::LongRow { row: 2, cells: 2, width: 1 })]
#[case(b"a,b\n1,2\n1,2,3", json!({}), AppendProblem::LongRow { row: 3, cells: 3, width: 2 })]
#[case(b"a,b\r\n1,2\r\n3", json!({}), AppendProblem::ShortLastRow { row: 3, cells: 1, width: 2 })]
#[case(b"a,b\n\n1,\"2\n", json!({}), AppendProblem::OpenQuote(2))]
#[case(b"a;b\n", json!({}), AppendProblem::OtherDelimiter { found: b';', configured: b',' })]
#[case(b"\xff\xfea\0\n\0", json!({}), AppendProblem::NotPlain("UTF-16LE"))]
#[case(b"caf\xe9\n", json!({}), AppendProblem::NotUtf8)]
#[case(b"a,b\n", json!({"columns": ["a", "c"]}), AppendProblem::MissingColumn("c".into()))]
#[case(b"1,2\n", json!({"write_headers": false}), AppendProblem::OtherWidth { cells: 1, width: 2 })]
#[case(b"=a,'=a\n", json!({"spreadsheet": true}), AppendProblem::RepeatedColumn("=a".into()))]
#[case::wide(&[b','; MAX_COLUMNS], json!({}), AppendProblem::HugeHeader)]
#[tokio::test]
async fn a_refused_append_names_its_cause(
    #[case] existing: &[u8],
    #[case] mut keys: Value,
    #[case] wanted: AppendProblem,
) {
    let folder = Folder::new();
    keys["path"] = json!(folder.write("out.csv", existing).path("out.csv"));
    let sink = CsvSink::new(serde_json::from_value::<CsvSinkConfig>(keys).unwrap().append(true));
    let Err(SinkError::Append { problem, .. }) = sink.write_json_lines(b"{\"a\":1}").await else { panic!() };
    assert_eq!(problem, wanted);
}

/// Written by hand from the format in `docs/faults.md`, so that every later release must still read it.
#[rstest]
#[case::torn(1, "a\n1\n22", Some("a\n1\n3\n"))]
#[case::zeros(1, "a\n1\n2\0\0\0", Some("a\n1\n3\n"))]
#[case::complete(1, "a\n1\n222\n", Some("a\n1\n222\n3\n"))]
#[case::other_tail(1, "a\n1\n29", Some("a\n1\n29\n3\n"))]
#[case::added_to(1, "a\n1\n222\n5\n", Some("a\n1\n222\n5\n3\n"))]
#[case::other_start(1, "a\n7\n22", Some("a\n7\n22\n3\n"))]
#[case::newer(2, "a\n1\n22", None)]
#[tokio::test]
async fn reads_a_version_1_journal(#[case] version: u8, #[case] found: &str, #[case] wanted: Option<&str>) {
    let folder = Folder::new();
    let entry = json!({"version": version, "flushed": 4, "piece_at": 4, "crc": crc32fast::hash(b"a\n1\n"), "end": 8})
        .to_string();
    folder.write("out.csv", found).write(".out.csv.sinkspec-journal", format!("{entry:192}222\n"));
    let sink = CsvSink::new(config(&folder, "out.csv").append(true));
    assert_eq!(sink.write_batch(&[json!({"a": 3})]).await.is_ok(), wanted.is_some());
    sink.finish().await.unwrap();
    assert_eq!(folder.read("out.csv"), wanted.unwrap_or(found));
}

#[tokio::test]
async fn the_text_feed_confuses_no_keys() {
    let folder = Folder::new();
    let sink = CsvSink::new(config(&folder, "out.csv"));
    sink.write_json_lines(b"{\"gone\":1}\n7").await.unwrap_err();
    sink.write_json_lines(b"{\"the same first 16 bytes, a\":1}\n{\"the same first 16 bytes, b\":2}").await.unwrap();
    sink.write_json_lines(b"{\"gone\":3}").await.unwrap();
    sink.write_json_lines(b"}").await.unwrap_err();
    let error = sink.write_json_lines(b"{}\n{\"a\":\"\xff\"}").await.unwrap_err().to_string();
    assert!(
        error.ends_with("record 2 of the batch is not valid JSON: a byte that is not UTF-8 at column 7"),
        "{error}"
    );
    sink.finish().await.unwrap();
    assert!(folder.read("out.csv").ends_with(",gone\n1,,\n,2,\n,,3\n"));
}

#[tokio::test]
async fn check_refuses_a_path_that_is_no_regular_file() {
    let folder = Folder::new();
    let _socket = std::os::unix::net::UnixListener::bind(folder.path("socket")).unwrap();
    let report = CsvSink::new(config(&folder, "socket")).check(&Default::default()).await.unwrap();
    assert!(format!("{report:?}").contains("not a regular file"));
}

#[rstest]
#[tokio::test]
async fn an_appending_run_replaces_no_file_that_appears_meanwhile(#[values("a", "late")] key: &str) {
    let folder = Folder::new();
    let sink = CsvSink::new(config(&folder, "out.csv").append(true));
    sink.write_batch(&[json!({"a": 1})]).await.unwrap();
    sink.write_batch(&[json!({key: 2})]).await.unwrap();
    folder.write("out.csv", "theirs\n");
    sink.finish().await.unwrap_err();
    assert_eq!((folder.names(), folder.read("out.csv")), (vec!["out.csv".to_owned()], "theirs\n".to_owned()));
}
