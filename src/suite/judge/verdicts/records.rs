//! Judges the records that a source gave.

use std::sync::LazyLock;

use regex::Regex;

use crate::common::{escape, json};
use crate::suite::judge::finding::Finding;
use crate::suite::judge::kind::Kind;
use crate::suite::judge::verdict::Verdict;
use crate::suite::scenario::{Batch, Feature, Read, Scenario};

/// Formats that store a time as a number, so that its spelling is the source's.
const TYPED: [Feature; 4] = [Feature::Excel, Feature::Avro, Feature::Orc, Feature::Parquet];

pub fn findings(scenario: &Scenario, read: &Read, pages: &[Batch]) -> Vec<Finding> {
    let has_names = scenario.runs().all(|run| run.config.has_header());
    let is_typed = TYPED.iter().any(|format| scenario.features.contains(format));
    let actual = pages.concat();
    let Some(due) = &read.records else {
        let message = format!("the file cannot be read right, yet {} records were given with no error", actual.len());
        let given = lines(&actual);
        return vec![
            Finding::new(Verdict::Corrupt, Kind::Misread, message)
                .measured_by(&given)
                .showing(None, (given.as_bytes(), 0)),
        ];
    };
    let alike = |is_alike: fn(&str, &str) -> bool| {
        due.iter().zip(&actual).take_while(|(due, actual)| is_alike(due, actual)).count()
    };
    let (count, same) = (due.len().max(actual.len()), alike(json::same_value));
    let (verdict, kind, message, at) = if same == count {
        let sizes: Vec<usize> = pages.iter().map(Vec::len).filter(|size| *size > 0).collect();
        match (alike(|due, actual| keys(due) == keys(actual)), read.pages.as_ref().filter(|due| **due != sizes)) {
            (_, Some(due)) => {
                (Verdict::Fail, Kind::Pages, format!("the pages hold {sizes:?} records instead of {due:?}"), 0)
            }
            (at, _) if at < count => (Verdict::Dialect, Kind::KeyOrder, "the fields are in another order".into(), at),
            _ => return Vec::new(),
        }
    } else if !has_names && alike(|due, actual| json::same_value(&values(due), &values(actual))) == count {
        (Verdict::Fail, Kind::FieldNames, "the columns are numbered under other names".into(), same)
    } else if is_typed && alike(|due, actual| json::same_value(&short_times(due), &short_times(actual))) == count {
        (Verdict::Dialect, Kind::Spelling, "a time is spelled in another way".into(), same)
    } else {
        let (kind, message) = loss(due, &actual, same);
        (Verdict::Corrupt, kind, message, same)
    };
    let (expected, given) = (lines(due), lines(&actual));
    let (expected_at, given_at) = (lines(&due[..at]).len(), lines(&actual[..at]).len());
    vec![
        Finding::new(verdict, kind, message)
            .measured_by(&given[given_at..])
            .showing(Some((expected.as_bytes(), expected_at)), (given.as_bytes(), given_at)),
    ]
}

/// What went wrong at the first record that differs.
fn loss(due: &[String], actual: &[String], at: usize) -> (Kind, String) {
    let is_among = |records: &[String], record: &str| records.iter().any(|other| json::same_value(other, record));
    let (number, shown) = (at + 1, |record: &String| escape::quoted(record.as_bytes()));
    match (due.get(at), actual.get(at)) {
        (Some(missing), next) if next.is_none_or(|next| is_among(&due[at..], next)) => {
            (Kind::MissingRecords, format!("record {number} is missing or out of order: {}", shown(missing)))
        }
        (_, Some(record)) if is_among(&due[..at], record) => {
            (Kind::RepeatedRecords, format!("record {number} repeats an earlier one: {}", shown(record)))
        }
        (Some(due), Some(record)) => (
            Kind::ChangedRecord,
            format!(
                "record {number} should be {} but is {}{}",
                shown(due),
                shown(record),
                escape::parting(due.as_bytes(), record.as_bytes())
            ),
        ),
        _ => (Kind::ExtraRecords, format!("record {number} should not be there: {}", shown(&actual[at]))),
    }
}

/// Without zeros at the end of a fraction of a second.
fn short_times(record: &str) -> String {
    static ZEROS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(:[0-9]{2})(?:\.0+|(\.[0-9]*[1-9])0*)(Z?")"#).expect("it is a constant"));
    ZEROS.replace_all(record, "$1$2$3").into_owned()
}

fn lines(records: &[String]) -> String {
    records.iter().flat_map(|record| [record, "\n"]).collect()
}

fn keys(record: &str) -> Vec<String> {
    json::fields(record).unwrap_or_default().into_keys().collect()
}

fn values(record: &str) -> String {
    let values: Vec<_> = json::fields(record).unwrap_or_default().into_values().map(|value| value.get()).collect();
    format!("[{}]", values.join(","))
}
