//! Runs a pipeline one file-system step at a time, under `stepper.c`.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use crate::support::{Folder, SINKSPEC, in_repository};

static STEPPER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (built, program) = (folder.join(format!("stepper-{}", std::process::id())), folder.join("stepper"));
    let source = in_repository("tests/it/pipeline/crashes/stepper.c");
    assert!(Command::new("cc").arg(source).arg("-o").arg(&built).status().unwrap().success());
    std::fs::rename(built, &program).unwrap();
    program
});

/// Runs `p.yaml`, and says whether it was killed. Before each step, `may_go_on` gets the path that it syncs, if it does.
pub fn run_in_steps(folder: &Folder, mut may_go_on: impl FnMut(Option<&Path>) -> bool) -> bool {
    let mut command = Command::new(&*STEPPER);
    command.args([SINKSPEC, "run", "p.yaml"]).current_dir(folder.0.path());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut answers = child.stdin.take().unwrap();
    for step in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
        if !may_go_on((!step.is_empty()).then_some(Path::new(&step))) {
            break;
        }
        answers.write_all(b"y").unwrap();
    }
    drop(answers);
    let ended = child.wait_with_output().unwrap();
    assert!(matches!(ended.status.code(), Some(0 | 137)), "{ended:?}");
    !ended.status.success()
}

/// Kills the run before the step with this number, from 0. False if it had fewer steps.
pub fn kill_before(folder: &Folder, step: usize) -> bool {
    let mut numbers = 0..;
    run_in_steps(folder, |_| numbers.next() != Some(step))
}
