//! A source's records.

use super::*;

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
    assert_eq!(
        (evidence.expected.unwrap().offset, evidence.actual.offset, &evidence.actual.after[..]),
        (13, 14, &b"3}\n"[..])
    );
}

#[test]
fn a_source_that_failed_is_not_blamed_for_files_that_it_had_cleared() {
    let case = case("config: {source: csv}, existing: {in.csv: a}, steps: [read: [], close]");
    case.entry("in.csv", None).stopped_at(1, refused("no")).gets("refused: `read` refused valid input: no");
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
