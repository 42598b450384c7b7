//! The built-in SSH server, which offers only SFTP.

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use russh::keys::PrivateKey;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::server::{Auth, ChannelOpenHandle, Config, Handler, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Error};

use super::listener::Listener;
use super::sftp_files::Files;
use crate::suite::scenario::SftpServer;

/// The seeds of keys.
pub const HOST: u8 = 1;
pub const OTHER_HOST: u8 = 2;
pub const CLIENT: u8 = 3;

pub const PASSWORD: &str = "open-sesame";
/// The server takes this password only as the answer to its prompt.
const PROMPTED_PASSWORD: &str = "when-asked";

struct Connection {
    files: Files,
    channels: HashMap<ChannelId, Channel<Msg>>,
}

/// The same on every run, so that fingerprints in snapshots are. They guard only a scenario's own files.
pub fn key(seed: u8) -> PrivateKey {
    Ed25519Keypair::from_seed(&[seed; 32]).into()
}

pub fn start(script: &SftpServer, folder: &Path) -> io::Result<Listener> {
    let (files, changes_key, has_served) = (Files::new(folder, script)?, script.changes_key, AtomicBool::new(false));
    Listener::start(move |stream| {
        let mut config = Config::default();
        config.keys =
            vec![key(if has_served.swap(true, Ordering::Relaxed) && changes_key { OTHER_HOST } else { HOST })];
        config.auth_rejection_time = Duration::ZERO;
        stream.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let connection = Connection { files: files.clone(), channels: HashMap::new() };
            let session =
                russh::server::run_stream(config.into(), tokio::net::TcpStream::from_std(stream)?, connection);
            session.await.map_err(io::Error::other)?.await.map_err(io::Error::other)
        })
    })
}

fn accepted_if(is_right: bool) -> Result<Auth, Error> {
    Ok(if is_right { Auth::Accept } else { Auth::reject() })
}

impl Handler for Connection {
    type Error = Error;

    async fn auth_password(&mut self, _: &str, password: &str) -> Result<Auth, Error> {
        accepted_if(password == PASSWORD)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        answers: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        let Some(mut answers) = answers else {
            let prompts = vec![("Password: ".into(), false)].into();
            return Ok(Auth::Partial { name: "".into(), instructions: "".into(), prompts });
        };
        accepted_if(answers.next().is_some_and(|answer| answer == PROMPTED_PASSWORD))
    }

    async fn auth_publickey(&mut self, _: &str, shown: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        accepted_if(shown.public_key.key_data() == key(CLIENT).public_key().key_data())
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.channels.insert(channel.id(), channel);
        reply.accept().await;
        Ok(())
    }

    async fn subsystem_request(&mut self, id: ChannelId, name: &str, session: &mut Session) -> Result<(), Error> {
        let Some(channel) = self.channels.remove(&id).filter(|_| name == "sftp") else {
            return session.channel_failure(id);
        };
        session.channel_success(id)?;
        russh_sftp::server::run(channel.into_stream(), self.files.clone()).await;
        Ok(())
    }
}
