//! Holds a server's key against `known_hosts`.

use std::path::PathBuf;

use russh::keys::known_hosts::{known_host_keys_path, learn_known_hosts_path};
use russh::keys::{Algorithm, HashAlg, PublicKey, PublicKeyBase64, PublicKeyOrCertificate};

use super::{HostKeyPolicy, SftpSourceConfig};
use crate::connectors::source::Problem;
use crate::file::claim::if_present;

pub struct HostKeyCheck {
    policy: HostKeyPolicy,
    host: String,
    port: u16,
    file: PathBuf,
    recorded: Vec<(usize, PublicKey)>,
    /// The lines that start with `@revoked`, which russh passes over.
    revocations: String,
}

impl HostKeyCheck {
    pub fn new(config: &SftpSourceConfig) -> Result<Self, Problem> {
        let usual = || Some(std::env::home_dir()?.join(".ssh/known_hosts"));
        let file = config.known_hosts.path.as_ref().map(PathBuf::from).or_else(usual).unwrap_or_default();
        let (policy, host, port) = (config.known_hosts.mode, config.host.to_lowercase(), config.port);
        let mut check = Self { policy, host, port, file, recorded: Vec::new(), revocations: String::new() };
        if policy != HostKeyPolicy::Insecure {
            check.load().map_err(|error| Problem::Config(format!("cannot read {}: {error}", check.file.display())))?;
        }
        Ok(check)
    }

    fn load(&mut self) -> Result<(), russh::keys::Error> {
        // russh takes a file that it cannot open for an empty one, and splits lines only at single spaces.
        let text = if_present(std::fs::read_to_string(&self.file))?.unwrap_or_default();
        let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n");
        self.revocations = lines.clone().filter(|line| line.starts_with("@revoked")).collect();
        let tidy = tempfile::NamedTempFile::new()?;
        std::fs::write(&tidy, lines.collect::<String>())?;
        self.recorded = known_host_keys_path(&self.host, self.port, &tidy)?;
        Ok(())
    }

    /// A server has several keys, and must be asked for the kind that is recorded.
    pub fn knows_kind(&self, kind: &Algorithm) -> bool {
        self.recorded
            .iter()
            .any(|(_, key)| key.algorithm() == *kind || key.algorithm().is_rsa() && kind.clone().is_rsa())
    }

    fn check(&self, key: &PublicKey) -> Result<(), String> {
        let (file, fingerprint) = (self.file.display(), key.fingerprint(HashAlg::Sha256));
        match (self.policy, self.recorded.first()) {
            (HostKeyPolicy::Insecure, _) => Ok(()),
            _ if self.revocations.contains(&key.public_key_base64()) => Err(format!("{file} revokes its host key")),
            _ if self.recorded.iter().any(|(_, known)| known.key_data() == key.key_data()) => Ok(()),
            // Even a key of another kind, which russh's own check would call new.
            (_, Some(_)) => Err(format!("its host key has changed: {file} has another than {fingerprint}")),
            (HostKeyPolicy::Strict, None) => Err(format!("its host key, {fingerprint}, is not in {file}")),
            (HostKeyPolicy::AcceptNew, None) => learn_known_hosts_path(&self.host, self.port, key, &self.file)
                .map_err(|error| format!("cannot record its host key in {file}: {error}")),
        }
    }
}

impl russh::client::Handler for HostKeyCheck {
    type Error = Problem;

    async fn check_server_key(&mut self, shown: &PublicKeyOrCertificate) -> Result<bool, Problem> {
        let PublicKeyOrCertificate::PublicKey { key, .. } = shown else { return Ok(false) };
        self.check(key).map(|()| true).map_err(Problem::Remote)
    }
}
