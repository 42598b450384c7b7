//! Spellings that lose a value, and those that only look as if they did.

use super::*;

#[rstest]
#[case::alike("\\N", "\\N", r"corrupt: in `t`, null and the text `\\N` are both written as `\\N`")]
#[case::alike_in_quotes("\"\\N\"", "\"\\N\"", r"corrupt: in `t`, null and the text `\\N` are both written as `\\N`")]
#[case::text_quoted("\\N", "\"\\N\"", "pass")]
#[case::null_left_empty("", "\\N", "pass")]
fn a_declared_null_must_differ_from_its_text(#[case] null: &str, #[case] text: &str, #[case] wanted: &str) {
    acknowledged("needs: []", r"write: [{id: 1, t: null}, {id: 2, t: '\N'}], close")
        .declaring(r#"{"null": "\\N"}"#)
        .out(format!("id,t\n1,{null}\n2,{text}\n"))
        .gets(wanted);
}

#[rstest]
#[case(r#"["1", ""]"#, "1,1\n2,\n3,\n", "corrupt: in `b`, `false` and null are both written as empty")]
#[case(r#"["1", ""]"#, "1,1\n2,\"\"\n3,\n", "dialect: `true` is spelled `1`")]
#[case(r#"["x", "x"]"#, "1,x\n2,x\n3,\n", "corrupt: in `b`, `true` and `false` are both written as `x`")]
#[case(r#"["1", "0"]"#, "1,1\n2,0\n3,\n", "dialect: `true` is spelled `1`")]
fn declared_booleans_must_differ_from_null(#[case] words: &str, #[case] rows: &str, #[case] wanted: &str) {
    written("", "{id: 1, b: true}, {id: 2, b: false}, {id: 3, b: null}", "id,b\n1,true\n2,false\n3,\n")
        .declaring(&format!(r#"{{"booleans": {words}}}"#))
        .out(format!("id,b\n{rows}"))
        .gets(wanted);
}

#[rstest]
#[case("5e-324", "4.9E-324", "dialect")]
#[case("0.1", "0.10000000000000001", "dialect")]
#[case("[1e23]", "[99999999999999991611392]", "dialect")]
#[case("0.1", "0.10000000000000002", "corrupt")]
#[case("0.10000000000000001", "0.1", "corrupt")]
#[case("9007199254740993", "9007199254740993.5", "corrupt")]
#[case("'0.1'", "0.10000000000000001", "corrupt")]
fn a_double_may_be_spelled_in_any_way(#[case] value: &str, #[case] actual: &str, #[case] verdict: &str) {
    let case = written("", &format!("{{v: {value}}}"), &format!("v\n{}\n", value.trim_matches('\'')));
    assert_eq!(case.out(format!("v\n{actual}\n")).judgement().verdict.name(), verdict);
}

#[test]
fn a_repeated_name_harms_only_the_records_that_have_it() {
    let appended = |record: &str, row: &str| {
        let keys = r#"must_refuse: true, config: {append: true}, existing: {out.csv: "x,y,x\n1,2,3\n"}"#;
        case(&format!("{keys}, steps: [write: [{record}], close]")).out(format!("x,y,x\n1,2,3\n{row}\n")).judgement()
    };
    assert_eq!(appended("{y: 5}", ",5,").verdict.name(), "fail");
    assert_eq!(appended("{y: 5}", "5,,").verdict.name(), "corrupt");
    assert_eq!(appended("{x: 5}", "5,,").verdict.name(), "corrupt");
}

#[test]
fn a_high_delimiter_in_utf8_loses_nothing() {
    let high = || {
        case(
            r#"config: {delimiter: 167}, steps: [write: [{a: 1, b: é}], close], expect: {out.csv: [a, {hex: a7}, "b\n1", {hex: a7}, "é\n"]}"#,
        )
    };
    high().out("a§b\n1§é\n").gets("fail: the delimiter is written as two bytes of UTF-8");
    assert_eq!(high().out("a§b\n1§e\n").judgement().verdict.name(), "corrupt");
    high().step(2, refused("no")).out("a§b\n1§é\n").gets("refused: `close` refused valid input: no");
}

#[test]
fn a_scenario_can_ask_for_exact_bytes() {
    let exact = case(r#"exact_bytes: true, steps: [write: [{a: 1}], close], expect: {out.csv: "a\n1\n"}"#);
    Case { level: Level::Data, ..exact }.out("a\r\n1\r\n").gets("fail: a row ends in CRLF instead of LF");
}

#[rstest]
#[case::another_cell("a,b\n1,?\n2,q\n3,?\n", false)]
#[case::another_value("a,b\n1,!\n2,q\n3,r\n", false)]
#[case::a_lost_row("a,b\n1,?\n2,q\n", false)]
#[case::another_dialect("b,a\r\n\"?\",1.0\r\nq,2\r\nr,3\r\n", true)]
fn damage_covers_every_loss_and_no_dialect(#[case] actual: &str, #[case] is_same: bool) {
    let damage = |actual: &str| {
        written("", "{a: 1, b: p}, {a: 2, b: q}, {a: 3, b: r}", "a,b\n1,p\n2,q\n3,r\n").out(actual).judgement().damage()
    };
    assert_eq!(damage("a,b\n1,?\n2,q\n3,r\n") == damage(actual), is_same);
}

#[rstest]
#[case::semicolon(r#"{"delimiter": ";"}"#, "a;b\n\"x\"\"y\";p,\\q\n", "dialect")]
#[case::two_characters(r#"{"delimiter": "||"}"#, "a||b\n\"x\"\"y\"||p,\\q\n", "dialect")]
#[case::apostrophes(r#"{"quote": "'"}"#, "a,b\nx\"y,'p,\\q'\n", "dialect")]
#[case::backslash(r#"{"escape": "\\"}"#, "a,b\n\"x\\\"y\",\"p,\\\\q\"\n", "dialect")]
#[case::backslash_as_text(r#"{"escape": "\\"}"#, "a,b\n\"x\\\"y\",\"p,\\q\"\n", "dialect")]
#[case::undeclared("{}", "a,b\n\"x\\\"y\",\"p,\\\\q\"\n", "corrupt")]
#[case::outside_quotes(r#"{"escape": "\\"}"#, "a,b\nx\\\"y,p\\,\\\\q\n", "corrupt")]
#[case::declared_outside_quotes(r#"{"escape": "\\", "escape_unquoted": true}"#, "a,b\nx\\\"y,p\\,\\\\q\n", "dialect")]
fn a_house_syntax_is_read_as_declared(#[case] dialect: &str, #[case] actual: &str, #[case] verdict: &str) {
    let case = written("", r#"{a: 'x"y', b: 'p,\q'}"#, "a,b\n\"x\"\"y\",\"p,\\q\"\n");
    assert_eq!(case.declaring(dialect).out(actual).judgement().verdict.name(), verdict);
}

#[rstest]
#[case::one_record("{ID: 1, id: 2}", "id\n2\n")]
#[case::equal_values("{ID: 1, id: 1}", "id\n1\n")]
#[case::two_records("{ID: 1}, {id: 2}", "id\n1\n2\n")]
fn keys_that_are_renamed_alike_are_corrupt(#[case] records: &str, #[case] actual: &str) {
    acknowledged("needs: []", &format!("write: [{records}], close"))
        .declaring(r#"{"rename": "lowercase"}"#)
        .out(actual)
        .gets("corrupt: the keys `ID` and `id` both end in the column `id`");
}

#[test]
fn keys_that_are_flattened_alike_are_corrupt() {
    acknowledged("needs: []", "write: [{a.b: 1, a: {b: 2}}], close")
        .declaring(r#"{"nested": "flatten"}"#)
        .out("a.b\n2\n")
        .gets("corrupt: the keys `a.b` and `a > b` both end in the column `a.b`");
}
