use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::sync::{Arc, Mutex};

use faucet_core::check::{CheckContext, CheckReport};
use faucet_core::compression::CompressionConfig;
use faucet_core::{FaucetError, Sink, async_trait};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::place::{Place, STDOUT, keeping_broken_pipe};
use crate::common::json_text::to_json_lines;
use crate::common::mutex::lock;
use crate::file::held::Hold;
use crate::file::{FileOptions, Output, Piece, preflight};
use crate::sink::SinkError;

/// Compression needs large pieces to use every core.
const COMPRESSED_PIECE_BYTES: usize = 1 << 20;
const PLAIN_PIECE_BYTES: usize = 64 << 10;

/// The settings of a [`JsonLinesSink`].
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct JsonLinesSinkConfig {
    /// The file to write, or `-` for stdout. Missing parent folders are created.
    pub path: String,
    /// Add to an existing file instead of replacing it. The default is false.
    #[serde(default)]
    pub append: bool,
    /// The default, `auto`, goes by the path's suffix: `.gz` or `.zst`.
    #[serde(default)]
    pub compression: CompressionConfig,
    /// Accepted so that pipelines can set it on any sink. It has no effect.
    #[serde(default)]
    pub batch_size: usize,
}

impl JsonLinesSinkConfig {
    /// The default settings for writing to `path`.
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into(), append: false, compression: CompressionConfig::Auto, batch_size: 0 }
    }

    fn file_options(&self) -> FileOptions {
        FileOptions { syntax: "json lines".into(), ..FileOptions::new(&self.path, self.append, self.compression) }
    }
}

/// Writes one record a line. It replaces, locks and recovers its file as [`CsvSink`](crate::CsvSink) does.
pub struct JsonLinesSink {
    config: JsonLinesSinkConfig,
    file: Arc<Mutex<JsonLinesFile>>,
}

/// The blocking side. The first text opens the file.
pub(crate) struct JsonLinesFile {
    options: FileOptions,
    place: Option<Place>,
    pending: Vec<u8>,
    is_finished: bool,
}

impl JsonLinesFile {
    pub fn new(config: &JsonLinesSinkConfig) -> Self {
        Self { options: config.file_options(), place: None, pending: Vec::new(), is_finished: false }
    }

    /// `lines` ends in LF.
    pub fn write(&mut self, lines: Vec<u8>) -> Result<(), SinkError> {
        self.open()?;
        if self.pending.is_empty() {
            self.pending = lines
        } else {
            self.pending.extend(lines)
        }
        let piece_bytes = if self.options.is_compressed() { COMPRESSED_PIECE_BYTES } else { PLAIN_PIECE_BYTES };
        if self.pending.len() < piece_bytes {
            return Ok(());
        }
        let piece = self.take_piece();
        self.open()?.write(&piece)
    }

    pub fn flush(&mut self, ends_run: bool) -> Result<(), SinkError> {
        let must_replace = ends_run && !self.options.append && !self.is_finished;
        if self.place.is_some() || must_replace {
            let piece = self.take_piece();
            self.open()?.flush(&piece, must_replace)?;
        }
        if ends_run {
            self.place = None;
            self.is_finished = true;
        }
        Ok(())
    }

    fn take_piece(&mut self) -> Piece {
        Piece { text: std::mem::take(&mut self.pending), rewrite: None }
    }

    fn open(&mut self) -> Result<&mut Place, SinkError> {
        if self.is_finished {
            return Err(SinkError::Finished(self.options.path.clone()));
        }
        let place = match self.place.take() {
            Some(place) => place,
            None => {
                let place = Place::open(&self.options)?;
                if let Place::File(output) = &place
                    && !output.is_sealed()
                {
                    self.pending = missing_ending(output).map_err(SinkError::io(&self.options.path))?.into();
                }
                place
            }
        };
        Ok(self.place.insert(place))
    }
}

/// What the existing text needs before a new line. It fails unless the last line is a whole JSON value.
fn missing_ending(output: &Output) -> io::Result<&'static [u8]> {
    let (mut text, mut line, mut last) = (BufReader::with_capacity(128 << 10, output.found()?), Vec::new(), Vec::new());
    while text.read_until(b'\n', &mut line)? > 0 {
        if !line.trim_ascii().is_empty() {
            std::mem::swap(&mut line, &mut last);
        }
        line.clear();
    }
    let last = last.strip_prefix(crate::common::bom::BOM).unwrap_or(&last);
    if !last.is_empty() && serde_json::from_slice::<IgnoredAny>(last).is_err() {
        return Err(io::Error::other("its last line is not a whole JSON value, so nothing can be appended"));
    }
    Ok(if last.is_empty() || last.ends_with(b"\n") { b"" } else { b"\n" })
}

impl JsonLinesSink {
    /// Touches no file.
    pub fn new(config: JsonLinesSinkConfig) -> Self {
        Self::with_hold(config, None)
    }

    pub(crate) fn with_hold(config: JsonLinesSinkConfig, hold: Option<&Hold>) -> Self {
        let mut file = JsonLinesFile::new(&config);
        file.options.hold = hold.cloned();
        Self { file: Arc::new(Mutex::new(file)), config }
    }

    /// Ends a successful run: flushes, and frees the path. A replacing run that had no record leaves an empty file.
    pub async fn finish(&self) -> Result<(), SinkError> {
        self.blocking(|file| file.flush(true)).await
    }

    /// `lines` are whole JSON values, each with its LF. Returns how many there are.
    #[cfg(feature = "cli")]
    pub(crate) async fn write_json_lines(&self, lines: Vec<u8>) -> Result<usize, SinkError> {
        let records = memchr::memchr_iter(b'\n', &lines).count();
        self.blocking(|file| file.write(lines)).await.map(|()| records)
    }

    async fn blocking(
        &self,
        job: impl FnOnce(&mut JsonLinesFile) -> Result<(), SinkError> + Send + 'static,
    ) -> Result<(), SinkError> {
        let file = Arc::clone(&self.file);
        let done = tokio::task::spawn_blocking(move || job(&mut lock(&file)));
        done.await.map_err(|error| SinkError::io(Path::new(&self.config.path))(error.into()))?
    }
}

#[async_trait]
impl Sink for JsonLinesSink {
    async fn write_batch(&self, records: &[Value]) -> Result<usize, FaucetError> {
        if !records.is_empty() {
            let lines = to_json_lines(records);
            self.blocking(|file| file.write(lines)).await.map_err(keeping_broken_pipe)?;
        }
        Ok(records.len())
    }

    async fn flush(&self) -> Result<(), FaucetError> {
        self.blocking(|file| file.flush(false)).await.map_err(keeping_broken_pipe)
    }

    fn config_schema(&self) -> Value {
        schemars::schema_for!(JsonLinesSinkConfig).to_value()
    }

    fn connector_name(&self) -> &'static str {
        "jsonl"
    }

    async fn check(&self, _context: &CheckContext) -> Result<CheckReport, FaucetError> {
        if self.config.path == STDOUT {
            return Ok(CheckReport::single(faucet_core::Probe::skip("io", "it is stdout")));
        }
        Ok(preflight(self.config.path.clone().into()).await)
    }
}
