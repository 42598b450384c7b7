//! A green gate means that nothing was lost.

use rstest::rstest;

use crate::support::{Folder, ONE_ROW, SINKSPEC};

/// A sink that declares nothing, and whose file lacks the field `loyalty_tier`. It ends with `last_words`.
fn drops_late_field(last_words: &str) -> Folder {
    let folder = Folder::new();
    let script = format!(
        r#"sed -E 's/,"(loyalty_tier|late_field)":[^}}]*//' | '{SINKSPEC}' convert - - 2>/dev/null; {last_words}"#
    );
    folder.write("sink.yaml", format!("name: drops\nkind: command\ncommand: [sh, -c, {script:?}]\n"));
    folder
}

#[rstest]
#[case::in_silence("true", "corrupt")]
#[case::with_another_warning("echo this is deprecated >&2", "corrupt")]
#[case::with_a_warning("echo dropped loyalty_tier >&2", "pass")]
fn a_late_field_reaches_a_sink_that_declares_nothing(#[case] last_words: &str, #[case] verdict: &str) {
    let ran = drops_late_field(last_words).run("check --adapter sink.yaml --filter late/never-silent --format json");
    assert_eq!(ran.verdicts(), [verdict]);
}

#[test]
fn fuzz_finds_a_dropped_late_field() {
    drops_late_field("true")
        .run("fuzz --adapter sink.yaml --seed 1 --cases 5")
        .says(1, &["1. Fields that first appear"]);
}

#[rstest]
#[case::rounded("echo n; echo 0.1", "", "corrupt")]
#[case::kept("echo n; echo 0.10000000000000000001", "", "pass")]
#[case::refused("echo too long >&2; exit 1", "", "pass")]
#[case::refused_against_its_word("echo too long >&2; exit 1", "exact_numbers", "refused")]
fn a_long_number_reaches_every_sink(#[case] on_long: &str, #[case] features: &str, #[case] verdict: &str) {
    let folder = Folder::new();
    let script = format!("if grep -q 00000; then {on_long}; fi");
    let number = "0.10000000000000000001";
    folder
        .write(
            "spec/one.yaml",
            ONE_ROW.replace("id: 1, t: a", &format!("n: {number}")).replace(r"id,t\n1,a", &format!(r"n\n{number}")),
        )
        .write("sink.yaml", format!("name: s\nkind: command\ncommand: [sh, -c, {script:?}]\nfeatures: [{features}]\n"));
    assert_eq!(folder.run("check --adapter sink.yaml --spec spec --format json").verdicts(), [verdict]);
}

#[test]
fn the_declared_word_for_null_is_sent_as_text() {
    let folder = Folder::new();
    let script = format!(r#"sed 's/:null/:"nothing"/g' | '{SINKSPEC}' convert - -"#);
    folder.write(
        "sink.yaml",
        format!("name: s\nkind: command\ncommand: [sh, -c, {script:?}]\ndialect: {{ 'null': nothing }}"),
    );
    folder
        .run("check --adapter sink.yaml --level data --filter values/null-and-its-declared-word")
        .says(1, &["null and the text `nothing` are both written as `nothing`"]);
}

#[test]
fn a_tool_that_never_succeeds_is_a_broken_set_up() {
    let folder = Folder::with_printer("");
    let script = r#"printf 'Traceback (most recent call last):\n  File "x"\nImportError: no pandas\n' >&2; exit 1"#;
    folder.write("sink.yaml", format!("name: s\nkind: command\ncommand: [sh, -c, {script:?}]\n"));
    let cause = "never once succeeded, even on the simplest input: ImportError: no pandas";
    folder.run("check --adapter sink.yaml --spec spec --baseline new.yaml --update-baseline").says(2, &[cause]);
    folder.run("golden record --adapter sink.yaml --spec spec").says(2, &[cause]);
    folder.run("fuzz --adapter sink.yaml").says(2, &[cause]);
    assert!(!folder.path("new.yaml").exists() && !folder.path("snapshots").exists());
}

#[test]
fn a_refusal_is_summed_up_by_its_last_meaningful_line() {
    let folder = Folder::with_printer("");
    let script = r#"! grep -q '"t":"a"' || { printf 'Traceback:\n  File "x"\nValueError: no t\nnote: see above\n' >&2; exit 1; }"#;
    folder.write("sink.yaml", format!("name: s\nkind: command\ncommand: [sh, -c, {script:?}]\n"));
    folder
        .run("check --adapter sink.yaml --spec spec")
        .says(1, &["refused valid input: ValueError: no t\n", "1 refused"]);
}

#[rstest]
#[case::in_an_error("! grep -q '\"t\":\"a\"' || { echo \"bad token $TOKEN\" >&2; exit 1; }")]
#[case::in_the_file("echo id,t; echo \"1,$TOKEN\"; echo \"$TOKEN\" >&2")]
fn env_values_are_masked(#[case] script: &str) {
    let folder = Folder::with_printer("");
    let token = format!("hunter2-{}", "0123456789".repeat(9));
    folder.write(
        "sink.yaml",
        format!("name: s\nkind: command\ncommand: [sh, -c, {script:?}]\nenv: {{ TOKEN: {token} }}\n"),
    );
    folder.run("golden record --adapter sink.yaml --spec spec").says(0, &[]);
    let mut texts = vec![folder.read("snapshots/a/one.snap")];
    for format in ["text", "json", "junit", "markdown", "html"] {
        texts.push(folder.run(&format!("check --adapter sink.yaml --spec spec --format {format}")).stdout);
    }
    for text in texts {
        assert!(text.contains("***") && !text.contains("hunter2") && !text.contains("3456789"), "{text}");
    }
}

#[test]
fn a_flood_of_rows_is_judged_in_little_memory() {
    let folder = Folder::with_printer("");
    let script = "echo id,t; yes 1,xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx | head -c 50000000";
    folder.write("sink.yaml", format!("name: s\nkind: command\ncommand: [sh, -c, {script:?}]\n"));
    let line = "ulimit -d 700000; exec \"$0\" check --adapter sink.yaml --spec spec";
    let output =
        std::process::Command::new("sh").args(["-c", line, SINKSPEC]).current_dir(folder.path("")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 corrupt"), "{output:?}");
}

#[test]
fn a_teams_scenarios_run_with_the_built_in_ones() {
    let folder = Folder::new();
    folder.write("ours/team.md", "**TEAM-1** (MUST, local) Rows end in CRLF.\n").write(
        "ours/team/crlf.yaml",
        ONE_ROW.replace("ROW-1", "TEAM-1").replace(r"\n", r"\r\n") + "exact_bytes: true\n",
    );
    let gate = "check --add-spec ours --area team --area rows --exclude 'rows/[a-n]*' --level data";
    folder.run(gate).says(1, &["1 fail", "--add-spec ours --filter team/crlf"]);
    let report =
        folder.run(&format!("{gate} --baseline known.yaml --update-baseline --format json")).says(0, &[]).json();
    let ids = report["results"].to_string();
    assert!(
        ids.contains("rows/one-record") && !ids.contains("\"rows/e") && folder.read("known.yaml").contains("team/crlf")
    );
    folder.write("ours/rows/one-record.yaml", ONE_ROW).run(gate).says(2, &["has the same id"]);
}
