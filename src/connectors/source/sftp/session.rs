//! One SSH connection with SFTP on it, behind blocking calls.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use russh_sftp::client::RawSftpSession;
use russh_sftp::client::error::Error;
use tokio::runtime::{Builder, Runtime};

use super::config::SftpSourceConfig;
use super::login::{Ssh, log_in};
use crate::connectors::source::Problem;

/// What every server must accept in one read.
const SAFE_READ_BYTES: u32 = 32 << 10;
const MAX_READ_BYTES: u32 = 255 << 10;

pub struct Session {
    pub sftp: Arc<RawSftpSession>,
    pub read_bytes: u32,
    /// Counts replies, so that a slow link is not taken for a stalled server.
    pub replies: Arc<AtomicU64>,
    patience: Duration,
    _ssh: Ssh,
    pub runtime: Runtime,
}

impl Session {
    pub fn connect(config: &SftpSourceConfig) -> Result<Self, Problem> {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let patience = seconds(config.connect_timeout_secs);
        let keepalive = (config.keepalive_interval_secs > 0).then(|| seconds(config.keepalive_interval_secs));
        let (ssh, (sftp, read_bytes)) = runtime.block_on(async {
            let ssh = within(patience, "connect_timeout_secs", log_in(config, keepalive)).await?;
            within(patience, "connect_timeout_secs", start_sftp(&ssh)).await.map(|sftp| (ssh, sftp))
        })?;
        Ok(Self { sftp: sftp.into(), read_bytes, replies: Arc::default(), patience, _ssh: ssh, runtime })
    }

    /// Fails if the server sends no reply at all, to this or another request, for too long.
    pub fn wait<T>(&self, request: impl Future<Output = T>) -> Result<T, Problem> {
        let mut request = std::pin::pin!(request);
        loop {
            let before = self.replies.load(Ordering::Relaxed);
            match self
                .runtime
                .block_on(within(self.patience, "connect_timeout_secs", async { Ok(request.as_mut().await) }))
            {
                Err(_) if self.replies.load(Ordering::Relaxed) != before => {}
                result => return result,
            }
        }
    }
}

/// 0 counts as 1.
pub fn seconds(count: u64) -> Duration {
    Duration::from_secs(count.clamp(1, u32::MAX.into()))
}

pub async fn within<T>(
    limit: Duration,
    setting: &str,
    work: impl Future<Output = Result<T, Problem>>,
) -> Result<T, Problem> {
    let late = |_| Problem::Remote(format!("the server took longer than `{setting}`, which is {}", limit.as_secs()));
    tokio::time::timeout(limit, work).await.map_err(late)?
}

async fn start_sftp(ssh: &Ssh) -> Result<(RawSftpSession, u32), Problem> {
    let channel = ssh.channel_open_session().await?;
    channel.request_subsystem(true, "sftp").await?;
    let sftp = RawSftpSession::new(channel.into_stream());
    // A request may queue behind many others, so `Session::wait` keeps the time instead.
    sftp.set_timeout(u32::MAX.into());
    if !sftp.init().await?.extensions.contains_key(russh_sftp::extensions::LIMITS) {
        return Ok((sftp, SAFE_READ_BYTES));
    }
    let read_bytes = match sftp.limits().await?.max_read_len {
        0 => SAFE_READ_BYTES,
        stated => stated.min(MAX_READ_BYTES.into()) as u32,
    };
    Ok((sftp, read_bytes))
}

impl From<russh::Error> for Problem {
    fn from(error: russh::Error) -> Self {
        Self::Remote(error.to_string())
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self::Remote(match error {
            Error::Status(status) => status.status_code.to_string().to_lowercase(),
            Error::UnexpectedBehavior(_) | Error::IO(_) => {
                "the connection ended, or three keepalives went unanswered".to_owned()
            }
            other => other.to_string(),
        })
    }
}
