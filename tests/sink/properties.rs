use std::io::Read;

use faucet_core::Sink;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Map, Value, json};
use sinkspec::{CsvSink, CsvSinkConfig};

use crate::folder::{Folder, seeded};

fn text() -> impl Strategy<Value = String> {
    let character = prop_oneof![3 => select(vec![',', '"', '\r', '\n', ';', '\t', ' ', '\\', '\0', '1', 'é']), 6 => Just('x'), 1 => any::<char>()];
    prop_oneof![vec(character.clone(), 0..5), vec(character, 0..80)].prop_map(String::from_iter)
}

fn value() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        3 => text().prop_map(Value::from),
        1 => any::<i64>().prop_map(Value::from),
        1 => any::<f64>().prop_map(Value::from),
        1 => any::<Option<bool>>().prop_map(Value::from),
    ];
    scalar.prop_recursive(2, 6, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Value::from),
            vec((text(), inner), 0..3).prop_map(Value::from_iter)
        ]
    })
}

fn records() -> impl Strategy<Value = Vec<Value>> {
    vec(vec((select(vec!["a", "b", "c,", "d\"", "", "é"]), value()), 1..6).prop_map(Value::from_iter), 1..8)
}

fn delimiter() -> impl Strategy<Value = u8> {
    prop_oneof![select(b",;\t1-.e".to_vec()), any::<u8>()].prop_filter("reserved", |byte| !b"\"\r\n".contains(byte))
}

fn written(name: &str, delimiter: u8, write: impl AsyncFnOnce(&CsvSink)) -> Vec<u8> {
    let folder = Folder::new();
    let sink = CsvSink::new(CsvSinkConfig::new(folder.path(name).to_str().unwrap()).delimiter(delimiter));
    block_on(async {
        write(&sink).await;
        sink.finish().await.unwrap();
    });
    text_of(&folder, name)
}

pub fn text_of(folder: &Folder, name: &str) -> Vec<u8> {
    let bytes = std::fs::read(folder.path(name)).unwrap();
    let mut text = Vec::new();
    match name.rsplit('.').next() {
        Some("gz") => flate2::read::MultiGzDecoder::new(&bytes[..]).read_to_end(&mut text).map(|_| text).unwrap(),
        Some("zst") => zstd::decode_all(&bytes[..]).unwrap(),
        _ => bytes,
    }
}

fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future)
}

fn in_one_batch(records: &[Value], delimiter: u8) -> Vec<u8> {
    written("out.csv", delimiter, async |sink| assert_eq!(sink.write_batch(records).await.unwrap(), records.len()))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn output_equals_the_csv_crates(width in 1..4_usize, cells in vec(text(), 3..20), names in vec(text(), 3), delimiter in delimiter()) {
        // The csv crate does not protect a leading U+FEFF, so the names start otherwise.
        let names: Vec<_> = names.iter().take(width).enumerate().map(|(index, name)| format!("{index}{name}")).collect();
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        std::iter::once(&names[..]).chain(cells.chunks_exact(width)).for_each(|row| writer.write_record(row).unwrap());
        let records: Vec<Value> = cells.chunks_exact(width).map(|row| names.iter().zip(row.to_vec()).collect()).collect();
        prop_assert_eq!(in_one_batch(&records, delimiter), writer.into_inner().unwrap());
    }

    #[test]
    fn records_read_back_unchanged(records in records(), delimiter in delimiter()) {
        let text = in_one_batch(&records, delimiter);
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(&text[..]);
        let names = reader.headers().unwrap().clone();
        let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
        prop_assert_eq!(rows.len(), records.len());
        for (row, record) in rows.iter().zip(&records) {
            let cells: Map<_, _> = names.iter().zip(row).map(|(name, cell)| (name.to_owned(), match &record[name] {
                Value::String(_) => json!(cell),
                _ => if cell.is_empty() { Value::Null } else { serde_json::from_str(cell).unwrap() },
            })).filter(|(name, cell)| !cell.is_null() || record.get(name).is_some()).collect();
            prop_assert_eq!(&Value::from(cells), record);
        }
    }

    #[test]
    fn batches_and_flushes_do_not_change_the_text(
        records in records(),
        splits in vec((1..4_usize, any::<bool>()), 8),
        name in select(vec!["out.csv", "out.csv.gz", "out.csv.zst"]),
    ) {
        // Two columns from the start, or an empty row would keep the quotes that it needed when alone.
        let first = [json!({"a": 0, "b": 0})];
        let split = written(name, b',', async |sink| {
            sink.write_batch(&first).await.unwrap();
            let mut rest = &records[..];
            for (size, flushes) in splits {
                sink.write_batch(rest.split_off(..size.min(rest.len())).unwrap()).await.unwrap();
                if flushes {
                    sink.flush().await.unwrap();
                }
            }
        });
        prop_assert_eq!(split, in_one_batch(&[&first[..], &records].concat(), b','));
    }

    #[test]
    fn both_feeds_give_the_same_bytes(records in records(), delimiter in delimiter(), is_spaced: bool, is_ascii: bool) {
        let spaced = |record: &Value| if is_spaced { format!("{record:#}").replace('\n', " ") } else { record.to_string() };
        let escaped = |character: char| match character {
            _ if character.is_ascii() || !is_ascii => character.to_string(),
            _ => character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04X}")).collect(),
        };
        let lines: String = records.iter().map(|record| spaced(record) + "\n").collect::<String>().chars().map(escaped).collect();
        let from_text = written("out.csv", delimiter, async |sink| assert_eq!(sink.write_json_lines(lines.as_bytes()).await.unwrap(), records.len()));
        prop_assert_eq!(from_text, in_one_batch(&records, delimiter));
    }

    /// The first line teaches the encoder its leads, and the second is that line with one byte changed.
    #[test]
    fn the_text_feed_takes_exactly_what_a_parser_takes(
        record in records().prop_map(|records| records[0].to_string()),
        place: prop::sample::Index,
        change in select(vec![&b""[..], b",", b"\"", b"\\", b"{", b"}", b":", b" ", b"\t", b"0", b"-", b"x", b"\x01", b"\xff"]),
        replaces: bool,
    ) {
        let (mut changed, at) = (record.clone().into_bytes(), place.index(record.len()));
        changed.splice(at..at + usize::from(replaces), change.iter().copied());
        let folder = Folder::new();
        let sink = CsvSink::new(CsvSinkConfig::new(folder.path("out.csv").to_str().unwrap()));
        let result = block_on(sink.write_json_lines(&[record.as_bytes(), &changed].join(&b'\n')));
        let repeats_key = result.as_ref().is_err_and(|error| error.to_string().contains("twice"));
        prop_assert_eq!(result.is_ok() || repeats_key, serde_json::from_slice::<Map<_, _>>(&changed).is_ok(), "{:?}", result);
    }
}
