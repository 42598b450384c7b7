use crate::support::{Folder, SINKSPEC};

#[test]
fn the_reference_agrees_with_the_model() {
    Folder::new().run("fuzz --seed 1 --cases 400").says(0, &["400 cases, 0 failed"]);
}

#[test]
fn the_reference_survives_cuts_and_kills() {
    Folder::new().run("fuzz --seed 1 --cases 40 --only crashes").says(0, &["40 cases, 0 failed"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_reference_survives_failed_calls_and_power_cuts() {
    for family in ["errors", "power"] {
        Folder::new().run(&format!("fuzz --seed 1 --cases 10 --only {family}")).says(0, &["10 cases, 0 failed"]);
    }
}

#[test]
fn a_fault_is_shrunk_saved_and_reproduced() {
    let folder = Folder::new();
    let script = format!("'{SINKSPEC}' convert - - | tr -d '\\r'");
    folder.write("sink.yaml", format!("name: drops-cr\nkind: command\ncommand: [sh, -c, {script:?}]\n"));
    let ran = folder.run("fuzz --adapter sink.yaml --seed 1 --cases 60 --level data --save found");
    ran.says(1, &["changed-value"]);
    let saved: Vec<_> = std::fs::read_dir(folder.path("found"))
        .unwrap()
        .map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap())
        .collect();
    assert!(saved.len() < 5 && saved.iter().all(|text| text.lines().count() < 10), "{saved:#?}");
    assert!(
        folder
            .run("check --adapter sink.yaml --spec found --format json")
            .verdicts()
            .iter()
            .all(|verdict| verdict != "pass")
    );
    folder.run("check --spec found").says(0, &[]);
    assert_eq!(folder.run("fuzz --adapter sink.yaml --seed 1 --cases 60 --level data --save found").stdout, ran.stdout);
}
