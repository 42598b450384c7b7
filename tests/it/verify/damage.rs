//! Plants damage in a sound output, and wants exactly that found. The outputs are written here, by no sink.

use proptest::prelude::*;

use rstest::rstest;
use serde_json::{Value, json};
use sinkspec::Dialect;
use sinkspec::internal::judge::Kind;
use sinkspec::internal::verify::{Input, Job, Verification, verify};

const NAMES: [&str; 6] = ["id", "name", "amount", "is_open", "tags", "note"];
const NOTES: [&str; 7] = ["plain", "a, b", "say \"hi\"", "two\nlines", "back\\slash", "größe; 1.0", "cr\r\nlf"];

fn record(index: usize) -> Value {
    let note = NOTES.get(index * 5 % 8);
    let amount = (index * 37 % 9973) as f64 + 0.25;
    json!({"id": index, "name": format!("n{}", index * 7), "amount": amount, "is_open": index.is_multiple_of(3), "tags": [index, "x"], "note": note})
}

#[derive(Clone, Copy, Debug)]
enum Style {
    Standard,
    /// CRLF, quotes around all cells, `True` and `1.0`: none needs declaring.
    Loose,
    Tabs,
    OldMac,
    House,
    Flat,
}

impl Style {
    const ALL: [Self; 6] = [Self::Standard, Self::Loose, Self::Tabs, Self::OldMac, Self::House, Self::Flat];

    fn dialect(self) -> Dialect {
        let declared = match self {
            Self::House => json!({"delimiter": "||", "escape": "\\", "null": "\\N", "booleans": ["Y", "N"]}),
            Self::Flat => json!({"nested": "flatten", "first_index": 0, "rename": "uppercase"}),
            _ => json!({}),
        };
        let own: &[&str] = if matches!(self, Self::House) { &["_at*"] } else { &[] };
        serde_json::from_value::<Dialect>(declared).unwrap().with_extra_columns(own).unwrap()
    }

    fn header(self) -> Vec<String> {
        match self {
            Self::Flat => ["ID", "NAME", "AMOUNT", "IS_OPEN", "TAGS.0", "TAGS.1", "NOTE"].map(String::from).into(),
            Self::House => NAMES.iter().chain(&["_at"]).map(|name| name.to_string()).collect(),
            _ => NAMES.map(String::from).into(),
        }
    }

    fn cells(self, record: &Value) -> Vec<String> {
        let texts = |value: &Value| match (value, self) {
            (Value::Null, Self::House) => vec!["\\N".to_owned()],
            (Value::Null, _) => vec![String::new()],
            (Value::Bool(flag), Self::House) => vec![if *flag { "Y" } else { "N" }.to_owned()],
            (Value::Bool(flag), Self::Loose) => vec![if *flag { "True" } else { "False" }.to_owned()],
            (Value::Number(number), Self::Loose) => vec![format!("{:.3}", number.as_f64().unwrap())],
            (Value::Array(items), Self::Loose) => vec![format!("[{}, {}]", items[0], items[1])],
            (Value::Array(items), Self::Flat) => vec![items[0].to_string(), "x".to_owned()],
            (Value::String(text), _) => vec![text.clone()],
            _ => vec![value.to_string()],
        };
        let own = matches!(self, Self::House).then(|| format!("t{}", record["id"]));
        NAMES.iter().flat_map(|name| texts(&record[name])).chain(own).collect()
    }

    fn line(self, cells: &[String]) -> String {
        let (delimiter, ending) = match self {
            Self::Loose => (",", "\r\n"),
            Self::Tabs => ("\t", "\n"),
            Self::OldMac => (";", "\r"),
            Self::House => ("||", "\n"),
            _ => (",", "\n"),
        };
        let written = |cell: &String| match self {
            Self::House if cell != "\\N" => format!("\"{}\"", cell.replace('\\', "\\\\").replace('"', "\\\"")),
            _ if matches!(self, Self::Loose) || cell.contains(delimiter) || cell.contains(['"', '\r', '\n']) => {
                format!("\"{}\"", cell.replace('"', "\"\""))
            }
            _ => cell.clone(),
        };
        cells.iter().map(written).collect::<Vec<_>>().join(delimiter) + ending
    }

    /// The header, and then the rows.
    fn table(self, records: &[Value]) -> Vec<Vec<String>> {
        [self.header()].into_iter().chain(records.iter().map(|record| self.cells(record))).collect()
    }

    fn text(self, table: &[Vec<String>]) -> String {
        table.iter().map(|row| self.line(row)).collect()
    }
}

fn verified(records: &[Value], output: &str, dialect: &Dialect, is_ordered: bool) -> Verification {
    let lines: String = records.iter().map(|record| format!("{record}\n")).collect();
    let (records, outputs) = (Input::of_bytes("in", lines.as_bytes()), [Input::of_bytes("out", output.as_bytes())]);
    verify(&Job { is_ordered, ..Job::new(&records, &outputs, dialect) }).unwrap()
}

/// Each cause's kind and count, and the first record that it names.
fn summary(verification: &Verification) -> Vec<(Kind, u64, Option<u64>)> {
    let mut causes: Vec<_> = verification.causes.iter().map(|it| (it.kind, it.count, it.places[0].record)).collect();
    causes.sort();
    causes
}

fn shuffle(table: &mut [Vec<String>]) {
    table[1..].sort_by_key(|row| crc32fast::hash(row.concat().as_bytes()));
}

#[derive(Clone, Copy, Debug)]
enum Damage {
    Lost,
    Repeated,
    Swapped,
    Shifted,
    Ragged,
    ChangedCell,
    DroppedColumn,
    Cut,
}

proptest! {
    #![proptest_config(crate::folder::seeded(100))]

    #[test]
    fn planted_damage_is_found_and_nothing_else(
        style in prop::sample::select(&Style::ALL[..]),
        damage in prop::sample::select(&[
            Damage::Lost, Damage::Repeated, Damage::Swapped, Damage::Shifted,
            Damage::Ragged, Damage::ChangedCell, Damage::DroppedColumn, Damage::Cut,
        ][..]),
        count in prop_oneof![4..12_usize, 12..90_usize],
        places in any::<[prop::sample::Index; 2]>(),
        column in 0..3_usize,
    ) {
        let records: Vec<Value> = (1..=count).map(record).collect();
        let mut table = style.table(&records);
        let at = 1 + places[0].index(count - 1);
        let length = 1 + places[1].index(count - at);
        let (number, rows) = (Some(at as u64), length as u64);
        let expected = match damage {
            Damage::Lost => { table.drain(at..at + length); (Kind::MissingRows, rows, number) }
            Damage::Repeated => {
                table.splice(at..at, table[at..at + length].to_vec());
                (Kind::RepeatedRow, rows, number)
            }
            Damage::Swapped => { table.swap(at, at + length); (Kind::RowOrder, 0, None) }
            Damage::Shifted => { table[at].rotate_right(1); (Kind::MisplacedValue, 1, number) }
            Damage::Ragged => { table[at].remove(column); (Kind::RaggedRow, 1, number) }
            Damage::ChangedCell => { table[at][column] = "other".into(); (Kind::ChangedValue, 1, number) }
            Damage::DroppedColumn => {
                table.iter_mut().for_each(|row| drop(row.remove(column)));
                (Kind::MissingColumn, count as u64, Some(1))
            }
            Damage::Cut => (Kind::MissingRows, (count + 1 - at) as u64, number),
        };
        for is_ordered in [true, false] {
            let mut text = style.text(&table);
            if matches!(damage, Damage::Cut) {
                // Anywhere short of the last cell, whose end may be the sink's own or nothing but a quote.
                let last_cell = style.line(&table[at][table[at].len() - 1..]).len();
                text.truncate(text.floor_char_boundary(
                    style.text(&table[..at]).len() + places[1].index(style.line(&table[at]).len() - last_cell),
                ));
            } else if !is_ordered {
                shuffle(&mut table);
                text = style.text(&table);
            }
            let verification = verified(&records, &text, &style.dialect(), is_ordered);
            match (damage, &summary(&verification)[..]) {
                (Damage::Swapped, found) if !is_ordered => prop_assert_eq!(found, []),
                (Damage::Swapped, [(Kind::RowOrder, 1..=2, _)]) => {}
                (_, found) => prop_assert_eq!(found, [expected], "ordered: {}, {:#?}", is_ordered, verification),
            }
        }
    }
}

/// Enough for more than one chunk.
fn many_records() -> Vec<Value> {
    (1..=3000).map(record).collect()
}

#[rstest]
fn sound_output_passes_in_each_dialect(#[values(true, false)] is_ordered: bool) {
    let records = &many_records();
    for style in Style::ALL {
        let mut table = style.table(records);
        if !is_ordered {
            shuffle(&mut table);
        }
        let verification = verified(records, &style.text(&table), &style.dialect(), is_ordered);
        assert!(verification.passed && verification.rows == 3000, "{style:?}: {verification:#?}");
    }
}

#[rstest]
fn several_faults_stay_apart_where_every_row_is_damaged(#[values(true, false)] is_ordered: bool) {
    let (records, style) = (many_records(), Style::Standard);
    let mut table = style.table(&records);
    table[1..].iter_mut().for_each(|row| row[2] = row[2].replace(".25", ".3"));
    table[2900][1] = "other".into();
    table.splice(2001..2001, table[1001..2001].to_vec());
    table.drain(300..800);
    let verification = verified(&records, &style.text(&table), &style.dialect(), is_ordered);
    let titles: Vec<&str> = verification.causes.iter().map(|cause| cause.title.as_str()).collect();
    let expected = [
        "rows 1,001 to 2,000 are there twice",
        "records 300 to 799 are lost",
        "2,500 values of `amount` were rounded",
        "1 value of `name` was changed",
    ];
    assert_eq!(titles, expected);
}

/// Rows that differ only in their ids would all look changed, if the place were not found again.
#[rstest]
fn a_gap_is_found_among_rows_that_are_nearly_alike(#[values(1, 20, 300, 1300)] length: usize) {
    // The longest gap is more than is held in memory.
    let kind = "a".repeat(if length > 1000 { 3500 } else { 1 });
    let records: Vec<Value> = (1..=length + 200).map(|id| json!({"id": id, "kind": kind, "step": id % 10})).collect();
    let kept = (1..=length + 200).filter(|id| !(100..100 + length).contains(id));
    let rows: String = kept.map(|id| format!("{id},{kind},{}\n", id % 10)).collect();
    let verification = verified(&records, &format!("id,kind,step\n{rows}"), &Dialect::default(), true);
    assert_eq!(summary(&verification), [(Kind::MissingRows, length as u64, Some(100))]);
}

#[rstest]
#[case::text_is_not_a_number(json!("1.0"), "1", "turned from text into a number")]
#[case::leading_zeros(json!("007"), "7", "turned from text into a number")]
#[case::past_a_double(json!(9_007_199_254_740_993_u64), "9007199254740992.0", "rounded")]
#[case::another_number(json!(12), "13", "changed")]
#[case::text_is_not_a_boolean(json!("true"), "True", "put in another letter case")]
#[case::date(json!("2024-01-02T03:04:05Z"), "2024-01-02 03:04:05", "rewritten in another date format")]
#[case::python_list(json!(["a"]), "['a']", "written in some other form than JSON")]
#[case::blank(json!("NA"), "", "blanked")]
#[case::word_for_null(json!(null), "NULL", "made up where the record has none")]
fn a_changed_value_is_named(
    #[case] value: Value,
    #[case] cell: &str,
    #[case] words: &str,
    #[values(true, false)] is_ordered: bool,
) {
    let records = [json!({"id": 1, "v": value})];
    let verification = verified(&records, &format!("id,v\n1,{cell}\n"), &Dialect::default(), is_ordered);
    let titles: Vec<&str> = verification.causes.iter().map(|cause| cause.title.as_str()).collect();
    assert_eq!(titles, [format!("1 value of `v` was {words}")]);
}

#[rstest]
fn a_value_that_is_written_as_null_is_found(#[values(true, false)] is_ordered: bool) {
    let dialect: Dialect = serde_json::from_value(json!({"null": "NULL"})).unwrap();
    let records = [json!({"id": 1, "v": null}), json!({"id": 2, "v": "NULL"})];
    assert_eq!(
        summary(&verified(&records, "id,v\n1,NULL\n2,NULL\n", &dialect, is_ordered)),
        [(Kind::LikeNull, 1, Some(2))]
    );
    assert!(verified(&records, "id,v\n1,NULL\n2,\"NULL\"\n", &dialect, is_ordered).passed);
}

#[test]
fn cells_that_trade_rows_do_not_cancel() {
    let records = [json!({"a": 1, "b": "x", "c": "p"}), json!({"a": 2, "b": "y", "c": "q"})];
    let verification = verified(&records, "a,b,c\n1,y,p\n2,x,q\n", &Dialect::default(), false);
    assert_eq!(summary(&verification), [(Kind::ChangedValue, 2, Some(1))]);
}

#[test]
fn texts_that_are_one_number_do_not_compete_for_a_row() {
    let records: Vec<Value> =
        (0..600).map(|index| json!({"t": if index < 300 { "07" } else { "7" }, "b": true})).collect();
    let output = format!("t,b\n{}{}", "7,True\n".repeat(300), "07,True\n".repeat(300));
    assert!(verified(&records, &output, &Dialect::default(), false).passed);
}

#[test]
fn two_keys_that_flatten_to_one_name_are_found() {
    let dialect: Dialect = serde_json::from_value(json!({"nested": "flatten"})).unwrap();
    let verification = verified(&[json!({"a": {"b": 1}, "a.b": 2})], "a.b\n2\n", &dialect, true);
    assert_eq!(summary(&verification), [(Kind::MergedKeys, 1, None)]);
}
