//! Any source's records as JSON Lines text, which is what `convert` works on.

use std::io::{self, BufRead, Cursor, Read};

use indexmap::IndexSet;
use tokio::sync::mpsc::Receiver;

use crate::connectors::source::SourceError;
use crate::connectors::source::feed::{self, Feed, Message};

pub struct Records {
    /// Gone after the last batch.
    messages: Option<Receiver<Message<Vec<u8>>>>,
    batch: Cursor<Vec<u8>>,
    /// Those of the tables with no rows so far.
    columns: IndexSet<String>,
}

impl Records {
    pub fn start(read: impl FnOnce(&dyn Feed) -> Result<(), SourceError> + Send + 'static) -> Self {
        let messages = Some(feed::start(|batch| batch.into_json_lines(), read));
        Self { messages, batch: Cursor::default(), columns: IndexSet::new() }
    }

    /// Waits for the first record, which stays to be [`Read`]. If there is none, gives the columns that the input names.
    pub fn columns_if_empty(&mut self) -> Result<Vec<String>, SourceError> {
        let Some(first) = self.next_batch()? else { return Ok(self.columns.drain(..).collect()) };
        self.batch = Cursor::new(first);
        Ok(Vec::new())
    }

    pub fn next_batch(&mut self) -> Result<Option<Vec<u8>>, SourceError> {
        while let Some(messages) = &mut self.messages {
            match messages.blocking_recv().ok_or_else(feed::cut_off)? {
                Message::Records(lines) => return lines.blocking_recv().map_err(|_| feed::cut_off())?.map(Some),
                Message::EmptyTable(columns) => self.columns.extend(columns),
                Message::Bookmark(..) => {}
                Message::Job(job) => job(),
                Message::End(result) => {
                    self.messages = None;
                    result?;
                }
            }
        }
        Ok(None)
    }
}

impl Read for Records {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.batch.get_ref().is_empty() {
            self.batch = Cursor::new(self.next_batch().map_err(io::Error::other)?.unwrap_or_default());
        }
        let count = self.batch.read(buffer)?;
        if self.batch.fill_buf()?.is_empty() {
            // At once, since the reader now holds a copy of what may be a very large record.
            self.batch = Cursor::default();
        }
        Ok(count)
    }
}
