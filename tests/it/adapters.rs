//! Each kind of adapter, and sinks that misbehave.

use std::time::{Duration, Instant};

use faucet_core::{FaucetError, Sink, async_trait};
use rstest::rstest;
use serde_json::Value;
use sinkspec::internal::adapter::Adapter;
use sinkspec::internal::judge::Verdict;
use sinkspec::internal::protocol::{Host, WithFinish};
use sinkspec::internal::runner::Runner;
use sinkspec::internal::scenario::{Declared, Role, Source, Spec};

use crate::support::{Folder, ONE_ROW, SINKSPEC};

const CHECK: &str = "check --adapter sink.yaml --spec spec --format json";

fn with_adapter(keys: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("spec/one.yaml", ONE_ROW)
        .write("sink.yaml", format!("name: sink\n{}\n", keys.replace("SINKSPEC", SINKSPEC)));
    folder
}

/// The reference, except that `trouble` is run when a request holds the word `trouble`.
fn troubled(trouble: &str) -> Folder {
    let folder = with_adapter("kind: process\ncommand: [sh, '{dir}/sink.sh', '{dir}']");
    let filter =
        format!("while read -r line; do case $line in *trouble*) {trouble};; esac; printf '%s\\n' \"$line\"; done");
    folder
        .write("sink.sh", format!("exec 3>&1\n{filter} | '{SINKSPEC}' serve\n"))
        .write("spec/bad.yaml", ONE_ROW.replace("t: a", "t: trouble"));
    folder
}

fn await_end_of(pid: &str) {
    let is_running =
        || std::fs::read_to_string(format!("/proc/{}/stat", pid.trim())).is_ok_and(|stat| !stat.contains(") Z"));
    let started = Instant::now();
    while is_running() {
        assert!(started.elapsed() < Duration::from_secs(10), "process {pid} was left behind");
    }
}

#[rstest]
#[case::hang("sleep 600", "gave no answer")]
#[case::crash("echo last words >&2; exit 1", "last words")]
#[case::garbage("printf '\\033[2Jhi\\n' >&3", "not a reply: `\\\\u{1b}[2Jhi`")]
#[case::flood("cat /dev/zero >&3", "not a reply")]
fn misbehaviour_costs_one_scenario_and_leaves_no_process(#[case] trouble: &str, #[case] message: &str) {
    let folder = troubled(&format!("sleep 600 >/dev/null 2>&1 3>&- & echo $! > \"$1/pid\"; {trouble}"));
    assert_eq!(folder.run(&format!("{CHECK} --timeout 3 --jobs 1")).says(1, &[message]).verdicts(), ["fail", "pass"]);
    await_end_of(&folder.read("pid"));
}

#[test]
fn an_interrupt_ends_the_sinks() {
    let folder = troubled("sleep 600 & echo $! > \"$1/pid\"; kill -INT $PPID; wait");
    folder.run(CHECK).says(130, &[]);
    await_end_of(&folder.read("pid"));
}

#[rstest]
#[case("kind: process\ncommand: [no-such-program]", "cannot start `no-such-program`")]
#[case("kind: process\ncommand: [sh, -c, 'echo bad import >&2']", "bad import")]
#[case("kind: process\nprepare: [sh, -c, 'echo no compiler >&2; exit 1']\ncommand: [SINKSPEC, serve]", "no compiler")]
#[case("kind: command\ncommand: [no-such-program]", "cannot start `no-such-program`")]
#[case("kind: singer\ncommand: [no-such-program]", "cannot start the target")]
fn a_broken_set_up_is_an_error_that_no_baseline_takes(#[case] keys: &str, #[case] message: &str) {
    let folder = with_adapter(keys);
    assert_eq!(
        folder.run(&format!("{CHECK} --baseline new.yaml --update-baseline")).says(2, &[message]).verdicts(),
        ["error"]
    );
    assert!(!folder.path("new.yaml").exists());
}

#[rstest]
#[case("kind: process\ncommand: [x]\nfeatures: [apend]", "sink.yaml:4: unknown name `apend`; did you mean `append`?")]
#[case("kind: process\ncomand: [x]", "sink.yaml:3: unknown key `comand`; did you mean `command`?")]
#[case("kind:\ncommand: [x]", "sink.yaml:2: a value is missing")]
#[case("kind: process\ncommand: []", "sink.yaml:3: `command` must start with a program")]
#[case("kind: command\ncommand: [x, '{ouput}']", "sink.yaml:3: unknown placeholder {ouput}; did you mean `output`?")]
#[case("kind: command\ncommand: [x]\nfeatures: [flush]", "sink.yaml:4: `flush` needs `kind: process`")]
#[case(
    "kind: command\ncommand: [x]\nfeatures: [append]",
    "sink.yaml:4: a command that prints its output cannot append"
)]
#[case("kind: singer\ncommand: [x]\nsinger: { strem: s }", "sink.yaml:4: unknown key `strem`; did you mean `stream`?")]
fn a_mistake_in_the_file_is_reported_with_its_line(#[case] keys: &str, #[case] message: &str) {
    with_adapter(keys).run(CHECK).says(2, &[message]);
}

#[rstest]
#[case("command: [SINKSPEC, convert, {input}, '{output}']")]
#[case("command: [SINKSPEC, convert, '-', '-']")]
#[case("command: [sh, -c, '\"$0\" convert - \"$OUT\"', SINKSPEC]\nenv: { OUT: '{output_dir}/{output_stem}.csv' }")]
#[case("command: [SINKSPEC, convert, '-', '{output_dir}/part-1.csv']\noutput: 'part-*.csv'")]
#[case(
    "command: [SINKSPEC, convert, '-', '-', { when: no_headers, args: [--no-headers] }, { unless: gzip, args: [-d, 44] }]"
)]
fn a_command_can_take_its_input_and_output_in_many_ways(#[case] keys: &str) {
    assert_eq!(with_adapter(&format!("kind: command\n{keys}")).run(CHECK).verdicts(), ["pass"]);
}

#[test]
fn a_run_that_judges_nothing_is_not_a_success() {
    let folder = with_adapter("kind: command\ncommand: [cat]");
    folder.write("spec/one.yaml", ONE_ROW.replace("- close", "- abort"));
    assert_eq!(folder.run(CHECK).says(2, &["no scenario was judged", "a live sink"]).verdicts(), ["unsupported"]);
}

#[rstest]
#[case::stores_first("printf 'id,t\\n200,first-new\\n201,second-new\\n' > \"$0\"", "pass")]
#[case::echoes_first(":", "corrupt")]
fn a_singer_target_must_not_echo_ahead_of_its_data(#[case] store: &str, #[case] verdict: &str) {
    let script = format!(
        "while read -r line; do case $line in *STATE*) {store}; line=${{line#*value?:}}; echo \"${{line%?}}\";; esac; done"
    );
    let folder = with_adapter(&format!("kind: singer\ncommand: [sh, -c, {script:?}, '{{output}}']"));
    assert_eq!(folder.run("check --adapter sink.yaml --filter faults/checkpoint --format json").verdicts(), [verdict]);
}

struct Panics;

#[async_trait]
impl Sink for Panics {
    async fn write_batch(&self, _: &[Value]) -> Result<usize, FaucetError> {
        panic!("index out of range")
    }
}

#[test]
fn a_panic_in_process_is_a_verdict() {
    let adapter = Adapter::in_process("panics", Declared::new(Role::Sink, [].into()), || {
        Host::new("", "", |_| Ok(WithFinish(Panics.into(), None)))
    });
    let scenario =
        Spec::embedded().unwrap().load(&Source { id: "one".into(), file: "one".into(), text: ONE_ROW.into() }).unwrap();
    let judgement = Runner::new(&adapter).play(&scenario).judgement;
    assert_eq!(
        (judgement.verdict, judgement.findings[0].message.as_str()),
        (Verdict::Fail, "at `write` the sink panicked: index out of range")
    );
}

#[test]
fn serve_answers_bad_requests_and_goes_on() {
    let ran = Folder::new().run_with(
        "serve",
        "nonsense\n{\"op\":\"flush\"}\n{\"op\":\"hello\",\"protocol\":2}\n{\"op\":\"hello\",\"protocol\":1}\n",
    );
    let replies: Vec<Value> = ran.says(0, &[]).stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(replies.iter().map(|reply| reply["ok"] == true).collect::<Vec<_>>(), [false, false, false, true]);
}

#[test]
fn a_tool_that_prints_without_end_does_not_fill_the_disk() {
    let folder = Folder::with_printer("");
    folder.write(
        "sink.yaml",
        "name: flood\nkind: command\ncommand: [sh, -c, 'if grep -q \":.a.}\"; then cat /dev/zero; fi']\n",
    );
    folder.run("check --spec spec --adapter sink.yaml --timeout 100").says(1, &["wrote more than 512 MiB"]);
}

#[test]
fn an_adapter_that_declares_a_source_is_given_no_sinks_scenario() {
    let folder = with_adapter("kind: process\ncommand: [SINKSPEC, serve]\nfeatures: [csv_source]");
    folder.write(
        "spec/read.yaml",
        "title: T\nrules: [READ-1]\nconfig: { source: csv }\nexisting: { in.csv: \"a\\nx\\n\" }\nsteps: [read: [{ a: x }], close]\n",
    );
    assert_eq!(folder.run(CHECK).verdicts(), ["unsupported", "pass"]);
}
