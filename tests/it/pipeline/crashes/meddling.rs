//! Between a kill and the next run, someone else has been at the output.

use std::fs;
use std::path::PathBuf;

use rstest::rstest;

use super::case::{Case, Sink, Source, ids_in};
use super::stepper::run_in_steps;
use crate::support::Folder;

const CASE: Case = Case { source: Source::Csv, sink: Sink::Csv, rows: 1 };
const FIRST_COMMIT: &str = "id,t\n0,\"a\nb\"\n";
const JOURNAL: &str = "out/.all.csv.sinkspec-journal";

/// Kills the run as it is about to copy its second commit to the output, of which `landed` has arrived.
fn killed_while_adding(landed: &str) -> Folder {
    let folder = CASE.prepare();
    assert!(run_in_steps(&folder, |_| !folder.path(JOURNAL).exists()));
    assert_eq!(folder.read("out/all.csv"), FIRST_COMMIT);
    folder.write("out/all.csv", format!("{FIRST_COMMIT}{landed}"));
    folder
}

fn held_file(folder: &Folder) -> PathBuf {
    let mut paths = fs::read_dir(folder.path("out")).unwrap().map(|entry| entry.unwrap().path());
    paths.find(|path| path.to_string_lossy().contains(".sinkspec-held-")).unwrap()
}

#[rstest]
#[case::cut("1,\"a")]
#[case::with_zeros("1,\0\0\0\0\0\0")]
#[case::whole("1,\"a\nb\"\n")]
fn our_own_tail_is_mended(#[case] landed: &str) {
    CASE.assert_rerun_completes(&killed_while_adding(landed), landed);
}

#[rstest]
#[case::after_none("", [0, 9, 1, 2, 3])]
#[case::after_a_part("1,\"a", [0, 9, 1, 2, 3])]
#[case::after_all("1,\"a\nb\"\n", [0, 1, 9, 2, 3])]
fn another_writer_may_add_rows(#[case] landed: &str, #[case] ids: [usize; 5]) {
    let folder = killed_while_adding(landed);
    folder.run_with("convert - out/all.csv --append", r#"{"id":9,"t":"a\nb"}"#).says(0, &[]);
    folder.run("run p.yaml").says(0, &[]);
    assert_eq!(ids_in(&folder.path("out")), ids);
}

#[test]
fn foreign_bytes_after_a_torn_row_are_not_cut() {
    let folder = killed_while_adding("1,\"atheirs\n");
    folder.run("run p.yaml").says(1, &["all.csv", "moved or changed since"]);
    assert_eq!(folder.read("out/all.csv"), format!("{FIRST_COMMIT}1,\"atheirs\n"));
}

#[test]
fn an_output_that_was_taken_away_is_not_guessed_at() {
    let folder = killed_while_adding("1,\"a\nb\"\n");
    fs::remove_file(folder.path("out/all.csv")).unwrap();
    let held = held_file(&folder);
    folder.run("run p.yaml").says(1, &[held.file_name().unwrap().to_str().unwrap()]);
    fs::remove_file(held).unwrap();
    folder.run("run p.yaml").says(0, &[]);
    assert_eq!(ids_in(&folder.path("out")), [2, 3]);
}

#[test]
fn hidden_files_may_be_cleaned_away() {
    let folder = killed_while_adding("");
    fs::remove_file(held_file(&folder)).unwrap();
    fs::remove_file(folder.path(JOURNAL)).unwrap();
    CASE.assert_rerun_completes(&folder, "a clean-up");
}

#[test]
fn the_whole_folder_may_move() {
    let (folder, elsewhere) = (killed_while_adding("1,"), Folder::new());
    for name in folder.names() {
        fs::rename(folder.path(&name), elsewhere.path(&name)).unwrap();
    }
    CASE.assert_rerun_completes(&elsewhere, "a move");
}

#[test]
fn a_part_that_was_taken_away_does_not_come_again() {
    let folder = Case { source: Source::Csv, sink: Sink::Rolling, rows: 2 }.prepare();
    let part = || {
        let mut entries = fs::read_dir(folder.path("out")).unwrap().map(Result::unwrap);
        entries.find(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
    };
    assert!(run_in_steps(&folder, |_| part().is_none()));
    fs::remove_file(part().unwrap().path()).unwrap();
    folder.run("run p.yaml").says(0, &[]);
    assert_eq!(ids_in(&folder.path("out")), [1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn a_held_part_whose_name_was_taken_gets_another() {
    let folder = Case { source: Source::Csv, sink: Sink::Rolling, rows: 2 }.prepare();
    folder.write("p.yaml", folder.read("p.yaml").replace("mode: rolling", "mode: rolling, file_name_pattern: p.csv"));
    let was_killed = run_in_steps(&folder, |_| {
        if folder.path("state").read_dir().unwrap().any(|entry| entry.unwrap().path().extension().unwrap() == "json") {
            folder.write("out/p.csv", "id,t\n9,\"a\nb\"\n");
        }
        true
    });
    assert!(!was_killed);
    assert_eq!(ids_in(&folder.path("out")), [0, 9, 1, 2, 3, 4, 5, 6, 7]);
}
