//! Compares what files hold with what a scenario expects them to hold.

use super::sorts::Sorts;
use super::table::Comparison;
use crate::common::json;
use crate::suite::judge::csv::Sheet;
use crate::suite::judge::dialect::Dialect;
use crate::suite::judge::finding::{Finding, gravest};
use crate::suite::judge::kind::Kind;
use crate::suite::judge::losses::first_loss;
use crate::suite::judge::matching::Matcher;
use crate::suite::judge::promises::{Account, undecodable};
use crate::suite::judge::verdict::{Level, Verdict};
use crate::suite::members::Codec;
use crate::suite::observation::Entry;
use crate::suite::scenario::{Config, Scenario};

pub struct Content<'a> {
    pub scenario: &'a Scenario,
    pub dialect: &'a Dialect,
    pub level: Level,
    /// `None` for a file that no run writes, which is compared byte for byte.
    pub account: Option<&'a Account<'a>>,
}

impl Content<'_> {
    pub fn file(&self, codec: Codec, members: &[Vec<u8>], any_members: bool, bytes: &[u8]) -> Vec<Finding> {
        let decoded = codec.decode(bytes);
        if let Some(damage) = &decoded.damage {
            return vec![undecodable(codec, decoded.members.len(), damage)];
        }
        let (expected, actual) = (members.concat(), decoded.members.concat());
        let mut findings = self.text(&expected, &[&actual], &[]);
        let is_regrouped = decoded.members.len() != members.len() || expected == actual && decoded.members != members;
        if is_regrouped && !any_members && !expected.is_empty() && gravest(&findings) < Verdict::Corrupt {
            let sizes = |members: &[Vec<u8>]| members.iter().map(Vec::len).collect::<Vec<_>>();
            let message =
                format!("the members hold {:?} bytes of text instead of {:?}", sizes(&decoded.members), sizes(members));
            let finding = Finding::new(Verdict::Dialect, Kind::Members, message);
            findings.push(finding.measured_by(decoded.members.len().to_string()));
        }
        findings
    }

    /// Files that the sink named, each a name and its bytes, of which there is at least one.
    pub fn own_files(&self, codec: Codec, expected: &[u8], parts: &[(&str, &[u8])]) -> Vec<Finding> {
        let mut texts = Vec::new();
        for (name, bytes) in parts {
            let own_codec = Codec::by_magic(bytes);
            let decoded = own_codec.decode(bytes);
            if let Some(damage) = &decoded.damage {
                return vec![undecodable(own_codec, decoded.members.len(), damage).in_file(name)];
            }
            texts.push(decoded.members.concat());
        }
        let names: Vec<&str> = parts.iter().map(|(name, _)| *name).collect();
        let mut findings = self.text(expected, &texts.iter().map(Vec::as_slice).collect::<Vec<_>>(), &names);
        if gravest(&findings) >= Verdict::Corrupt {
            return findings;
        }
        let other_codec = parts.iter().find(|(_, bytes)| !bytes.is_empty() && Codec::by_magic(bytes) != codec);
        findings.push(match other_codec {
            Some((name, _)) if codec != Codec::Plain => {
                let message = format!("this part is not compressed as {}", codec.name());
                Finding::new(Verdict::Fail, Kind::Compression, message).in_file(name)
            }
            _ if parts.len() > 1 => Finding::new(Verdict::Dialect, Kind::Layout, "the output is several files"),
            _ => Finding::new(Verdict::Dialect, Kind::Layout, "the output is compressed in the sink's own way"),
        });
        findings
    }

    /// `texts` are those of the output's files. `names` is empty if the sink did not choose them.
    fn text(&self, expected: &[u8], texts: &[&[u8]], names: &[&str]) -> Vec<Finding> {
        let delimiters = self.account.map_or(Vec::new(), |account| account.config.delimiter_spellings());
        // In another syntax the expected bytes may mean other cells.
        let is_standard = delimiters.first().is_none_or(|delimiter| self.dialect.has_standard_syntax(delimiter));
        if texts == [expected] && (is_standard || self.is_an_old_file(expected)) {
            return Vec::new();
        }
        let mut codecs = texts.iter().map(|text| Codec::by_magic(text));
        if let Some(codec) = codecs.find(|codec| *codec != Codec::by_magic(expected)) {
            let message = format!("the text is compressed as {}", codec.name());
            return vec![Finding::new(Verdict::Corrupt, Kind::Compression, message)];
        }
        let (Some(account), Some((delimiter, others))) = (self.account, delimiters.split_first()) else {
            let actual = texts.concat();
            let finding = Finding::new(Verdict::Corrupt, Kind::OtherFile, "the content differs");
            return vec![finding.measured_by(&actual).showing(Some((expected, 0)), (&actual, 0))];
        };
        let expected = account.config.decoded(expected);
        let texts: Vec<_> = texts.iter().map(|bytes| account.config.decoded(bytes)).collect();
        let (has_header, sorts) = (account.config.has_header(), Sorts::new(self.scenario, account));
        let is_pinned = self.scenario.pins_column_order && self.level == Level::Exact;
        let compare = |actual_delimiter| {
            let sheets: Vec<_> =
                texts.iter().map(|text| self.dialect.sheet(text, actual_delimiter, has_header)).collect();
            let comparison = Comparison {
                expected: Sheet::standard(&expected, delimiter, has_header),
                actual: &sheets,
                names,
                sorts: &sorts,
                dialect: self.dialect,
                other_order: if is_pinned { Verdict::Fail } else { Verdict::Dialect },
            };
            comparison.findings()
        };
        let findings = compare(delimiter);
        if gravest(&findings) == Verdict::Corrupt
            && others.iter().any(|wide| gravest(&compare(wide)) < Verdict::Corrupt)
        {
            let finding =
                Finding::new(Verdict::Fail, Kind::WideDelimiter, "the delimiter is written as two bytes of UTF-8");
            return vec![finding.showing(Some((&expected, 0)), (&texts[0], 0))];
        }
        findings
    }

    pub fn has_rows(&self, expected: &[u8]) -> bool {
        let has_header = self.account.is_none_or(|account| account.config.has_header());
        Sheet::standard(expected, b",", has_header).data_rows().next().is_some()
    }

    fn is_an_old_file(&self, text: &[u8]) -> bool {
        self.scenario.existing.values().any(|entry| matches!(entry, Entry::File { bytes, .. } if bytes == text))
    }

    /// `None` if each part has as many rows as are due, so that the parts can be compared one by one.
    pub fn uneven_parts(&self, expected: &[Vec<u8>], actual: &[Vec<u8>]) -> Option<Finding> {
        let plain = Config::default();
        let config = self.account.map_or(&plain, |account| account.config);
        let delimiter = [config.delimiter().unwrap_or(b',')];
        let has_header = config.has_header();
        let expected_sheets: Vec<_> =
            expected.iter().map(|text| Sheet::standard(text, &delimiter, has_header)).collect();
        let sheets: Vec<_> = actual.iter().map(|text| self.dialect.sheet(text, &delimiter, has_header)).collect();
        let sizes = |sheets: &[Sheet<'_>]| sheets.iter().map(|sheet| sheet.data_rows().count()).collect::<Vec<_>>();
        let (due_sizes, sizes) = (sizes(&expected_sheets), sizes(&sheets));
        if sizes == due_sizes {
            return None;
        }
        let summary = format!("the parts hold {sizes:?} rows instead of {due_sizes:?}");
        let wanted = match self.account {
            Some(account) => Sorts::new(self.scenario, account).wanted(&expected_sheets),
            None => Sorts::default().wanted(&expected_sheets),
        };
        let wanted = wanted.laid_out(self.dialect).unwrap_or(wanted);
        let readings = Matcher::readings(&wanted, &sheets, self.dialect);
        let losses: Option<Vec<_>> = readings.iter().map(|matcher| first_loss(&wanted, matcher, |_| false)).collect();
        let finding = match losses.into_iter().flatten().next() {
            // With nothing due yet, a part has only appeared too early.
            Some(loss) if !expected.is_empty() => {
                Finding { message: format!("{}; {summary}", loss.finding.message), ..loss.finding }
            }
            _ => Finding::new(Verdict::Fail, Kind::Parts, summary).measured_by(format!("{sizes:?}")),
        };
        Some(finding.showing(Some((&expected.concat(), 0)), (&actual.concat(), 0)))
    }
}

pub fn json_lines(values: &[String], bytes: &[u8]) -> Option<Finding> {
    let codec = Codec::by_magic(bytes);
    let decoded = codec.decode(bytes);
    if let Some(damage) = &decoded.damage {
        return Some(undecodable(codec, decoded.members.len(), damage));
    }
    let text = String::from_utf8_lossy(&decoded.members.concat()).into_owned();
    let lines: Vec<&str> = text.lines().collect();
    let same = values.iter().zip(&lines).take_while(|(value, line)| json::same_value(value, line)).count();
    if same == values.len().max(lines.len()) {
        return None;
    }
    let expected = values.join("\n") + "\n";
    let start_of_line = |text: &str| text.split_inclusive('\n').take(same).map(str::len).sum();
    let message = format!("line {} is not the value that is due", same + 1);
    let finding = Finding::new(Verdict::Corrupt, Kind::JsonLines, message).measured_by(lines[same..].join("\n"));
    Some(
        finding.showing(Some((expected.as_bytes(), start_of_line(&expected))), (text.as_bytes(), start_of_line(&text))),
    )
}
