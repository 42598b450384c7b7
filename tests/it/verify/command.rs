use rstest::rstest;
use serde_json::json;
use sinkspec::internal::members::Codec;

use crate::support::Folder;

const RECORDS: &str = "{\"id\":1,\"t\":\"a\"}\n\n{\"id\":2,\"t\":\"b\"}\n{\"id\":3,\"t\":\"c\"}";
const ROWS: &str = "id,t\n1,a\n2,b\n3,c\n";

fn folder(output: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("in.jsonl", RECORDS).write("out.csv", output.as_ref());
    folder
}

#[rstest]
#[case::plain(ROWS, "")]
#[case::as_excel_saves_it("\u{feff}t;id\r\na;1\r\n\r\nb;2\r\nc;3", "")]
#[case::no_header("1,a\n2,b\n3,c\n", "--columns id,t")]
#[case::given_delimiter("id:t\n1:a\n2:b\n3:c\n", "-d :")]
#[case::any_order("id,t\n3,c\n1,a\n2,b\n", "--unordered")]
fn a_whole_output_passes(#[case] output: &str, #[case] options: &str) {
    folder(output).run(&format!("verify in.jsonl out.csv {options}")).says(0, &["Passed: the 3 records of in.jsonl"]);
}

#[rstest]
#[case("id,t\n1,a\n3,c\n", "record 2 is lost")]
#[case("id,t\n1,a\nid,t\n2,b\n3,c\n", "the header is repeated in row 2")]
#[case("id,t\n1,a\n2,b\n3,c\n9,z\n", "row 4 belongs to no record")]
#[case("id,t\n1,a\n2,\"b\n3,c\n", "row 2 has a quote that is never closed")]
#[case("id,t\n1,a\n2,b\n3,", "record 3 is lost, and a file ends inside a row")]
#[case("id\n1\n2\n3\n", "the field `t` has no column (3 records), first at line 2")]
#[case(",id,t\n0,1,a\n1,2,b\n2,3,c\n", "column 1 belongs to no field")]
#[case("id,t,t\n1,a,\n2,b,\n3,c,\n", "the header has `t` twice")]
#[case("1,a\n2,b\n3,c\n", "for a file with no header, give --columns")]
#[case("", "records 1 to 3 are lost")]
fn one_fault_is_one_cause(#[case] output: &str, #[case] title: &str, #[values("", "--unordered")] mode: &str) {
    folder(output).run(&format!("verify in.jsonl out.csv {mode}")).says(1, &[title, "Failed: 1 cause."]);
}

#[test]
fn parts_are_read_in_the_order_of_their_numbers() {
    let folder = folder("");
    folder.write("parts/p-2.csv", "id,t\n1,a\n").write("parts/_SUCCESS", "").write("parts/manifest.json", "{}");
    folder.write("parts/p-9.csv.gz", Codec::Gzip.encode(b"t,id\nb,2\n").unwrap());
    folder.write("parts/p-10.csv.zst", Codec::Zstd.encode(b"id,t\n3,c\n").unwrap());
    folder.run("verify in.jsonl parts").says(0, &["3 files"]);
    folder.run("verify in.jsonl 'parts/p-*'").says(0, &["3 files"]);
    folder.run("verify in.jsonl parts/p-2.csv parts/p-10.csv.zst parts/p-9.csv.gz").says(1, &["out of order"]);
}

#[test]
fn records_come_in_any_format_and_from_a_pipe() {
    let folder = folder("id,t\n1,a\n1,a\n");
    folder.write("in.json", "[{\"id\": 1,\n \"t\": \"a\"}]").write("in.csv", "t;id\na;1\n");
    for records in ["in.json", "in.csv", "-"] {
        let ran = folder.run_with(&format!("verify {records} out.csv"), "{\"id\":1,\"t\":\"a\"}\n");
        ran.says(1, &["row 1 is there twice"]);
    }
}

#[test]
fn an_adapter_gives_its_dialect_and_is_not_run() {
    let folder = folder("ID|T|_at\n1|a|9\n2|b|9\n3|c|9\n");
    let declared = "dialect: {delimiter: '|', rename: uppercase}\nextra_columns: ['_at']";
    folder.write("sink.yaml", format!("name: s\nkind: command\ncommand: [no-such-program]\n{declared}\n"));
    folder.run("verify in.jsonl out.csv --adapter sink.yaml").says(0, &["Passed"]);
}

#[rstest]
#[case(b"{\"id\":2,}", "in.jsonl:2: the record is not valid JSON")]
#[case(b"{\"id\":02}", "in.jsonl:2: the record is not valid JSON")]
#[case(b"{\"id\":2.}", "in.jsonl:2: the record is not valid JSON")]
#[case(b"{\"id\":2} x", "in.jsonl:2: the record is not valid JSON")]
#[case(b"[2]", "in.jsonl:2: the record is not an object")]
#[case(b"{\"t\":\"\xff\"}", "in.jsonl:2: the record is not UTF-8")]
fn unreadable_records_are_an_error(
    #[case] line: &[u8],
    #[case] message: &str,
    #[values("", "--unordered")] mode: &str,
) {
    let folder = folder(ROWS);
    folder.write("in.jsonl", [b"{\"id\":1,\"t\":\"a\"}\n", line, b"\n"].concat());
    folder.run(&format!("verify in.jsonl out.csv {mode}")).says(2, &[message]);
}

#[test]
fn an_unreadable_output_is_a_finding() {
    let whole = Codec::Gzip.encode(ROWS.as_bytes()).unwrap();
    let folder = folder(&whole[..whole.len() - 3]);
    folder.run("verify in.jsonl out.csv").says(1, &["out.csv cannot be read", "cut off"]);
    folder.run("verify in.jsonl other.csv").says(1, &["there is no output at other.csv"]);
    folder.run("verify in.jsonl 'no/*.csv'").says(1, &["there is no output at no/*.csv"]);
    folder.run("verify other.jsonl out.csv").says(2, &["other.jsonl"]);
}

#[test]
fn the_json_report_has_the_places_on_both_sides() {
    let report = folder("id,t\n1,a\n2,x\n3,c\n").run("verify in.jsonl out.csv --format json").json();
    let place = json!({"record": 2, "record_line": 3, "file": "out.csv", "line": 3, "row": 2, "length": 1, "expected": "b", "actual": "x"});
    let cause = json!({
        "title": "1 value of `t` was changed", "verdict": "corrupt", "kind": "changed-value", "count": 1, "field": "t", "places": [place],
    });
    assert_eq!((&report["passed"], &report["causes"]), (&json!(false), &json!([cause])));
}

#[rstest]
#[case("text", "\\u{1b}<b>```secret")]
#[case("json", "\\\\u{1b}<b>```secret")]
#[case("junit", "&lt;b&gt;```secret")]
#[case("markdown", "````text")]
fn values_stay_text_or_are_left_out(#[case] format: &str, #[case] shown: &str) {
    let folder = folder("id,t,secret\n1,a,\n2,\x1b<b>```secret,\n3,c,\nsecret,secret,\n");
    let command = format!("verify in.jsonl out.csv --format {format}");
    folder.run(&command).says(1, &[shown]);
    assert!(!folder.run(&format!("{command} --no-values")).says(1, &["was changed"]).stdout.contains("secret"));
}

#[test]
fn the_report_does_not_replace_an_input() {
    let folder = folder(ROWS);
    folder.run("verify in.jsonl out.csv -o out.csv").says(2, &["would replace this input"]);
    folder.run("verify in.jsonl out.csv -o report.json --format json").says(0, &["Passed"]);
}
