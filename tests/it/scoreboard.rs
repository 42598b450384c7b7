//! How `compare` turns results into answers.

use rstest::rstest;

use crate::support::Folder;

fn scoreboard(rule: &str, records: &str, expected: &str, script: &str) -> String {
    let steps = format!("steps:\n  - write_json: '{records}'\n  - close\nexpect:\n  out.csv: {expected:?}\n");
    scoreboard_of(&format!("title: One\nrules: [{rule}]\n{steps}"), script)
}

/// The Markdown scoreboard of a shell script that is given one scenario.
fn scoreboard_of(scenario: &str, script: &str) -> String {
    let folder = Folder::new();
    folder.write("spec/one.yaml", scenario).write("sink.sh", script);
    folder.write("sink.yaml", "name: sink\nkind: command\ncommand: [sh, '{dir}/sink.sh']\n");
    folder.run("check --adapter sink.yaml --spec spec --format json --output report.json");
    folder.run("compare report.json --format markdown").says(0, &[]).stdout.clone()
}

/// Every row that has an answer, but the last unless it is a loss.
fn answers(scoreboard: &str) -> Vec<String> {
    let is_answer = |line: &&str| {
        line.starts_with("| ")
            && line.contains('?')
            && !["not judged |", "never promised |", "else? | kept |"].iter().any(|end| line.ends_with(end))
    };
    scoreboard.lines().filter(is_answer).map(|line| line.replace("[**lost**](#sink)", "lost")).collect()
}

const LONG: &str = r#"{"n":0.12345678901234567890123}"#;

#[rstest]
#[case::kept("printf 'n\\n0.12345678901234567890123\\n'", "kept")]
#[case::in_another_dialect("printf 'n\\r\\n\"0.12345678901234567890123\"\\r\\n'", "kept")]
#[case::rounded("printf 'n\\n0.12\\n'", "lost")]
#[case::dropped("printf 'n\\n'", "lost")]
#[case::refused_as_the_scenario_allows("! grep -q 0.123", "refused")]
fn a_question_has_one_answer(#[case] script: &str, #[case] word: &str) {
    let board = scoreboard("CELL-5", LONG, "n\n0.12345678901234567890123\n", script);
    assert_eq!(answers(&board), [format!("| Keeps long numbers? | {word} |")]);
}

#[test]
fn a_loss_counts_for_the_value_that_was_lost_and_not_for_its_neighbours() {
    let records = r#"{"day":"2024-01-02","code":"007"}"#;
    let board = scoreboard("CELL-2", records, "day,code\n2024-01-02,007\n", "printf 'day,code\\n2024-01-02,7\\n'");
    assert_eq!(answers(&board), ["| Keeps text that looks like a number? | lost |"]);
    assert!(
        board.contains("#### sink\n") && board.contains("- **Keeps text that looks like a number?** one: "),
        "{board}"
    );
}

#[test]
fn a_loss_that_no_question_asks_about_is_shown() {
    let board = scoreboard("ROW-1", r#"{"a":1} {"a":2}"#, "a\n1\n2\n", "printf 'a\\n2\\n1\\n'");
    assert_eq!(answers(&board), ["| Keeps everything else? | lost |"]);
}

#[test]
fn a_field_that_is_dropped_aloud_is_not_called_kept() {
    let scenario = "title: Late\nrules: [LATE-6]\nmay_fail: true\nexpect: { out.csv: { acknowledged: true } }
steps: [write: [{ a: 1 }], write: [{ a: 2, late: 3 }], close]";
    let board = scoreboard_of(scenario, "printf 'a\\n1\\n2\\n'; echo dropped late >&2");
    assert_eq!(answers(&board), ["| Keeps late fields? | warned |"]);
}

#[test]
fn what_was_never_promised_is_told_from_what_was_not_judged() {
    let board = scoreboard("ROW-1", r#"{"a":1}"#, "a\n1\n", "printf 'a\\n1\\n'");
    assert!(board.contains("| Survives a power cut? | never promised |"), "{board}");
    assert!(board.contains("| Appends safely? | not judged |") && !board.contains("Readers"), "{board}");
}
