//! Connects to the server, and logs in.

use std::time::Duration;

use russh::client::{AuthResult, Config, Handle, KeyboardInteractiveAuthResponse};
use russh::keys::PrivateKeyWithHashAlg;
use russh::{MethodKind, Preferred, cipher};

use super::config::SftpSourceConfig;
use super::host_key::HostKeyCheck;
use super::private_key;
use crate::connectors::source::Problem;

pub type Ssh = Handle<HostKeyCheck>;

pub async fn log_in(config: &SftpSourceConfig, keepalive: Option<Duration>) -> Result<Ssh, Problem> {
    let passphrase = config.passphrase.as_ref().map(|secret| secret.0.as_str());
    let key = config.private_key.as_ref().map(|path| private_key::load(path, passphrase)).transpose()?;
    let check = HostKeyCheck::new(config)?;
    let settings = settings(&check, keepalive);
    let mut ssh = russh::client::connect(settings.into(), (config.host.as_str(), config.port), check).await?;
    if let Some(key) = key {
        let hash = if key.algorithm().is_rsa() { ssh.best_supported_rsa_hash().await?.flatten() } else { None };
        if ssh.authenticate_publickey(&config.username, PrivateKeyWithHashAlg::new(key.into(), hash)).await?.success() {
            return Ok(ssh);
        }
    }
    if let Some(password) = &config.password
        && give_password(&mut ssh, &config.username, &password.0).await?
    {
        return Ok(ssh);
    }
    Err(Problem::Remote("the server refuses this `username` with this `password` or `private_key`".into()))
}

fn settings(check: &HostKeyCheck, keepalive: Option<Duration>) -> Config {
    let mut preferred = Preferred::default();
    preferred.key.to_mut().sort_by_key(|kind| !check.knows_kind(kind));
    if check.knows_authority() {
        preferred.host_key_certificates = preferred.key.clone();
    }
    // It has the processor's help, and ChaCha20 does not.
    preferred.cipher.to_mut().sort_by_key(|name| *name != cipher::AES_256_GCM);
    let mut settings = Config::default();
    settings.preferred = preferred;
    settings.keepalive_interval = keepalive;
    settings.keepalive_max = 3;
    settings.window_size = 16 << 20;
    settings.nodelay = true;
    settings
}

/// Says whether the server took it, sent outright or as the answer to a prompt.
async fn give_password(ssh: &mut Ssh, username: &str, password: &str) -> Result<bool, Problem> {
    match ssh.authenticate_password(username, password).await? {
        AuthResult::Success => Ok(true),
        AuthResult::Failure { remaining_methods, .. }
            if remaining_methods.contains(&MethodKind::KeyboardInteractive) =>
        {
            answer_prompt(ssh, username, password).await
        }
        AuthResult::Failure { .. } => Ok(false),
    }
}

/// The password answers one hidden prompt. A second one asks for something else, such as a code or a new password.
async fn answer_prompt(ssh: &mut Ssh, username: &str, password: &str) -> Result<bool, Problem> {
    let mut reply = ssh.authenticate_keyboard_interactive_start(username, None).await?;
    let mut has_answered = false;
    while let KeyboardInteractiveAuthResponse::InfoRequest { prompts, .. } = &reply {
        let answers = match &prompts[..] {
            [] => Vec::new(),
            [prompt] if !prompt.echo && !has_answered => vec![password.to_owned()],
            _ => return Err(Problem::Remote("the server refuses this `password`, or asks for more than that".into())),
        };
        has_answered |= !answers.is_empty();
        reply = ssh.authenticate_keyboard_interactive_respond(answers).await?;
    }
    Ok(matches!(reply, KeyboardInteractiveAuthResponse::Success))
}
