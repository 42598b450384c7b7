//! An SFTP scenario's keys, and a relay in front of its server that breaks connections to order.

use std::io::{self, Read};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpStream};
use std::path::Path;

use russh::keys::PublicKey;
use russh::keys::ssh_key::LineEnding;
use serde_json::json;
use tempfile::TempDir;

use super::listener::Listener;
use super::own_sftp::OwnSftpServer;
use super::ssh::{self, PASSWORD, key};
use crate::suite::scenario::{Break, Config, KnownAs, Scenario, SftpServer};

/// Of an algorithm that neither the built-in server nor OpenSSH's defaults have a key for.
const OTHER_KIND: &str = "ecdsa-sha2-nistp521 AAAAE2VjZHNhLXNoYTItbmlzdHA1MjEAAAAIbmlzdHA1MjEAAACFBAAFi17g9AnIhBsjcdHKqfguFVQfZ0iYZ6z1G3G8PEBvJO9OpcVbXWOjUHfyj1pwECPaPVs6tel3TBpDp2k5/2U8OwBb1TlJEC38824lkq6s2vJtk/q/ZQcPmIqXsYBDz/rIowYqOM2SicYa+NOOQYdq0kz5xhWoyZy0VNoMJaDY7Mwu6A==";

pub struct Sftp {
    /// Holds `known_hosts`, and the key for the built-in server.
    pub keys: TempDir,
    login: OwnSftpServer,
    _built_in: Option<Listener>,
}

impl Sftp {
    pub fn start(scenario: &Scenario, folder: &Path, own: Option<&OwnSftpServer>) -> io::Result<(Self, Listener)> {
        let (script, keys) = (scenario.sftp.clone(), tempfile::tempdir()?);
        let (login, built_in) = match own.filter(|_| !scenario.needs_built_in_sftp()) {
            Some(own) => (own.clone(), None),
            None => {
                let server = ssh::start(&script, folder)?;
                (built_in_login(&script, server.address.port(), keys.path()).map_err(io::Error::other)?, Some(server))
            }
        };
        let (port, cut_after, then) = (login.port, script.cut_after, script.then);
        let relay = Listener::start(move |client| relay(&client, port, cut_after, then))?;
        let host = format!("[{}]:{}", relay.address.ip(), relay.address.port());
        let known = match script.known_as {
            None => String::new(),
            Some(KnownAs::ItsKey) => format!("{host} {}\n", login.host_key),
            Some(KnownAs::OtherKey) => format!("{host} {}\n", line(key(ssh::OTHER_HOST).public_key())),
            Some(KnownAs::OtherKind) => format!("{host} {OTHER_KIND}\n"),
            Some(KnownAs::Revoked) => format!("@revoked * {}\n", login.host_key),
        };
        std::fs::write(keys.path().join("known_hosts"), known)?;
        Ok((Self { keys, login, _built_in: built_in }, relay))
    }

    pub fn complete(&self, Config(mut keys): Config, address: SocketAddr) -> Config {
        let mut known_hosts = keys.get("known_hosts").filter(|policy| policy.is_object()).cloned().unwrap_or(json!({}));
        known_hosts["path"] = json!(self.keys.path().join("known_hosts"));
        let key = (!keys.contains_key("password")).then(|| ("private_key", json!(self.login.private_key)));
        let login =
            [("host", json!(address.ip())), ("port", json!(address.port())), ("username", json!(self.login.username))];
        let added = login.into_iter().chain(key).chain([("known_hosts", known_hosts)]);
        keys.extend(added.map(|(name, value)| (name.to_owned(), value)));
        Config(keys)
    }
}

fn line(key: &PublicKey) -> String {
    key.to_openssh().unwrap_or_default()
}

fn built_in_login(script: &SftpServer, port: u16, keys: &Path) -> Result<OwnSftpServer, russh::keys::ssh_key::Error> {
    let (private_key, mut client) = (keys.join("id_ed25519"), key(ssh::CLIENT));
    if script.locks_key {
        let kdf = russh::keys::ssh_key::Kdf::Bcrypt { salt: vec![0; 16], rounds: 1 };
        client = client.encrypt_with(russh::keys::ssh_key::Cipher::Aes256Ctr, kdf, 1, PASSWORD)?;
    }
    client.write_openssh_file(&private_key, LineEnding::LF)?;
    Ok(OwnSftpServer { port, username: "sinkspec".into(), private_key, host_key: line(key(ssh::HOST).public_key()) })
}

fn relay(client: &TcpStream, port: u16, cut_after: Option<u64>, then: Option<Break>) -> io::Result<()> {
    let server = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    server.set_nodelay(true)?;
    std::thread::scope(|scope| {
        scope.spawn(|| io::copy(&mut { client }, &mut &server).and(server.shutdown(Shutdown::Both)));
        io::copy(&mut (&server).take(cut_after.unwrap_or(u64::MAX)), &mut { client })?;
        // In a stall, the thread above ends when the client gives up.
        if then == Some(Break::Stall) { Ok(()) } else { client.shutdown(Shutdown::Both) }
    })
}
