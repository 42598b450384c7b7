//! Judges the files in a scenario's folder.

use super::cells::Values;
use super::ledger::{Account, Ledger};
use super::reader::Table;
use super::table::Comparison;
use super::verdict::gravest;
use super::{Dialect, Finding, Level, Verdict};
use crate::common::json;
use crate::suite::members::Codec;
use crate::suite::observation::{Entry, Files, bytes_at, resolve};
use crate::suite::scenario::{Expectations, Expected, Scenario};

pub struct Inspector<'a> {
    pub scenario: &'a Scenario,
    pub dialect: &'a Dialect,
    pub level: Level,
    pub ledger: Ledger<'a>,
}

impl Inspector<'_> {
    pub fn expected(&self, expectations: &Expectations, files: &Files) -> Vec<Finding> {
        expectations.iter().flat_map(|(name, expected)| about(name, self.file(name, expected, files))).collect()
    }

    /// For a sink that left the script: its files must hold what it acknowledged, and others be unchanged.
    pub fn promised(&self, files: &Files) -> Vec<Finding> {
        if !self.scenario.is_about_sink() {
            return Vec::new();
        }
        let files_written = self.ledger.accounts.iter().filter(|(_, account)| !account.config.is_rolling());
        let written = files_written.map(|(name, _)| (name.clone(), Expected::Acknowledged));
        let made = self.ledger.made.iter().map(|(name, entry)| (name.clone(), Expected::Unchanged(entry.clone())));
        self.expected(&made.chain(written).collect(), files)
    }

    pub fn untouched(&self, before: &Files, files: &Files) -> Vec<Finding> {
        let is_users =
            |name: &&String| self.ledger.made.contains_key(*name) || self.ledger.accounts.contains_key(*name);
        before.keys().filter(is_users).flat_map(|name| about(name, unchanged(name, &before[name], files))).collect()
    }

    pub fn strays(&self, files: &Files) -> Vec<Finding> {
        if !self.scenario.no_other_files {
            return Vec::new();
        }
        let expected = self.scenario.expect.keys();
        let parts = expected.clone().flat_map(|name| super::parts::named(name, files)).cloned();
        let named: Vec<String> = expected.flat_map(|name| [name.clone(), resolve(files, name)]).chain(parts).collect();
        let is_named =
            |name: &String| named.iter().any(|named| named == name || named.starts_with(&format!("{name}/")));
        let strays = files.keys().filter(|name| !is_named(name));
        strays
            .flat_map(|name| about(name, vec![Finding::new(Verdict::Fail, "stray-file", "this file was left behind")]))
            .collect()
    }

    pub(super) fn file(&self, name: &str, expected: &Expected, files: &Files) -> Vec<Finding> {
        let fail = |kind, message: &str| vec![Finding::new(Verdict::Fail, kind, message)];
        let account = self.ledger.accounts.get(&resolve(&self.ledger.made, name)).or(self.ledger.rolling());
        // A sink that put a file in place of a link broke a rule, but its rows are where it was told to put them.
        let bytes =
            account.and_then(|account| bytes_at(files, account.config.path())).or_else(|| bytes_at(files, name));
        match expected {
            Expected::Absent if files.contains_key(name) => fail("unwanted-file", "this file should not exist"),
            Expected::Absent => Vec::new(),
            Expected::Folder => unchanged(name, &Entry::Folder, files),
            Expected::Symlink(target) => unchanged(name, &Entry::Symlink(target.clone()), files),
            Expected::Unchanged(entry) => unchanged(name, entry, files),
            Expected::OneOf(choices) => {
                let judged = choices.iter().map(|choice| self.file(name, choice, files));
                // A loss by every other choice is not excused by one that allows no file at all.
                let is_telling =
                    |findings: &Vec<Finding>| findings.first().is_none_or(|first| first.kind != "unwanted-file");
                judged.min_by_key(|findings| (!is_telling(findings), gravest(findings))).unwrap_or_default()
            }
            Expected::Acknowledged => match account {
                Some(account) => account.audit(bytes.unwrap_or_default(), &self.values(account)).into_iter().collect(),
                None => vec![Finding::new(Verdict::Error, "set-up", "`acknowledged` names a file that no run writes")],
            },
            Expected::Parts(due) => self.parts(name, due, files),
            Expected::JsonLines(values) => json_lines(values, bytes.unwrap_or_default()).into_iter().collect(),
            Expected::Text { members, .. } if bytes.is_none() && members.concat().is_empty() => {
                fail("no-file", "an empty file should be there")
            }
            Expected::Text { codec, members, any_members, mode } => {
                let Some(bytes) = bytes else {
                    return vec![Finding::new(Verdict::Corrupt, "no-file", "the file is missing")];
                };
                let mut findings = self.content(*codec, members, *any_members, bytes, account);
                findings.extend(permissions(name, *mode, files));
                findings
            }
        }
    }

    fn content(
        &self,
        codec: Codec,
        members: &[Vec<u8>],
        any_members: bool,
        bytes: &[u8],
        account: Option<&Account<'_>>,
    ) -> Vec<Finding> {
        let decoded = codec.decode(bytes);
        let (expected, actual) = (members.concat(), decoded.members.concat());
        if let Some(damage) = &decoded.damage {
            return vec![undecodable(codec, decoded.members.len(), damage)];
        }
        let reading = account.and_then(|account| Some((account, account.config.delimiter()?)));
        let mut findings = match reading {
            _ if expected == actual => Vec::new(),
            _ if Codec::by_magic(&actual) != Codec::by_magic(&expected) => {
                vec![Finding::new(
                    Verdict::Corrupt,
                    "compression",
                    format!("the text is compressed as {}", Codec::by_magic(&actual).name()),
                )]
            }
            None => vec![
                Finding::new(Verdict::Corrupt, "other-file", "the content differs")
                    .showing(Some((&expected, 0)), (&actual, 0)),
            ],
            Some((account, delimiter)) => {
                let is_pinned = self.scenario.pins_column_order && self.level == Level::Exact;
                let [expected, actual] = [&expected, &actual].map(|bytes| account.config.decoded(bytes));
                let comparison = Comparison {
                    expected: Table::read(&expected, delimiter),
                    actual: Table::read(&actual, delimiter),
                    has_header: account.config.has_header(),
                    values: &self.values(account),
                    other_order: if is_pinned { Verdict::Fail } else { Verdict::Dialect },
                };
                comparison.findings()
            }
        };
        let is_regrouped = decoded.members.len() != members.len() || expected == actual && decoded.members != members;
        if is_regrouped && !any_members && !expected.is_empty() && gravest(&findings) < Verdict::Corrupt {
            let sizes = |members: &[Vec<u8>]| members.iter().map(Vec::len).collect::<Vec<_>>();
            let message =
                format!("the members hold {:?} bytes of text instead of {:?}", sizes(&decoded.members), sizes(members));
            findings.push(Finding::new(Verdict::Dialect, "members", message));
        }
        findings
    }

    fn values(&self, account: &Account<'_>) -> Values<'_> {
        Values::new(self.scenario, account, self.dialect)
    }
}

pub fn about(name: &str, findings: Vec<Finding>) -> Vec<Finding> {
    findings
        .into_iter()
        .map(|finding| Finding { file: finding.file.or_else(|| Some(name.to_owned())), ..finding })
        .collect()
}

pub fn undecodable(codec: Codec, whole_members: usize, damage: &str) -> Finding {
    Finding::new(
        Verdict::Corrupt,
        "undecodable",
        format!("{} member {} cannot be decoded: {damage}", codec.name(), whole_members + 1),
    )
}

fn unchanged(name: &str, entry: &Entry, files: &Files) -> Vec<Finding> {
    let Entry::File { bytes: old, mode } = entry else {
        let message = if let Entry::Symlink(target) = entry {
            format!("this should be a link to {target}")
        } else {
            "this should be a folder".into()
        };
        return (files.get(name) != Some(entry))
            .then(|| Finding::new(Verdict::Fail, "file-type", message))
            .into_iter()
            .collect();
    };
    let finding = match bytes_at(files, name) {
        Some(new) if new == old => return permissions(name, *mode, files).into_iter().collect(),
        Some(new) if new.starts_with(old) => {
            Finding::new(Verdict::Fail, "grown-file", "the file had to stay as it was, but has grown")
        }
        Some(_) => Finding::new(
            Verdict::Corrupt,
            "old-bytes",
            "the file had to stay as it was, but its old content is changed or gone",
        ),
        None if old.is_empty() => Finding::new(Verdict::Fail, "no-file", "the empty file was deleted"),
        None => Finding::new(Verdict::Corrupt, "no-file", "the file was deleted"),
    };
    vec![finding.showing(Some((old, 0)), (bytes_at(files, name).unwrap_or_default(), 0))]
}

fn permissions(name: &str, wanted: Option<u32>, files: &Files) -> Option<Finding> {
    let Entry::File { mode: Some(mode), .. } = files.get(&resolve(files, name))? else { return None };
    let wanted = wanted.filter(|wanted| wanted != mode)?;
    Some(Finding::new(Verdict::Fail, "permissions", format!("the permissions are {mode:o} instead of {wanted:o}")))
}

fn json_lines(values: &[String], bytes: &[u8]) -> Option<Finding> {
    let text = String::from_utf8_lossy(bytes);
    let lines: Vec<&str> = text.lines().collect();
    let same = values.iter().zip(&lines).take_while(|(value, line)| json::same_value(value, line)).count();
    let expected = values.join("\n") + "\n";
    let start_of_line = |text: &str| text.split_inclusive('\n').take(same).map(str::len).sum();
    let finding =
        Finding::new(Verdict::Corrupt, "json-lines", format!("line {} is not the value that is due", same + 1));
    (same < values.len().max(lines.len())).then(|| {
        finding.showing(Some((expected.as_bytes(), start_of_line(&expected))), (text.as_bytes(), start_of_line(&text)))
    })
}
