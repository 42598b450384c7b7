//! Files against what the replies promised.

use super::*;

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
    assert_eq!(ending("close").judgement().findings[0].kind, Kind::Undecodable);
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
