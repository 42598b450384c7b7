//! Holds an output's files to its account.

use std::ops::Range;

use super::account::{Account, History, LateFields, Write};
use crate::common::json;
use crate::suite::judge::any_order;
use crate::suite::judge::csv::Sheet;
use crate::suite::judge::dialect::Dialect;
use crate::suite::judge::finding::{Finding, common_prefix};
use crate::suite::judge::kind::Kind;
use crate::suite::judge::losses::{Loss, first_loss, repeated_column};
use crate::suite::judge::matching::{Matcher, Sort, Want, Wanted, WantedRow};
use crate::suite::judge::verdict::Verdict;
use crate::suite::members::Codec;
use crate::suite::scenario::Role;

struct Audit<'a> {
    account: &'a Account<'a>,
    history: &'a History,
    dialect: &'a Dialect,
    delimiter: &'a [u8],
}

/// The text of some files, and the first place where one cannot be decoded.
struct Texts {
    texts: Vec<Vec<u8>>,
    damage: Option<Finding>,
}

/// The broken promise, if the files fit none of the output's possible histories. Each file is a name and its bytes.
pub fn audit(account: &Account<'_>, files: &[(&str, &[u8])], dialect: &Dialect) -> Option<Finding> {
    let mut findings = Vec::new();
    for delimiter in account.config.delimiter_spellings() {
        for history in account.histories.iter().rev() {
            findings.push(Audit { account, history, dialect, delimiter: &delimiter }.finding(files)?);
        }
    }
    // The history that explains the most of the file has the most telling finding.
    findings.into_iter().max_by_key(|finding| finding.evidence.as_ref().map(|evidence| evidence.actual.offset))
}

pub fn undecodable(codec: Codec, whole_members: usize, damage: &str) -> Finding {
    let message = format!("{} member {} cannot be decoded: {damage}", codec.name(), whole_members + 1);
    Finding::new(Verdict::Corrupt, Kind::Undecodable, message).measured_by(whole_members.to_string())
}

impl<'a> Audit<'a> {
    fn finding(&self, files: &[(&str, &[u8])]) -> Option<Finding> {
        let bytes: Vec<&[u8]> = files.iter().map(|(_, bytes)| *bytes).collect();
        let base: Vec<&[u8]> = self.history.base.iter().map(Vec::as_slice).collect();
        let owes_rows = self.writes().any(|(write, is_required)| is_required && write.has_records());
        if !owes_rows && bytes.concat() == base.concat() {
            return None;
        }
        let (old, new) = (self.decode(&base), self.decode(&bytes));
        let (old_sheets, sheets) = (self.sheets(&old), self.sheets(&new));
        if old.damage.is_some() || old_sheets.iter().any(|sheet| self.is_unsafe_to_extend(*sheet)) {
            let (old_text, text) = (old.texts.concat(), new.texts.concat());
            let (kind, message) = match bytes.concat().starts_with(&base.concat()) {
                true if !owes_rows => return None,
                true => (Kind::RowsAfterDamage, "the new rows follow damaged data, so they cannot be read safely"),
                false => (Kind::OldBytes, "bytes that the sink did not write were changed or deleted"),
            };
            let finding = Finding::new(Verdict::Corrupt, kind, message).showing(Some((&old_text, 0)), (&text, 0));
            return Some(finding.measured_by(common_prefix(&old_text, &text).to_string()));
        }
        if self.account.is_closed && new.damage.is_some() {
            return new.damage.clone();
        }
        let (wanted, concurrent) = self.wanted(&old_sheets);
        let order = any_order::reading_order(&wanted, &sheets, self.dialect);
        let sheets: Vec<_> = order.iter().map(|index| sheets[*index]).collect();
        let loss = self.loss(&wanted, &concurrent, &sheets)?;
        if !self.account.is_closed {
            for whole in self.without_a_torn_row(&sheets) {
                self.loss(&wanted, &concurrent, &whole)?;
            }
        }
        let text = sheets.get(loss.sheet).map_or(&[][..], |sheet| sheet.text);
        let finding = loss.finding.showing(None, (text, loss.offset));
        Some(if let [_, _, ..] = files { finding.in_file(files[order[loss.sheet]].0) } else { finding })
    }

    /// Each way in which the sheets may have stood before a write that was cut short.
    fn without_a_torn_row<'t>(&self, sheets: &[Sheet<'t>]) -> impl Iterator<Item = Vec<Sheet<'t>>> {
        let last = sheets.len().saturating_sub(1);
        let first = if self.dialect.takes_parts_in_any_order(sheets.len()) { 0 } else { last };
        (first..sheets.len()).filter_map(|torn| {
            let whole = sheets[torn].without_torn_row()?;
            Some([&sheets[..torn], &[whole], &sheets[torn + 1..]].concat())
        })
    }

    fn writes(&self) -> impl Iterator<Item = (&'a Write<'a>, bool)> {
        self.account.writes_of(self.history)
    }

    fn decode(&self, files: &[&[u8]]) -> Texts {
        let config = self.account.config;
        let mut all = Texts { texts: Vec::new(), damage: None };
        for bytes in files {
            let names_its_files = config.role() == Role::RollingSink || self.dialect.output.is_some();
            let codec = if names_its_files { Codec::by_magic(bytes) } else { config.codec() };
            let decoded = codec.decode(bytes);
            all.texts.push(config.decoded(&decoded.members.concat()).into_owned());
            all.damage = all.damage.or(decoded.damage.map(|damage| undecodable(codec, decoded.members.len(), &damage)));
        }
        all
    }

    fn sheets<'t>(&self, files: &'t Texts) -> Vec<Sheet<'t>>
    where
        'a: 't,
    {
        let has_header = self.account.config.has_header();
        files.texts.iter().map(|text| self.dialect.sheet(text, self.delimiter, has_header)).collect()
    }

    /// A repeated name does harm only if a record has that key.
    fn is_unsafe_to_extend(&self, old: Sheet<'_>) -> bool {
        let is_used = |name: &[u8]| {
            let mut records = self.writes().flat_map(|(write, _)| write.batches).flatten();
            records.any(|record| json::fields(record).unwrap_or_default().keys().any(|key| key.as_bytes() == name))
        };
        old.all_rows().any(|row| row.flaw.is_some()) || repeated_column(old, is_used).is_some()
    }

    /// `None` if some reading of the sheets has every wanted row.
    fn loss(&self, wanted: &Wanted<'_>, concurrent: &[Vec<Range<usize>>], sheets: &[Sheet<'_>]) -> Option<Loss> {
        let mut first = None;
        for matcher in Matcher::readings(wanted, sheets, self.dialect) {
            let mut wanted = std::borrow::Cow::Borrowed(wanted);
            concurrent.iter().for_each(|batches| matcher.order_batches(wanted.to_mut(), batches));
            let dealt = any_order::as_dealt(&wanted, &matcher, concurrent.is_empty());
            let loss = first_loss(dealt.as_ref().unwrap_or(&wanted), &matcher, |_| false)?;
            first.get_or_insert(loss);
        }
        first
    }

    /// The old rows and the written ones, and where the batches of each concurrent write stand among them.
    fn wanted<'t>(&self, old: &[Sheet<'t>]) -> (Wanted<'t>, Vec<Vec<Range<usize>>>) {
        let config = self.account.config;
        let name_of = |key| Want::of_text(key, config.is_spreadsheet()).text.into_owned();
        let mut wanted = Wanted::default();
        let given = config.columns().unwrap_or_default().into_iter().map(name_of);
        if config.has_header() {
            wanted.names.extend(old.iter().flat_map(|sheet| sheet.names()));
            if wanted.names.is_empty() {
                wanted.names.extend(given);
            }
        } else {
            let keys = self.account.last_records().filter_map(json::fields).flat_map(json::Fields::into_keys);
            wanted.names.extend(given.chain(keys.map(name_of)));
            let width = old.first().map_or(0, |sheet| sheet.width());
            wanted.names.extend((wanted.names.len()..width).map(|index| format!("column {}", index + 1).into_bytes()));
        }
        // The columns that no field is late for: the old header's, the given ones, or the first batch's.
        let mut settled = if config.has_header() { wanted.names.len() } else { 0 };
        old.iter().for_each(|sheet| add_old_rows(&mut wanted, *sheet));
        let mut concurrent = Vec::new();
        for (write, is_required) in self.writes() {
            let first_row = wanted.rows.len();
            let mut ranges = Vec::new();
            for batch in write.batches {
                ranges.push(wanted.rows.len()..wanted.rows.len() + batch.len());
                batch.iter().for_each(|record| add_record(&mut wanted, record, is_required, config.is_spreadsheet()));
            }
            if settled == 0 {
                settled = wanted.rows[first_row..].iter().map(|row| row.cells.len()).max().unwrap_or(0);
            }
            let may_drop_fields = match &write.late_fields {
                LateFields::MustStay => false,
                LateFields::MayGo => true,
                LateFields::MayGoIfNamed(warnings) => (wanted.names.iter().skip(settled))
                    .any(|name| warnings.iter().any(|text| text.contains(&*String::from_utf8_lossy(name)))),
            };
            wanted.rows[first_row..].iter_mut().for_each(|row| row.may_drop_fields = may_drop_fields);
            if ranges.len() > 1 {
                concurrent.push(ranges);
            }
        }
        (wanted.laid_out(self.dialect).unwrap_or(wanted), concurrent)
    }
}

fn add_old_rows<'t>(wanted: &mut Wanted<'t>, sheet: Sheet<'t>) {
    let names = if sheet.has_header { sheet.names() } else { wanted.names.clone() };
    for old in sheet.data_rows() {
        let mut row = WantedRow::default();
        for (name, cell) in names.iter().zip(old.cells) {
            wanted.set(&mut row, name.clone(), Want { text: cell.text, sort: Sort::Text });
        }
        wanted.rows.push(row);
    }
}

fn add_record(wanted: &mut Wanted<'_>, record: &str, is_required: bool, is_spreadsheet: bool) {
    let fields = writable_fields(record);
    let mut row = WantedRow { is_anything: fields.is_none(), ..WantedRow::default() };
    for (key, value) in fields.unwrap_or_default() {
        let name = Want::of_text(key, is_spreadsheet).text.into_owned();
        wanted.set(&mut row, name, Want::of_json(value.get(), is_spreadsheet));
    }
    let holds_nothing = wanted.names.is_empty() && !row.is_anything;
    row.is_optional = !is_required || holds_nothing;
    wanted.rows.push(row);
}

/// `None` if no row can be right: the record is no object, or a string in it has half of a surrogate pair.
fn writable_fields(record: &str) -> Option<json::Fields<'_>> {
    let is_writable = |value: &str| !value.starts_with('"') || json::string(value).is_some();
    json::fields(record).filter(|fields| fields.iter().all(|(_, value)| is_writable(value.get())))
}
