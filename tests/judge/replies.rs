//! What the calls answered.

use super::*;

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

#[test]
fn verdicts_have_names_and_gates() {
    use sinkspec::internal::judge::Verdict;

    let failing = |level| {
        Verdict::ALL.iter().filter(|verdict| verdict.fails(level)).map(|verdict| verdict.name()).collect::<Vec<_>>()
    };
    assert_eq!(failing(Level::Exact), ["corrupt", "error", "fail", "refused", "dialect"]);
    assert_eq!(failing(Level::Data), ["corrupt", "error", "fail", "refused"]);
    assert_eq!([Level::Exact.name(), Level::Data.name()], ["exact", "data"]);
}

#[test]
fn a_late_field_that_is_dropped_with_no_warning_is_lost() {
    let late = || {
        case(
            r#"config: {on_unknown_field: warn}, warnings: [{mentions: [b]}], expect: {out.csv: "a\n1\n2\n"},
            steps: [write: [{a: 1}], write: [{a: 2, b: 3}], close]"#,
        )
    };
    late().out("a\n1\n2\n").gets("corrupt: the late field `b` was dropped with no warning that names it");
    assert_eq!(late().out("a,b\n1,\n2,3\n").judgement().verdict.name(), "fail");
}
