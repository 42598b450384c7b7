use std::io::{Read, Write};

use rstest::rstest;
use sinkspec::internal::members::Codec;

use crate::support::{Folder, SINKSPEC};

/// Enough to be cut into many chunks.
const MANY: usize = 60_000;

fn lines(range: std::ops::Range<usize>, line: impl Fn(usize) -> String) -> String {
    range.map(|id| line(id) + "\n").collect()
}

fn many_records() -> String {
    lines(0..MANY, |id| format!(r#"{{"id":{id},"t":"some text to fill the line"}}"#))
}

fn many_rows(tail: &str) -> String {
    lines(0..MANY, |id| format!("{id},some text to fill the line{tail}"))
}

#[test]
fn passes_the_scenarios_as_a_command() {
    let adapter = crate::support::in_repository("adapters/convert.yaml");
    let folder = Folder::new();
    folder.write(
        "convert.yaml",
        std::fs::read_to_string(adapter).unwrap().replace("- sinkspec", &format!("- {SINKSPEC:?}")),
    );
    let verdicts = folder.run("check --adapter convert.yaml --format json").says(0, &[]).verdicts();
    assert!(verdicts.iter().filter(|verdict| *verdict == "pass").count() > 300);
}

#[rstest]
#[case("out.csv", Codec::Plain)]
#[case("out.csv.gz", Codec::Gzip)]
#[case("OUT.CSV.ZST", Codec::Zstd)]
fn keeps_order_and_widens_in_one_member(
    #[case] name: &str,
    #[case] codec: Codec,
    #[values(Codec::Plain, Codec::Gzip, Codec::Zstd)] input: Codec,
) {
    let folder = Folder::new();
    let members = [many_records(), "{\"late\":1.50}\n".to_owned() + &many_records()]
        .map(|text| input.encode(text.as_bytes()).unwrap());
    folder.write("in.jsonl", members.concat()).run(&format!("convert in.jsonl {name}")).says(0, &[]);
    let decoded = codec.decode(&std::fs::read(folder.path(name)).unwrap());
    assert!(
        decoded.damage.is_none()
            && decoded.members == [format!("id,t,late\n{0},,1.50\n{0}", many_rows(",")).into_bytes()]
    );
}

#[rstest]
#[case("", "id,t,late\n", ",", ",,1\n")]
#[case("--on-unknown-field warn", "id,t\n", "", ",\n")]
fn stdout_gets_what_a_file_would(
    #[case] options: &str,
    #[case] header: &str,
    #[case] padding: &str,
    #[case] last: &str,
) {
    let ran = Folder::new().run_with(&format!("convert - - {options}"), many_records() + "{\"late\":1}");
    assert!(ran.status == 0 && ran.stdout == format!("{header}{}{last}", many_rows(padding)));
    assert_eq!(ran.stderr.matches("\"late\"").count(), usize::from(!options.is_empty()));
}

#[rstest]
#[case(b"\xef\xbb\xbf{\"a\":1}\r\n\r\n  \r\n{\"a\":\"\xc3\xa9\"}".to_vec())]
#[case("\u{feff}{\"a\":1}\r\n{\"a\":\"é\"}\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect())]
fn reads_files_as_people_save_them(#[case] input: Vec<u8>) {
    assert_eq!(Folder::new().run_with("convert - -", input).stdout, "a\n1\né\n");
}

#[test]
fn takes_the_sinks_settings() {
    let folder = Folder::new();
    folder.write("in.jsonl", "{\"a\":\"=1\",\"b,c\":123456789012345678901234567890.10}\n{\"d\":1}\n");
    folder.run("convert in.jsonl out.TSV").says(0, &[]);
    assert_eq!(folder.read("out.TSV"), "a\tb,c\td\n=1\t123456789012345678901234567890.10\t\n\t\t1\n");
    assert_eq!(
        folder.run("convert in.jsonl - -d ';' --spreadsheet --no-headers --columns 'd,\"b,c\"'").stdout,
        "\u{feff};123456789012345678901234567890.10;'=1\r\n1;;\r\n"
    );
    folder.run("convert in.jsonl - --on-unknown-field error --first-batch 1").says(1, &["in.jsonl:2:", "\"d\""]);
    folder.run("convert in.jsonl - --on-unknown-field error").says(0, &["a,\"b,c\",d\n"]);
}

#[rstest]
#[case("{\"id\":", "", "not valid JSON")]
#[case("[1]", "", "an array, not a JSON object")]
#[case("{\"late\":1}", "--on-unknown-field error", "\"late\"")]
fn a_bad_line_leaves_the_destination_as_it_was(
    #[case] line: &str,
    #[case] options: &str,
    #[case] cause: &str,
    #[values("", "--append")] mode: &str,
) {
    let folder = Folder::new();
    folder.write("out.csv", "id,t\n7,old").write("in.jsonl", format!("\n{0}{line}\n{0}oops\n", many_records()));
    folder
        .run(&format!("convert in.jsonl out.csv {options} {mode}"))
        .says(1, &[&format!("in.jsonl:{}:", MANY + 2), cause]);
    assert_eq!((folder.read("out.csv").as_str(), folder.names().len()), ("id,t\n7,old", 2));
}

#[test]
fn a_cut_off_input_is_an_error() {
    let (folder, whole) = (Folder::new(), Codec::Gzip.encode(many_records().as_bytes()).unwrap());
    folder
        .write("in.jsonl.gz", &whole[..whole.len() - 4])
        .run("convert in.jsonl.gz out.csv")
        .says(1, &["in.jsonl.gz: cannot read past line"]);
    assert_eq!(folder.names(), ["in.jsonl.gz"]);
}

#[rstest]
fn an_empty_pipe_replaces_nothing(
    #[values("- out.csv", "- out.jsonl", "- out.csv --from csv", "/dev/stdin out.csv", "/dev/stdin out.jsonl")]
    paths: &str,
    #[values("", "\u{feff}\r\n")] input: &str,
) {
    let (folder, output) = (Folder::new(), paths.split(' ').nth(1).unwrap());
    folder.run_with(&format!("convert {paths}"), input).says(0, &[]);
    folder.write(output, "old\n").run_with(&format!("convert {paths}"), input).says(1, &["--set allow_empty="]);
    assert_eq!(folder.read(output), "old\n");
    folder.run_with(&format!("convert {paths} --set allow_empty=true"), input).says(0, &[]);
    assert_eq!(folder.read(output), "");
}

#[rstest]
fn an_empty_pipe_replaces_nothing_in_a_pipeline(
    #[values("type: csv, config: {", "type: file, config: { format: csv,")] source: &str,
) {
    let pipeline = format!(
        "version: 1\nname: p\npipeline:\n  source: {{ {source} path: /dev/stdin }} }}\n  sink: {{ type: csv, config: {{ path: out.csv }} }}"
    );
    let folder = Folder::new();
    folder.write("p.yaml", pipeline).run_with("run p.yaml", "a,b\n1,2\n").says(0, &[]);
    folder.run_with("run p.yaml", "").says(1, &["allow_empty"]);
    assert_eq!(folder.read("out.csv"), "a,b\n1,2\n");
}

#[rstest]
#[case("out.csv", r#"{"a":[2]}"#, "a\n[2]\n[2]\n[2]\n")]
#[case("out.jsonl", r#"{"version":2}"#, "{\"version\":2}\n{\"version\":2}\n{\"version\":2}\n")]
fn appended_rows_are_not_taken_for_a_journals_entry(#[case] name: &str, #[case] record: &str, #[case] wanted: &str) {
    let folder = Folder::new();
    for _ in 0..3 {
        folder.run_with(&format!("convert - {name} --append"), record).says(0, &[]);
    }
    assert_eq!((folder.read(name).as_str(), folder.names()), (wanted, vec![name.to_owned()]));
}

#[test]
fn refuses_to_overwrite_its_input() {
    let folder = Folder::new();
    std::fs::hard_link(folder.write("in", "{\"a\":1}\n").path("in"), folder.path("same.csv")).unwrap();
    folder.run("convert in same.csv").says(2, &["the same file"]);
    assert_eq!(folder.read("same.csv"), "{\"a\":1}\n");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut child = folder.write("in.jsonl", many_records()).command("convert in.jsonl -").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 5]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn an_interrupt_takes_back_the_new_rows() {
    let folder = Folder::new();
    let mut child = folder.write("out.csv", "id,t\n").command("convert - out.csv --append").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(many_records().as_bytes()).unwrap();
    assert!(
        std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    while stdin.write_all(b"{\"id\":1}\n").is_ok() {}
    assert_eq!(
        (child.wait().unwrap().code(), folder.read("out.csv").as_str(), folder.names().len()),
        (Some(130), "id,t\n", 1)
    );
}
