//! `run`, `convert` and `serve` give one result, in bounded memory.

use std::process::Command;
use std::time::{Duration, Instant};

use faucet_core::Source;
use rstest::rstest;
use serde_json::json;
use sinkspec::source::{FileSource, FileSourceConfig};

use crate::support::{Folder, SINKSPEC};

/// With `p.yaml`, a pipeline from the file `input` to a sink with these settings.
fn with_input(input: &str, text: impl AsRef<[u8]>, kind: &str, settings: &str) -> Folder {
    let folder = Folder::new();
    let source = format!("{{ type: file, config: {{ path: {input} }} }}");
    let sink = format!("{{ type: {kind}, config: {{ {settings} }} }}");
    folder.write(input, text).write("p.yaml", format!("pipeline:\n  source: {source}\n  sink: {sink}\n"));
    folder
}

fn shell(folder: &Folder, script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script, SINKSPEC]).current_dir(folder.path(""));
    command
}

#[rstest]
#[case(r#"{"a":1E5,"b":1e400,"c":-0,"d":[1.0E+2]}"#, Some("a,b,c,d\n1E5,1e400,-0,[1.0E+2]\n"))]
#[case(r#"{ "a" : { "k": 1, "k": "\u00e9" } }"#, Some("a\n\"{\"\"k\"\":1,\"\"k\"\":\"\"é\"\"}\"\n"))]
#[case(r#"{"a":1,"a":2}"#, None)]
#[case("[1]", None)]
fn every_path_writes_the_same_bytes_or_refuses(#[case] record: &str, #[case] expected: Option<&str>) {
    let folder = with_input("in.jsonl", format!("{record}\n"), "csv", "path: run.csv");
    let requests = [
        r#"{"op":"open","config":{"path":"serve.csv"}}"#,
        &format!(r#"{{"op":"write","records":[{record}]}}"#),
        if expected.is_some() { r#"{"op":"close"}"# } else { r#"{"op":"abort"}"# },
    ];
    let refusals = [
        folder.run("run p.yaml").status != 0,
        folder.run("convert in.jsonl convert.csv").status != 0,
        folder.run_with("serve", requests.join("\n")).stdout.contains(r#""ok":false"#),
    ];
    assert_eq!(refusals, [expected.is_none(); 3]);
    for output in ["run.csv", "convert.csv", "serve.csv"] {
        assert_eq!(std::fs::read_to_string(folder.path(output)).ok().as_deref(), expected, "{output}");
    }
}

#[test]
fn json_lines_are_the_same_from_run_and_convert() {
    let text = "{\"a\": 1E5, \"b\": \"\\u00e9\"}\n";
    let folder = with_input("in.jsonl", text, "jsonl", "path: '-'");
    assert_eq!([folder.run("run p.yaml").stdout, folder.run("convert in.jsonl - --to jsonl").stdout], [text; 2]);
}

#[test]
fn rolling_parts_keep_a_numbers_spelling() {
    let settings = "path: out, mode: rolling, max_records_per_file: 2";
    let folder = with_input("in.jsonl", "{\"a\":1E1}\n{\"a\":2E1}\n{\"b\":3E1}\n", "csv", settings);
    folder.run("run p.yaml").says(0, &["3 records"]);
    let mut parts: Vec<_> = std::fs::read_dir(folder.path("out")).unwrap().map(|it| it.unwrap().path()).collect();
    parts.sort();
    let texts: Vec<_> = parts.iter().map(|part| std::fs::read_to_string(part).unwrap()).collect();
    assert_eq!(texts, ["a,b\n1E1,\n2E1,\n", "a,b\n,3E1\n"]);
}

fn wide_csv(rows: usize) -> String {
    let header: Vec<_> = (0..10_000).map(|column| format!("c{column}")).collect();
    header.join(",") + "\n" + &("1,".repeat(9_999) + "1\n").repeat(rows)
}

fn long_array(items: usize) -> String {
    format!("{{\"a\":[{}0]}}\n", "0,".repeat(items))
}

fn sparse_records() -> String {
    (0..20_000).map(|key| format!("{{\"k{key}\":1}}\n")).collect()
}

#[rstest]
#[case::wide("in.csv", wide_csv(200))]
#[case::one_record("in.jsonl", long_array(3_000_000))]
#[case::sparse("in.jsonl", sparse_records())]
fn a_large_shape_takes_less_than_256_mib(#[case] input: &str, #[case] text: String) {
    let folder = with_input(input, text, "csv", "path: run.csv.zst");
    // Each core has a compressor and buffers of its own, most of which are only reserved.
    let limited = "export RAYON_NUM_THREADS=2; ulimit -d 262144";
    let script = format!("{limited} && \"$0\" run p.yaml && \"$0\" convert {input} convert.csv.zst");
    let output = shell(&folder, &script).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[rstest]
#[case("in.csv", wide_csv(20), 20)]
#[case("in.jsonl", format!("{}\n", json!({ "a": "x".repeat(1 << 20) })).repeat(10), 10)]
#[case("in.xml", format!("<r>{}</r>", format!("<record>{}</record>", "x".repeat(1 << 20)).repeat(10)), 10)]
#[tokio::test]
async fn a_page_of_large_records_ends_early(#[case] input: &str, #[case] text: String, #[case] records: usize) {
    let folder = Folder::new();
    let config = FileSourceConfig::new(folder.write(input, text).path(input).to_str().unwrap());
    let (source, context) = (FileSource::new(config).unwrap(), Default::default());
    let mut pages = source.stream_pages(&context, 0);
    let mut sizes = Vec::new();
    while let Some(page) = std::future::poll_fn(|context| pages.as_mut().poll_next(context)).await {
        sizes.push(page.unwrap().records.len());
    }
    assert!(sizes.len() > 1 && sizes.iter().sum::<usize>() == records, "{sizes:?}");
}

#[rstest]
#[case("in.jsonl", long_array(250_000))]
#[case("in.xml", format!("<r><record>{}</record></r>", "<a/>".repeat(250_000)))]
fn a_record_of_too_many_values_is_not_taken_apart(#[case] input: &str, #[case] text: String) {
    let folder = with_input(input, text, "singer", "target_command: cat");
    folder.run("run p.yaml").says(1, &[input, "limit of 250000 values"]);
}

#[test]
fn a_fifo_is_refused_as_the_output() {
    let folder = with_input("in.jsonl", "{\"a\":1}\n", "csv", "path: out.csv");
    assert!(shell(&folder, "mkfifo out.csv").status().unwrap().success());
    folder.run("run p.yaml").says(1, &["out.csv", "not a"]);
    folder.run("convert in.jsonl out.csv").says(1, &["out.csv", "not a"]);
}

#[test]
fn a_hangup_that_is_ignored_stops_no_run() {
    let folder = Folder::new();
    let ends = "source: { type: csv, config: { path: in.csv } }\n  sink: { type: csv, config: { path: out.csv } }";
    folder.write("in.csv", "a\n1\n").write("p.yaml", format!("pipeline:\n  {ends}\n"));
    let mut run = shell(&folder, "trap '' HUP; exec \"$0\" run p.yaml --follow").spawn().unwrap();
    let has_come = |rows: &str| {
        let started = Instant::now();
        while std::fs::read_to_string(folder.path("out.csv")).unwrap_or_default() != rows {
            if started.elapsed() > Duration::from_secs(30) {
                return false;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        true
    };
    let has_started = has_come("a\n1\n");
    shell(&folder, &format!("kill -HUP {}; sleep 0.2; echo 2 >> in.csv", run.id())).status().unwrap();
    let has_gone_on = has_come("a\n1\n2\n");
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(has_started && has_gone_on);
}
