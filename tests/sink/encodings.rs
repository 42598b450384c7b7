//! Output encodings.

use faucet_core::Sink;
use rstest::rstest;
use serde_json::{Value, json};
use sinkspec::sink::{AppendProblem, ConfigError, SinkError};
use sinkspec::{Charset, CsvSink, CsvSinkConfig};

use crate::folder::Folder;

fn config(folder: &Folder, encoding: &str) -> CsvSinkConfig {
    CsvSinkConfig::new(folder.path("out.csv").to_str().unwrap()).encoding(encoding.parse().unwrap()).append(true)
}

#[rstest]
#[case("UTF8", "UTF-8")]
#[case("utf-16", "UTF-16LE")]
#[case("Latin-1", "ISO-8859-1")]
#[case("cp1252", "windows-1252")]
#[case("ascii", "US-ASCII")]
#[case("iso-8859-15", "ISO-8859-15")]
#[case("ANSI_X3.4-1968", "US-ASCII")]
#[case("latin5", "ISO-8859-9")]
#[case("gb_2312-80", "GB2312")]
#[case("ms932", "Windows-31J")]
#[case("ks_c_5601-1987", "windows-949")]
fn labels_are_read_as_people_spell_them(#[case] label: &str, #[case] name: &str) {
    let charset: Charset = serde_json::from_value(json!(label)).unwrap();
    assert_eq!(json!(charset), name);
    assert_eq!(name.parse(), Ok(charset));
    assert!("utf-9".parse::<Charset>().unwrap_err().to_string().starts_with("\"utf-9\" is not an encoding"));
}

#[rstest]
#[case("latin1", false, b"\xe9,b\n\xfc,\n\xff,x\n")]
#[case("latin1", true, b"\xe9,b\r\n\xfc,\r\n\xff,x\r\n")]
#[case("utf-8", true, "\u{feff}é,b\r\nü,\r\nÿ,x\r\n".as_bytes())]
#[case("utf-16le", false, b"\xff\xfe\xe9\0,\0b\0\n\0\xfc\0,\0\n\0\xff\0,\0x\0\n\0")]
#[case("utf-16be", false, b"\xfe\xff\0\xe9\0,\0b\0\n\0\xfc\0,\0\n\0\xff\0,\0x\0\n")]
#[tokio::test]
async fn a_second_run_appends_and_widens(#[case] encoding: &str, #[case] spreadsheet: bool, #[case] wanted: &[u8]) {
    let folder = Folder::new();
    for record in [json!({"é": "ü"}), json!({"b": "x", "é": "ÿ"})] {
        let sink = CsvSink::new(config(&folder, encoding).spreadsheet(spreadsheet));
        sink.write_batch(&[record]).await.unwrap();
        sink.finish().await.unwrap();
    }
    assert_eq!(std::fs::read(folder.path("out.csv")).unwrap(), wanted);
}

#[rstest]
#[case("latin1", json!({"a": "x\r,\ny", "b": "é“"}), "b", '“')]
#[case("ascii", json!({"a": "é"}), "a", 'é')]
#[case("cp1252", json!({"ő": 1}), "ő", 'ő')]
#[case::written_as_a_backslash("shift_jis", json!({"b": ["¥"]}), "b", '¥')]
#[tokio::test]
async fn a_character_that_the_encoding_lacks_fails_the_batch(
    #[case] encoding: &str,
    #[case] record: Value,
    #[case] name: &str,
    #[case] lacked: char,
) {
    let folder = Folder::new();
    let sink = CsvSink::new(config(&folder, encoding));
    sink.write_json_lines(br#"{"a":1,"b":2}"#).await.unwrap();
    let refusal = sink.write_json_lines(format!("{{\"b\":3}}\n{record}").as_bytes()).await;
    let Err(SinkError::Unencodable { field, character, .. }) = refusal else { panic!("{refusal:?}") };
    assert_eq!((field.as_str(), character), (name, lacked));
    sink.finish().await.unwrap();
    assert_eq!(folder.read("out.csv"), "a,b\n1,2\n");
}

#[rstest]
#[case("ANSI_X3.4-1968", "~", "iso-8859-1", "é")]
#[case("iso-8859-9", "ğ", "windows-1254", "€")]
#[case("iso-8859-11", "ก\u{a0}", "windows-874", "…")]
#[case("tis-620", "ก", "iso-8859-11", "\u{a0}")]
#[case("koi8-u", "ї", "koi8-ru", "ў")]
#[case("gb2312", "中", "gbk", "國")]
#[case("gb2312", "Ⅰ", "gbk", "ⅰ")]
#[case("gbk", "國", "gb18030", "€")]
#[case("big5", "國", "big5-hkscs", "碁")]
#[case("shift_jis", "高ｱ", "windows-31j", "髙")]
#[case("euc-jp", "高ｱ", "utf-8", "①")]
#[case("euc-kr", "가", "windows-949", "똠")]
#[case("windows-1252", "€", "iso-8859-1", "\u{81}")]
#[tokio::test]
async fn an_encoding_is_not_taken_for_a_larger_one(
    #[case] smaller: &str,
    #[case] shared: &str,
    #[case] larger: &str,
    #[case] only_in_larger: &str,
) {
    let takes = async |encoding, text: &str| {
        CsvSink::new(config(&Folder::new(), encoding)).write_batch(&[json!({"a": text})]).await.is_ok()
    };
    assert!(takes(smaller, shared).await && takes(larger, only_in_larger).await);
    assert!(!takes(smaller, only_in_larger).await);
}

#[tokio::test]
async fn a_name_that_is_not_written_may_be_anything() {
    let folder = Folder::new();
    let sink = CsvSink::new(config(&folder, "ascii").write_headers(false));
    sink.write_batch(&[json!({"é": 1})]).await.unwrap();
    sink.finish().await.unwrap();
    assert_eq!(folder.read("out.csv"), "1\n");
}

#[rstest]
#[case("latin1", b"\xef\xbb\xbfa\n", AppendProblem::NotPlain("UTF-8"))]
#[case("latin1", b"\x1f\x8b\x08\0", AppendProblem::NotPlain("gzip"))]
#[case("utf-16be", b"\xff\xfea\0\n\0", AppendProblem::NotPlain("UTF-16LE"))]
#[case("utf-16le", b"a\n1\n", AppendProblem::NoBom("UTF-16LE"))]
#[case("shift_jis", b"a\x81\n", AppendProblem::NotUtf8)]
#[case("shift_jis", b"a\x81", AppendProblem::NotUtf8)]
#[tokio::test]
async fn a_file_in_another_encoding_is_refused(
    #[case] encoding: &str,
    #[case] old: &[u8],
    #[case] wanted: AppendProblem,
) {
    let folder = Folder::new();
    let sink = CsvSink::new(config(folder.write("out.csv", old), encoding));
    let Err(SinkError::Append { problem, .. }) = sink.write_json_lines(br#"{"a":1}"#).await else { panic!() };
    assert_eq!(problem, wanted);
}

#[test]
fn only_utf8_takes_a_delimiter_outside_ascii() {
    let validated = |encoding| config(&Folder::new(), encoding).delimiter(0xa7).validate();
    assert_eq!((validated("utf-8"), validated("latin1")), (Ok(()), Err(ConfigError::WideDelimiter("ISO-8859-1"))));
}

#[tokio::test]
async fn widening_cuts_no_character_of_a_large_file() {
    let (folder, cell) = (Folder::new(), "é".repeat(700_000));
    let sink = CsvSink::new(config(&folder, "latin1"));
    sink.write_batch(&[json!({"ab": cell})]).await.unwrap();
    sink.write_batch(&[json!({"c": 1})]).await.unwrap();
    sink.finish().await.unwrap();
    assert!(std::fs::read(folder.path("out.csv")).unwrap() == [&b"ab,c\n"[..], &[0xe9; 700_000], b",\n,1\n"].concat());
}
