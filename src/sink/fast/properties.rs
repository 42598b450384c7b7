//! Holds each tuned feed to the plain encoder, and the one-pass decoders to serde_json.

use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::Value;

use super::chunk_encoder::ChunkEncoder;
use super::helpers::write_in_shares;
use super::json_lines::TextFeed;
use super::json_string::{may_be_in_escape, write_string};
use super::values::ValueFeed;
use crate::common::blocks::TWO_BLOCKS;
use crate::common::seeded;
use crate::sink::cells::{Dialect, looks_like_formula};
use crate::sink::columns::Columns;
use crate::sink::rows::write_record;
use crate::sink::{CsvSinkConfig, Existing, OnUnknownField, RecordProblem, Table};

const KEYS: [&str; 8] = ["a", "b", "c,", "d\"", "", "é:", "longer than a block", "longer than two blocks of text, 2"];

static POOL: LazyLock<ThreadPool> = LazyLock::new(|| ThreadPoolBuilder::new().num_threads(2).build().unwrap());

fn text() -> impl Strategy<Value = String> {
    let awkward = select(",\"\r\n;\t \\/\0=-'1é東🙂".chars().collect::<Vec<_>>());
    let character = prop_oneof![3 => awkward, 8 => Just('x'), 1 => any::<char>()];
    prop_oneof![vec(character.clone(), 0..5), vec(character, 0..50)].prop_map(String::from_iter)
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

/// Now and then one is not an object.
fn records() -> impl Strategy<Value = Vec<Value>> {
    let record = vec((select(&KEYS[..]), value()), 0..5).prop_map(Value::from_iter);
    vec(prop_oneof![40 => record, 1 => select(vec![Value::Null, 1.into(), "".into()])], 1..8)
}

fn dialect() -> impl Strategy<Value = Dialect> {
    let delimiter = prop_oneof![3 => select(&b",;\t1-.e'\\u\0\xc3\xa9"[..]), 1 => any::<u8>()]
        .prop_filter("reserved", |byte| !b"\"\r\n".contains(byte));
    (delimiter, select(vec![&b"\n"[..], b"\r\n"]), any::<bool>())
        .prop_map(|(delimiter, line_ending, guards_formulas)| Dialect { delimiter, line_ending, guards_formulas })
}

/// Most of the keys, in any order, with unused columns between them so that some gaps are wider than a block.
fn config() -> impl Strategy<Value = CsvSinkConfig> {
    let policy = select(vec![OnUnknownField::Widen, OnUnknownField::Warn]);
    let keys = Just(KEYS.to_vec()).prop_shuffle();
    (keys, 5..=KEYS.len(), select(vec![0, 0, 1, 20]), policy).prop_map(|(keys, count, gap, policy)| {
        let with_gap =
            |key: &&str| (0..gap).map(|at| format!("{key}{at}")).chain([key.to_string()]).collect::<Vec<_>>();
        CsvSinkConfig::new("o").columns(keys[..count].iter().flat_map(with_gap)).on_unknown_field(policy)
    })
}

fn columns_of(config: &CsvSinkConfig) -> Columns {
    Columns::new(config.columns.clone().unwrap(), config)
}

/// Each record as a line, perhaps with spaces, and perhaps with every character beyond ASCII escaped.
fn lines(records: &[Value], is_spaced: bool, is_ascii: bool) -> String {
    let mut lines = String::new();
    for record in records {
        let line = if is_spaced { format!(" {record:#}\r").replace('\n', " ") } else { record.to_string() };
        for character in line.chars() {
            if character.is_ascii() || !is_ascii {
                lines.push(character);
            } else {
                lines.extend(character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04X}")));
            }
        }
        lines.push('\n');
    }
    // The tuned paths leave the last bytes of a text to the parser.
    lines + &" ".repeat(TWO_BLOCKS)
}

/// The plain encoder's rows, or the first bad record's index and problem.
fn plain(dialect: Dialect, columns: &mut Columns, records: &[Value]) -> Result<Vec<u8>, (usize, RecordProblem)> {
    let mut out = Vec::new();
    for (index, record) in records.iter().enumerate() {
        write_record(dialect, columns, &mut out, record, index).map_err(|problem| (index, problem))?;
    }
    Ok(out)
}

/// The inside of a JSON string, which is now and then not valid.
fn string_source() -> impl Strategy<Value = String> {
    let valid = select(vec![
        "x",
        "sixteen bytes...",
        ",",
        ";",
        "u",
        "=",
        "é",
        "\u{7f}",
        r#"\""#,
        r"\\",
        r"\/",
        r"\b",
        r"\f",
        r"\n",
        r"\r",
        r"\t",
        r"\u0000",
        r"\u0022",
        r"\u002c",
        r"\u000A",
        r"\u003d",
        r"\u00e9",
        r"\u07ff\u0800",
        r"\ud83d\uDE42",
        r"\udbff\udfff",
    ]);
    let broken = select(vec![
        "\"",
        "\\",
        "\t",
        "\n",
        "\0",
        r"\x",
        r"\u12",
        r"\u+123",
        r"\u00g0",
        r"\uG000",
        r"\ué00",
        r"\ud83d",
        r"\ude42",
        r"\ud83d\n",
    ]);
    let any_unit = any::<u16>().prop_map(|unit| format!("\\u{unit:04x}"));
    let part = prop_oneof![50 => valid.prop_map(String::from), 10 => any_unit, 1 => broken.prop_map(String::from)];
    vec(part, 0..24).prop_map(String::from_iter)
}

/// A valid value, often with a byte changed, added or removed, or pieces of numbers and words in any order.
fn value_source() -> impl Strategy<Value = String> {
    let piece = select(vec![
        "",
        "0",
        "7",
        "1234567890123",
        "1e",
        "2.5E-",
        "-",
        "+",
        ".",
        "e",
        "E",
        "true",
        "false",
        "null",
        "nul",
        " ",
        "\t",
        ",",
        ":",
        "[",
        "]",
        "{",
        "}",
        "\"",
        "\\",
        "\"a\"",
        r"\/",
        r"\u0041",
        r"\u0022",
    ]);
    let damaged = (value(), any::<(bool, bool)>(), any::<Index>(), 0..2_usize, piece.clone()).prop_map(
        |(value, (is_spaced, is_ascii), place, removed, piece)| {
            let mut text: Vec<char> = lines(&[value], is_spaced, is_ascii).trim().chars().collect();
            let at = place.index(text.len());
            text.splice(at..at + removed, piece.chars());
            String::from_iter(text)
        },
    );
    prop_oneof![3 => damaged, 1 => vec(piece, 1..6).prop_map(String::from_iter)]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_value_feed_writes_what_the_plain_encoder_does(
        records in records(), dialect in dialect(), config in config(), share_size in 1..4_usize,
    ) {
        // The first record shows the columns its late keys, which the feed must then leave out.
        let mut columns = columns_of(&config);
        let _ = plain(dialect, &mut columns, &records[..1]);
        let is_seen = |key: &String| columns.names.contains(key) || columns.late_keys.contains(key);
        let is_routine = |record: &&Value| record.as_object().is_some_and(|fields| fields.keys().all(is_seen));
        let count = records.iter().take_while(is_routine).count();
        let wanted = (count, plain(dialect, &mut columns.clone(), &records[..count]).unwrap());

        let (mut feed, mut alone, mut shared) = (ValueFeed::new(dialect), Vec::new(), Vec::new());
        prop_assert_eq!(&(feed.write(&columns, &mut alone, &records), alone), &wanted);
        prop_assert_eq!(&(write_in_shares(&POOL, share_size, &mut feed, &columns, &mut shared, &records), shared), &wanted);
    }

    #[test]
    fn the_text_feed_writes_what_the_plain_encoder_does(
        records in records(), dialect in dialect(), config in config(), is_spaced: bool, is_ascii: bool,
    ) {
        let (mut columns, mut plain_columns) = (columns_of(&config), columns_of(&config));
        let mut feed = TextFeed::new(dialect);
        // The second time round, every key prefix is known.
        for _ in 0..2 {
            let mut out = Vec::new();
            let written = feed.write(&mut columns, &mut out, lines(&records, is_spaced, is_ascii).as_bytes());
            let written = written.map(|_| out).map_err(|bad| (bad.index, bad.problem));
            prop_assert_eq!(written, plain(dialect, &mut plain_columns, &records));
            prop_assert!(columns.names.iter().eq(&plain_columns.names));
            prop_assert!(columns.late_keys.iter().eq(&plain_columns.late_keys));
        }
    }

    #[test]
    fn chunks_from_other_threads_are_what_the_plain_encoder_writes(records in records(), config in config()) {
        let mut table = Table::new(&config.clone().write_headers(false), Existing::default()).unwrap();
        let (mut plain_columns, mut wanted) = (columns_of(&config), Vec::new());
        // They take turns, so each works from columns that the other may have outdated.
        let mut encoders = [ChunkEncoder::new(&table), ChunkEncoder::new(&table)];
        for (turn, chunk) in records.chunks(1).enumerate() {
            let (encoder, text) = (&mut encoders[turn % 2], lines(chunk, false, false));
            encoder.encode(text.as_bytes());
            if !encoder.hand_to(&mut table) {
                let _ = table.write_json_lines(text.as_bytes());
                *encoder = ChunkEncoder::new(&table);
            }
            wanted.extend(plain(table.dialect, &mut plain_columns, chunk).unwrap_or_default());
        }
        prop_assert_eq!(table.text, wanted);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_string_is_decoded_as_serde_json_decodes_it(
        inside in string_source(), after in select(vec!["", "\"", "\"}", "\",\"so much more text, with commas in it, that the decoder can reach on as far as it ever does, and further\"}"]), dialect in dialect(),
    ) {
        let json = format!("\"{inside}{after}");
        let mut strings = serde_json::Deserializer::from_str(&json).into_iter::<String>();
        let wanted = match strings.next() {
            Some(Ok(text)) if !(dialect.guards_formulas && looks_like_formula(text.as_bytes())) => {
                let mut cell = b"before".to_vec();
                dialect.write_value(&mut cell, &text.into());
                Some((strings.byte_offset(), cell))
            }
            _ => None,
        };
        let mut cell = b"before".to_vec();
        let written = write_string(&dialect, &mut cell, json.as_bytes()).map(|length| (length, cell));
        if written.is_some() || !may_be_in_escape(dialect.delimiter) {
            prop_assert_eq!(written, wanted);
        }
    }

    /// serde_json says what is valid. It may respell a number or drop a repeated key, so values are compared.
    #[test]
    fn a_value_is_taken_only_if_serde_json_takes_it(source in value_source()) {
        let line = format!("{:1$}", format!("{{\"a\":{source}}}"), source.len() + 2 * TWO_BLOCKS);
        let config = CsvSinkConfig::new("o").columns(["a"]).on_unknown_field(OnUnknownField::Warn);
        let mut feed = TextFeed::new(Dialect { delimiter: b',', line_ending: b"\n", guards_formulas: false });
        let mut out = Vec::new();
        let is_taken = feed.write(&mut columns_of(&config), &mut out, line.as_bytes()).is_ok();
        let Ok(record) = serde_json::from_str::<Value>(&line) else {
            // Without `arbitrary_precision`, it refuses a valid number that no double holds.
            let is_only_too_large = serde_json::from_str::<serde::de::IgnoredAny>(&line).is_ok() && !line.contains(r"\u");
            prop_assert!(!is_taken || is_only_too_large);
            return Ok(());
        };
        prop_assert!(is_taken);
        let cell = csv::Reader::from_reader(&out[..]).headers()?[0].to_owned();
        match &record["a"] {
            Value::Null => prop_assert_eq!(cell, ""),
            Value::String(text) => prop_assert_eq!(&cell, text),
            other => prop_assert_eq!(&serde_json::from_str::<Value>(&cell)?, other),
        }
    }
}
