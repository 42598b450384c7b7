//! House dialects and outputs of many parts.

use serde_json::{Value, json};
use sinkspec::internal::judge::{Output, PartOrder};

use super::*;

const RECORDS: &str =
    r#"{a: 'say "hi"', b: 'x;y,z'}, {a: null, b: 'c:\'}, {a: '\N', b: "l1\r\nl2"}, {a: '\"', b: '\\'}, {a: '', b: é}"#;
const STANDARD: &str = "a,b\n\"say \"\"hi\"\"\",\"x;y,z\"\n,c:\\\n\\N,\"l1\r\nl2\"\n\"\\\"\"\",\\\\\n,é\n";
const ROWS: [[Option<&str>; 2]; 5] = [
    [Some("say \"hi\""), Some("x;y,z")],
    [None, Some(r"c:\")],
    [Some(r"\N"), Some("l1\r\nl2")],
    [Some("\\\""), Some(r"\\")],
    [Some(""), Some("é")],
];

#[derive(Debug)]
struct House {
    crlf: bool,
    always_quotes: bool,
    backslash_n: bool,
    backslash_escapes: bool,
    semicolon: bool,
    gzipped_parts: bool,
    extra_column: bool,
}

impl House {
    fn all() -> impl Iterator<Item = Self> {
        (0..128).map(|mix| Self {
            crlf: mix & 1 != 0,
            always_quotes: mix & 2 != 0,
            backslash_n: mix & 4 != 0,
            backslash_escapes: mix & 8 != 0,
            semicolon: mix & 16 != 0,
            gzipped_parts: mix & 32 != 0,
            extra_column: mix & 64 != 0,
        })
    }

    fn cell(&self, cell: Option<&str>) -> String {
        let delimiter = if self.semicolon { ';' } else { ',' };
        match cell {
            None => if self.backslash_n { r"\N" } else { "" }.to_owned(),
            Some(text) if !self.always_quotes && !text.contains([delimiter, '"', '\n']) && text != r"\N" => text.into(),
            Some(text) if self.backslash_escapes => format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"")),
            Some(text) => format!("\"{}\"", text.replace('"', "\"\"")),
        }
    }

    fn text(&self, rows: &[[Option<&str>; 2]]) -> String {
        let line = |own, cells: &[Option<&str>; 2]| {
            let cells = self.extra_column.then_some(Some(own)).into_iter().chain(*cells);
            let cells: Vec<String> = cells.map(|cell| self.cell(cell)).collect();
            cells.join(if self.semicolon { ";" } else { "," }) + if self.crlf { "\r\n" } else { "\n" }
        };
        line("_load_id", &[Some("a"), Some("b")]) + &rows.iter().map(|row| line("7", row)).collect::<String>()
    }

    fn verdict(&self, mut case: Case, rows: &[[Option<&str>; 2]]) -> &'static str {
        let declared = |is_on: bool, text: &str| if is_on { json!(text) } else { Value::Null };
        let dialect = json!({
            "null": declared(self.backslash_n, r"\N"),
            "escape": declared(self.backslash_escapes, r"\"),
            "delimiter": declared(self.semicolon, ";"),
        });
        case = case.declaring(&dialect.to_string());
        case.dialect = case.dialect.with_extra_columns(self.extra_column.then_some("_load_*")).unwrap();
        let parts: Vec<_> = rows.chunks(2).map(|rows| gzip(&[&self.text(rows)])).collect();
        let case = if self.gzipped_parts { case.in_parts(PartOrder::Name, &parts) } else { case.out(self.text(rows)) };
        case.judgement().verdict.name()
    }
}

impl Case {
    fn in_parts(mut self, order: PartOrder, parts: &[impl AsRef<[u8]>]) -> Self {
        self.dialect = self.dialect.with_output(Some(Output::new("part-*", order).unwrap()));
        parts.iter().enumerate().fold(self, |case, (index, bytes)| case.file(&format!("part-{index}"), bytes))
    }

    fn again(&self) -> Self {
        Self {
            scenario: self.scenario.clone(),
            observation: self.observation.clone(),
            dialect: self.dialect.clone(),
            ..*self
        }
    }
}

/// The same records held to an expected text, and to the ledger.
fn both(records: &str, expected: &str) -> [Case; 2] {
    let promised = case(&format!("steps: [write: [{records}], close], expect: {{out.csv: {{acknowledged: true}}}}"));
    [written("", records, expected), promised]
}

#[test]
fn no_mix_of_habits_is_a_loss_or_hides_one() {
    let mut changed = ROWS;
    changed[3][1] = Some(r"\");
    let lost = [ROWS[0], ROWS[1], ROWS[3], ROWS[4]];
    let repeated = [ROWS[0], ROWS[1], ROWS[1], ROWS[2], ROWS[3], ROWS[4]];
    let swapped = [ROWS[0], ROWS[2], ROWS[1], ROWS[3], ROWS[4]];
    for case in both(RECORDS, STANDARD) {
        for house in House::all() {
            assert!(matches!(house.verdict(case.again(), &ROWS), "pass" | "dialect"), "{house:?}");
            for rows in [&changed[..], &lost, &repeated, &swapped] {
                assert_eq!(house.verdict(case.again(), rows), "corrupt", "{house:?} {rows:?}");
            }
        }
    }
}

#[rstest]
#[case::own_headers(&["n,t\n1,x\n2,x\n", "t,n\ny,3\nx,2\n"], true, true)]
#[case::empty_parts(&["", "n,t\n", "n,t\n1,x\n2,x\n3,y\n2,x\n"], true, true)]
#[case::swapped(&["n,t\n3,y\n2,x\n", "n,t\n1,x\n2,x\n"], false, true)]
#[case::dealt(&["n,t\n2,x\n2,x\n", "n,t\n1,x\n3,y\n"], false, true)]
#[case::equal_rows(&["n,t\n2,x\n", "n,t\n1,x\n2,x\n3,y\n"], false, true)]
#[case::reversed_within(&["n,t\n3,y\n1,x\n", "n,t\n2,x\n2,x\n"], false, false)]
#[case::one_of_two_equal_rows(&["n,t\n3,y\n", "n,t\n1,x\n2,x\n"], false, false)]
#[case::in_both(&["n,t\n1,x\n2,x\n3,y\n", "n,t\n3,y\n2,x\n"], false, false)]
#[case::no_header(&["n,t\n1,x\n2,x\n", "3,y\n2,x\n"], false, false)]
#[case::column_lost_in_one(&["n,t\n1,x\n2,x\n", "n\n3\n2\n"], false, false)]
#[case::row_across_two(&["n,t\n1,x\n2,", "x\n3,y\n2,x\n"], false, false)]
fn parts_are_one_table(#[case] parts: &[&str], #[case] by_name: bool, #[case] in_any_order: bool) {
    for (order, is_whole) in [(PartOrder::Name, by_name), (PartOrder::Any, in_any_order)] {
        for case in both("{n: 1, t: x}, {n: 2, t: x}, {n: 3, t: y}, {n: 2, t: x}", "n,t\n1,x\n2,x\n3,y\n2,x\n") {
            let judgement = case.in_parts(order, parts).judgement();
            assert_eq!(judgement.verdict.fails(Level::Data), !is_whole, "{order:?} {judgement:?}");
            assert_eq!(judgement.verdict.name() == "corrupt", !is_whole);
        }
    }
}

#[test]
fn a_glob_that_matches_nothing_says_so() {
    for case in both("{n: 1}", "n\n1\n") {
        case.file("rows.csv", "n\n1\n")
            .in_parts(PartOrder::Name, &[""; 0])
            .gets("corrupt: the glob `part-*` of `output` matches nothing; the sink left `rows.csv`");
    }
}

#[test]
fn a_changed_row_in_a_part_of_its_own_is_still_a_changed_row() {
    for case in both("{n: 1}, {n: 2}, {n: 3}", "n\n1\n2\n3\n") {
        let judgement = case.in_parts(PartOrder::Any, &["n\n1\n2\n", "n\n4\n"]).judgement();
        assert!(judgement.findings[0].message.ends_with("`n` should be `3` but is `4`"), "{judgement:?}");
    }
}

#[test]
fn a_finding_names_its_part() {
    for case in both("{n: 1}, {n: 2}, {n: 3}", "n\n1\n2\n3\n") {
        let judgement = case.in_parts(PartOrder::Any, &["n\n2\n4\n", "n\n1\n"]).judgement();
        assert_eq!(judgement.findings[0].message, "in row 3, `n` should be `3` but is `4`");
        assert_eq!(judgement.findings[0].file.as_deref(), Some("part-0"));
    }
}

#[rstest]
#[case::declared("_load_id,n\n7,1\n", "dialect: the sink adds columns that the adapter declares")]
#[case::undeclared("n,row\n1,7\n", "fail: there is an extra column, `row`")]
fn only_declared_columns_may_be_added(#[case] actual: &str, #[case] wanted: &str) {
    let mut case = written("", "{n: 1}", "n\n1\n").out(actual);
    case.dialect = case.dialect.with_extra_columns(["_load_*"]).unwrap();
    case.gets(wanted);
}

#[test]
fn a_declared_column_does_not_excuse_a_field_of_its_name() {
    let mut case = written("", "{_load_id: mine}", "_load_id\nmine\n").out("_load_id\n7\n");
    case.dialect = case.dialect.with_extra_columns(["*"]).unwrap();
    case.gets("corrupt: in row 1, `_load_id` should be `mine` but is `7`");
}

#[test]
fn the_expected_bytes_are_read_in_the_declared_syntax_too() {
    let case = written("", r"{a: 'x,\\y'}", "a\n\"x,\\\\y\"\n").out("a\n\"x,\\\\y\"\n");
    assert_eq!(case.declaring(r#"{"escape": "\\"}"#).judgement().verdict.name(), "corrupt");
}

#[rstest]
#[case(r#""snake_case""#, "user_id,http_code,last_name")]
#[case(r#"["trim", "uppercase"]"#, "USERID,HTTPCODE,LAST NAME")]
#[case(r#"{"replace": "\\W+", "with": "_"}"#, "userID,HTTPCode,Last_Name")]
fn columns_are_renamed_as_declared(#[case] rename: &str, #[case] header: &str) {
    let case = || written("", "{userID: 1, HTTPCode: 2, Last Name: 3}", "userID,HTTPCode,Last Name\n1,2,3\n");
    let dialect = format!(r#"{{"rename": {rename}}}"#);
    case().declaring(&dialect).out(format!("{header}\n1,2,3\n")).gets("dialect: columns are renamed");
    assert_eq!(case().declaring(&dialect).out(format!("{header}\n1,3,2\n")).judgement().verdict.name(), "corrupt");
    assert_eq!(case().out(format!("{header}\n1,2,3\n")).judgement().verdict.name(), "corrupt");
}

#[rstest]
#[case::last("1,x,7\n2,y,7\n", "dialect")]
#[case::first("7,1,x\n7,2,y\n", "dialect")]
#[case::in_place_of_a_field("7,1\n7,2\n", "corrupt")]
fn with_no_header_a_declared_column_may_stand_anywhere(#[case] actual: &str, #[case] verdict: &str) {
    let mut case = written("write_headers: false", "{n: 1, t: x}, {n: 2, t: y}", "1,x\n2,y\n").out(actual);
    case.dialect = case.dialect.with_extra_columns(["_load_id"]).unwrap();
    assert_eq!(case.judgement().verdict.name(), verdict);
}
