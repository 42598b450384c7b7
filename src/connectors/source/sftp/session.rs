//! One SSH connection with SFTP on it, behind blocking calls.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use russh::client::{Config, Handle};
use russh::keys::{PrivateKeyWithHashAlg, load_secret_key};
use russh::{Preferred, cipher};
use russh_sftp::client::RawSftpSession;
use russh_sftp::client::error::Error;
use tokio::runtime::{Builder, Runtime};

use super::SftpSourceConfig;
use super::host_key::HostKeyCheck;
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
    _ssh: Handle<HostKeyCheck>,
    pub runtime: Runtime,
}

impl Session {
    pub fn connect(config: &SftpSourceConfig) -> Result<Self, Problem> {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let patience = seconds(config.connect_timeout_secs);
        let (ssh, (sftp, read_bytes)) = runtime.block_on(async {
            let ssh = within(patience, "connect_timeout_secs", log_in(config)).await?;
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

async fn log_in(config: &SftpSourceConfig) -> Result<Handle<HostKeyCheck>, Problem> {
    let passphrase = config.passphrase.as_ref().map(|secret| secret.0.as_str());
    let unreadable =
        |path, error| Problem::Config(format!("cannot read `private_key` {path}: {error}; is `passphrase` right?"));
    // The key's own text in place of its path must not reach a message.
    let shown =
        |path: &str| if path.contains("PRIVATE KEY") { "(it must be a path)".to_owned() } else { path.to_owned() };
    let load = |path: &String| load_secret_key(path, passphrase).map_err(|error| unreadable(shown(path), error));
    let (key, check) = (config.private_key.as_ref().map(load).transpose()?, HostKeyCheck::new(config)?);
    let mut preferred = Preferred::default();
    preferred.key.to_mut().sort_by_key(|kind| !check.knows_kind(kind));
    // It has the processor's help, and ChaCha20 does not.
    preferred.cipher.to_mut().sort_by_key(|name| *name != cipher::AES_256_GCM);
    let mut settings = Config::default();
    settings.keepalive_interval = (config.keepalive_interval_secs > 0).then(|| seconds(config.keepalive_interval_secs));
    (settings.keepalive_max, settings.preferred) = (3, preferred);
    (settings.window_size, settings.nodelay) = (16 << 20, true);
    let mut ssh = russh::client::connect(settings.into(), (config.host.as_str(), config.port), check).await?;
    if let Some(key) = key {
        let hash = if key.algorithm().is_rsa() { ssh.best_supported_rsa_hash().await?.flatten() } else { None };
        if ssh.authenticate_publickey(&config.username, PrivateKeyWithHashAlg::new(key.into(), hash)).await?.success() {
            return Ok(ssh);
        }
    }
    match &config.password {
        Some(password) if ssh.authenticate_password(&config.username, &password.0).await?.success() => Ok(ssh),
        _ => Err(Problem::Remote("the server refuses this `username` with this `password` or `private_key`".into())),
    }
}

async fn start_sftp(ssh: &Handle<HostKeyCheck>) -> Result<(RawSftpSession, u32), Problem> {
    let channel = ssh.channel_open_session().await?;
    channel.request_subsystem(true, "sftp").await?;
    let sftp = RawSftpSession::new(channel.into_stream());
    // A request may queue behind many others, so `Session::wait` keeps the time instead.
    sftp.set_timeout(u32::MAX.into());
    if !sftp.init().await?.extensions.contains_key(russh_sftp::extensions::LIMITS) {
        return Ok((sftp, SAFE_READ_BYTES));
    }
    let stated = Some(sftp.limits().await?.max_read_len).filter(|bytes| *bytes > 0);
    Ok((sftp, stated.map_or(SAFE_READ_BYTES, |bytes| bytes.min(MAX_READ_BYTES.into()) as u32)))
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
