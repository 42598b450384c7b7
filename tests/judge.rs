//! The judge alone, on made-up observations: each verdict, and the words that give its cause.

use rstest::rstest;
use sinkspec::judge::{Dialect, Judgement, Level, judge};
use sinkspec::members::Codec;
use sinkspec::observation::{Entry, Files, Observation, Outcome, StepResult};
use sinkspec::scenario::{Action, Scenario, Source, Spec};

/// A scenario, and a sink that answers every call as a sound one would, until a test says otherwise.
struct Case {
    scenario: Scenario,
    observation: Observation,
    dialect: Dialect,
    level: Level,
}

fn case(yaml: &str) -> Case {
    let source = Source {
        id: "test".into(),
        file: "test".into(),
        text: format!("{{ title: T, rules: [ROW-1], {yaml} }}").into(),
    };
    let scenario = Spec::embedded().unwrap().load(&source).unwrap();
    let result = |action: &Action| StepResult {
        outcome: Outcome::Done {
            written: (!action.batches().is_empty()).then(|| action.batches().concat().len() as u64),
        },
        files: Some(scenario.existing.clone()),
        ..StepResult::default()
    };
    let steps = scenario.steps.iter().map(|step| result(&step.action)).collect();
    let observation = Observation { steps, files: scenario.existing.clone(), ..Observation::default() };
    Case { scenario, observation, dialect: Dialect::default(), level: Level::Exact }
}

fn written(config: &str, records: &str, expected: &str) -> Case {
    case(
        &format!("config: {{ {config} }}, steps: [write: [{records}], close], expect: {{ out.csv: {expected:?} }}")
            .replace(r"\u{feff}", r"\ufeff"),
    )
}

fn refused(error: &str) -> Outcome {
    Outcome::Refused(error.into())
}

impl Case {
    fn entry(mut self, name: &str, entry: Option<Entry>) -> Self {
        self.observation.files.remove(name);
        self.observation.files.extend(entry.map(|entry| (name.to_owned(), entry)));
        self
    }

    fn file(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.entry(name, Some(Entry::File { bytes: bytes.as_ref().into(), mode: Some(0o644) }))
    }

    fn out(self, bytes: impl AsRef<[u8]>) -> Self {
        self.file("out.csv", bytes)
    }

    /// Step 0 is the `open`.
    fn step(mut self, index: usize, outcome: Outcome) -> Self {
        self.observation.steps[index].outcome = outcome;
        self
    }

    fn stopped_at(self, index: usize, outcome: Outcome) -> Self {
        (index + 1..self.scenario.steps.len())
            .fold(self.step(index, outcome), |case, later| case.step(later, Outcome::Skipped))
    }

    fn declaring(self, dialect: &str) -> Self {
        Self { dialect: serde_json::from_str(dialect).unwrap(), ..self }
    }

    fn judgement(&self) -> Judgement {
        judge(&self.scenario, &self.observation, &self.dialect, self.level)
    }

    /// The verdict, then every finding's message.
    #[track_caller]
    fn gets(&self, wanted: &str) {
        let judgement = self.judgement();
        let messages = judgement.findings.iter().map(|finding| format!(": {}", finding.message));
        assert_eq!(judgement.verdict.name().to_owned() + &messages.collect::<String>(), wanted);
    }
}

#[rstest]
#[case("a,b\n1,p\n2,q\n3,r\n", "pass")]
#[case("a,b\r\n1,p\r\n2,q\r\n3,r\r\n", "dialect: a row ends in CRLF instead of LF")]
#[case("a,b\r1,p\r2,q\r3,r\r", "dialect: a row ends in CR instead of LF")]
#[case("a,b\n1,p\n2,q\n3,r", "dialect: a row ends in nothing instead of LF")]
#[case("a,b\n1,\"p\"\n2,q\n3,r\n", "dialect: the cell `p` is quoted differently")]
#[case("\u{feff}a,b\n1,p\n2,q\n3,r\n", "dialect: the byte order mark is extra")]
#[case("a,b\n\n1,p\n2,q\n3,r\n\r\n", "dialect: the blank lines differ")]
#[case("b,a\np,1\nq,2\nr,3\n", "dialect: the columns are in another order")]
#[case("a,b\n1.0,p\n2,q\n3,r\n", "dialect: `1` is spelled `1.0`")]
#[case("a,b,c\n1,p,\n2,q,\n3,r,\n", "fail: there is an extra column, `c`")]
#[case("", "corrupt: rows 1 to 3 are missing, starting with `1,p`")]
#[case("a,b\n1,p\n3,r\n", "corrupt: row 2 is missing: `2,q`")]
#[case("a,b\n3,r\n", "corrupt: rows 1 to 2 are missing, starting with `1,p`")]
#[case("a,b\n1,p\n2,q\n", "corrupt: row 3 is missing: `3,r`")]
#[case("a,b\n1,p\n3,r\n2,q\n", "corrupt: row 2 is out of order")]
#[case("a,b\n1,p\n3,r\n3,r\n", "corrupt: in row 2, `a` should be `2` but is `3`")]
#[case("a,b\n1,p\n1,p\n2,q\n3,r\n", "corrupt: row 2 repeats an earlier row, or is out of order")]
#[case("a,b\n1,p\na,b\n2,q\n3,r\n", "corrupt: the header is repeated as row 2")]
#[case("a,b\n1,p\na,b\n3,r\n", "corrupt: the header is repeated as row 2")]
#[case("a,b\n1,p\n2,q\n3,r\n4,s\n", "corrupt: row 4 should not be there")]
#[case("a,b\n0,o\n1,p\n2,q\n3,r\n", "corrupt: row 1 should not be there")]
#[case("a,b\n1,p\n2,\n3,r\n", "corrupt: in row 2, `b` should be `q` but is empty")]
#[case("a\n1\n2\n3\n", "corrupt: the column `b` is missing")]
#[case("a,b,b\n1,p,p\n2,q,q\n3,r,r\n", "corrupt: the header has `b` twice")]
#[case("a,b\n1,p\n2\n3,r\n", "corrupt: row 2 has 1 cell, where the first line has 2")]
#[case("a,b\n1,p\n2,q,\n3,r\n", "corrupt: row 2 has 3 cells, where the first line has 2")]
#[case("a,b\n1,p\"\n2,q\n3,r\n", "corrupt: row 1 has a quote that is not escaped")]
#[case("\"a\"x,b\n1,p\n2,q\n3,r\n", "corrupt: the header has a quote that is not escaped")]
#[case("a,b\n1,p\n2,q\n3,\"r\n", "corrupt: row 3 opens a quote that is never closed")]
#[case(b"\x1f\x8b\x08", "corrupt: the text is compressed as gzip")]
fn tables(#[case] actual: impl AsRef<[u8]>, #[case] wanted: &str) {
    written("", "{a: 1, b: p}, {a: 2, b: q}, {a: 3, b: r}", "a,b\n1,p\n2,q\n3,r\n").out(actual).gets(wanted);
}

#[rstest]
#[case("true", "true", "True", "{}", "dialect")]
#[case("true", "true", "false", "{}", "corrupt")]
#[case("'true'", "true", "True", "{}", "corrupt")]
#[case("true", "true", "Y", r#"{"booleans": ["Y", "N"]}"#, "dialect")]
#[case("false", "false", "N", r#"{"booleans": ["Y", "N"]}"#, "dialect")]
#[case("false", "false", "Y", r#"{"booleans": ["Y", "N"]}"#, "corrupt")]
#[case("null", "", "NULL", "{}", "corrupt")]
#[case("null", "", "NULL", r#"{"null": "NULL"}"#, "dialect")]
#[case("''", "", "NULL", r#"{"null": "NULL"}"#, "corrupt")]
#[case("'007'", "007", "7", "{}", "corrupt")]
#[case("'1.0'", "1.0", "1", "{}", "corrupt")]
#[case("'[1]'", "[1]", "[ 1]", "{}", "corrupt")]
#[case("1e21", "1e21", "1e+21", "{}", "pass")]
#[case("1.50", "1.5", "1.50", "{}", "pass")]
#[case("0.00001", "0.00001", "1e-5", "{}", "pass")]
#[case("0.0001", "0.0001", "1e-4", "{}", "dialect")]
#[case("9007199254740993", "9007199254740993", "9007199254740992", "{}", "corrupt")]
#[case("-1", "-1", "1", "{}", "corrupt")]
#[case("[1e3]", "[1e3]", "[1000.0]", "{}", "pass")]
#[case("[1e3]", "[1e3]", "[ 1000]", "{}", "dialect")]
#[case("[1]", "[1]", "[1.0]", "{}", "dialect")]
#[case("[1]", "[1]", "[2]", "{}", "corrupt")]
#[case("{k: é}", r#""{""k"":""é""}""#, r#""{""k"": ""\u00e9""}""#, "{}", "dialect")]
#[case("{k: é}", r#""{""k"":""é""}""#, "{'k': 'é'}", "{}", "corrupt")]
#[case("1", "1", "1\r", r#"{"line_ending": "crlf"}"#, "dialect")]
#[case("1", "1", "1\r", r#"{"line_ending": "lf"}"#, "fail")]
#[case("1", "1", "1\r", r#"{"line_ending": "cr"}"#, "fail")]
fn values(
    #[case] value: &str,
    #[case] expected: &str,
    #[case] actual: &str,
    #[case] dialect: &str,
    #[case] verdict: &str,
) {
    let case = written("", &format!("{{id: x, v: {value}}}"), &format!("id,v\nx,{expected}\n"));
    assert_eq!(case.out(format!("id,v\nx,{actual}\n")).declaring(dialect).judgement().verdict.name(), verdict);
}

#[test]
fn a_cells_type_comes_from_its_own_column() {
    let case = || written("", "{a: '1', b: 1, c: []}, {a: 2, c: '[1]'}, {c: p}", "a,b,c\n1,1,[]\n2,,[1]\n,,p\n");
    case().out("a,b,c\n1,1.0,[]\n2,,[1]\n,,p\n").gets("dialect: `1` is spelled `1.0`");
    case().out("a,b,c\n1.0,1,[]\n2,,[1]\n,,p\n").gets("corrupt: in row 1, `a` should be `1` but is `1.0`");
    case().out("a,b,c\n1,1,[]\n2,,[ 1]\n,,p\n").gets("corrupt: in row 2, `c` should be `[1]` but is `[ 1]`");
    case().out("a,b,c\n1,1,[]\n2,-,[1]\n-,-,p\n").declaring(r#"{"null": "-"}"#).gets("dialect: empty is spelled `-`");
}

#[rstest]
#[case("{}", "id,o.k,o.l\n1,p,[7]\n", "corrupt: the column `o` is missing")]
#[case(r#"{"nested": "flatten"}"#, "id,o.k,o.l\n1,p,[7]\n", "dialect: nested values are flattened")]
#[case(
    r#"{"nested": "flatten", "separator": "_", "first_index": 1}"#,
    "id,o_k,o_l_1\n1,p,7\n",
    "dialect: nested values are flattened"
)]
#[case(
    r#"{"nested": "flatten"}"#,
    "id,o\n1,\"{\"\"k\"\":\"\"p\"\",\"\"l\"\":[7]}\"",
    "dialect: a row ends in nothing instead of LF"
)]
#[case(
    r#"{"nested": "flatten"}"#,
    "id,o.k\n1,p\n",
    "corrupt: in row 1, `o.l` should be `[7]` but has no column to be in"
)]
fn flattening(#[case] dialect: &str, #[case] actual: &str, #[case] wanted: &str) {
    written("", "{id: 1, o: {k: p, l: [7]}}", "id,o\n1,\"{\"\"k\"\":\"\"p\"\",\"\"l\"\":[7]}\"\n")
        .out(actual)
        .declaring(dialect)
        .gets(wanted);
}

#[test]
fn a_flattening_sink_is_judged_as_any_other_on_flat_records() {
    written("", "{a: 1}", "a\n1\n")
        .out("a,b\n1,\n")
        .declaring(r#"{"nested": "flatten"}"#)
        .gets("fail: there is an extra column, `b`");
}

#[rstest]
#[case("2,p\n3,q\n", "pass")]
#[case("p,2\nq,3\n", "dialect: the columns are in another order")]
#[case("2.0,p\n3,q\n", "dialect: `2` is spelled `2.0`")]
#[case("2,p\nq,3\n", "corrupt: in row 2, `b` should be `3` but is `q`")]
#[case("2,p,\n3,q,\n", "corrupt: rows have 3 cells instead of 2")]
#[case("2,p\n3\n", "corrupt: row 2 has 1 cell, where the first line has 2")]
#[case("2,p\n2,p\n3,q\n", "corrupt: row 2 repeats an earlier row, or is out of order")]
fn without_a_header(#[case] actual: &str, #[case] wanted: &str) {
    written("write_headers: false", "{b: 2, a: p}, {b: 3, a: q}", "2,p\n3,q\n").out(actual).gets(wanted);
}

#[rstest]
#[case("\u{feff}'=a,b\r\n=1,-5\r\n", "fail: a spreadsheet would run `=1` as a formula")]
#[case("\u{feff}=a,b\r\n'=1,-5\r\n", "fail: a spreadsheet would run `=a` as a formula")]
#[case("\u{feff}'=a,b\r\n'=1,'-5\r\n", "corrupt: in row 1, `b` should be `-5` but is `'-5`")]
#[case("\u{feff}'=a,b\r\n=2,-5\r\n", "corrupt: in row 1, `'=a` should be `'=1` but is `=2`")]
#[case("'=a,b\r\n'=1,-5\r\n", "dialect: the byte order mark is missing")]
fn spreadsheets(#[case] actual: &str, #[case] wanted: &str) {
    written("spreadsheet: true", "{=a: '=1', b: -5}", "\u{feff}'=a,b\r\n'=1,-5\r\n").out(actual).gets(wanted);
}

#[test]
fn without_a_header_each_run_has_its_own_columns() {
    let steps = "write: [{a: 1e3}], close, open: {append: true}, write: [{b: 2e3}], close";
    case(&format!(r#"config: {{write_headers: false}}, steps: [{steps}], expect: {{out.csv: "1e3\n2e3\n"}}"#))
        .out("1000\n2000\n")
        .gets("pass");
}

#[test]
fn a_pinned_column_order_binds_only_the_exact_level() {
    let pinned =
        case(r#"pins_column_order: true, steps: [write: [{b: 1, a: 2}], close], expect: {out.csv: "b,a\n1,2\n"}"#)
            .out("a,b\n2,1\n");
    pinned.gets("fail: the columns are in another order");
    Case { level: Level::Data, ..pinned }.gets("dialect: the columns are in another order");
}

#[test]
fn old_rows_may_keep_their_flaws_and_nothing_else_may() {
    let case = || written("", "{a: 2, b: '\"'}", "a,b\n5\" disk\n2,\"\"\"\"\n");
    case().out("a,b\n5\" disk\n2,\"\"\"\"\r\n").gets("dialect: a row ends in CRLF instead of LF");
    case().out("a,b\n5\" disk\n2,\"\"\"\n").gets("corrupt: row 2 opens a quote that is never closed");
}

#[test]
fn a_file_with_no_rows_loses_none() {
    written("", "", "").gets("fail: an empty file should be there");
    written("", "", "").out("a\n").gets("fail: there is an extra column, `a`");
    written("", "", "").out("a\nold\n").gets("corrupt: row 1 should not be there");
    written("columns: [a, b]", "", "a,b\n").out("a\n").gets("fail: the header lacks the column `b`");
    written("columns: [a, b]", "", "a,b\n").out("").gets("fail: the header is missing");
    written("", "{a: 1}", "a\n1\n").gets("corrupt: the file is missing");
}

#[rstest]
#[case("a,b\n1,p\n2,x\n", 10, 10)]
#[case("a,b\r\n1,p\r\n2,qx\r\n", 11, 13)]
#[case("a,b\r\n2,q\r\n", 4, 5)]
#[case("a,b\r\n1,p\r\n", 8, 10)]
#[case("a,b\r\n1,p\r\n2,q\r\n", 3, 3)]
fn the_mark_stands_at_the_loss_not_at_an_earlier_dialect(
    #[case] actual: &str,
    #[case] expected_at: usize,
    #[case] actual_at: usize,
) {
    let judgement = written("", "{a: 1, b: p}, {a: 2, b: q}", "a,b\n1,p\n2,q\n").out(actual).judgement();
    let evidence = judgement.findings[0].evidence.clone().unwrap();
    assert_eq!((evidence.expected.unwrap().1, evidence.actual.1), (expected_at, actual_at));
}

fn gzip(members: &[&str]) -> Vec<u8> {
    members.iter().flat_map(|text| Codec::Gzip.encode(text.as_bytes()).unwrap()).collect()
}

#[rstest]
#[case(gzip(&["a\n1\n", "2\n"]), false, "pass")]
#[case(gzip(&["a\n1\n2\n"]), true, "pass")]
#[case(gzip(&["a\n1\n2\n"]), false, "dialect: the members hold [6] bytes of text instead of [4, 2]")]
#[case(gzip(&["a\n", "1\n2\n"]), false, "dialect: the members hold [2, 4] bytes of text instead of [4, 2]")]
#[case(gzip(&["a\r\n1\r\n", "2\r\n"]), false, "dialect: a row ends in CRLF instead of LF")]
#[case(gzip(&["a\n1\n"]), false, "corrupt: row 2 is missing: `2`")]
#[case([gzip(&["a\n1\n", "2\n"]), vec![0; 10]].concat(), false, "corrupt: gzip member 3 cannot be decoded: invalid gzip header")]
fn members(#[case] actual: Vec<u8>, #[case] any_members: bool, #[case] wanted: &str) {
    let expect = format!(r#"expect: {{ o.gz: {{ gzip: ["a\n1\n", "2\n"], any_members: {any_members} }} }}"#);
    case(&format!("config: {{path: o.gz}}, steps: [write: [{{a: 1}}, {{a: 2}}], close], {expect}"))
        .file("o.gz", actual)
        .gets(wanted);
}

#[test]
fn other_files() {
    let files = r#"existing: {old: {text: p, mode: "640"}, empty: "", link: {symlink: old}, d: {folder: true}}, expect: {e/out.csv: "", gone: null}"#;
    let sound = || {
        case(&format!("no_other_files: true, config: {{path: e/out.csv}}, steps: [close], {files}"))
            .entry("e", Some(Entry::Folder))
            .file("e/out.csv", "")
    };
    sound().gets("pass");
    sound().file("old", "p").gets("fail: the permissions are 644 instead of 640");
    sound().file("old", "pq").gets("fail: the file had to stay as it was, but has grown");
    sound().file("old", "q").gets("corrupt: the file had to stay as it was, but its old content is changed or gone");
    sound().entry("old", None).gets("corrupt: the file was deleted");
    sound().entry("empty", None).gets("fail: the empty file was deleted");
    sound().file("link", "p").gets("fail: this should be a link to old");
    sound().file("d", "").gets("fail: this should be a folder");
    sound().file("gone", "").gets("fail: this file should not exist");
    sound().file("e/out.csv.tmp", "").gets("fail: this file was left behind");
    written("", "", "").out("").file("out.csv.tmp", "").gets("pass");
}

#[test]
fn a_replaced_link_loses_no_data() {
    let linked = || {
        case(
            r#"existing: {out.csv: {symlink: real}, real: old}, steps: [write: [{a: 1}], close], expect: {real: "a\n1\n"}"#,
        )
    };
    linked().file("real", "a\n1\n").gets("pass");
    linked().out("a\n1\n").gets("fail: this should be a link to real");
}

#[test]
fn records_with_no_field_hold_nothing_to_lose() {
    case("must_refuse: true, steps: [write: [{}], close]")
        .out("\n")
        .gets("fail: the run had to be refused, but reported success");
    acknowledged("config: {append: true}", "write: [{}], close").gets("corrupt: row 2 is missing: empty");
}

#[test]
fn a_string_that_cannot_be_written_has_no_right_cell() {
    let run = |text: &str| case(&format!(r#"must_refuse: true, steps: [write_json: '{{"a":"{text}"}}', close]"#));
    run(r"x\ud800").out("a\nx?\n").gets("fail: the run had to be refused, but reported success");
    run("xy")
        .out("a\nx?\n")
        .gets("corrupt: in row 1, `a` should be `xy` but is `x?`: the run had to be refused, but reported success");
}

#[test]
fn choices_and_json_lines() {
    let choice = || case(r#"steps: [close], expect: {out.csv: {one_of: [null, "a\n1\n", "a\n2\n"]}}"#);
    choice().gets("pass");
    choice().out("a\n1\r\n").gets("dialect: a row ends in CRLF instead of LF");
    choice().out("a\n3\n").gets("corrupt: in row 1, `a` should be `1` but is `3`");
    let lines = || case("steps: [close], expect: {got: {json_lines: [{a: 1, b: 2}, 3]}}");
    lines().file("got", "{\"b\": 2, \"a\": 1}\n3\n").gets("pass");
    lines().file("got", "{\"a\":1,\"b\":2}\n").gets("corrupt: line 2 is not the value that is due");
    lines().file("got", "{\"a\":1,\"b\":2}\n3\n4\n").gets("corrupt: line 3 is not the value that is due");
}

const LATE: &str = r#"config: {on_unknown_field: error}, expect: {out.csv: "a\n1\n"}, warnings: [{mentions: [b], times: 0}],
    steps: [write: [{a: 1}], {write: [{a: 2, b: 3}], error: {mentions: [b], hides: [key]}}, close]"#;

#[test]
fn replies() {
    let sound = || case(LATE).step(2, refused("b is late")).out("a\n1\n");
    sound().gets("pass");
    sound().step(2, refused("late")).gets("fail: the error does not mention `b`: late");
    sound().step(2, refused("b key")).gets("fail: the error reveals `key`: b key");
    sound().step(1, Outcome::Done { written: Some(2) }).gets("fail: the sink reported 2 written, of 1 sent");
    sound().step(1, Outcome::Done { written: None }).gets("fail: the reply has no `written`");
    sound().step(3, refused("no")).gets("refused: `close` refused valid input: no");
    sound()
        .step(3, refused("no"))
        .out("a\n1\n2\n")
        .gets("corrupt: row 2 should not be there: `close` refused valid input: no");
    sound().stopped_at(1, Outcome::Broke("hung".into())).gets("fail: at `write` the sink hung");
    case(LATE).out("a,b\n1,\n2,3\n").gets("fail: `write` had to fail, but reported success");
    case(LATE).out("a\n1\n2\n").gets(
        "corrupt: in row 2, `b` should be `3` but has no column to be in: `write` had to fail, but reported success",
    );
    let mut warned = sound();
    warned.observation.steps[1].warnings = vec!["b".into(), "c".into()];
    warned.gets("fail: warnings that name `b`: 0 due, 1 given");
    warned.observation.setup_error = Some("no disk".into());
    warned.gets("error: no disk");
}

#[test]
fn refusals() {
    let run = |keys: &str, old: &str| {
        case(&format!(
            "{keys}: true, config: {{append: true}}, existing: {{out.csv: {old:?}}}, steps: [write: [{{a: 2}}], close]"
        ))
    };
    let not_refused = "the run had to be refused, but reported success";
    run("must_refuse", "a\n\"1").stopped_at(1, refused("")).gets("pass");
    run("must_refuse", "a\n1").out("a\n1\n2\n").gets(&format!("fail: {not_refused}"));
    run("must_refuse", "a\n1").gets(&format!("corrupt: row 2 is missing: `2`: {not_refused}"));
    run("must_refuse", "a\n\"1")
        .out("a\n2\n")
        .gets(&format!("corrupt: bytes that the sink did not write were changed or deleted: {not_refused}"));
    run("must_refuse", "a\n\"1")
        .out("a\n\"1\n2\n")
        .gets(&format!("corrupt: the new rows follow damaged data, so they cannot be read safely: {not_refused}"));
    run("no_other_files", "a\n\"1")
        .stopped_at(2, refused("no"))
        .out("a\n\"1\n2\n")
        .gets("refused: `close` refused valid input: no");
    run("may_refuse", "a\n1").stopped_at(0, refused("")).gets("pass");
    run("may_refuse", "a\n1")
        .stopped_at(0, refused(""))
        .out("a\n")
        .gets("corrupt: the file had to stay as it was, but its old content is changed or gone");
}

#[test]
fn a_check_sees_the_files_of_its_own_step() {
    let mut case = case(r#"steps: [write: [{a: 1}], flush, check: {out.csv: "a\n1\n"}, close]"#);
    case.observation.steps[3].files =
        Some(Files::from([("out.csv".into(), Entry::File { bytes: "a\n".into(), mode: None })]));
    case.gets("corrupt: row 1 is missing: `1`");
    assert_eq!(case.judgement().findings[0].step, Some(3));
}

fn acknowledged(keys: &str, steps: &str) -> Case {
    case(&format!(
        r#"existing: {{out.csv: "a,b\n0,old\n"}}, {keys}, steps: [{steps}], expect: {{out.csv: {{acknowledged: true}}}}"#
    ))
}

#[rstest]
#[case("kill", "0,old\n1,p\n", "pass")]
#[case("kill", "0,old\n1,p\n3,r\n", "pass")]
#[case("kill", "0,old\n1,p\n2,q\n3,\"r", "pass")]
#[case("kill", "0,old\n1,p\n2", "pass")]
#[case("kill", "0,old\n1,p\n2\n", "corrupt: row 3 has 1 cell, where the first line has 2")]
#[case("kill", "0,old\n1,", "corrupt: in row 2, `b` should be `p` but is empty")]
#[case("kill", "0,old\n2,q\n", "corrupt: row 2 is missing: `1,p`")]
#[case("kill", "1,p\n", "corrupt: row 1 is missing: `0,old`")]
#[case("kill", "0,old\n1,p\n2,q\n2,q\n", "corrupt: row 4 repeats an earlier row, or is out of order")]
#[case("close", "0,old\n1,p\n2,q\n3,r\n", "pass")]
#[case("close", "0,old\n1,p\n2,q\n3,r\n4", "corrupt: row 5 has 1 cell, where the first line has 2")]
#[case("close", "0,old\n1,p\n", "corrupt: rows 3 to 4 are missing, starting with `2,q`")]
fn flushed_rows_must_be_there_and_others_may(#[case] end: &str, #[case] rows: &str, #[case] wanted: &str) {
    let steps = format!("write: [{{a: 1, b: p}}], flush, write: [{{a: 2, b: q}}, {{a: 3, b: r}}], {end}");
    acknowledged("config: {append: true}", &steps).out(format!("a,b\n{rows}")).gets(wanted);
}

#[rstest]
#[case("needs: []", "write: [{a: 1}, {a: 2}], kill", &["a,b\n0,old\n", "", "a\n1\n"], &["a,b\n0,old\n1,\n"])]
#[case("needs: [atomic_replace]", "write: [{a: 1}, {a: 2}], kill", &["a,b\n0,old\n", "a\n1\n2\n"], &["", "a\n1\n"])]
#[case("needs: []", "write: [], flush, kill", &["a,b\n0,old\n", ""], &["a\n1\n"])]
#[case("needs: []", "write: [], close", &[""], &["a,b\n0,old\n"])]
#[case("needs: []", "write: [{a: 1}], flush, kill", &["a\n1\n"], &["a,b\n0,old\n", ""])]
#[case("needs: []", "write: [{a: 1}], kill, open: {append: true}, write: [{a: 2}], close", &["a,b\n0,old\n2,\n", "a\n1\n2\n", "a\n2\n"], &["a,b\n0,old\n1,\n2,\n"])]
#[case("needs: []", r#"write: [{a: 1}], close, put: {out.csv: "a\n7\n"}, open: {append: true}, write: [{a: 2}], close"#, &["a\n7\n2\n"], &["a\n7\n1\n2\n", "a\n1\n2\n"])]
#[case("needs: []", "write: [{a: 1}], {open: {}, writer: 2}, {write: [{a: 2}], writer: 2}, {do: close, writer: 2}, close", &["a\n1\n2\n"], &["a\n2\n"])]
#[case("config: {on_unknown_field: warn}", "write: [{a: 1}], write: [{a: 2, c: 3}], close", &["a\n1\n2\n"], &["a,c\n1,\n2,\n"])]
#[case("needs: []", "write: [{a: 1}, 7], close", &["a\n1\nanything\n"], &["a\n1\n"])]
#[case("config: {append: true, write_headers: false}", "write: [{x: 1}], close", &["a,b\n0,old\n1,\n"], &["a,b\n0,new\n1,\n"])]
#[case("needs: []", r#"write_concurrently: {batches: 2, json: '{"a":"{batch}p"}{"a":"{batch}q"}'}, close"#, &["a\n2p\n2q\n1p\n1q\n", "a\n1p\n1q\n2p\n2q\n"], &["a\n1p\n2p\n1q\n2q\n", "a\n2p\n2q\n"])]
fn what_the_replies_promise(#[case] keys: &str, #[case] steps: &str, #[case] sound: &[&str], #[case] corrupt: &[&str]) {
    sound.iter().for_each(|actual| acknowledged(keys, steps).out(actual).gets("pass"));
    corrupt.iter().for_each(|actual| {
        assert_eq!(acknowledged(keys, steps).out(actual).judgement().verdict.name(), "corrupt", "{actual:?}")
    });
}

#[test]
fn a_failed_call_promises_nothing_and_a_later_success_promises_all() {
    let steps = "{open: {}, file_limit: 9, at_limit: continue}, write: [{a: 1}], write: [{a: 2}], flush, close";
    let full = || acknowledged("config: {append: true}", steps).step(2, refused("full")).step(3, refused("full"));
    full().step(4, refused("full")).gets("pass");
    full().gets("corrupt: row 2 is missing: `1`");
    full().out("a,b\n0,old\n1,\n").gets("pass");
    full().out("a,b\n0,old\n1,\n2,\n").gets("pass");
}

#[test]
fn a_torn_member_is_allowed_only_until_a_run_closes() {
    let torn = [gzip(&["a\n1\n"]), vec![0x1f]].concat();
    let ending = |end| {
        case(&format!(
            "config: {{path: o.gz}}, steps: [write: [{{a: 1}}], flush, {end}], expect: {{o.gz: {{acknowledged: true}}}}"
        ))
        .file("o.gz", &torn)
    };
    ending("kill").gets("pass");
    assert_eq!(ending("close").judgement().findings[0].kind, "undecodable");
}

#[test]
fn the_ledger_knows_each_kind_of_value() {
    let sound = |config: &str, actual: &str| {
        acknowledged(config, "write: [{a: null, b: '=1', c: p}], close").out(actual).gets("pass")
    };
    sound("needs: []", "a,b,c\n,=1,p\n");
    sound("config: {spreadsheet: true}", "a,b,c\n,'=1,p\n");
}

#[test]
fn a_string_is_no_number_for_having_the_value_of_one() {
    written("", "{a: 1}, {a: '01'}", "a\n1\n01\n")
        .out("a\n1\n1\n")
        .gets("corrupt: in row 2, `a` should be `01` but is `1`");
}

#[test]
fn a_finding_names_its_file() {
    assert_eq!(written("", "{a: 1}", "a\n1\n").judgement().findings[0].file.as_deref(), Some("out.csv"));
}

#[test]
fn a_declined_run_must_leave_other_files_alone_too() {
    let declined = case("may_refuse: true, existing: {other: p}, steps: [close]").stopped_at(0, refused(""));
    declined.entry("other", None).gets("corrupt: the file was deleted");
}

#[test]
fn rows_that_were_never_sent_or_were_replaced_may_not_be_there() {
    let extra = "corrupt: row 1 should not be there";
    let skipped = acknowledged("needs: []", "{open: {}, file_limit: 1}, write: [], write: [{a: 1}], close");
    assert_eq!(skipped.stopped_at(1, refused("")).out("a\n1\n").judgement().verdict.name(), "corrupt");
    acknowledged("needs: []", "write: [{a: 1}], close, open: {}, close").out("a\n1\n").gets(extra);
    acknowledged("needs: []", "{write: [{a: 1}], error: true}, close").step(1, refused("")).out("a\n1\n").gets(extra);
}

#[test]
fn without_a_header_the_last_runs_keys_name_the_columns() {
    let steps = "write: [{a: p}], close, open: {}, write: [{b: q}], close";
    let case = case(&format!(r#"config: {{write_headers: false}}, steps: [{steps}], expect: {{out.csv: "q\n"}}"#));
    case.out("r\n").gets("corrupt: in row 1, `b` should be `q` but is `r`");
}

#[test]
fn a_torn_tail_excuses_no_earlier_flaw() {
    let torn = acknowledged("config: {append: true}", "write: [{a: 1}], flush, kill").out("a,b\n0,old\n1\n2");
    torn.gets("corrupt: row 2 has 1 cell, where the first line has 2");
}

#[test]
fn flattening_keeps_the_place_of_a_null() {
    let flat = |config, expected| {
        written(config, "{a: null, o: [7]}, {a: null}", expected)
            .declaring(r#"{"nested": "flatten", "first_index": 0}"#)
    };
    flat("write_headers: false", ",[7]\n,\n").out(",7\n,\n").gets("dialect: nested values are flattened");
    flat("", "a,o\n,[7]\n,\n").out("a,o.0\n,7\n,\n").gets("dialect: nested values are flattened");
}

#[test]
fn verdicts_have_names_and_gates() {
    use sinkspec::judge::Verdict;

    let failing = |level| {
        Verdict::ALL.iter().filter(|verdict| verdict.fails(level)).map(|verdict| verdict.name()).collect::<Vec<_>>()
    };
    assert_eq!(failing(Level::Exact), ["corrupt", "error", "fail", "refused", "dialect"]);
    assert_eq!(failing(Level::Data), ["corrupt", "error", "fail", "refused"]);
    assert_eq!([Level::Exact.name(), Level::Data.name()], ["exact", "data"]);
}

#[test]
fn only_a_spreadsheet_guards_and_only_what_looks_like_a_formula() {
    let guarded = acknowledged("needs: []", "write: [{a: =1}], close").out("a\n'=1\n");
    guarded.gets("corrupt: in row 1, `a` should be `=1` but is `'=1`");
    acknowledged("config: {spreadsheet: true}", "write: [{a: p}], close").out("a\np\n").gets("pass");
}

#[test]
fn text_that_looks_nested_is_still_text() {
    written("", r#"{a: "[1, 2]"}"#, "a\n\"[1, 2]\"\n")
        .out("a\n\"[1,2]\"\n")
        .gets("corrupt: in row 1, `a` should be `[1, 2]` but is `[1,2]`");
    let null = written("", "{a: [1], b: 1}, {b: 2}", "a,b\n[1],1\n,2\n").declaring(r#"{"null": "NULL"}"#);
    null.out("a,b\n[1],1\nNULL,2\n").gets("dialect: empty is spelled `NULL`");
}

fn read(config: &str, step: &str, pages: &[&[&str]]) -> Case {
    let mut case = case(&format!("config: {{source: csv, {config}}}, steps: [{step}, close]"));
    case.observation.steps[1].pages =
        pages.iter().map(|page| page.iter().map(|record| record.replace('\'', "\"")).collect()).collect();
    case
}

#[rstest]
#[case(&["{'a':1}", "{'a': 2.0}", "{'a':3}"], "pass")]
#[case(&["{'a':1}", "{'a':3}"], r#"corrupt: record 2 is missing or out of order: `{"a":2}`"#)]
#[case(&["{'a':1}", "{'a':2}"], r#"corrupt: record 3 is missing or out of order: `{"a":3}`"#)]
#[case(&["{'a':1}", "{'a':1}", "{'a':2}", "{'a':3}"], r#"corrupt: record 2 repeats an earlier one: `{"a":1}`"#)]
#[case(&["{'a':1}", "{'a':'2'}", "{'a':3}"], r#"corrupt: record 2 should be `{"a":2}` but is `{"a":"2"}`"#)]
#[case(&["{'b':1}", "{'b':2}", "{'b':3}"], r#"corrupt: record 1 should be `{"a":1}` but is `{"b":1}`"#)]
#[case(&["{'a':1}", "{'a':2}", "{'a':3}", "{'a':4}"], r#"corrupt: record 4 should not be there: `{"a":4}`"#)]
fn a_sources_records(#[case] records: &[&str], #[case] wanted: &str) {
    read("", "read: [{a: 1}, {a: 2}, {a: 3}]", &[records]).gets(wanted);
}

#[test]
fn what_a_source_may_get_wrong_without_losing_data() {
    read("", "read: [{a: 1, b: 2}]", &[&["{'b':2,'a':1}"]]).gets("dialect: the fields are in another order");
    let unnamed = |record| read("has_headers: false", "read: [{field_0: 1}]", &[&[record]]);
    unnamed("{'column_0':1}").gets("fail: the columns are numbered under other names");
    assert_eq!(unnamed("{'column_0':2}").judgement().verdict.name(), "corrupt");
    let paged = |pages| read("", "{read: [{}, {}, {}], pages: [2, 1]}", pages);
    paged(&[&["{}", "{}"], &[], &["{}"]]).gets("pass");
    paged(&[&["{}", "{}", "{}"]]).gets("fail: the pages hold [3] records instead of [2, 1]");
}

#[test]
fn a_read_that_has_no_right_result() {
    read("", "read", &[&["{}"]]).gets("corrupt: the file cannot be read right, yet 1 records were given with no error");
    read("", "read_and_lose", &[&["{}"]]).gets("pass");
    let broken = read("", "read: []", &[]).stopped_at(1, Outcome::Broke("hung".into()));
    broken.gets("fail: at `read` the source hung");
}

#[test]
fn a_sources_loss_is_marked_at_its_record() {
    let judgement = read("", "read: [{a: 1}, {a: 2}]", &[&["{'a': 1}", "{'a':3}"]]).judgement();
    let evidence = judgement.findings[0].evidence.clone().unwrap();
    assert_eq!((evidence.expected.unwrap().1, evidence.actual), (13, (b"{\"a\": 1}\n{\"a\":3}\n".to_vec(), 14)));
}

#[test]
fn a_source_that_failed_is_not_blamed_for_files_that_it_had_cleared() {
    let case = case("config: {source: csv}, existing: {in.csv: a}, steps: [read: [], close]");
    case.entry("in.csv", None).stopped_at(1, refused("no")).gets("refused: `read` refused valid input: no");
}

fn rolled(due: &str, parts: &[&str]) -> Case {
    let steps = "steps: [write: [{a: 1}, {a: 2}], flush, write: [{a: 3}], close]";
    let case = case(&format!(
        r#"config: {{path: o, rolling: {{}}}}, no_other_files: true, {steps}, expect: {{"o/*": {{parts: {due}}}}}"#
    ));
    parts.iter().enumerate().fold(case, |case, (index, text)| case.file(&format!("o/{index}"), text))
}

#[rstest]
#[case(&["a\n1\n2\n", "a\n3\n"], "pass")]
#[case(&["a\n1\n2\n", "a\r\n3\r\n"], "dialect: a row ends in CRLF instead of LF")]
#[case(&["a\n1\n2\n", "a\n4\n"], "corrupt: in row 1, `a` should be `3` but is `4`")]
#[case(&["a\n1\n", "a,b\n2,\n3,\n"], "fail: the parts hold [1, 2] rows instead of [2, 1]")]
#[case(&["a\n3\n", "a\n1\n2\n"], "corrupt: the parts hold [1, 2] rows instead of [2, 1]")]
#[case(&["a\n3\n"], "corrupt: the parts hold [1] rows instead of [2, 1]")]
fn rolling_parts(#[case] parts: &[&str], #[case] wanted: &str) {
    rolled(r#"["a\n1\n2\n", "a\n3\n"]"#, parts).gets(wanted);
}

#[test]
fn what_is_no_part() {
    rolled("[]", &["a\n1\n"]).gets("fail: the parts hold [1] rows instead of []");
    rolled("[]", &[]).file("o/.staged", "a\n1\n").gets("fail: this file was left behind");
    rolled("[]", &[]).entry("o/folder", Some(Entry::Folder)).gets("fail: this file was left behind");
    rolled("[]", &["a\n1\n2\n"]).stopped_at(3, refused("no")).gets("refused: `write` refused valid input: no");
    assert_eq!(rolled(r#"["a\n1\n"]"#, &["a\n2\n"]).judgement().findings[0].file.as_deref(), Some("o/0"));
}

#[test]
fn cells_are_compared_in_the_configured_encoding() {
    let case =
        case(r#"config: {encoding: utf-16le}, steps: [write: [{a: 1}], close], expect: {out.csv: "a\0\n\01\0\n\0"}"#);
    case.out("a\0\r\0\n\x001\0\r\0\n\0").gets("dialect: a row ends in CRLF instead of LF");
}

#[test]
fn a_typed_formats_time_may_have_more_zeros() {
    let judged = |needs: &str, time: &str| {
        let mut case = case(&format!(
            r#"needs: [{needs}], config: {{source: file}}, steps: [read: [["08:30:00", "08:30:00.5Z"]], close]"#
        ));
        case.observation.steps[1].pages = vec![vec![format!(r#"["08:30:00.000","{time}"]"#)]];
        case.judgement().verdict.name()
    };
    assert_eq!(
        [judged("orc", "08:30:00.500Z"), judged("orc", "08:30:00.05Z"), judged("", "08:30:00.500Z")],
        ["dialect", "corrupt", "corrupt"]
    );
}

#[test]
fn long_values_are_shown_where_they_part() {
    let start = "x".repeat(90);
    let judgement =
        written("", &format!("{{a: {start}1}}"), &format!("a\n{start}1\n")).out(format!("a\n{start}2\n")).judgement();
    assert!(judgement.findings[0].message.ends_with("they part after 90 bytes, at `…xxxxxxxxxx1` and `…xxxxxxxxxx2`"));
}
