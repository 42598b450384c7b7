//! What `check`, `diff` and `compare` print.

use rstest::rstest;

use crate::support::Folder;

const CHECK: &str = "check --adapter sink.yaml --spec spec";
/// Markup, a terminal command and a workflow command, all in one cell.
const HOSTILE: &str = "id,t\n1,\"</script><b>&\x1b[2J\0```|\n::error::\"\n";

#[test]
fn a_failure_shows_the_cause_at_a_glance() {
    let ran = Folder::with_printer("id,t\n1,a \r\n").run(CHECK);
    insta::assert_snapshot!(ran.says(1, &[]).stdout, @r#"
    1. Texts are changed (1 scenario)
    corrupt a/one: One row
      cause    out.csv: in row 1, `t` should be `a` but is `a\x20`
      rule     ROW-1 (MUST, seed) Each accepted record becomes exactly one row, in the order written. Records
                 that are equal, empty or all null are rows like any other.
      steps    1. open {} -> ok
               2. write [{"id":1,"t":"a"}] -> ok, 1 written
               3. close -> ok
      expected 1 | id,t\n
               2 | 1,a\n
                 |    ^
      actual   1 | id,t\n
               2 | 1,a \r\n
                 |    ^
      rerun    sinkspec check --adapter sink.yaml --spec spec --filter a/one --keep

    FAILED printer, exact level: 1 corrupt; 1 cause
    "#);
}

#[test]
fn the_rerun_command_keeps_the_files() {
    let folder = Folder::with_printer("id,t\n");
    let line_after = |text: &str, label: &str| text.split_once(label).unwrap().1.lines().next().unwrap().to_owned();
    let kept =
        line_after(&folder.run(&line_after(&folder.run(CHECK).stdout, "rerun    sinkspec ")).stdout, "files    ");
    assert_eq!(std::fs::read_to_string(format!("{kept}/out.csv")).unwrap(), "id,t\n");
    std::fs::remove_dir_all(kept).unwrap();
}

#[test]
fn a_dialect_passes_only_at_the_data_level() {
    let folder = Folder::with_printer("t,id\r\n\"a\",1\r\n");
    folder.run(CHECK).says(1, &["1 dialect"]);
    folder.run(&format!("{CHECK} --level data")).says(0, &["PASSED", "1 dialect"]);
}

#[test]
fn colour_is_for_terminals() {
    let folder = Folder::with_printer("");
    let has_colour = |env: &[(&str, &str)]| {
        folder.command(CHECK).env_remove("NO_COLOR").envs(env.to_vec()).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(
        !has_colour(&[])
            && has_colour(&[("CLICOLOR_FORCE", "1")])
            && !has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")])
    );
}

#[rstest]
#[case("text", r"</script><b>&\u{1b}[2J\0```|\n::error::")]
#[case("json", r"</script><b>&\\u{1b}[2J\\0")]
#[case("junit", r"&lt;/script&gt;&lt;b&gt;&amp;\u{1b}[2J\0")]
#[case("markdown", r"\</script\>\<b\>\&\\u{1b}\[2J\\0\`\`\`\|")]
#[case("markdown", "\n````text\n")]
#[case("html", r"\u003c/script>\u003cb>&\\u{1b}")]
fn a_sinks_output_stays_text(#[case] format: &str, #[case] shown: &str) {
    let ran = Folder::with_printer(HOSTILE).run(&format!("{CHECK} --annotations --format {format}"));
    assert!(!ran.says(1, &[shown]).stdout.contains(['\x1b', '\0']));
    assert!(
        ran.stderr.starts_with("::error title=printer%3A a/one::corrupt: ") && ran.stderr.lines().count() == 1,
        "{ran:?}"
    );
}

#[test]
fn diff_and_compare_read_reports() {
    let folder = Folder::with_printer("id,t\n1,a\n");
    folder.run(&format!("{CHECK} --format json --output good.json")).says(0, &["PASSED"]);
    folder.write("output.csv", "id,t\n").run(&format!("{CHECK} --format json --output bad.json")).says(1, &[]);
    folder.run("diff good.json bad.json").says(
        1,
        &[
            "worse:\n  Rows are lost",
            "(1 scenario)\n    a/one: pass -> corrupt: out.csv: row 1 is missing",
            "1 worse, 0 better",
        ],
    );
    folder.run("diff bad.json good.json").says(0, &["0 worse, 1 better"]);
    folder
        .run("compare good.json bad.json --format markdown")
        .says(0, &["else? | kept | [**lost**](#printer-report-2) |"]);
    folder.run("compare good.json sink.yaml").says(2, &["sink.yaml:1: not a report"]);
}

#[test]
fn init_overwrites_nothing() {
    let folder = Folder::new();
    folder.write("adapter.yaml", "mine").run("init python").says(2, &["adapter.yaml: this file exists"]);
    assert_eq!(folder.names(), ["adapter.yaml"]);
}

#[rstest]
#[case("", 0, "WHEEL: ${{ vars.SINKSPEC_WHEEL }}")]
#[case("--wheel 'tools/a \"b.whl'", 0, r#"WHEEL: "tools/a \"b.whl""#)]
#[case("--git https://example.com/sinkspec --rev v0.3.0", 0, "REVISION: \"v0.3.0\"")]
#[case("--git https://example.com/sinkspec", 2, "--rev")]
#[case("--wheel sinkspec", 2, "a .whl file")]
#[case("--wheel '${{ secrets.X }}.whl'", 2, "must not")]
#[case("--git https://me:hunter2@example.com/s --rev a", 2, "holds a password")]
fn the_workflow_installs_only_from_a_named_place(#[case] options: &str, #[case] status: i32, #[case] text: &str) {
    let folder = Folder::new();
    let ran = folder.run(&format!("init command {options}"));
    if status == 0 {
        assert!(folder.read(".github/workflows/sinkspec.yml").contains(text));
    } else {
        assert!(!ran.says(status, &[text]).stderr.contains("hunter2") && folder.names().is_empty());
    }
}
