//! Failed calls and power cuts, through each kind of adapter. `tests/faulty/disk` has the sinks with mistakes.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::support::{Folder, SINKSPEC};

/// `sink.yaml`, a shell script that has the input as `$0` and the output as `$1`. `csv` prints the right text.
fn with_script(script: &str, features: &[&str]) -> Folder {
    let script = format!("csv() {{ '{SINKSPEC}' convert \"$0\" -; }}; {script}");
    let command = ["sh", "-c", &script, "{input}", "{output}"];
    let folder = Folder::new();
    folder.write(
        "sink.yaml",
        json!({"name": "sh", "kind": "command", "command": command, "features": features}).to_string(),
    );
    folder
}

#[test]
fn a_loss_is_explained_and_its_state_is_kept() {
    let folder = with_script(r#"csv > "$1.new" && mv "$1.new" "$1" && sync "${1%/*}""#, &["durable"]);
    let check = || folder.run("check --adapter sink.yaml --filter power/new-file --keep --format json").json();
    let results = [check(), check()].map(|report| report["results"][0].clone());
    for result in &results {
        let kept = Path::new(result["kept_folder"].as_str().unwrap());
        assert_eq!(fs::read(kept.join("out.csv")).unwrap(), b"");
        fs::remove_dir_all(kept).unwrap();
        assert_eq!((&result["verdict"], &result["findings"][0]["kind"]), (&json!("corrupt"), &json!("early-rename")));
        let calls = [
            "created out.csv.new",
            "wrote 29 bytes to out.csv.new",
            "renamed out.csv.new to out.csv",
            "synced the folder",
            "lost power",
        ];
        assert_eq!(result["calls"], json!(calls));
    }
    assert!(results[0]["damage"].is_string() && results[0]["damage"] == results[1]["damage"]);
}

#[test]
fn a_full_disk_spares_the_files_outside_the_folder() {
    let folder = with_script(r#"head -c 9000 /dev/zero > "$0.cache" || exit 0; csv > "$1""#, &[]);
    let steps = "[{ open: {}, file_limit: 100 }, { write: [{ id: 1 }] }, close]";
    folder.write(
        "spec/a/b.yaml",
        format!("title: Fits\nrules: [FAULT-1]\nsteps: {steps}\nexpect: {{ out.csv: \"id\\n1\\n\" }}\n"),
    );
    folder.run("check --adapter sink.yaml --spec spec").says(0, &["1 pass"]);
}

#[test]
fn a_singer_target_is_watched() {
    let folder = Folder::new();
    let script = r#"cat > /dev/null; printf 'id,t\n1,row-1\n2,row-2\n3,row-3\n' > "$0"; exit 0"#;
    let adapter = json!({"name": "target", "kind": "singer", "command": ["sh", "-c", script, "{output}"]});
    folder.write("sink.yaml", adapter.to_string());
    folder.run("check --adapter sink.yaml --filter faults/each-write-fails").says(1, &["a write to out.csv failed"]);
}

#[test]
fn a_sink_whose_writes_cannot_be_seen_does_not_pass() {
    // The sink only makes the file. This process fills it, as a container's daemon would.
    let folder = with_script(r#": > "$1"; echo "$1" > "$ASK"; while [ ! -s "$1" ]; do sleep 0.01; done"#, &["durable"]);
    let ask = folder.path("ask");
    assert!(std::process::Command::new("mkfifo").arg(&ask).status().unwrap().success());
    let mut check = folder.command("check --adapter sink.yaml --filter power/new-file --format json");
    check.env("ASK", &ask);
    let text = "id,t\n1,row-1\n2,row-2\n3,row-3\n";
    std::thread::spawn(move || fs::write(fs::read_to_string(ask).unwrap().trim(), text));
    let output = check.output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(said.contains("a sink whose own processes write its files"), "{said}");
}
