//! Decides whether to trust a server's key, as OpenSSH does.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use russh::keys::known_hosts::learn_known_hosts_path;
use russh::keys::ssh_key::public::KeyData;
use russh::keys::{Algorithm, Certificate, HashAlg, PublicKey, PublicKeyOrCertificate};

use super::config::{HostKeyPolicy, SftpSourceConfig};
use super::known_hosts::{Entry, Role, entries_for, recorded_name};
use crate::Charset;
use crate::connectors::source::{Problem, input};
use crate::file::claim::if_present;

/// OpenSSH reads it beside the user's own file.
const SYSTEM_FILE: &str = "/etc/ssh/ssh_known_hosts";

pub struct HostKeyCheck {
    policy: HostKeyPolicy,
    host: String,
    port: u16,
    /// Where a new key is recorded.
    file: PathBuf,
    recorded: Vec<Entry>,
    /// For the host's name alone. These vouch for a key on any port, and never speak against one.
    recorded_without_port: Vec<Entry>,
}

impl HostKeyCheck {
    pub fn new(config: &SftpSourceConfig) -> Result<Self, Problem> {
        let files = match &config.known_hosts.path {
            Some(path) => vec![PathBuf::from(path)],
            None => {
                let own = std::env::home_dir().map(|home| home.join(".ssh/known_hosts"));
                vec![own.unwrap_or_default(), SYSTEM_FILE.into()]
            }
        };
        let mut check = Self {
            policy: config.known_hosts.mode,
            host: config.host.to_lowercase(),
            port: config.port,
            file: files[0].clone(),
            recorded: Vec::new(),
            recorded_without_port: Vec::new(),
        };
        if check.policy != HostKeyPolicy::Insecure {
            for file in &files {
                check
                    .load(file)
                    .map_err(|error| Problem::Config(format!("cannot read {}: {error}", file.display())))?;
            }
        }
        Ok(check)
    }

    fn load(&mut self, path: &Path) -> io::Result<()> {
        let Some(file) = if_present(File::open(path))? else { return Ok(()) };
        let mut bytes = Vec::new();
        input::text(Box::new(file), Charset::UTF_8)?.0.read_to_end(&mut bytes)?;
        // Names and keys are ASCII, and a comment may be in any encoding.
        let (text, path) = (String::from_utf8_lossy(&bytes), path.display().to_string());
        self.recorded.extend(entries_for(&recorded_name(&self.host, self.port), &text, &path));
        self.recorded_without_port.extend(entries_for(&self.host, &text, &path));
        Ok(())
    }

    /// A server has several keys, and must be asked for the kind that is recorded.
    pub fn knows_kind(&self, kind: &Algorithm) -> bool {
        let mut keys =
            self.deciding_entries().iter().filter(|entry| entry.role == Role::HostKey).flat_map(|it| &it.key);
        keys.any(|key| key.algorithm() == *kind || key.algorithm().is_rsa() && kind.clone().is_rsa())
    }

    /// Whether to ask the server for a certificate.
    pub fn knows_authority(&self) -> bool {
        self.recorded.iter().chain(&self.recorded_without_port).any(|entry| entry.role == Role::Authority)
    }

    fn deciding_entries(&self) -> &[Entry] {
        if self.own_key().is_some() { &self.recorded } else { &self.recorded_without_port }
    }

    /// A key that is recorded for this very host and port.
    fn own_key(&self) -> Option<&Entry> {
        self.recorded.iter().find(|entry| entry.role == Role::HostKey)
    }

    fn find(&self, role: Role, key: &KeyData) -> Option<&Entry> {
        let mut entries = self.recorded.iter().chain(&self.recorded_without_port);
        entries.find(|entry| is_entry_for(entry, role, key))
    }

    fn check_not_revoked(&self, key: &KeyData) -> Result<(), String> {
        match self.find(Role::Revoked, key) {
            Some(entry) => Err(format!("{} revokes its host key", entry.place)),
            None => Ok(()),
        }
    }

    fn check_key(&self, key: &KeyData) -> Result<(), String> {
        self.check_not_revoked(key)?;
        if self.deciding_entries().iter().any(|entry| is_entry_for(entry, Role::HostKey, key)) {
            return Ok(());
        }
        let (file, fingerprint) = (self.file.display(), key.fingerprint(HashAlg::Sha256));
        match self.own_key() {
            Some(Entry { key: None, place, .. }) => Err(format!("its host key in {place} is damaged")),
            Some(Entry { place, .. }) => {
                Err(format!("its host key has changed: {place} has another than {fingerprint}"))
            }
            None if self.policy == HostKeyPolicy::Strict => {
                Err(format!("its host key, {fingerprint}, is not in {file}"))
            }
            None => learn_known_hosts_path(&self.host, self.port, &PublicKey::from(key.clone()), &self.file)
                .map_err(|error| format!("cannot record its host key in {file}: {error}")),
        }
    }

    /// A certificate that proves nothing counts as the plain key in it.
    fn check_certificate(&self, certificate: &Certificate) -> Result<(), String> {
        self.check_not_revoked(certificate.public_key())?;
        self.check_not_revoked(certificate.signature_key())?;
        if self.is_vouched_for(certificate) { Ok(()) } else { self.check_key(certificate.public_key()) }
    }

    fn is_vouched_for(&self, certificate: &Certificate) -> bool {
        let (signer, names) = (certificate.signature_key(), certificate.valid_principals());
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        self.find(Role::Authority, signer).is_some()
            && certificate.validate_at(now, [&signer.fingerprint(HashAlg::Sha256)]).is_ok()
            && certificate.cert_type().is_host()
            && certificate.critical_options().is_empty()
            && (names.is_empty() || names.contains(&self.host))
    }
}

fn is_entry_for(entry: &Entry, role: Role, key: &KeyData) -> bool {
    entry.role == role && entry.key.as_ref().is_some_and(|recorded| recorded.key_data() == key)
}

impl russh::client::Handler for HostKeyCheck {
    type Error = Problem;

    async fn check_server_key(&mut self, shown: &PublicKeyOrCertificate) -> Result<bool, Problem> {
        let checked = match shown {
            _ if self.policy == HostKeyPolicy::Insecure => Ok(()),
            PublicKeyOrCertificate::PublicKey { key, .. } => self.check_key(key.key_data()),
            PublicKeyOrCertificate::Certificate(certificate) => self.check_certificate(certificate),
        };
        checked.map(|()| true).map_err(Problem::Remote)
    }
}
