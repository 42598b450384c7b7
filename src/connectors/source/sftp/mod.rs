//! A file or folder on an SFTP server, as a store for `files`.

mod config;
mod download;
mod host_key;
mod known_hosts;
mod login;
mod private_key;
mod session;

use std::sync::Arc;

use russh_sftp::client::error::Error;
use russh_sftp::protocol::{FileAttributes, StatusCode};
use serde_json::Value;

pub use self::config::{HostKeyPolicy, KnownHosts, SftpSourceConfig};
use self::download::Download;
use self::session::{Session, seconds, within};
use super::bookmark::Stamp;
use super::feed::Feed;
use super::files::{self, Object, Store};
use super::format::Body;
use super::{Format, Problem, Reads, SourceError};

struct Remote<'a> {
    config: &'a SftpSourceConfig,
    session: Arc<Session>,
}

impl Reads for SftpSourceConfig {
    const NAME: &str = "sftp";

    fn validate(&self) -> Result<(), Problem> {
        self.check()
    }

    fn read(&self, _: Option<Value>, feed: &dyn Feed) -> Result<(), SourceError> {
        let session =
            Session::connect(self).map_err(|problem| problem.in_file(format_args!("{}:{}", self.host, self.port)))?;
        let remote = Remote { config: self, session: session.into() };
        let found = files::readable(&remote, self.read.format.unwrap_or(Format::JsonLines), &self.read)?;
        files::require_content(&found, &|object| remote.open(object), &self.read)
            .map_err(|error| error.in_file(&self.path))?;
        files::read_all(&found, &|object| remote.open(object), &self.read, feed)
    }
}

impl Store for Remote<'_> {
    fn list(&self) -> Result<Vec<Object>, SourceError> {
        let listing = within(seconds(self.config.list_timeout_secs), "list_timeout_secs", self.entries());
        self.session.runtime.block_on(listing).map_err(|problem| problem.in_file(&self.config.path))
    }

    fn open(&self, object: &Object) -> Result<Body, Problem> {
        let size = object.stamp.unwrap_or_default().bytes;
        Ok(Body::Stream(Box::new(Download::start(&self.session, &object.name, size)?)))
    }
}

impl Remote<'_> {
    async fn entries(&self) -> Result<Vec<Object>, Problem> {
        let (sftp, folder, glob) = (&self.session.sftp, &self.config.path, self.config.matcher()?);
        let object = |path: String, found: &FileAttributes, is_named| {
            Object::new(path, Some(Stamp { bytes: found.len(), ..Stamp::default() }), is_named)
        };
        let root = sftp.stat(folder).await?.attrs;
        if !root.file_type().is_dir() {
            return Ok(vec![object(folder.clone(), &root, true)]);
        }
        let (handle, mut found, mut scanned) = (sftp.opendir(folder).await?.handle, Vec::new(), 0);
        loop {
            let entries = match sftp.readdir(&handle).await {
                Err(Error::Status(status)) if status.status_code == StatusCode::Eof => break,
                reply => reply?.files,
            };
            for entry in entries.into_iter().filter(|entry| !matches!(&*entry.filename, "." | "..")) {
                scanned += 1;
                if scanned > self.config.max_listed_entries {
                    let (setting, limit) = ("max_listed_entries", self.config.max_listed_entries);
                    return Err(Problem::TooLarge { what: "its count of entries", setting, limit });
                }
                if !glob.is_match(&entry.filename) || files::is_scratch(&entry.filename) {
                    continue;
                }
                let path = format!("{}/{}", folder.trim_end_matches('/'), entry.filename);
                let is_unclear = entry.attrs.permissions.is_none() || entry.attrs.file_type().is_symlink();
                match if is_unclear { sftp.stat(&path).await.map(|reply| reply.attrs) } else { Ok(entry.attrs) } {
                    Ok(attrs) if attrs.file_type().is_file() || attrs.permissions.is_none() => {
                        found.push(object(path, &attrs, false))
                    }
                    Ok(_) => {}
                    Err(Error::Status(status)) if status.status_code == StatusCode::NoSuchFile => {
                        tracing::warn!("{path} is skipped, since it is a link that leads nowhere")
                    }
                    Err(error) => return Err(error.into()),
                }
            }
        }
        sftp.close(handle).await?;
        Ok(found)
    }
}
