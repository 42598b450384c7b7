//! The file that carries `target_config` to the target. It holds secrets, so it must not outlive this process.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::NamedTempFile;

use super::platform;

const PREFIX: &str = "sinkspec-target-";

pub(super) struct ConfigFile {
    /// Only its owner can read it, and it is locked for as long as this process has it.
    file: NamedTempFile,
    /// Removes the file if this process is killed. A system with no shell has none.
    remover: Option<Child>,
}

impl ConfigFile {
    pub fn create(text: &[u8]) -> io::Result<Self> {
        // A folder that cannot be listed must not stop the run.
        let _ = remove_orphans(&std::env::temp_dir());
        let file = tempfile::Builder::new().prefix(PREFIX).suffix(".json").tempfile()?;
        // Where there are no locks, nobody can take the file for an orphan either.
        let _ = file.as_file().lock();
        let mut config = Self { remover: start_remover(file.path()).ok(), file };
        config.file.write_all(text)?;
        Ok(config)
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }
}

impl Drop for ConfigFile {
    fn drop(&mut self) {
        if let Some(remover) = &mut self.remover {
            // This closes its input first.
            let _ = remover.wait();
        }
    }
}

/// A shell that waits for the end of its input, which comes however this process ends.
fn start_remover(path: &Path) -> io::Result<Child> {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", r#"trap '' HUP INT TERM; read -r line; command -p rm -f -- "$0""#]).arg(path);
    platform::in_own_group(&mut command);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
}

/// Removes the files of runs that died together with their remover, as in a power cut.
fn remove_orphans(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)?.flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX);
        // An empty one may be about to be locked.
        if is_ours
            && entry.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _someone_was_quicker = fs::remove_file(entry.path());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_files_of_dead_runs_are_orphans() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["sinkspec-target-dead.json", "sinkspec-target-live.json", "other.json"]
            .map(|name| folder.path().join(name));
        paths.iter().for_each(|path| fs::write(path, "{}").unwrap());
        let live = File::open(&paths[1]).unwrap();
        live.lock().unwrap();
        remove_orphans(folder.path()).unwrap();
        assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
    }
}
