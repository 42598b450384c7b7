//! Rows and cells against an expected text.

use super::*;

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
    assert_eq!((evidence.expected.unwrap().offset, evidence.actual.offset), (expected_at, actual_at));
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

#[test]
fn cells_are_compared_in_the_configured_encoding() {
    let case =
        case(r#"config: {encoding: utf-16le}, steps: [write: [{a: 1}], close], expect: {out.csv: "a\0\n\01\0\n\0"}"#);
    case.out("a\0\r\0\n\x001\0\r\0\n\0").gets("dialect: a row ends in CRLF instead of LF");
}

#[test]
fn long_values_are_shown_where_they_part() {
    let start = "x".repeat(90);
    let judgement =
        written("", &format!("{{a: {start}1}}"), &format!("a\n{start}1\n")).out(format!("a\n{start}2\n")).judgement();
    assert!(judgement.findings[0].message.ends_with("they part after 90 bytes, at `…xxxxxxxxxx1` and `…xxxxxxxxxx2`"));
}
