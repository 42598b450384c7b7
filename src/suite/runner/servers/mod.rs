//! A scenario's servers, which last as long as it is played.

mod http;
mod listener;
mod own_sftp;
#[cfg(feature = "sftp")]
mod sftp;
#[cfg(feature = "sftp")]
mod sftp_files;
#[cfg(feature = "sftp")]
mod ssh;

use std::io;
use std::path::Path;

use self::listener::Listener;
pub use self::own_sftp::OwnSftpServer;
use crate::suite::scenario::{Config, Role, Scenario};

#[derive(Default)]
pub(super) struct Servers {
    listeners: Vec<Listener>,
    #[cfg(feature = "sftp")]
    sftp: Option<sftp::Sftp>,
}

impl Servers {
    #[cfg_attr(not(feature = "sftp"), expect(unused_variables, reason = "only SFTP has a server to replace"))]
    pub fn start(scenario: &Scenario, folder: &Path, own: Option<&OwnSftpServer>) -> io::Result<Self> {
        let mut servers = Self::default();
        if scenario.role == Role::HttpSource {
            servers.listeners = http::start(&scenario.http, folder)?;
        }
        #[cfg(feature = "sftp")]
        if scenario.role == Role::SftpSource {
            let (sftp, listener) = sftp::Sftp::start(scenario, folder, own)?;
            (servers.sftp, servers.listeners) = (Some(sftp), vec![listener]);
        }
        Ok(servers)
    }

    /// A source's config, pointed at the folder and the servers.
    pub fn complete(&self, config: &Config, folder: &str) -> Config {
        let address = self.listeners.first().map(|listener| listener.address.to_string());
        let config = config.completed_for_source(folder, &address.unwrap_or_default());
        #[cfg(feature = "sftp")]
        if let Some(sftp) = &self.sftp {
            return sftp.complete(config, self.listeners[0].address);
        }
        config
    }

    /// The same text whichever ports were free.
    pub fn portable(&self, text: String) -> String {
        #[cfg(feature = "sftp")]
        let text =
            self.sftp.iter().fold(text, |text, sftp| text.replace(&sftp.keys.path().display().to_string(), "{keys}"));
        self.listeners.iter().fold(text, |text, listener| text.replace(&listener.address.to_string(), "{server}"))
    }
}
