//! Adapters of sinks with habits of their own, and `detect`, which finds those.

use rstest::rstest;

use crate::support::{Folder, ONE_ROW, SINKSPEC};

const CHECK: &str = "check --adapter sink.yaml --spec spec --level data";
const DETECT: &str = "detect --adapter sink.yaml";

/// A sink whose script pipes the reference's CSV through `filter`, with `$1` for `{output}`.
fn filtered(filter: &str, keys: &str) -> Folder {
    let folder = Folder::new();
    folder.write("spec/one.yaml", ONE_ROW).write("sink.sh", format!("'{SINKSPEC}' convert - - | {filter}\n")).write(
        "sink.yaml",
        format!("name: sink\nkind: command\ncommand: [sh, '{{dir}}/sink.sh', '{{output}}']\n{keys}\n"),
    );
    folder
}

fn with_keys(keys: &str) -> Folder {
    let folder = Folder::new();
    folder.write("spec/one.yaml", ONE_ROW).write("sink.yaml", format!("name: sink\nkind: command\n{keys}\n"));
    folder
}

#[rstest]
#[case("command: [x, '{target}']", "sink.yaml:3: unknown placeholder {target}; there are {dir}, {input}")]
#[case("command: [x, '--to={Output}']", "unknown placeholder {Output}")]
#[case("command: [sh, -c, 'x > {target}']", "unknown placeholder {target}")]
#[case("command: [python3, -c, 'x({ouput}, 1)']", "did you mean `output`?")]
#[case("command: [x]\nenv: {TO: '{target}'}", "sink.yaml:4: unknown placeholder {target}")]
#[case("command: [x]\nprepare: [make, '{folder}']", "sink.yaml:4: unknown placeholder {folder}")]
#[case("command: [x]\noutput: '{stem}-*.csv'", "sink.yaml:4: unknown placeholder {stem}")]
#[case("command: [x]\noutput: '../*.csv'", "sink.yaml:4: `output` is a glob under {output_dir}")]
#[case("command: [x]\npart_order: any", "sink.yaml:4: `part_order` goes with `output`")]
#[case("command: [x]\nextra_columns: ['[']", "sink.yaml:4: error parsing glob")]
#[case("command: [x]\ndialect: {quote: ','}", "sink.yaml:4: the delimiter must differ from the quote")]
#[case("command: [x]\ndialect: {escape: ab}", "one visible ASCII character")]
#[case("command: [x]\ndialect: {rename: lower}", "is not `lowercase`")]
#[case("command: [x]\ntimeout: soon", "sink.yaml:4: give a number of seconds")]
fn a_mistake_is_reported_with_its_line(#[case] keys: &str, #[case] message: &str) {
    with_keys(keys).run(CHECK).says(2, &[message]);
}

#[rstest]
#[case(r#"[sh, -c, 'row=1,a; printf "id,t\n${row}\n" | awk "{print}"']"#)]
#[case(r#"[sh, -c, 'test "$0" = "{""id}" && printf "id,t\n1,a\n"', '{{id}}']"#)]
#[case(r#"[sh, -c, 'echo "$0"; echo 1,a', '{columns}']"#)]
#[case(r#"[sh, -c, 'echo "$0" | tr -d "[]"; echo 1,a', '{columns_json}']"#)]
#[case(r#"[sh, -c, 'grep -q "id.:{.type.:..integer" "$0" && printf "id,t\n1,a\n"', '{schema}']"#)]
fn a_command_gets_its_columns_and_keeps_its_own_braces(#[case] command: &str) {
    with_keys(&format!("command: {command}")).run(CHECK).says(0, &["PASSED"]);
}

#[rstest]
#[case("kind: command\ncommand: [sleep, 60]\ntimeout: 0.05", "in 50ms; to allow longer, raise `timeout`")]
#[case("kind: process\ncommand: [sleep, 60]\nstartup_timeout: 50ms", "raise `startup_timeout`")]
#[case("kind: command\ncommand: [x]\nprepare: [sleep, 60]\nprepare_timeout: 0.05", "raise `prepare_timeout`")]
fn a_time_out_names_its_setting(#[case] keys: &str, #[case] message: &str) {
    with_keys("").write("sink.yaml", format!("name: slow\n{keys}\n")).run(CHECK).says(2, &[message]);
}

#[rstest]
#[case::replacing("", "append/adds-rows", "unsupported")]
#[case::never_replacing("", "replace/*", "corrupt")]
#[case::appending("append_only: true", "append/adds-rows", "dialect")]
fn old_parts_come_from_the_sink_itself(#[case] keys: &str, #[case] filter: &str, #[case] verdict: &str) {
    let adds_a_part = r#"{ mkdir -p "$1"; cat > "$1/$(ls "$1" | wc -l).csv"; }"#;
    let folder = filtered(adds_a_part, &format!("output: '{{output_name}}/*.csv'\n{keys}"));
    let verdicts = folder.run(&format!("check --adapter sink.yaml --filter '{filter}' --format json")).verdicts();
    assert!(verdicts.iter().any(|found| found == verdict), "{verdicts:?}");
}

#[test]
fn a_sink_that_only_appends_is_not_asked_to_replace() {
    let folder = filtered(r#"cat >> "$1""#, "append_only: true");
    folder.write("spec/two.yaml", ONE_ROW.replace("steps:", "existing: {out.csv: \"old\\n\"}\nsteps:"));
    folder.run(CHECK).says(0, &["1 pass, 1 unsupported", "a sink that can replace its output"]);
}

#[test]
fn a_snapshot_does_not_show_the_names_of_parts() {
    let folder = filtered(r#"cat > "$1.$$""#, "output: 'out.csv.*'");
    folder.run("golden record --adapter sink.yaml --spec spec").says(0, &[]);
    folder.run("golden check --adapter sink.yaml --spec spec").says(0, &[]);
}

#[rstest]
#[case::nothing(r#"cat > "$1""#, "")]
#[case::escapes(r#"sed '/"/s/\\/\\\\/g; s/\([^,]\)""/\1\\"/g' > "$1""#, "dialect:\n  escape: \"\\\\\"\n")]
#[case::gzip(r#"gzip > "$1""#, "output: \"{output_name}\"\n")]
#[case::parts(
    r#"{ mkdir "$1"; touch "$1/_SUCCESS"; cat > "$1/part-$$.csv"; }"#,
    "output: \"{output_name}/part-*.csv\"\n"
)]
#[case::own_column(r#"sed '1s/^/_row,/; 2,$s/^/7,/' > "$1""#, "extra_columns: [\"_row\"]\n")]
#[case::null(r#"sed 's/,$/,NULL/; s/^1,NULL/1,"NULL"/' > "$1""#, "dialect:\n  \"null\": \"NULL\"\n")]
#[case::booleans(r#"sed 's/,true$/,Y/; s/,false$/,N/' > "$1""#, "dialect:\n  booleans: [\"Y\",\"N\"]\n")]
fn detect_prints_what_it_sees(#[case] filter: &str, #[case] settings: &str) {
    assert_eq!(filtered(filter, "").run(DETECT).says(0, &[]).stdout, settings);
}

#[rstest]
#[case::false_as_null(r#"sed 's/,true$/,1/; s/,false$/,/' > "$1""#, "", "with booleans")]
#[case::null_as_zero(r#"sed 's/,$/,0/' > "$1""#, "", "with null")]
#[case::dropped_column(r#"cut -d, -f1 > "$1""#, "", "with plain rows")]
#[case::rows_twice(r#"tee "$1.1" > "$1.2""#, "output: \"{output_name}.*\"\n", "with plain rows")]
#[case::null_as_its_text(r#"sed 's/,$/,NULL/' > "$1""#, "dialect:\n  \"null\": \"NULL\"\n", "both written as `NULL`")]
fn detect_declares_no_loss_away(#[case] filter: &str, #[case] settings: &str, #[case] loss: &str) {
    assert_eq!(filtered(filter, "").run(DETECT).says(1, &["A loss remains", loss]).stdout, settings);
}

#[test]
fn check_points_to_detect_which_writes_the_file() {
    let folder = filtered(r#"tr , ';' > "$1""#, "dialect:\n  delimiter: '|'\n# Kept.\noptions: none");
    let ran = folder.run(CHECK);
    ran.says(1, &["delimiter: \";\"", "sinkspec detect --adapter sink.yaml --write"]);
    assert!(ran.stdout.starts_with("Most failures look like a dialect"), "{}", ran.stdout);
    folder.run(&format!("{DETECT} --write"));
    assert!(folder.read("sink.yaml").ends_with("]\n# Kept.\noptions: none\ndialect:\n  delimiter: \";\"\n"));
    folder.run(CHECK).says(0, &["1 dialect"]);
}

#[test]
fn detect_leaves_it_to_the_user_to_excuse_the_order_of_parts() {
    let first_row_last = r#"awk -v out="$1" 'NR <= 2 { print > (out ".2") } NR != 2 { print > (out ".1") }'"#;
    let ran = filtered(first_row_last, "").run(DETECT);
    assert_eq!(ran.says(1, &["declare `part_order: any`"]).stdout, "output: \"{output_name}.*\"\n");
}

#[rstest]
#[case::apostrophes(r#"sed "s/^/'/; s/,/';'/; s/$/'/" > "$1""#, &["delimiter: \";\"", "quote: \"'\""])]
#[case::tabs(r#"tr , '\t' > "$1""#, &[r#"delimiter: "\t""#])]
#[case::capitals(
    r#"awk 'NR == 1 { $0 = toupper($0) } { gsub(/""/, "\\\""); print }' > "$1""#,
    &["rename: \"uppercase\"", "escape: "]
)]
fn detect_finds_habits_that_stand_in_each_others_way(#[case] filter: &str, #[case] settings: &[&str]) {
    let ran = filtered(filter, "").run(DETECT);
    assert!(settings.iter().all(|line| ran.stdout.contains(line)) && !ran.stdout.contains("extra"), "{ran:?}");
}

#[test]
fn a_real_loss_gets_no_such_advice() {
    assert!(!filtered(r#"sed 2d > "$1""#, "").run(CHECK).says(1, &[]).stdout.contains("detect"));
}

#[test]
fn detect_leaves_a_file_that_it_cannot_edit() {
    let folder = filtered(r#"gzip > "$1""#, "");
    let one_line = "{name: sink, kind: command, command: [sh, '{dir}/sink.sh', '{output}']}\n";
    folder.write("sink.yaml", one_line).run(&format!("{DETECT} --write")).says(2, &["output: ", "by hand"]);
    assert_eq!(folder.read("sink.yaml"), one_line);
}
