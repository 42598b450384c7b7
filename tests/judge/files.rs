//! Compression, links, stray files and rolling parts.

use super::*;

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
#[case(&["a\r\n1.0\r\n", "a\r\n2\r\n3\r\n"], "fail: the parts hold [1, 2] rows instead of [2, 1]")]
#[case(&["a\n1\n", "a,b\n,2\n3,\n"], "corrupt: in row 2, `a` should be `2` but is empty; the parts hold [1, 2] rows instead of [2, 1]")]
#[case(&["a\n3\n", "a\n1\n2\n"], "corrupt: row 1 repeats an earlier row, or is out of order; the parts hold [1, 2] rows instead of [2, 1]")]
#[case(&["a\n3\n"], "corrupt: rows 1 to 2 are missing, starting with `1`; the parts hold [1] rows instead of [2, 1]")]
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
fn a_rolling_sink_that_errs_must_keep_its_flushed_parts() {
    let erring = |parts| rolled("[]", parts).stopped_at(4, refused("no"));
    erring(&["a\n1\n", "a\n2\n", "a\n3\n"]).gets("refused: `close` refused valid input: no");
    erring(&[]).gets("corrupt: rows 1 to 2 are missing, starting with `1`: `close` refused valid input: no");
}

#[test]
fn json_lines_are_decoded_and_must_be_there() {
    let lines = |values| case(&format!("steps: [close], expect: {{got.gz: {{json_lines: {values}}}}}"));
    lines("[1, 2]").file("got.gz", gzip(&["1\n", "2\n"])).gets("pass");
    lines("[1]").gets("corrupt: the file is missing");
    lines("[]").gets("fail: an empty file should be there");
}
