//! A file that is replaced by a rename, and added to behind a journal of its length.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::calls::{close, open, put, sync, sync_name, write};
use super::habits::{Habit::*, habit};

pub struct Store {
    path: PathBuf,
    /// For the habits that keep the file open.
    kept: Option<File>,
}

impl Store {
    /// Makes the folders, and undoes what a crash has left.
    pub fn open(path: &Path) -> io::Result<Self> {
        let missing: Vec<&Path> = path.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            if habit() != NewFoldersNotSynced {
                sync_name(folder)?;
            }
        }
        let store = Self { path: path.to_owned(), kept: None };
        store.recover()?;
        Ok(store)
    }

    pub fn exists(&self) -> io::Result<bool> {
        match if_present(File::open(&self.path)) {
            Err(_) if habit() == TakesOpenErrorForNoFile => Ok(false),
            file => Ok(file?.is_some()),
        }
    }

    pub fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        let temporary = match habit() {
            ReplacesInPlace => self.path.clone(),
            StagesElsewhere => tempfile::NamedTempFile::new()?.path().to_owned(),
            _ => self.helper("new"),
        };
        let file = open(&temporary, File::options().create(true).truncate(true))?;
        match habit() {
            RenamesUnsynced | SyncsAfterRename => write(&file, bytes)?,
            SyncsReplacedFile => write(&file, bytes).and_then(|()| File::open(&self.path)?.sync_all())?,
            _ => put(&file, &temporary, bytes)?,
        }
        match habit() {
            WritesToDeletedFile | WritesToMovedFile | SyncsAfterRename => self.kept = Some(file),
            _ => close(file)?,
        }
        let rename = || fs::rename(&temporary, &self.path);
        let remove_and_rename = || if_present(fs::remove_file(&self.path)).and_then(|_| rename());
        match habit() {
            NoFolderSync => return rename(),
            SyncsFolderBeforeRename => return sync_name(&self.path).and_then(|()| rename()),
            SyncsAfterRename => rename().and_then(|()| self.sync_kept())?,
            RemovesBeforeRename => remove_and_rename()?,
            RemovesBeforeRenameOnlyIfBusy => rename().or_else(|_| remove_and_rename())?,
            IgnoresRenameError => rename().unwrap_or_default(),
            _ => rename()?,
        }
        sync_name(&self.path)
    }

    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let file = match self.kept.take() {
            Some(file) => file,
            None => open(&self.path, &mut File::options())?,
        };
        let length = file.metadata()?.len();
        if habit() != JournalsAfterWriting {
            self.write_journal(length)?;
        }
        match habit() {
            SyncsOnlyNewFiles | SyncsOnlyAtClose | SyncsAfterReply => write(&file, bytes)?,
            SyncsBeforeWrite => sync(&file, &self.path).and_then(|()| write(&file, bytes))?,
            RemovesJournalBeforeSync => {
                write(&file, bytes)?;
                self.remove_journal()?;
                return sync(&file, &self.path);
            }
            JournalsAfterWriting => put(&file, &self.path, bytes).and_then(|()| self.write_journal(length))?,
            _ => put(&file, &self.path, bytes)?,
        }
        match habit() {
            WritesToDeletedFile | WritesToMovedFile | SyncsOnlyAtClose | SyncsAfterReply => self.kept = Some(file),
            _ => close(file)?,
        }
        self.remove_journal()
    }

    pub fn sync_kept(&self) -> io::Result<()> {
        self.kept.as_ref().map_or(Ok(()), File::sync_all)
    }

    fn write_journal(&self, length: u64) -> io::Result<()> {
        let mut journal = File::create(self.helper("journal"))?;
        journal.write_all(format!("{length}\n").as_bytes())?;
        if habit() != JournalNotSynced {
            journal.sync_all()?;
        }
        if habit() == JournalNameNotSynced { Ok(()) } else { sync_name(&self.path) }
    }

    fn remove_journal(&self) -> io::Result<()> {
        fs::remove_file(self.helper("journal"))?;
        if habit() == JournalRemovalNotSynced { Ok(()) } else { sync_name(&self.path) }
    }

    fn recover(&self) -> io::Result<()> {
        if_present(fs::remove_file(self.helper("new")))?;
        let Some(journal) = if_present(fs::read_to_string(self.helper("journal")))? else { return Ok(()) };
        // A journal that is torn was written before the file was touched.
        if let Some(length) = journal.strip_suffix('\n').and_then(|length| length.parse().ok()) {
            let file = File::options().write(true).open(&self.path)?;
            match habit() {
                IgnoresTruncateError => file.set_len(length).unwrap_or_default(),
                RecoveryNotSynced => file.set_len(length)?,
                _ => file.set_len(length).and_then(|()| file.sync_all())?,
            }
        }
        self.remove_journal()
    }

    fn helper(&self, role: &str) -> PathBuf {
        self.path.with_file_name(format!(".{role}"))
    }
}

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        _ => result.map(Some),
    }
}
