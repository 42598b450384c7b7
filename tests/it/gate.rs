//! Baselines, and golden files for any sink.

use rstest::rstest;

use crate::support::{Folder, ONE_ROW};

const GATE: &str = "check --adapter sink.yaml --spec spec --baseline known.yaml";
const KNOWN: &str = "version: 1\nknown:\n  a/one: { verdict: corrupt, reason: \"ticket 12\" }\n";

#[rstest]
#[case::still_fails(KNOWN, "id,t\n", 0, "1 known to the baseline")]
#[case::new_failure(
    "known:",
    "id,t\n",
    1,
    "add under `known`: a/one: { verdict: corrupt, reason: \"out.csv: row 1 is missing"
)]
#[case::changed(KNOWN, "id,t\r\n1,a\r\n", 1, "was corrupt and is now dialect")]
#[case::mended(KNOWN, "id,t\n1,a\n", 1, "was corrupt and now passes\n  fix: remove its entry")]
#[case::flaky(&KNOWN.replace(" }", ", flaky: true }"), "id,t\n1,a\n", 0, "PASSED")]
#[case::unknown(&KNOWN.replace("one", "once"), "id,t\n1,a\n", 1, "a/once names no scenario; did you mean `a/one`?")]
#[case::error(&KNOWN.replace("corrupt", "error"), "", 2, "known.yaml:3: a baseline cannot list `error`")]
fn the_gate_holds_the_baseline_to_the_truth(
    #[case] baseline: &str,
    #[case] output: &str,
    #[case] status: i32,
    #[case] message: &str,
) {
    let folder = Folder::with_printer(output);
    folder.write("known.yaml", baseline).run(GATE).says(status, &[message]);
    assert_eq!(folder.run(&format!("{GATE} --format junit")).stdout.contains("<failure"), status == 1);
}

#[test]
fn updating_keeps_reasons_and_the_entries_of_other_shards() {
    let folder = Folder::with_printer("id,t\n");
    folder.write("spec/a/two.yaml", ONE_ROW).run(GATE).says(2, &["--update-baseline writes it"]);
    folder.write("known.yaml", KNOWN).run(&format!("{GATE} --update-baseline --shard 2/2")).says(0, &[]);
    folder.run(&format!("{GATE} --update-baseline")).says(0, &["2 known"]);
    assert_eq!(
        folder.read("known.yaml"),
        format!("{KNOWN}  a/two: {{ verdict: corrupt, reason: \"out.csv: row 1 is missing: `1,a`\" }}\n")
    );
    folder.write("output.csv", "id,t\n1,a\n").run(&format!("{GATE} --update-baseline")).says(0, &[]);
    assert_eq!(folder.read("known.yaml"), "version: 1\nknown:\n");
}

#[test]
fn golden_files_are_recorded_compared_and_reviewed() {
    let folder = Folder::with_printer("id,t\n1,a\n");
    let golden = |action: &str| folder.run(&format!("golden {action} --adapter sink.yaml --spec spec"));
    golden("check").says(2, &["golden record"]);
    golden("record").says(0, &[]);
    golden("check").says(0, &["1 snapshots in snapshots, 0 changed"]);

    folder.write("output.csv", "id,t\n1,a\r\n");
    golden("check").says(1, &["-  | 1,a\\n\n+  | 1,a\\r\\n\n"]);
    folder.run_with("golden review", "").says(0, &["1 still waiting"]);
    folder.run_with("golden review", "r\n").says(0, &["1 rejected"]);
    golden("check").says(1, &[]);
    folder.run_with("golden review", "a\n").says(0, &["1 accepted"]);
    golden("check").says(0, &[]);

    std::fs::rename(folder.path("spec/a/one.yaml"), folder.path("spec/a/two.yaml")).unwrap();
    golden("check").says(1, &["2 changed"]);
    folder.run("golden accept").says(0, &["2 accepted"]);
    assert!(!folder.path("snapshots/a/one.snap").exists() && folder.path("snapshots/a/two.snap").exists());
}
