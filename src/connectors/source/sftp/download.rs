//! Reads a remote file with many requests under way, since one at a time would wait out each round trip.

use std::collections::VecDeque;
use std::io::{self, BufRead, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use russh_sftp::client::error::Error;
use russh_sftp::protocol::{FileAttributes, OpenFlags, StatusCode};
use tokio::task::JoinHandle;

use super::session::Session;
use crate::connectors::source::Problem;

const BYTES_AHEAD: u64 = 4 << 20;

pub struct Download {
    session: Arc<Session>,
    handle: String,
    /// When it was listed. It may have grown since, but must not have shrunk.
    size: u64,
    request_bytes: u32,
    received: u64,
    requested: u64,
    /// Each gives no bytes at the end of the file.
    requests: VecDeque<JoinHandle<Result<Vec<u8>, Error>>>,
    piece: Cursor<Vec<u8>>,
    has_ended: bool,
}

impl Download {
    /// The first bytes start coming at once.
    pub fn start(session: &Arc<Session>, path: &str, size: u64) -> Result<Self, Problem> {
        let handle = session.wait(session.sftp.open(path, OpenFlags::READ, FileAttributes::empty()))??.handle;
        let mut download = Self {
            session: Arc::clone(session),
            handle,
            size,
            request_bytes: session.read_bytes,
            received: 0,
            requested: 0,
            requests: VecDeque::new(),
            piece: Cursor::default(),
            has_ended: false,
        };
        download.request_more();
        Ok(download)
    }

    fn request_more(&mut self) {
        while self.requests.is_empty()
            || self.requested < self.size.min(self.received + BYTES_AHEAD) && self.requests.len() < 256
        {
            let (sftp, replies) = (Arc::clone(&self.session.sftp), Arc::clone(&self.session.replies));
            let (handle, offset, length) = (self.handle.clone(), self.requested, self.request_bytes);
            self.requests.push_back(self.session.runtime.spawn(async move {
                let reply = sftp.read(handle, offset, length).await;
                replies.fetch_add(1, Ordering::Relaxed);
                match reply {
                    Err(Error::Status(status)) if status.status_code == StatusCode::Eof => Ok(Vec::new()),
                    reply => reply.map(|reply| reply.data),
                }
            }));
            self.requested += u64::from(length);
        }
    }

    fn next_piece(&mut self) -> Result<Vec<u8>, Problem> {
        self.request_more();
        let request = self.requests.pop_front().ok_or(Problem::Abandoned)?;
        let piece = self.session.wait(request)?.map_err(io::Error::from)??;
        (self.received, self.has_ended) = (self.received + piece.len() as u64, piece.is_empty());
        if self.has_ended && self.received < self.size {
            return Err(Problem::Remote(format!("it ends after {} of {} bytes", self.received, self.size)));
        }
        if piece.len() != self.request_bytes as usize {
            // A server may give less than it was asked for. The later requests would then leave a gap.
            self.requests.drain(..).for_each(|request| request.abort());
            self.requested = self.received;
            if self.received < self.size {
                self.request_bytes = self.request_bytes.min(piece.len() as u32);
            }
        }
        Ok(piece)
    }
}

impl Read for Download {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.fill_buf()?.is_empty() && !self.has_ended {
            self.piece = Cursor::new(self.next_piece().map_err(io::Error::other)?);
        }
        self.piece.read(buffer)
    }
}

impl Drop for Download {
    fn drop(&mut self) {
        let (sftp, handle) = (Arc::clone(&self.session.sftp), std::mem::take(&mut self.handle));
        self.session.runtime.spawn(async move { sftp.close(handle).await });
    }
}
