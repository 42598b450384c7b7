//! Scenario files: the built-in ones are clean, and mistakes in others are pointed out.

use rstest::rstest;

use crate::support::{Folder, ONE_ROW, in_repository};

#[test]
fn the_built_in_spec_passes_its_lint() {
    Folder::new().run("lint").says(0, &["0 with mistakes"]);
}

#[test]
fn the_json_schema_is_current() {
    let stored = std::fs::read_to_string(in_repository("spec/scenario.schema.json")).unwrap();
    assert!(
        stored == sinkspec::internal::scenario::schema(),
        "run `sinkspec lint --schema > spec/scenario.schema.json`"
    );
}

#[rstest]
#[case("steps:", "stesp:", "one.yaml:3: unknown key `stesp`; did you mean `steps`?")]
#[case("ROW-1", "ROW-11", "one.yaml:2: unknown rule `ROW-11`; did you mean `ROW-1`?")]
#[case("- close", "- clsoe", "one.yaml:5: unknown name `clsoe`; did you mean `close`?")]
#[case("- close", "- flush", "one.yaml:5: a run is never ended")]
#[case("- close", "- close\n  - flush", "one.yaml:6: no run is open for `flush`")]
#[case("- close", "- write_json: '{'\n  - close", "one.yaml:5: the records are not JSON")]
#[case(
    "- close",
    "- { do: close, file_limit: 1 }",
    "one.yaml:5: `must_refuse`, `may_refuse` and `file_limit` go with `open`"
)]
#[case("steps:", "config: { apend: true }\nsteps:", "one.yaml:3: unknown config key `apend`; did you mean `append`?")]
#[case("steps:", "config: { append: no }\nsteps:", "one.yaml:3: `append` cannot be \"no\"")]
#[case("steps:", "config: { path: ../out.csv }\nsteps:", "one.yaml:3: `../out.csv` is not a path inside")]
#[case("steps:", "existing:\n  out.csv: { symlink: ../x }\nsteps:", "is not a path inside")]
#[case("steps:", "existing: { d/e/l: { symlink: .. }, d/e/l/../../x: a }\nsteps:", "is not a path inside")]
#[case("steps:", "config: { path: d/l/../x }\nexisting: { d/l: { symlink: .. } }\nsteps:", "is not a path inside")]
#[case("steps:", "existing: { l: { symlink: . }, l/l/m: { symlink: .. } }\nsteps:", "is not a path inside")]
#[case("steps:", "config: { path: l/../x }\nsteps:\n  - put: { l: { symlink: . } }", "is not a path inside")]
#[case(
    "steps:",
    "existing: { l: { symlink: a/b } }\nsteps:\n  - put: { ./l: null, l/../../x: a }",
    "is not a path inside"
)]
#[case("steps:", "config: { source: csv, path: /x }\nsteps:", "is not a path inside")]
#[case("steps:", "config: { source: sftp, host: h }\nsteps:", "sets none of host")]
#[case("steps:", "config: { pipeline: { sink: { config: { path: x } } } }\nsteps:", "paths start with {folder}/")]
#[case("steps:", "config: { source: csv }\nsteps:", "one.yaml:5: `write` needs no `source` or `pipeline` in `config`")]
#[case("steps:", "version: 2\nsteps:", "one.yaml:3: format version 2 is unknown")]
#[case("steps:", "title: Again\nsteps:", "one.yaml:3: the key `title` is repeated")]
#[case("t: a }]", "t: a } }", "one.yaml:4:")]
#[case(r#""id,t\n1,a\n""#, "{ unchanged: true }", "one.yaml:7: `unchanged` needs a file")]
#[case(r#""id,t\n1,a\n""#, "{ repeat: 999999999999, text: x }", "one.yaml:7: the scenario generates more than 256 MiB")]
#[case("expect:\n  out.csv", "#", "expects nothing")]
fn a_mistake_is_reported_with_its_line(#[case] right: &str, #[case] wrong: &str, #[case] message: &str) {
    let folder = Folder::new();
    folder.write("spec/one.yaml", ONE_ROW.replace(right, wrong));
    folder.run("lint --spec spec").says(1, &[message]);
    folder.run("check --spec spec").says(2, &[message]);
}

#[test]
fn lint_finds_repeats_and_unpinned_rules() {
    let folder = Folder::new();
    folder.write("spec/a.yaml", ONE_ROW).write("spec/b.yaml", ONE_ROW.replace("One row", "Other words"));
    folder.write("spec/ours.md", "**TEAM-1** (MUST, local) Ours.\n");
    folder
        .run("lint --spec spec")
        .says(1, &["b.yaml:4: this repeats the scenario a", "rule TEAM-1: no scenario pins it"]);
}

#[test]
fn yaml_holds_no_surprises() {
    let text = "\u{feff}title: T\nrules: [CELL-2]\nsteps:\n  - write: [&row { a: no, b: 007, c: 1e3, 4: ~ }, *row]\n  - close\n\
                expect:\n  out.csv: |\n    a,b,c,4\n    no,007,1000,\n    no,007,1000,\n";
    Folder::new().write("spec/ONE.YML", text.replace('\n', "\r\n")).run("check --spec spec").says(0, &["1 pass"]);
}

#[test]
fn completions_know_the_commands() {
    Folder::new().run("completions bash").says(0, &["doctor", "--update-baseline"]);
}

#[test]
fn the_exported_spec_is_the_built_in_one() {
    let folder = Folder::new();
    folder.run("export spec").says(0, &[]);
    assert_eq!(folder.run("list --spec spec").stdout, folder.run("list").stdout);
    folder.write("spec/sink.md", "edited").run("export spec").says(2, &["sink.md: this file exists and differs"]);
}

#[test]
fn explains_scenarios_and_rules() {
    let folder = Folder::new();
    folder
        .run("explain append/no-final-newline")
        .says(0, &["APPEND-5 (MUST, sinkspec) A whole last row", "Needs append", "steps:"]);
    folder.run("explain append-5").says(0, &["A whole last row", "append/no-final-newline"]);
    folder.run("explain append/no-final-newlin").says(2, &["did you mean `append/no-final-newline`?"]);
}

#[test]
fn options_narrow_the_scenarios() {
    let folder = Folder::new();
    let ids = |options: &str| -> Vec<String> {
        folder
            .run(&format!("list {options}"))
            .says(0, &[])
            .stdout
            .lines()
            .map(|line| line.split(' ').next().unwrap().to_owned())
            .collect()
    };
    let mut sharded = [1, 2, 3].map(|part| ids(&format!("--area append --shard {part}/3"))).concat();
    sharded.sort();
    assert_eq!(sharded, ids("--filter 'append/*'"));
    let has = |options, id: &str| ids(options).iter().any(|listed| listed == id);
    assert!(has("--origin seed", "columns/first-seen-order") && !has("--origin seed", "append/no-final-newline"));
    assert!(has("--must", "columns/first-seen-order") && !has("--must", "append/cr"));
    assert!(has("--rule APPEND-4", "append/cr") && !has("--rule APPEND-4", "columns/first-seen-order"));
    folder.run("check --filter append").says(2, &["did you mean `append/*`?"]);
    folder.run("check --shard 0/2").says(2, &["from 1"]);
}
