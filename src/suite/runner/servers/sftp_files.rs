//! The built-in server's side of SFTP: reading, and only inside one folder. A handle is a path.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use russh_sftp::protocol::{Attrs, Data, File, FileAttributes, Handle, Name, OpenFlags, Status, StatusCode};

use crate::suite::scenario::SftpServer;

#[derive(Clone)]
pub struct Files {
    folder: PathBuf,
    script: SftpServer,
    listed: HashSet<String>,
}

impl Files {
    pub fn new(folder: &Path, script: &SftpServer) -> io::Result<Self> {
        Ok(Self { folder: folder.canonicalize()?, script: script.clone(), listed: HashSet::new() })
    }

    fn with<T>(&self, path: &str, action: impl FnOnce(PathBuf) -> io::Result<T>) -> Result<T, StatusCode> {
        let real = fs::canonicalize(path).ok().filter(|real| real.starts_with(&self.folder));
        action(real.ok_or(StatusCode::NoSuchFile)?).map_err(|_| StatusCode::Failure)
    }
}

fn attributes(metadata: &fs::Metadata) -> FileAttributes {
    let kind = if metadata.is_symlink() {
        0o120_000
    } else if metadata.is_dir() {
        0o040_000
    } else {
        0o100_000
    };
    let mut attributes = FileAttributes::empty();
    (attributes.size, attributes.permissions) = (Some(metadata.len()), Some(kind | 0o555));
    attributes
}

impl russh_sftp::server::Handler for Files {
    type Error = StatusCode;

    fn unimplemented(&self) -> StatusCode {
        StatusCode::OpUnsupported
    }

    async fn open(&mut self, id: u32, path: String, _: OpenFlags, _: FileAttributes) -> Result<Handle, StatusCode> {
        self.with(&path, fs::File::open).map(|_| Handle { id, handle: path })
    }

    async fn read(&mut self, id: u32, path: String, offset: u64, length: u32) -> Result<Data, StatusCode> {
        let (length, mut data) = (length.min(self.script.max_read.unwrap_or(u32::MAX)), Vec::new());
        let mut file = self.with(&path, fs::File::open)?;
        match file.seek(SeekFrom::Start(offset)).and_then(|_| file.take(length.into()).read_to_end(&mut data)) {
            Ok(0) => Err(StatusCode::Eof),
            Ok(_) => Ok(Data { id, data }),
            Err(_) => Err(StatusCode::Failure),
        }
    }

    async fn close(&mut self, id: u32, path: String) -> Result<Status, StatusCode> {
        self.listed.remove(&path);
        Ok(Status { id, status_code: StatusCode::Ok, error_message: String::new(), language_tag: String::new() })
    }

    async fn stat(&mut self, id: u32, path: String) -> Result<Attrs, StatusCode> {
        Ok(Attrs { id, attrs: attributes(&self.with(&path, fs::metadata)?) })
    }

    async fn fstat(&mut self, id: u32, path: String) -> Result<Attrs, StatusCode> {
        self.stat(id, path).await
    }

    async fn realpath(&mut self, id: u32, path: String) -> Result<Name, StatusCode> {
        Ok(Name { id, files: vec![File::dummy(path)] })
    }

    async fn opendir(&mut self, id: u32, path: String) -> Result<Handle, StatusCode> {
        self.with(&path, fs::read_dir).map(|_| Handle { id, handle: path })
    }

    async fn readdir(&mut self, id: u32, path: String) -> Result<Name, StatusCode> {
        if self.script.stalls_listing {
            std::future::pending::<()>().await;
        }
        if !self.listed.insert(path.clone()) {
            return Err(StatusCode::Eof);
        }
        let file = |entry: io::Result<fs::DirEntry>| {
            entry.and_then(|entry| Ok(File::new(entry.file_name().to_string_lossy(), attributes(&entry.metadata()?))))
        };
        let mut files: Vec<File> = self.with(&path, |folder| fs::read_dir(folder)?.map(file).collect())?;
        // A client must sort for itself.
        files.sort_by(|a, b| b.filename.cmp(&a.filename));
        files.push(File::new("..", attributes(&self.with(&path, fs::metadata)?)));
        Ok(Name { id, files })
    }
}
