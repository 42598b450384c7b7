//! Files that change in ways that a scenario cannot stage: renames, open writers, followers and old bookmarks.

use std::fs::{self, File};
use std::io::Write;
use std::process::Child;
use std::time::{Duration, Instant, UNIX_EPOCH};

use faucet_core::Source;
use rstest::rstest;
use serde_json::{Value, json};
use sinkspec::source::{CsvSource, FileSource};

use crate::support::Folder;

const CSV: &str = "{ type: csv, config: { path: in/a.csv, poll_interval_ms: 10 } }";
const FILES: &str = "{ type: file, config: { path: in, incremental: { by: mtime } } }";
const CLEARING: &str = "{ type: csv, config: { path: in/a.csv, poll_interval_ms: 0, delete_after_read: true } }";
const RUN: &str = "run p.yaml --state state";

impl Folder {
    pub fn with_source(source: &str) -> Self {
        let folder = Self::new();
        let sink = "{ type: csv, config: { path: out.csv, append: true } }";
        folder.write("p.yaml", format!("pipeline:\n  source: {source}\n  sink: {sink}\n"));
        folder
    }

    pub fn appender(&self, name: &str) -> File {
        File::options().append(true).open(self.path(name)).unwrap()
    }

    pub fn append(&self, name: &str, text: impl AsRef<[u8]>) -> &Self {
        self.appender(name).write_all(text.as_ref()).unwrap();
        self
    }

    pub fn rename(&self, from: &str, to: &str) -> &Self {
        fs::create_dir_all(self.path(to).parent().unwrap()).unwrap();
        fs::rename(self.path(from), self.path(to)).unwrap();
        self
    }

    pub fn touch(&self, name: &str, seconds: u64) -> &Self {
        self.appender(name).set_modified(UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
        self
    }

    /// The output's lines, with spaces between them.
    fn output(&self) -> String {
        fs::read_to_string(self.path("out.csv")).unwrap_or_default().lines().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn gives(&self, output: &str) -> &Self {
        self.run(RUN).says(0, &[]);
        assert_eq!(self.output(), output);
        self
    }

    #[track_caller]
    fn comes_to_hold(&self, output: &str) {
        let started = Instant::now();
        while self.output() != output {
            assert!(started.elapsed() < Duration::from_secs(30), "{:?} is not {output:?}", self.output());
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

struct Follower(Child);

impl Follower {
    fn of(folder: &Folder) -> Self {
        Self(folder.command(&format!("{RUN} --follow")).spawn().unwrap())
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[rstest]
fn a_renamed_file_is_finished_and_its_successor_is_new_although_it_starts_the_same(
    #[values(CSV, FILES)] source: &str,
    #[values("in/a.csv.1", "in/a-2024.csv", "in/zzz.csv", "in/old/a.csv")] rotated: &str,
) {
    let folder = Folder::with_source(source);
    folder.write("in/a.csv", "id\n1\n").gives("id 1");
    folder.append("in/a.csv", "2\n").rename("in/a.csv", rotated).write("in/a.csv", "id\n1\n3\n").gives("id 1 2 1 3");
    folder.append(rotated, "4\n").gives("id 1 2 1 3 4").gives("id 1 2 1 3 4");
}

#[rstest]
fn files_that_were_rotated_between_two_runs_are_all_read(#[values(CSV, FILES)] source: &str) {
    let folder = Folder::with_source(source);
    folder.write("in/a.csv.1", "id\n0\n").write("in/a.csv", "id\n1\n").gives("id 1");
    folder.append("in/a.csv", "2\n").rename("in/a.csv.1", "in/a.csv.3").rename("in/a.csv", "in/a.csv.2");
    folder.write("in/a.csv.1", "id\n3\n").touch("in/a.csv.1", 1000).gives("id 1 2 3").gives("id 1 2 3");
    folder.write("in/a.csv", "id\n4\n").gives("id 1 2 3 4");
}

#[rstest]
fn a_newer_copy_that_is_renamed_over_a_file_has_grown(#[values(CSV, FILES)] source: &str) {
    let folder = Folder::with_source(source);
    folder.write("in/a.csv", "id\n1\n").gives("id 1");
    folder.write("new", "id\n1\n2\n").rename("new", "in/a.csv").gives("id 1 2");
}

#[rstest]
fn a_file_that_was_deleted_and_written_anew_with_the_same_start_is_refused(#[values(CSV, FILES)] source: &str) {
    let folder = Folder::with_source(source);
    // Its inode stays in use, so only the times can tell.
    let _old = folder.write("in/a.csv", "id\n1\n").gives("id 1").appender("in/a.csv");
    fs::remove_file(folder.path("in/a.csv")).unwrap();
    folder.write("in/a.csv", "id\n");
    std::thread::sleep(Duration::from_millis(40));
    folder.append("in/a.csv", "1\n2\n").run(RUN).says(1, &["a.csv", "on_rewrite"]);
}

#[rstest]
fn a_file_that_is_moved_away_and_back_is_the_same(#[values(CSV, FILES)] source: &str) {
    let folder = Folder::with_source(source);
    folder.write("in/a.csv", "id\n1\n").gives("id 1").rename("in/a.csv", "in/held/a.csv").gives("id 1");
    folder.rename("in/held/a.csv", "in/a.csv").append("in/a.csv", "2\n").gives("id 1 2");
}

#[rstest]
fn an_archived_copy_of_each_delivery_is_not_read_as_well(#[values(CSV, FILES)] source: &str) {
    let folder = Folder::with_source(source);
    folder.write("in/a.csv", "id\n1\n").write("in/a.csv.20240101", "id\n1\n").gives("id 1");
    folder.write("in/a.csv", "id\n2\n").write("in/a.csv.20240102", "id\n2\n").gives("id 1 2");
    folder.write("in/a.csv", "id\n3\n").write("in/a.csv.20240103", "id\n3\n").gives("id 1 2 3");
}

#[rstest]
fn backups_of_a_growing_file_change_nothing(#[values(CSV, FILES)] source: &str) {
    let folder = Folder::with_source(source);
    folder.write("in/a.csv", "id\n1\n").gives("id 1").write("in/a.csv.1", "id\n1\n");
    folder.append("in/a.csv", "2\n").write("in/a.csv.2", "id\n1\n2\n").append("in/a.csv", "3\n").gives("id 1 2 3");
}

#[cfg(unix)]
#[rstest]
#[case::next_log("id\n3\n", 0, "id 1 2 3")]
#[case::newer_copy_or_not("id\n1\n2\n3\n", 1, "id 1")]
fn a_link_that_is_pointed_elsewhere_repeats_no_row(#[case] text: &str, #[case] status: i32, #[case] output: &str) {
    let folder = Folder::with_source(CSV);
    let point_at = |name| {
        std::os::unix::fs::symlink(name, folder.path("link")).unwrap();
        folder.rename("link", "in/a.csv")
    };
    folder.write("in/monday", "id\n1\n").write("in/tuesday", text);
    point_at("monday").gives("id 1").append("in/monday", "2\n");
    point_at("tuesday").run(RUN).says(status, &[]);
    assert_eq!(folder.output(), output);
}

#[test]
fn numbers_keep_their_spelling_with_a_bookmark_and_with_folders_as_columns() {
    let folder = Folder::with_source(&FILES.replace("path: in", "path: in, recursive: true"));
    folder.write("in/k=1/a.jsonl", "{\"n\":1E5,\"k\":null}\n").gives("n,k 1E5,1");
}

#[test]
fn an_empty_file_is_no_error_where_it_can_do_no_harm() {
    let folder = Folder::with_source("{ type: csv, config: { path: a.csv } }");
    folder.write("a.csv", "").write("out.csv", "id\n1\n").run("run p.yaml").says(0, &[]);
    folder.run("convert a.csv out.csv --append").says(0, &[]);
    assert_eq!(folder.output(), "id 1");
    folder.run("convert a.csv out.csv").says(1, &["--set allow_empty="]);
    folder.run("convert a.csv out.csv --set allow_empty=true").says(0, &[]);
    assert_eq!(folder.output(), "");
}

#[rstest]
#[case::edited("id\n1\n7\n")]
#[case::grown_or_new("id\n1\n2\n3\n")]
fn a_file_with_its_backup_beside_it_is_not_taken_for_a_rotation(#[case] text: &str) {
    let folder = Folder::with_source(CSV);
    folder.write("in/a.csv", "id\n1\n2\n").gives("id 1 2");
    folder.rename("in/a.csv", "in/a.csv.bak").write("in/a.csv", text).run(RUN).says(1, &["a.csv", "on_rewrite"]);
    assert_eq!(folder.output(), "id 1 2");
}

#[rstest]
#[case::beside("in/a.csv.1")]
#[case::far_away("elsewhere/deep/b")]
fn a_follower_finishes_a_renamed_file(#[case] rotated: &str) {
    let folder = Folder::with_source(CSV);
    let _follower = Follower::of(folder.write("in/a.csv", "id\n1\n"));
    folder.comes_to_hold("id 1");
    folder.append("in/a.csv", "2\n").rename("in/a.csv", rotated).write("in/a.csv", "id\n1\n3\n");
    folder.comes_to_hold("id 1 2 1 3");
    folder.append(rotated, "4\n").comes_to_hold("id 1 2 1 3 4");
}

#[test]
fn a_follower_keeps_the_header_when_a_writer_carries_on_in_a_truncated_file() {
    let folder = Folder::with_source(CSV);
    let mut writer = File::create(folder.write("in/a.csv", "").path("in/a.csv")).unwrap();
    writer.write_all(b"name,city\nann,rome\n").unwrap();
    let _follower = Follower::of(&folder);
    folder.comes_to_hold("name,city ann,rome");
    writer.set_len(0).unwrap();
    writer.write_all(b"bo,oslo\n").unwrap();
    folder.comes_to_hold("name,city ann,rome bo,oslo");
}

#[cfg(target_os = "linux")]
#[rstest]
fn a_poll_reads_only_the_new_bytes(#[values(false, true)] is_gzip: bool) {
    let encoded = |text: &str| {
        let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
        member.write_all(text.as_bytes()).unwrap();
        if is_gzip { member.finish().unwrap() } else { text.into() }
    };
    let folder = Folder::with_source(&CSV.replace("path:", "ignore_blank_lines: true, path:"));
    let follower = Follower::of(folder.write("in/a.csv", encoded(&format!("id\n{}0\n", "\n".repeat(2_000_000)))));
    folder.comes_to_hold("id 0");
    let bytes_read = || -> u64 {
        let counts = fs::read_to_string(format!("/proc/{}/io", follower.0.id())).unwrap();
        counts.split_whitespace().nth(1).unwrap().parse().unwrap()
    };
    let (before, mut output) = (bytes_read(), String::from("id 0"));
    for row in 1..=10 {
        output += &format!(" {row}");
        folder.append("in/a.csv", encoded(&format!("{row}\n"))).comes_to_hold(&output);
    }
    // A poll that falls between a write's new time and its new size checks the whole file.
    assert!(bytes_read() - before < 5_000_000, "{}", bytes_read() - before);
}

#[cfg(target_os = "linux")]
#[rstest]
fn a_file_stays_while_a_writer_has_it_open(#[values(RUN, "run p.yaml")] run: &str) {
    let folder = Folder::with_source(CLEARING);
    let mut writer = folder.write("in/a.csv", "id\n1\n").touch("in/a.csv", 1000).appender("in/a.csv");
    folder.run(run).says(0, &["in/a.csv"]);
    writer.write_all(b"2\n").unwrap();
    drop(writer);
    folder.run(run).says(0, &[]);
    assert_eq!((folder.output().as_str(), folder.path("in/a.csv").exists()), ("id 1 2", false));
}

#[cfg(target_os = "linux")]
#[rstest]
#[case("in/a.csv", "id\n1", "2\n")]
#[case("in/a.json", "[{\"id\":1", "2}]")]
fn an_open_writer_outlasts_any_stillness(#[case] name: &str, #[case] start: &str, #[case] rest: &str) {
    let folder = Folder::with_source(FILES);
    let mut writer = folder.write(name, start).touch(name, 1000).appender(name);
    folder.gives("");
    writer.write_all(rest.as_bytes()).unwrap();
    drop(writer);
    folder.gives("id 12");
}

#[rstest]
#[case::empty_folder("in/sub/a.csv", "in", "recursive")]
#[case::unknown_files("in/a.log", "'in/*'", "no file has an extension")]
#[case::no_bytes("a.jsonl", "a.jsonl", "a.jsonl: there is nothing to read")]
fn convert_keeps_the_old_output_when_there_is_nothing_to_read(
    #[case] file: &str,
    #[case] input: &str,
    #[case] cause: &str,
) {
    let folder = Folder::new();
    folder.write(file, "").write("out.csv", "id\n1\n").run(&format!("convert {input} out.csv")).says(1, &[cause]);
    assert_eq!(folder.output(), "id 1");
}

#[test]
fn a_url_given_to_the_csv_source_is_not_shown() {
    let folder = Folder::with_source("{ type: csv, config: { path: 'http://me:hunter2@127.0.0.1/a.csv?k=hunter2' } }");
    let ran = folder.run("run p.yaml");
    assert!(!ran.says(2, &["use the file source"]).stderr.contains("hunter2"));
}

#[test]
fn plain_http_needs_no_certificates() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (folder, url) = (Folder::new(), format!("http://{}/a.csv", server.local_addr().unwrap()));
    std::thread::spawn(move || {
        let (mut client, _) = server.accept().unwrap();
        std::io::BufRead::lines(std::io::BufReader::new(&client)).find(|line| line.as_ref().unwrap().is_empty());
        client.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nid\n1\n").unwrap();
    });
    let mut command = folder.write("none.pem", "").command(&format!("convert {url} out.csv"));
    let ran = command.env("SSL_CERT_FILE", "none.pem").env("SSL_CERT_DIR", "").env("NO_PROXY", "127.0.0.1").output();
    assert_eq!(folder.output(), "id 1", "{ran:?}");
}

/// The `id`s that a source gives from `bookmark`, which then becomes the next one.
async fn resumed(source: &dyn Source, bookmark: &mut Value) -> Result<String, String> {
    source.apply_start_bookmark(bookmark.clone()).await.unwrap();
    let (records, next) = source.fetch_all_incremental().await.map_err(|error| error.to_string())?;
    *bookmark = next.unwrap_or(bookmark.take());
    Ok(records.iter().map(|record| record["id"].as_str().unwrap()).collect::<Vec<_>>().join(" "))
}

fn files(folder: &Folder, by: &str, on_rewrite: &str) -> FileSource {
    let config = json!({"path": folder.path("in/"), "incremental": {"by": by}, "on_rewrite": on_rewrite});
    FileSource::new(serde_json::from_value(config).unwrap()).unwrap()
}

#[rstest]
#[case::grown(None, "id\n1\n2\n3\n", Some("3"))]
#[case::rotated(Some("id\n1\n2\n3\n"), "id\n4\n", Some("3 4"))]
#[case::rewritten(None, "id\n1\n7\n3\n", None)]
#[tokio::test]
async fn a_version_1_place_in_a_csv_file_holds(
    #[case] rotated: Option<&str>,
    #[case] text: &str,
    #[case] wanted: Option<&str>,
) {
    let folder = Folder::new();
    let path = folder.write("a.csv", text).write("a.csv.1", rotated.unwrap_or("")).path("a.csv").display().to_string();
    let position = json!({"offset": 7, "line": 4, "crc": crc32fast::hash(b"id\n1\n2\n")});
    let mut bookmark =
        json!({"version": 1, "files": {&path: {"position": position, "last_row": null, "is_done": false}}});
    let source = CsvSource::new(serde_json::from_value(json!({"path": path, "offsets": true})).unwrap()).unwrap();
    assert_eq!(resumed(&source, &mut bookmark).await.ok().as_deref(), wanted);
    folder.write("a.csv", text.replace("id", "id\n0"));
    assert!(resumed(&source, &mut bookmark).await.unwrap_err().contains("on_rewrite"));
}

#[tokio::test]
async fn a_version_1_bookmark_by_mtime_learns_its_files_or_refuses() {
    let folder = Folder::new();
    let read = json!({"bytes": 5, "modified": {"secs": 1000, "nanos": 0}});
    let old = json!({"version": 1, "by": "mtime", "files": {folder.path("in/a.csv").to_str().unwrap(): read}});
    let (source, mut upgraded) = (files(&folder, "mtime", "refuse"), old.clone());
    folder.write("in/a.csv", "id\n1\n").touch("in/a.csv", 1000);
    assert_eq!(resumed(&source, &mut upgraded).await.unwrap(), "");
    folder.append("in/a.csv", "2\n");
    assert_eq!(resumed(&source, &mut upgraded).await.unwrap(), "2");
    assert!(resumed(&source, &mut old.clone()).await.unwrap_err().contains("on_rewrite"));
    assert_eq!(resumed(&files(&folder, "mtime", "read_rest"), &mut old.clone()).await.unwrap(), "2");
}

#[rstest]
#[case::read_with_the_others(1500, Some(2000), Some("91"))]
#[case::came_later(2500, Some(2000), Some("10 91"))]
#[case::older_than_the_last(500, None, Some("91"))]
#[case::cannot_be_told(1500, None, None)]
#[tokio::test]
async fn a_version_1_bookmark_by_name_tells_whether_part_10_was_read(
    #[case] written: u64,
    #[case] stored: Option<u64>,
    #[case] wanted: Option<&str>,
) {
    let folder = Folder::new();
    folder.write("in/part-9.csv", "id\n9\n").touch("in/part-9.csv", 1000).write("in/part-91.csv", "id\n91\n");
    folder.write("in/part-10.csv", "id\n10\n").touch("in/part-10.csv", written);
    let stored_at = stored.map(Duration::from_secs);
    let mut bookmark =
        json!({"version": 1, "by": "name", "last": folder.path("in/part-9.csv"), "stored_at": stored_at});
    assert_eq!(resumed(&files(&folder, "name", "refuse"), &mut bookmark).await.ok().as_deref(), wanted);
}
