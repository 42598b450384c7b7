//! Turning waiting rows into text, and choosing how it reaches the file.

use super::codec::Codec;
use super::row::{self, BOM};
use super::{Result, Sink, table};
use crate::catalog::{Mistake::*, Scope};
use crate::switch::{mistake, on, set_scope};

impl Sink {
    pub(super) fn write_rows(&mut self, rows: Vec<Vec<String>>, columns: &[String]) -> Result<()> {
        if on(LockStartsAtFlush) {
            self.store.lock()?;
        }
        let text = self.new_text(rows, columns);
        let old_width = self.flushed_width.or(self.first_width).unwrap_or(columns.len());
        if self.file.has_rows && columns.len() > old_width && !(on(WidenOnlyOnce) && self.has_widened) {
            self.has_widened = true;
            let outcome = self.widen(&columns[old_width..], text);
            return if on(SwallowsWidenError) { Ok(()) } else { outcome };
        }
        let own_member = match mistake() {
            Some(HeaderInOwnMember) if !self.file.has_rows => {
                text.iter().position(|&b| b == b'\n').map_or(0, |at| at + 1)
            }
            Some(LineEndingOutsideMember) if self.file.unended > 0 => self.line_ending().len(),
            _ => 0,
        };
        let first_codec = if on(LineEndingOutsideMember) { Codec::Plain } else { self.config.codec };
        let bytes = [first_codec.encode(&text[..own_member])?, self.config.codec.encode(&text[own_member..])?].concat();
        if self.appends() || self.has_flushed() && !on(ReopenTruncates) {
            self.store.append(&bytes)
        } else {
            self.store.replace(&bytes, false)
        }
    }

    fn widen(&mut self, late: &[String], new_text: Vec<u8>) -> Result<()> {
        let old_text = self.config.codec.decode(&self.store.read()?)?;
        let text = [table::widen(&old_text, &row::names(late, 0, &self.config), &self.config), new_text].concat();
        self.store.replace(&if on(WidenWritesPlain) { text } else { self.config.codec.encode(&text)? }, true)
    }

    fn line_ending(&self) -> &'static str {
        let is_crlf = self.config.spreadsheet && !on(SheetLf) || on(Crlf);
        self.file.line_ending.unwrap_or(if is_crlf { "\r\n" } else { "\n" })
    }

    fn bom_is_due(&self) -> bool {
        let is_new = !self.file.has_rows && !self.file.has_bom;
        match mistake() {
            Some(WritesBom) => is_new,
            Some(SheetNoBom) => false,
            Some(SheetBomEachFlush) if self.has_flushed() => self.config.spreadsheet,
            Some(SheetBomOnAppend) if !self.has_flushed() => self.config.spreadsheet,
            Some(AppendRepeatsBom) if self.file.has_bom => !self.has_flushed(),
            _ => is_new && self.config.spreadsheet,
        }
    }

    fn header_is_due(&self) -> bool {
        let is_repeated = if self.has_flushed() { on(HeaderEachFlush) } else { on(AppendRepeatsHeader) };
        (self.config.write_headers || on(HeaderDespiteConfig)) && (!self.file.has_rows || is_repeated)
    }

    fn new_text(&self, mut rows: Vec<Vec<String>>, columns: &[String]) -> Vec<u8> {
        let has_header = self.header_is_due() && !columns.is_empty();
        if on(LongRowJumpsQueue) {
            rows.sort_by_key(|fields| fields.iter().map(String::len).sum::<usize>() <= 64 << 10);
        }
        if has_header {
            rows.insert(0, row::names(columns, self.first_width.unwrap_or(columns.len()), &self.config));
        }
        let mut text = Vec::new();
        if self.file.unended > 0 && !on(GluesRows) {
            text.extend(if on(EndsLastRowWithLf) { "\n" } else { self.line_ending() }.as_bytes());
        }
        if self.bom_is_due() && !rows.is_empty() {
            text.extend(BOM.as_bytes());
        }
        for (index, mut fields) in rows.into_iter().enumerate() {
            if fields.len() < columns.len() && !on(WidenSkipsWaitingRows) {
                fields.resize(columns.len(), String::new());
            }
            set_scope(Scope::Header, has_header && index == 0);
            let starts_file = text.is_empty() && !self.file.has_rows && !self.file.has_bom;
            text.extend(row::join(fields, starts_file, &self.config));
            text.extend(self.line_ending().as_bytes());
        }
        set_scope(Scope::Header, false);
        match mistake() {
            Some(NoFinalNewline) if text.pop().is_some() && self.has_flushed() => text.insert(0, b'\n'),
            Some(LosesByteAtBufferEdge) if text.len() > 64 << 10 => drop(text.remove(64 << 10)),
            Some(SplitsCharacterAtBufferEdge) => {
                text = text.chunks(8 << 10).map(String::from_utf8_lossy).collect::<String>().into_bytes()
            }
            _ => {}
        }
        text
    }
}
