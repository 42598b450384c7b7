//! Files that earlier releases wrote or read. They are never regenerated: each must open in every later release.
//! The journal's fixture is in `tests/sink/interface.rs`.

use rstest::rstest;

use crate::support::{Folder, in_repository};

fn copy_of(name: &str) -> Folder {
    let (folder, root) = (Folder::new(), in_repository("tests/stored").join(name));
    for path in
        walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
    {
        folder.write(path.strip_prefix(&root).unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
    }
    folder
}

#[test]
fn version_1_scenarios_adapters_baselines_reports_and_snapshots() {
    let folder = copy_of("v1");
    folder.run("check --spec spec").says(0, &["2 pass"]);
    folder.run("check --spec spec --adapter adapter.yaml --format json --output new.json").says(1, &["1 corrupt"]);
    folder.run("check --spec spec --adapter adapter.yaml --baseline baseline.yaml").says(0, &[]);
    folder.run("diff report.json new.json").says(0, &[]);
    folder
        .run("compare report.json --format markdown")
        .says(0, &["| Keeps everything else? | [**lost**](#loses-rows) |"]);
    folder.run("golden check --spec spec --filter one").says(0, &[]);
}

#[rstest]
#[case::with_a_held_row("csv", "{\"a\":\"2\"}\n{\"a\":\"3\"}\n")]
#[case("mtime", "{\"a\":\"2\"}\n")]
#[case("name", "{\"a\":\"2\"}\n")]
fn version_1_pipelines_and_bookmarks(#[case] name: &str, #[case] new_records: &str) {
    let folder = copy_of("v1/run");
    folder.write("in.csv", "a\n1\n2\n3\n").write("in/1.csv", "a\n1\n").write("in/2.csv", "a\n2\n");
    let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1000);
    std::fs::File::options().write(true).open(folder.path("in/1.csv")).unwrap().set_modified(time).unwrap();
    let printed = std::fs::File::create(folder.path("printed")).unwrap();
    assert!(folder.command(&format!("run {name}.yaml")).stdout(printed).status().unwrap().success());
    assert_eq!(folder.read("printed"), new_records);
}

/// The run was killed in the middle of adding its second row, and the folder has been moved since.
#[test]
fn a_version_2_bookmark_with_its_held_file() {
    let folder = copy_of("v2/killed-run");
    folder.run("run p.yaml").says(0, &["2 records written"]);
    assert_eq!(folder.read("out.csv"), "a\n111\n222\n333\n");
    assert_eq!(folder.names(), ["in.csv", "out.csv", "p.yaml", "state"]);
}

/// Its file was copied and truncated, lacks its header, and has a last row that is held back.
#[rstest]
fn version_2_places_in_files(#[values("csv", "files")] name: &str) {
    let (folder, run, output) = (copy_of("v2/sources"), format!("run {name}.yaml"), format!("{name}.jsonl"));
    let before = folder.read(&output);
    folder.append("in/a.csv", "c\n").run(&run).says(0, &[]);
    assert_eq!(folder.read(&output), before + "{\"id\":\"3\",\"t\":\"c\"}\n");
    folder.write("in/a.csv", "id,t\n2,b\n").run(&run).says(1, &["on_rewrite"]);
}

/// This also pins how damage is measured, which every stored baseline relies on.
#[test]
fn version_2_baselines() {
    let folder = copy_of("v2/gate");
    folder.run("check --spec spec --adapter adapter.yaml --baseline baseline.yaml").says(0, &["7 known"]);
}
