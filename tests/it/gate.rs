//! Baselines, and golden files for any sink.

use rstest::rstest;

use crate::support::{Folder, ONE_ROW};

const GATE: &str = "check --adapter sink.yaml --spec spec --baseline known.yaml";
const KNOWN: &str = "version: 1\nknown:\n  a/one: { verdict: corrupt, reason: \"ticket 12\" }\n";

#[rstest]
#[case::still_fails(KNOWN, "id,t\n", 0, "1 known to the baseline")]
#[case::new_failure("causes:", "id,t\n", 1, "add under a cause: a/one: { verdict: corrupt, damage: \"missing-rows ")]
#[case::changed(KNOWN, "id,t\r\n1,a\r\n", 1, "was corrupt; it is now dialect")]
#[case::mended(KNOWN, "id,t\n1,a\n", 1, "was corrupt and now passes\n  fix: remove its entry")]
#[case::flaky(&KNOWN.replace(" }", ", flaky: true }"), "id,t\n1,a\n", 0, "PASSED")]
#[case::unknown(&KNOWN.replace("one", "once"), "id,t\n1,a\n", 1, "a/once names no scenario; did you mean `a/one`?")]
#[case::error(&KNOWN.replace("corrupt", "error"), "", 2, "known.yaml:3: a baseline cannot list `error`")]
#[case::newer("version: 3\n", "", 2, "known.yaml:1: format version 3 is unknown")]
#[case::quoted_version(&KNOWN.replace("version: 1", "version: \"1\""), "id,t\n", 0, "PASSED")]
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
fn a_baseline_excuses_the_known_damage_and_no_other() {
    let folder = Folder::with_printer("id,t\n1,{'k': 1}\n");
    folder.write("spec/a/one.yaml", ONE_ROW.replace("t: a", "t: { k: 1 }").replace("1,a", r#"1,\"{\"\"k\"\":1}\""#));
    folder.run(&format!("{GATE} --update-baseline --format json --output old.json")).says(0, &[]);
    assert!(folder.read("known.yaml").contains("title: \"Nested values are not written as JSON\""));
    folder.write("output.csv", "t,id\r\n{'k': 1},1\r\n").run(GATE).says(0, &["1 known"]);
    let both = ["but is `{'k': 1}`", "but is empty"];
    folder.write("output.csv", "id,t\n1,\n").run(&format!("{GATE} --format json --output new.json")).says(1, &both);
    folder.run("diff old.json new.json").says(1, &both).says(1, &["with other damage", "1 worse"]);
}

#[test]
fn updating_keeps_reasons_and_the_entries_of_other_shards() {
    let folder = Folder::with_printer("id,t\n");
    folder.write("spec/a/two.yaml", ONE_ROW).run(GATE).says(2, &["--update-baseline writes it"]);
    folder.write("known.yaml", KNOWN).run(&format!("{GATE} --update-baseline --shard 2/2")).says(0, &[]);
    folder.run(&format!("{GATE} --update-baseline")).says(0, &["2 known"]);
    insta::assert_snapshot!(folder.read("known.yaml"), @r#"
    version: 2
    causes:
      - title: "Rows are lost, as in \"One row\""
        reason: "ticket 12"
        scenarios:
          a/one: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,a`" }
          a/two: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,a`" }
    "#);
    folder.write("output.csv", "id,t\n1,a\n").run(&format!("{GATE} --update-baseline")).says(0, &[]);
    assert_eq!(folder.read("known.yaml"), "version: 2\ncauses:\n");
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

#[test]
fn equal_changes_are_reviewed_as_one() {
    let folder = Folder::new();
    let printing =
        |filter: &str| folder.write("sink.yaml", format!("name: s\nkind: command\ncommand: [sh, -c, {filter:?}]\n"));
    for (name, text) in [("a/one", "p"), ("a/two", "q"), ("b/three", "r"), ("b/odd", "odd")] {
        folder.write(&format!("spec/{name}.yaml"), ONE_ROW.replace("t: a", &format!("t: {text}")));
    }
    printing("cat").run("golden record --adapter sink.yaml --spec spec").says(0, &[]);
    let ran = printing(r"sed 's/odd/even/; s/$/\r/'").run("golden check --adapter sink.yaml --spec spec");
    ran.says(
        1,
        &["3 snapshots: adds `\\r`\n", "1 snapshot: adds `\\r`, changes `odd` to `even`", "4 changed, in 2 groups"],
    );
    assert_eq!(ran.stdout.matches("@@ -").count(), 2);
    let largest = &ran.stdout["group ".len()..][..6];
    folder.run("golden accept --group nonesuch").says(2, &[largest]);
    folder
        .run(&format!("golden accept --group {largest} --filter 'a/*'"))
        .says(0, &["2 accepted, 0 rejected, 2 still"]);
    folder.run(&format!("golden reject --group {largest}")).says(0, &["0 accepted, 1 rejected, 1 still"]);
    folder.run_with("golden review --filter b/odd", "a\n").says(0, &["1 accepted, 0 rejected, 0 still"]);
}

#[test]
fn one_scenarios_reason_is_not_given_to_its_whole_cause() {
    let folder = Folder::with_printer("id,t\n");
    folder.write("spec/a/two.yaml", ONE_ROW).write("spec/a/three.yaml", ONE_ROW).write("known.yaml", KNOWN);
    folder.run(&format!("{GATE} --update-baseline")).says(0, &["3 known"]);
    let baseline = folder.read("known.yaml");
    assert!(baseline.contains("\n    reason: \"\"\n") && baseline.contains(", reason: \"ticket 12\""), "{baseline}");
}
