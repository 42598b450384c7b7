//! The sources through their Rust interface and through `convert`: what scenarios cannot show.

use faucet_core::{Sink, Source};
use proptest::collection::{hash_set, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use rstest::rstest;
use serde_json::{Value, json};
use sinkspec::internal::observation::Entry;
use sinkspec::internal::scenario::Spec;
use sinkspec::source::{CsvSource, CsvSourceConfig, FileSource, FileSourceConfig, Format};
use sinkspec::{CsvSink, CsvSinkConfig};

use crate::folder::seeded;
use crate::support::Folder;

fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future)
}

fn text() -> impl Strategy<Value = String> {
    let awkward =
        select(vec![',', ';', '\t', '|', '"', '\r', '\n', ' ', '\\', '\0', '\x1a', '\u{feff}', '\u{fffd}', 'é', '😀']);
    vec(prop_oneof![3 => awkward, 3 => Just('x'), 1 => any::<char>()], 0..6).prop_map(String::from_iter)
}

fn table() -> impl Strategy<Value = Vec<Value>> {
    (hash_set(text(), 1..5), vec(vec(text(), 4), 1..8)).prop_map(|(names, rows)| {
        let mut names = Vec::from_iter(names);
        // Sorted by the seed alone, and so that an empty name may stand anywhere.
        names.sort_by_key(|name| ((name.len() + rows.len()) % 3, name.clone()));
        rows.into_iter().map(|row| names.iter().zip(row).collect()).collect()
    })
}

fn write(config: CsvSinkConfig, records: &[Value]) {
    let sink = CsvSink::new(config);
    block_on(async { (sink.write_batch(records).await.unwrap(), sink.finish().await.unwrap()) });
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_records_come_back_from_the_sink(
        records in table(),
        delimiter in select(b",;\t|x\x1f".to_vec()),
        name in select(vec!["t.csv", "t.csv.gz", "t.csv.zst"]),
        encoding in select(vec!["utf-8", "utf-16le", "utf-16be"]),
    ) {
        let folder = Folder::new();
        let path = folder.path(name).display().to_string();
        write(CsvSinkConfig::new(&path).delimiter(delimiter).encoding(encoding.parse().unwrap()), &records);
        let mut config = CsvSourceConfig::new(path);
        config.csv.delimiter = Some(delimiter);
        prop_assert_eq!(block_on(CsvSource::new(config).unwrap().fetch_all()).unwrap(), records);
    }

    /// Few texts, so that rows are often empty, look like a title, or repeat the header.
    #[test]
    fn records_that_look_like_something_else_come_back_from_the_sink(
        names in Just(vec!["", "a", " b", "\0\0"]).prop_shuffle(),
        width in 1..5_usize,
        rows in vec(vec(select(vec!["", "", "a", " b", " 1", "\0\0"]), 4), 1..6),
    ) {
        let records: Vec<Value> = rows.into_iter().map(|row| names[..width].iter().copied().zip(row).collect()).collect();
        let folder = Folder::new();
        let path = folder.path("t.csv").display().to_string();
        write(CsvSinkConfig::new(&path), &records);
        let mut config = CsvSourceConfig::new(path);
        config.csv.delimiter = Some(b',');
        prop_assert_eq!(block_on(CsvSource::new(config).unwrap().fetch_all()).unwrap(), records);
    }

    #[test]
    fn spaces_around_quoted_cells_change_nothing_under_trim(records in table(), padding in select(vec![" ", " \t"])) {
        let quoted = |text: &str| format!("{padding}\"{}\"{padding}", text.replace('"', "\"\""));
        let (mut text, mut wanted) = (String::from("a,b\n"), Vec::new());
        for (name, value) in records[0].as_object().unwrap() {
            let value = format!("-{}-", value.as_str().unwrap());
            text += &format!("{},{}\r\n", quoted(name), quoted(&value));
            wanted.push(json!({"a": name.trim(), "b": value}));
        }
        let folder = Folder::new();
        let mut config = CsvSourceConfig::new(folder.write("t.csv", text).path("t.csv").display().to_string());
        (config.csv.delimiter, config.csv.trim) = (Some(b','), Some(true));
        prop_assert_eq!(block_on(CsvSource::new(config).unwrap().fetch_all()).unwrap(), wanted);
    }

    #[test]
    fn a_delimiter_is_recognised_or_refused(records in table(), delimiter in select(b",;\t|".to_vec())) {
        // One column that holds another delimiter in every row is, byte for byte, a wider table.
        prop_assume!(records[0].as_object().unwrap().len() > 1);
        // With no delimiter given, a column with no name may be taken for one that a spreadsheet left.
        prop_assume!(records[0].get("").is_none());
        let folder = Folder::new();
        let path = folder.path("t.csv").display().to_string();
        write(CsvSinkConfig::new(&path).delimiter(delimiter), &records);
        match block_on(CsvSource::new(CsvSourceConfig::new(path)).unwrap().fetch_all()) {
            Ok(found) => prop_assert_eq!(found, records),
            Err(error) => prop_assert!(error.to_string().contains("set `"), "{}", error),
        }
    }

    #[test]
    fn a_file_that_grows_by_any_bytes_gives_each_row_once(records in table(), cuts in vec(any::<Index>(), 1..5), is_crlf: bool) {
        let folder = Folder::new();
        let path = folder.path("t.csv").display().to_string();
        let records: Vec<Value> = records.iter().map(|record| json!({"a": record.as_object().unwrap().values().next(), "b": "é"})).collect();
        folder.write("t.csv", if is_crlf { "a,b\r\n" } else { "" });
        write(CsvSinkConfig::new(&path).append(true), &records);
        let whole = std::fs::read(&path).unwrap();
        let mut ends: Vec<usize> = cuts.iter().map(|cut| 1 + cut.index(whole.len())).chain([whole.len()]).collect();
        ends.sort();
        let (mut found, mut bookmark) = (Vec::new(), None);
        for end in ends {
            folder.write("t.csv", &whole[..end]);
            let mut config = CsvSourceConfig::new(&path);
            (config.offsets, config.csv.delimiter) = (true, Some(b','));
            let source = CsvSource::new(config).unwrap();
            bookmark.iter().cloned().for_each(|stored| block_on(source.apply_start_bookmark(stored)).unwrap());
            let (more, next) = block_on(source.fetch_all_incremental()).unwrap();
            found.extend(more);
            bookmark = next.or(bookmark);
        }
        prop_assert_eq!(found, records);
    }
}

#[test]
fn fetching_everything_deletes_nothing_and_ends() {
    let folder = Folder::new();
    let mut config = CsvSourceConfig::new(folder.write("in.csv", "a\n1\n").path("in.csv").display().to_string());
    (config.delete_after_read, config.follow) = (true, true);
    assert_eq!(block_on(CsvSource::new(config).unwrap().fetch_all()).unwrap(), [json!({"a": "1"})]);
    assert_eq!(folder.names(), ["in.csv"]);
}

#[test]
fn configs_load_with_serde_and_hide_their_secrets() {
    let keys = json!({"path": "https://me:hunter2@example.invalid/a.csv?k=hunter2", "batch_size": 5, "headers": {"K": "hunter2"}, "encryption": {"key": "hunter2"}, "incremental": {"by": "name"}});
    let source = FileSource::new(serde_json::from_value(keys).unwrap()).unwrap();
    let shown = format!("{source:?} {:?} {:?}", source.state_key(), source.config().encryption);
    assert!(shown.contains("batch_size: 5") && !shown.contains("hunter2"), "{shown}");
    assert!(serde_json::from_value::<FileSourceConfig>(json!({"path": "a", "batchsize": 5})).is_err());
    assert!(serde_json::from_value::<CsvSourceConfig>(json!({"path": "a", "trimm": true})).is_err());
}

#[tokio::test]
async fn datasets_can_be_listed_from_async_code() {
    let found = FileSource::new(FileSourceConfig::new("http://127.0.0.1:9/a.orc?k=1")).unwrap().datasets().unwrap();
    assert_eq!((found[0].path.as_str(), found[0].format), ("http://127.0.0.1:9/a.orc", Format::Orc));
}

/// A scenario's file, which another program wrote.
fn file_of(id: &str) -> (String, Vec<u8>) {
    let spec = Spec::embedded().unwrap();
    let (name, entry) = spec.load(spec.source(id).unwrap()).unwrap().existing.pop_first().unwrap();
    let Entry::File { bytes, .. } = entry else { panic!() };
    (name, bytes)
}

#[cfg(feature = "full")]
const TYPED: &str = "id,price,f,day,at,raw,tags,o,m
9223372036854775807,12.50,0.1,2024-02-29,2024-02-29T13:05:09.123456Z,AP8=,\"[\"\"a\"\",null]\",\"{\"\"k\"\":\"\"1.0\"\",\"\"t\"\":\"\"é\"\"}\",\"{\"\"x\"\":1}\"
-1,-0.05,NaN,,,,[],,{}
";

#[rstest]
#[case("formats/json-array", "", "a,b\nx  y,\"[1,2]\"\n2,\n")]
#[case("source/recognises-semicolon", "", "a,b\n\"1,5\",x\n\"2,5\",\"y, z\"\n")]
#[case("source/title", "--set csv.skip_lines=1", "a,b\n1,x\n2,y\n")]
#[cfg_attr(feature = "full", case("formats/parquet-values", "", TYPED))]
#[cfg_attr(feature = "full", case("formats/orc-values", "", TYPED))]
#[cfg_attr(feature = "full", case("formats/avro-values", "", TYPED))]
#[cfg_attr(feature = "full", case("formats/parquet-columns", "--set parquet.columns=b,a", "a,b\n1,x\n2,y\n"))]
#[cfg_attr(feature = "full", case("formats/excel-1904", "", "a\n2024-02-29\n"))]
#[cfg_attr(
    feature = "full",
    case("formats/excel-sheets", "--set excel.sheet=2024 --set excel.header_row=2", "a,b\n1,x\n2,y\n")
)]
#[cfg_attr(feature = "full", case("formats/xml-root-children", "", "a\n1\n2\n"))]
#[cfg_attr(feature = "full", case("sealed/lines", "--set 'encryption.key=correct horse'", "a,b\n1,x\n2,y\n3,z\n"))]
fn other_programs_files_convert_to_csv(#[case] id: &str, #[case] options: &str, #[case] wanted: &str) {
    let (folder, (name, bytes)) = (Folder::new(), file_of(id));
    folder.write(&name, bytes).run(&format!("convert {name} out.csv {options}")).says(0, &[]);
    assert_eq!(folder.read("out.csv"), wanted);
}

#[cfg(feature = "full")]
#[rstest]
fn a_damaged_file_is_an_error_or_has_all_its_rows(
    #[values("parquet-values", "orc-values", "avro-values", "excel-values", "xml-root-children", "json-array")]
    id: &str,
) {
    let (folder, (name, whole)) = (Folder::new(), file_of(&format!("formats/{id}")));
    let read = |bytes: &[u8]| {
        let path = folder.write(&name, bytes).path(&name).display().to_string();
        block_on(FileSource::new(FileSourceConfig::new(path)).unwrap().fetch_all()).map_err(|error| error.to_string())
    };
    for at in (0..whole.trim_ascii_end().len()).step_by(whole.len().div_ceil(400)) {
        // Avro's header alone is a sound file of no rows.
        let is_sound = whole[..at].ends_with(b"0123456789abcdef");
        assert!(is_sound || read(&whole[..at]).unwrap_err().contains(&name), "cut at {at}");
        let mut changed = whole.clone();
        changed[at] ^= 0x55;
        match read(&changed) {
            Ok(records) => assert_eq!(records.len(), 2, "changed at {at}"),
            Err(error) => assert!(error.contains(&name), "{error}"),
        }
    }
}

#[test]
fn convert_prints_json_lines_and_its_options_then_describe_the_input() {
    let folder = Folder::new();
    folder.write("IN.CSV", b"caf\xe9:\"a\tb\\\"\r\n");
    let ran = folder.run("convert IN.CSV - -d : --no-headers --encoding cp1252");
    assert_eq!(ran.says(0, &[]).stdout, "{\"field_0\":\"café\",\"field_1\":\"a\\tb\\\\\"}\n");
    folder
        .run("convert IN.CSV -")
        .says(1, &["IN.CSV, line 1: some bytes are not valid UTF-8", "--set csv.encoding=VALUE"]);
    assert_eq!(folder.run_with("convert - - --from csv", "a|b\n1|2").stdout, "{\"a\":\"1\",\"b\":\"2\"}\n");
    assert_eq!(folder.run_with("convert - - --from csv --to csv -d ';'", "a|b\n1|2").stdout, "a;b\n1;2\n");
}

#[rstest]
#[case(b"{\"a\":\"caf\xe9\"}", "in.jsonl, line 2: some bytes are not valid UTF-8")]
#[case(b"\0\0\0{\"a\":2}", "in.jsonl, line 2: it has NUL bytes")]
fn bytes_that_no_json_has_are_named(#[case] line: &[u8], #[case] message: &str, #[values("csv", "jsonl")] to: &str) {
    Folder::new()
        .write("in.jsonl", [b"{\"a\":1}\n", line].concat())
        .run(&format!("convert in.jsonl out.{to}"))
        .says(1, &[message]);
}

#[test]
fn a_table_with_no_rows_keeps_its_header() {
    let folder = Folder::new();
    folder.write("in.csv", "a;b c\r\n").run("convert in.csv out.tsv").says(0, &[]);
    assert_eq!(folder.read("out.tsv"), "a\tb c\n");
    assert_eq!(folder.run("convert in.csv - --to csv --columns z").stdout, "z\n");
    assert_eq!(folder.run("convert in.csv - --to jsonl").says(0, &[]).stdout, "");
    for source in ["csv", "file"] {
        let sink = "sink: { type: csv, config: { path: out.csv } }";
        folder.write(
            "p.yaml",
            format!("pipeline:\n  source: {{ type: {source}, config: {{ path: in.csv }} }}\n  {sink}\n"),
        );
        folder.write("out.csv", "old\n1\n").run("run p.yaml").says(0, &[]);
        assert_eq!(folder.read("out.csv"), "a,b c\n");
    }
    folder.write("in/1.csv", "a,b\n").write("in/2.csv", "c\n1\n");
    assert_eq!(folder.run("convert in - --to csv").stdout, "c\n1\n");
}

#[rstest]
#[case("in.json", "{\"rows\":[{\"a\":1}]}", "--set json.pointer=VALUE", "--set json.pointer=/rows")]
#[case("in.txt", "a\tb\n1\t\n", "--from FORMAT", "--from csv --columns a --on-unknown-field warn")]
#[case("in.dat", "a;b\n1;\n", "--from FORMAT", "--from csv --columns a --on-unknown-field warn")]
#[case("in.csv", "[{\"a\":1}]", "--from FORMAT", "--from json")]
#[case(
    "in.csv",
    "a, b, c, d\n1, x,\"y\", z\n",
    "--set csv.trim=VALUE",
    "--set csv.trim=true --columns a --on-unknown-field warn"
)]
#[case("in.csv", "a\n1\n\n", "--set csv.ignore_blank_lines=VALUE", "--set csv.ignore_blank_lines=true")]
fn a_refusal_names_the_option_that_reads_the_file(
    #[case] name: &str,
    #[case] text: &str,
    #[case] advice: &str,
    #[case] options: &str,
) {
    let folder = Folder::new();
    folder.write(name, text).run(&format!("convert {name} out.csv")).says(1, &[name, advice]);
    folder.run(&format!("convert {name} out.csv {options}")).says(0, &[]);
    assert_eq!(folder.read("out.csv"), "a\n1\n");
}

#[test]
fn convert_to_json_lines_replaces_only_on_success() {
    let folder = Folder::new();
    folder.write("in/1.csv", "a\n1\n").write("in/2.json", "[{\"a\": 1.50}]");
    folder.run("convert in out.jsonl.gz").says(0, &[]);
    folder.run("convert 'in/*.csv' out.jsonl.gz --append").says(0, &[]);
    folder.write("in/3.csv", "a\n1,2\n").run("convert in out.jsonl.gz").says(1, &["in/3.csv, line 2"]);
    assert_eq!(folder.run("convert out.jsonl.gz - --to jsonl").stdout, "{\"a\":\"1\"}\n{\"a\": 1.50}\n{\"a\":\"1\"}\n");
    folder.run("convert in in/1.csv").says(2, &["the same file"]);
}

#[test]
fn json_lines_may_be_named_json_or_txt() {
    let folder = Folder::new();
    for name in ["a.json", "a.txt", "a.log"] {
        assert_eq!(folder.write(name, "{\"a\":1}\n{\"a\":2}\n").run(&format!("convert {name} -")).stdout, "a\n1\n2\n");
    }
    assert_eq!(folder.write("a.txt", "hi").run("convert a.txt -").stdout, "{\"path\":\"a.txt\",\"content\":\"hi\"}\n");
}

#[test]
fn a_quote_that_never_closes_is_refused_long_before_memory_runs_out() {
    let folder = Folder::new();
    let file = std::fs::File::options().write(true).open(folder.write("in.csv", "a\n1\n\"xyz").path("in.csv")).unwrap();
    file.set_len(8 << 30).unwrap();
    folder.run("convert in.csv out.jsonl").says(1, &["in.csv, line 3", "`max_object_bytes`, which is 268435456"]);
}

/// It takes four seconds, which is too slow for the built-in scenarios.
#[cfg(feature = "sftp")]
#[test]
fn unanswered_keepalives_end_an_sftp_connection() {
    let spec = Spec::embedded().unwrap();
    let text = spec.source("sftp/stalls").unwrap().text.replace("connect_timeout_secs: 2", "connect_timeout_secs: 600");
    let scenario = text.replace("[\"in.jsonl\"]", "[in.jsonl, keepalives]");
    assert!(scenario.contains("600") && scenario.contains("keepalives]"));
    Folder::new().write("spec/a.yaml", scenario).run("check --spec spec --timeout 60").says(0, &["1 pass"]);
}
