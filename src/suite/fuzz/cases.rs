//! What is generated: configs, existing files, steps and awkward values.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::choices::{one_of, path, sometimes};
use crate::suite::scenario::{Feature, Features};

/// Characters that have a meaning to CSV, JSON, UTF-8 or a spreadsheet.
const SPECIALS: [char; 22] = [
    ',', '"', '\n', '\r', ';', '\t', '|', ' ', '\\', '\'', '=', '-', '#', '\0', '\x1f', '\x7f', '\u{85}', 'é',
    '\u{2028}', '\u{feff}', '語', '😀',
];
const LOOKALIKES: [&str; 14] = [
    "007",
    "1.0",
    "1e3",
    "true",
    "null",
    "NULL",
    "NaN",
    " a ",
    "\r\n",
    "\"\"",
    "2024-02-29T01:02:03Z",
    "=1+1",
    "{\"k\":1}",
    "\\N",
];
const AWKWARD_KEYS: [&str; 12] = ["", "A", "a ", "a,b", "a;b", "a\"b", "a\nb", "a.b", "10", "é", "\u{feff}a", "=a"];

#[derive(Clone, Debug)]
pub struct Case {
    pub path: &'static str,
    pub delimiter: u8,
    pub omits_header: bool,
    pub is_spreadsheet: bool,
    pub policy: Option<Feature>,
    pub columns: Option<Vec<String>>,
    pub existing: Option<Existing>,
    pub runs: Vec<Run>,
}

#[derive(Clone, Debug)]
pub struct Existing {
    pub names: Vec<String>,
    /// Each is cut or padded to the width of `names`.
    pub rows: Vec<Vec<String>>,
    pub ending: &'static str,
    pub has_bom: bool,
    pub lacks_last_ending: bool,
    pub quotes_all: bool,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub appends: bool,
    pub batches: Vec<Batch>,
}

#[derive(Clone, Debug)]
pub struct Batch {
    /// Keys, and values as JSON text.
    pub records: Vec<Vec<(String, String)>>,
    /// The records are sent this many times over, to cross buffer edges.
    pub copies: usize,
    pub then_flush: bool,
}

pub fn case(features: &Features) -> impl Strategy<Value = Case> + use<> {
    let has = |feature| features.contains(&feature);
    let delimiter = one_of(b",,,,,,;\t| .-e1\x1f".map(|byte| (byte, byte == b',' || has(Feature::Delimiter))));
    let policies = [Feature::Warn, Feature::Error, Feature::Widen].map(|policy| (Some(policy), has(policy)));
    let config = (
        path(features),
        delimiter,
        sometimes(has(Feature::NoHeaders), 0.15),
        sometimes(has(Feature::Spreadsheet), 0.1),
        one_of([(None, true)].into_iter().chain(policies)),
        (sometimes(has(Feature::Columns), 0.1), vec(key(), 1..4))
            .prop_map(|(is_given, names)| is_given.then_some(names)),
    );
    let copies = prop_oneof![40 => Just(1), 2 => select(vec![2, 100, 101, 1001]), 1 => 1..9000_usize];
    let batch = (vec(vec((key(), value()), 0..5), 0..4), copies, sometimes(has(Feature::Flush), 0.4))
        .prop_map(|(records, copies, then_flush)| Batch { records, copies, then_flush });
    let run = (sometimes(has(Feature::Append), 0.6), vec(batch, 0..4))
        .prop_map(|(appends, batches)| Run { appends, batches });
    (vec(run, 1..3), prop::option::weighted(0.5, existing()), config).prop_map(|(runs, existing, config)| {
        let (path, delimiter, omits_header, is_spreadsheet, policy, columns) = config;
        Case { path, delimiter, omits_header, is_spreadsheet, policy, columns, existing, runs }
    })
}

fn existing() -> impl Strategy<Value = Existing> {
    let form = (select(vec!["\n", "\r\n", "\r"]), sometimes(true, 0.2), sometimes(true, 0.3), sometimes(true, 0.1));
    (vec(key(), 1..4), vec(vec(text(), 0..4), 0..3), form).prop_map(
        |(names, rows, (ending, has_bom, lacks_last_ending, quotes_all))| Existing {
            names,
            rows,
            ending,
            has_bom,
            lacks_last_ending,
            quotes_all,
        },
    )
}

fn key() -> impl Strategy<Value = String> {
    prop_oneof![6 => select(vec!["a", "b", "c", "d"]), 1 => select(AWKWARD_KEYS.to_vec())].prop_map(String::from)
}

fn text() -> impl Strategy<Value = String> {
    let special = || select(SPECIALS.to_vec());
    // Scanners work 16, 32 or 64 bytes at a time, and buffers come in powers of two.
    let edges = prop_oneof![30 => 0..70_usize, 2 => (select(vec![4096, 8192, 65536]), 0..24_usize).prop_map(|(edge, back)| edge + 4 - back)];
    prop_oneof![
        4 => select(vec!["p", "q", "r", ""]).prop_map(String::from),
        2 => select(LOOKALIKES.to_vec()).prop_map(String::from),
        2 => vec(special(), 1..4).prop_map(String::from_iter),
        3 => (edges, special(), 0..20_usize).prop_map(|(before, special, after)| format!("{}{special}{}", "x".repeat(before), "x".repeat(after))),
    ]
}

fn value() -> impl Strategy<Value = String> {
    let scalar = prop_oneof![
        6 => text().prop_map(Value::from),
        3 => (0..100).prop_map(Value::from),
        1 => select(vec![json!(null), json!(true), json!(false)]),
        1 => prop_oneof![any::<i64>().prop_map(Value::from), any::<u64>().prop_map(Value::from)],
        1 => (-99_999..99_999, 1..6).prop_map(|(digits, scale)| json!(f64::from(digits) / 10_f64.powi(scale))),
        1 => prop::num::f64::NORMAL.prop_map(Value::from),
    ];
    let nested = scalar.clone().prop_recursive(3, 8, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Value::from),
            vec((key(), inner), 0..3).prop_map(Value::from_iter)
        ]
    });
    let ordinary = prop_oneof![8 => scalar, 1 => nested].prop_map(|value| value.to_string());
    let exact = (sometimes(true, 0.03), any::<u128>(), select(vec!["", ".25", "e400"]));
    (ordinary, exact)
        .prop_map(|(ordinary, (is_exact, digits, tail))| if is_exact { format!("{digits}{tail}") } else { ordinary })
}
