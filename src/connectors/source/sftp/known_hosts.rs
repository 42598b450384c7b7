//! Finds a host's lines in a `known_hosts` file, as OpenSSH does.

use aws_lc_rs::hmac;
use russh::keys::PublicKey;
use russh::keys::ssh_key::known_hosts::HostPatterns;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    HostKey,
    /// `@cert-authority`
    Authority,
    /// `@revoked`
    Revoked,
}

pub struct Entry {
    pub role: Role,
    /// `None` if the line is damaged. It then matches no key, but still shows that the host is known.
    pub key: Option<PublicKey>,
    /// The file and the line.
    pub place: String,
}

/// The name under which a host is recorded.
pub fn recorded_name(host: &str, port: u16) -> String {
    let host = host.to_lowercase();
    if port == 22 { host } else { format!("[{host}]:{port}") }
}

/// The lines of `text` that speak of `name`.
pub fn entries_for(name: &str, text: &str, file: &str) -> Vec<Entry> {
    let entry = |(line, number): (&str, usize)| {
        let mut words = line.split_ascii_whitespace();
        let (role, hosts) = match words.next()? {
            "@cert-authority" => (Role::Authority, words.next()?),
            "@revoked" => (Role::Revoked, words.next()?),
            comment if comment.starts_with('#') => return None,
            hosts => (Role::HostKey, hosts),
        };
        if !names_host(hosts, name) {
            return None;
        }
        let key = PublicKey::from_openssh(&words.take(2).collect::<Vec<_>>().join(" ")).ok();
        Some(Entry { role, key, place: format!("{file}:{number}") })
    };
    text.lines().zip(1..).filter_map(entry).collect()
}

fn names_host(hosts: &str, name: &str) -> bool {
    match hosts.parse() {
        Ok(HostPatterns::HashedName { salt, hash }) => {
            hmac::verify(&hmac::Key::new(hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY, &salt), name.as_bytes(), &hash).is_ok()
        }
        Ok(HostPatterns::Patterns(patterns)) => {
            let is_excluded = patterns.iter().filter_map(|pattern| pattern.strip_prefix('!')).any(|it| fits(it, name));
            !is_excluded && patterns.iter().any(|pattern| fits(pattern, name))
        }
        Err(_) => false,
    }
}

/// `*` stands for any text and `?` for any character. Brackets stand for themselves, and letter case does not count.
fn fits(pattern: &str, name: &str) -> bool {
    if !pattern.contains(['*', '?']) {
        return pattern.eq_ignore_ascii_case(name);
    }
    let glob = globset::escape(pattern).replace("[*]", "*").replace("[?]", "?");
    let glob = globset::GlobBuilder::new(&glob).case_insensitive(true).backslash_escape(false).build();
    glob.is_ok_and(|glob| glob.compile_matcher().is_match(name))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("[localhost]:2222", true)]
    #[case("[LocalHost]:2222", true)]
    #[case("[local*]:2222", true)]
    #[case("[L?calhost]:*", true)]
    #[case("other,*", true)]
    #[case("[l**t]:2222", true)]
    #[case("*,![localhost]:2222", false)]
    #[case("![local*]:*,[localhost]:2222", false)]
    #[case("![other]:2222", false)]
    #[case("[localhost]:22", false)]
    #[case("local*", false)]
    #[case("#,*", false)]
    // From `ssh-keygen -H`.
    #[case("|1|ORJTWpw/LT3RbL8OMJOTWXthRbc=|mY0qpTYHrDkb4osmkH9X2+9PMLw=", true)]
    #[case("|1|n+VxLozQjrHJT+wS/S6/CeVQAqE=|9zqv5xGYbnYPX4JDcMNeh1hoS4Y=", false)]
    fn a_line_names_a_host_as_in_openssh(#[case] hosts: &str, #[case] is_named: bool) {
        let entries = entries_for(&recorded_name("LOCALHOST", 2222), &format!("  {hosts}\tssh-ed25519 AAAA\r\n"), "f");
        assert_eq!(entries.len(), usize::from(is_named));
    }
}
