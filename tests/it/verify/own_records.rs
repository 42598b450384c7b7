use crate::support::{Folder, SINKSPEC};

fn folder(script: &str) -> Folder {
    let record =
        |id| format!("{{\"id\":{id},\"owner\":\"private\",\"code\":\"{}\"}}\n", if id == 1200 { "007" } else { "a" });
    let folder = Folder::new();
    folder.write("in.jsonl", (1..=1500).map(record).collect::<String>());
    folder.write("sink.sh", format!("'{SINKSPEC}' convert - - | {script}\n"));
    folder.write("sink.yaml", "name: s\nkind: command\ncommand: [sh, '{dir}/sink.sh']\n");
    folder
}

#[test]
fn the_reference_keeps_the_records() {
    folder("cat").run("check --records in.jsonl").says(0, &["Passed: the 1,500 records"]);
}

#[test]
fn a_cause_is_saved_as_a_scenario_that_only_the_faulty_sink_fails() {
    let folder = folder("sed s/,007/,7/");
    let ran = folder.run("check --adapter sink.yaml --records in.jsonl --save found --format json");
    let cause = &ran.says(1, &["1 value of `code` was turned from text into a number"]).json()["causes"][0];
    let scenario = folder.read(cause["saved"].as_str().unwrap());
    assert!(scenario.contains("007") && !scenario.contains("private") && scenario.len() < 300, "{scenario}");
    folder.run("lint --spec found").says(0, &[]);
    folder.run("check --adapter sink.yaml --spec found").says(1, &["007"]);
    folder.run("check --spec found").says(0, &[]);
}

#[test]
fn a_refusal_is_a_cause() {
    let folder = folder("awk '/007/ { print \"no zeros\" > \"/dev/stderr\"; exit 1 } { print }'");
    folder.run("check --adapter sink.yaml --records in.jsonl").says(1, &["the sink refused the records", "no zeros"]);
}

#[test]
fn bad_records_and_options_are_not_held_against_the_sink() {
    let folder = folder("cat");
    folder.run("check --records in.jsonl --area cells").says(2, &["cannot be used with"]);
    folder.run("check --save found").says(2, &["--records"]);
    folder.write("in.jsonl", "{}\n{").run("check --adapter sink.yaml --records in.jsonl").says(2, &["in.jsonl:2"]);
}
