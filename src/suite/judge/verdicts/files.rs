//! Judges the files in a scenario's folder.

use super::content::{Content, json_lines};
use super::kept::{permissions, unchanged};
use crate::suite::judge::dialect::Dialect;
use crate::suite::judge::finding::{Finding, gravest};
use crate::suite::judge::kind::Kind;
use crate::suite::judge::output::Output;
use crate::suite::judge::promises::{Ledger, audit};
use crate::suite::judge::verdict::{Level, Verdict};
use crate::suite::members::Codec;
use crate::suite::observation::{Entry, Files, bytes_at, parts_named, resolve};
use crate::suite::scenario::{Expectations, Expected, Scenario};

pub struct Inspector<'a> {
    pub scenario: &'a Scenario,
    pub dialect: &'a Dialect,
    pub level: Level,
    pub ledger: Ledger<'a>,
}

impl Inspector<'_> {
    pub fn expected(&self, expectations: &Expectations, files: &Files) -> Vec<Finding> {
        expectations.iter().flat_map(|(name, expected)| self.named_file(name, expected, files)).collect()
    }

    /// For a sink that left the script: its files must hold what it acknowledged, and others be unchanged.
    pub fn promised(&self, files: &Files) -> Vec<Finding> {
        if !self.scenario.role.is_sink() {
            return Vec::new();
        }
        let written = self.ledger.accounts.keys().map(|name| (name.clone(), Expected::Acknowledged));
        let made = self.ledger.made.iter().map(|(name, entry)| (name.clone(), Expected::Unchanged(entry.clone())));
        self.expected(&made.chain(written).collect(), files)
    }

    pub fn untouched(&self, before: &Files, files: &Files) -> Vec<Finding> {
        let outputs: Vec<String> = self.ledger.accounts.keys().flat_map(|path| self.output(path, before)).collect();
        let is_users = |name: &String| {
            self.ledger.made.contains_key(name) || outputs.contains(name) || self.ledger.accounts.contains_key(name)
        };
        let kept = before.iter().filter(|(name, _)| is_users(name));
        kept.filter_map(|(name, entry)| Some(unchanged(name, entry, files)?.in_file(name))).collect()
    }

    pub fn strays(&self, files: &Files) -> Vec<Finding> {
        // A sink that names its own files may keep others beside them, such as a `_SUCCESS`.
        if !self.scenario.no_other_files || self.dialect.output.is_some() {
            return Vec::new();
        }
        let expected = self.scenario.expect.keys();
        let parts = expected.clone().flat_map(|name| parts_named(name, files)).cloned();
        let named: Vec<String> = expected.flat_map(|name| [name.clone(), resolve(files, name)]).chain(parts).collect();
        let is_named =
            |name: &String| named.iter().any(|named| named == name || named.starts_with(&format!("{name}/")));
        let strays = files.keys().filter(|name| !is_named(name));
        strays
            .map(|name| Finding::new(Verdict::Fail, Kind::StrayFile, "this file was left behind").in_file(name))
            .collect()
    }

    fn named_file(&self, name: &str, expected: &Expected, files: &Files) -> Vec<Finding> {
        self.file(name, expected, files).into_iter().map(|finding| finding.in_file(name)).collect()
    }

    fn file(&self, name: &str, expected: &Expected, files: &Files) -> Vec<Finding> {
        let account = self.ledger.account(name);
        if let (Some(output), Some(_)) = (&self.dialect.output, account)
            && let Some(findings) = self.own_files(output, name, expected, files)
        {
            return findings;
        }
        // A sink that put a file in place of a link broke a rule, but its rows are where it was told to put them.
        let bytes =
            account.and_then(|account| bytes_at(files, account.config.path())).or_else(|| bytes_at(files, name));
        let finding = match (expected, bytes) {
            (Expected::Absent, _) if files.contains_key(name) => Some(unwanted_file()),
            (Expected::Absent, _) => None,
            (Expected::Folder, _) => unchanged(name, &Entry::Folder, files),
            (Expected::Symlink(target), _) => unchanged(name, &Entry::Symlink(target.clone()), files),
            (Expected::Unchanged(entry), _) => unchanged(name, entry, files),
            (Expected::OneOf(choices), _) => return self.one_of(name, choices, files),
            (Expected::Acknowledged, _) => self.acknowledged(name, bytes, files),
            (Expected::Parts(due), _) => return self.parts(name, due, files),
            (Expected::JsonLines(values), None) => Some(missing_file(values.is_empty())),
            (Expected::JsonLines(values), Some(bytes)) => json_lines(values, bytes),
            (Expected::Text { members, .. }, None) => Some(missing_file(members.iter().all(Vec::is_empty))),
            (Expected::Text { codec, members, any_members, mode }, Some(bytes)) => {
                let mut findings = self.content(name).file(*codec, members, *any_members, bytes);
                findings.extend(permissions(name, *mode, files));
                return findings;
            }
        };
        Vec::from_iter(finding)
    }

    /// For a sink that names its own files. `None` if the expectation is judged in the same way for every sink.
    fn own_files(&self, output: &Output, path: &str, expected: &Expected, files: &Files) -> Option<Vec<Finding>> {
        let names = output.parts(path, files).into_iter();
        let parts: Vec<_> = names.map(|name| (name.as_str(), bytes_at(files, name).unwrap_or_default())).collect();
        let no_match = |verdict| Finding::new(verdict, Kind::NoMatch, output.no_match(files));
        Some(match (expected, &parts[..]) {
            (Expected::Absent, []) => Vec::new(),
            (Expected::Absent, [(name, _), ..]) => vec![unwanted_file().in_file(name)],
            // No parts are as good as an empty file.
            (Expected::Text { members, .. }, []) if members.iter().all(Vec::is_empty) => {
                vec![no_match(Verdict::Dialect)]
            }
            (Expected::Text { members, .. }, []) if !self.content(path).has_rows(&members.concat()) => {
                vec![no_match(Verdict::Fail)]
            }
            (Expected::Text { .. }, []) => vec![no_match(Verdict::Corrupt)],
            (Expected::Text { codec, members, any_members, .. }, [(name, bytes)])
                if Codec::by_magic(bytes) == *codec =>
            {
                let findings = self.content(path).file(*codec, members, *any_members, bytes);
                findings.into_iter().map(|finding| finding.in_file(name)).collect()
            }
            (Expected::Text { codec, members, .. }, _) => {
                self.content(path).own_files(*codec, &members.concat(), &parts)
            }
            (Expected::Acknowledged, []) => {
                Vec::from_iter(self.acknowledged(path, None, files).map(|_| no_match(Verdict::Corrupt)))
            }
            (Expected::Acknowledged, _) => Vec::from_iter(self.acknowledged(path, None, files)),
            _ => return None,
        })
    }

    /// The names of the files that make up the output at `path`, in order.
    fn output(&self, path: &str, files: &Files) -> Vec<String> {
        match &self.dialect.output {
            Some(output) => output.parts(path, files).into_iter().cloned().collect(),
            None => self.ledger.output(path, files),
        }
    }

    fn one_of(&self, name: &str, choices: &[Expected], files: &Files) -> Vec<Finding> {
        let judged = choices.iter().map(|choice| self.file(name, choice, files));
        // A loss by every other choice is not excused by one that allows no file at all.
        let wants_no_file =
            |findings: &[Finding]| findings.first().is_some_and(|first| first.kind == Kind::UnwantedFile);
        judged.min_by_key(|findings| (wants_no_file(findings), gravest(findings))).unwrap_or_default()
    }

    fn acknowledged(&self, name: &str, bytes: Option<&[u8]>, files: &Files) -> Option<Finding> {
        let Some(account) = self.ledger.account(name) else {
            return Some(Finding::new(Verdict::Error, Kind::SetUp, "`acknowledged` names a file that no run writes"));
        };
        let names = self.output(name, files);
        let output: Vec<_> =
            names.iter().map(|name| (&**name, bytes.or(bytes_at(files, name)).unwrap_or_default())).collect();
        audit(account, &output, self.dialect)
    }

    /// The files that match `glob`, in the order of their names.
    fn parts(&self, glob: &str, due: &[Expected], files: &Files) -> Vec<Finding> {
        let names = parts_named(glob, files);
        let text_of = |name: &&String| {
            let bytes = bytes_at(files, name).unwrap_or_default();
            Codec::by_magic(bytes).decode(bytes).members.concat()
        };
        let due_text =
            |part: &Expected| if let Expected::Text { members, .. } = part { members.concat() } else { Vec::new() };
        let expected: Vec<_> = due.iter().map(due_text).collect();
        let actual: Vec<_> = names.iter().map(text_of).collect();
        match self.content(glob).uneven_parts(&expected, &actual) {
            Some(finding) => vec![finding],
            None => names.iter().zip(due).flat_map(|(name, part)| self.named_file(name, part, files)).collect(),
        }
    }

    fn content(&self, name: &str) -> Content<'_> {
        Content {
            scenario: self.scenario,
            dialect: self.dialect,
            level: self.level,
            account: self.ledger.account(name),
        }
    }
}

fn unwanted_file() -> Finding {
    Finding::new(Verdict::Fail, Kind::UnwantedFile, "this file should not exist")
}

fn missing_file(would_be_empty: bool) -> Finding {
    if would_be_empty {
        Finding::new(Verdict::Fail, Kind::NoFile, "an empty file should be there")
    } else {
        Finding::new(Verdict::Corrupt, Kind::NoFile, "the file is missing")
    }
}
