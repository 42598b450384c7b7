use std::io::{self, BufRead, Write};
use std::pin::Pin;
use std::sync::Arc;

use faucet_core::{FaucetError, Sink, StreamPage, async_trait};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::Barrier;
use tracing::{Dispatch, Level, dispatcher};

use super::log::Log;
use super::reply::{Reply, VERSION};
use crate::common::decimal::{self, Decimal};

/// The calls that the protocol makes of an open sink, source or pipeline.
#[async_trait]
pub trait Served: Send + Sync + 'static {
    type Record: DeserializeOwned + Send + Sync + 'static;

    async fn write(&self, _records: &[Self::Record]) -> Result<usize, FaucetError> {
        Err(not_open("sink"))
    }

    async fn flush(&self) -> Result<(), FaucetError> {
        Ok(())
    }

    /// Follows the last flush of a successful run.
    async fn finish(&self) -> Result<(), FaucetError> {
        Ok(())
    }

    /// Ends a successful run.
    async fn close(&self) -> Result<(), FaucetError> {
        self.flush().await?;
        self.finish().await
    }

    /// The next page, or `None` at the end.
    async fn read(&self) -> Result<Option<StreamPage>, FaucetError> {
        Err(not_open("source"))
    }

    async fn run(&self) -> Result<(), FaucetError> {
        Err(not_open("pipeline"))
    }
}

pub fn not_open(kind: &str) -> FaucetError {
    FaucetError::Config(format!("what is open is no {kind}"))
}

/// An end-of-run call, which `faucet_core::Sink` has only in its newer releases.
pub type Finish<S> = Arc<dyn Fn(Arc<S>) -> Pin<Box<dyn Future<Output = Result<(), FaucetError>> + Send>> + Send + Sync>;

/// Any `faucet_core::Sink`, with its end-of-run call if it has one.
pub struct WithFinish<S>(pub Arc<S>, pub Option<Finish<S>>);

#[async_trait]
impl<S: Sink + 'static> Served for WithFinish<S> {
    type Record = Box<RawValue>;

    async fn write(&self, records: &[Box<RawValue>]) -> Result<usize, FaucetError> {
        self.0.write_batch(&records.iter().map(|record| exact_value(record)).collect::<Result<Vec<_>, _>>()?).await
    }

    async fn flush(&self) -> Result<(), FaucetError> {
        self.0.flush().await
    }

    async fn finish(&self) -> Result<(), FaucetError> {
        let Some(finish) = &self.1 else { return Ok(()) };
        finish(Arc::clone(&self.0)).await
    }
}

/// Without serde_json's `arbitrary_precision`, a `Value` rounds long numbers. The sink must not get the blame for that.
pub fn exact_value(record: &RawValue) -> Result<Value, FaucetError> {
    let is_kept =
        |number: &str| number.parse::<Value>().is_ok_and(|value| Decimal::is_same(number, &value.to_string()));
    match decimal::long_numbers(record.get()).find(|number| !is_kept(number)) {
        Some(number) => Err(FaucetError::Sink(format!("a serde_json::Value cannot hold the number {number}"))),
        None => Ok(serde_json::from_str(record.get())?),
    }
}

#[derive(Deserialize)]
struct Request<Record> {
    op: String,
    protocol: Option<u64>,
    config: Option<Value>,
    records: Option<Vec<Record>>,
    batches: Option<Vec<Vec<Record>>>,
}

type Opener<S> = Box<dyn Fn(Value) -> Result<S, String>>;

/// Answers requests with one sink after another. `tracing` warnings become the replies' warnings.
pub struct Host<S> {
    name: String,
    version: String,
    open: Opener<S>,
    /// Takes secrets out of an error or a warning.
    pub mask: fn(&str) -> String,
    sink: Option<Arc<S>>,
    runtime: Runtime,
    warnings: Log,
    dispatch: Dispatch,
}

impl<S: Served> Host<S> {
    pub fn new(name: &str, version: &str, open: impl Fn(Value) -> Result<S, String> + 'static) -> io::Result<Self> {
        let warnings = Log::new(Level::WARN);
        let dispatch = warnings.dispatch();
        let for_threads = dispatch.clone();
        let runtime = Builder::new_multi_thread()
            .worker_threads(2)
            .enable_all()
            // The guard is forgotten so that the subscriber stays for the thread's life.
            .on_thread_start(move || std::mem::forget(dispatcher::set_default(&for_threads)))
            .build()?;
        Ok(Self {
            name: name.into(),
            version: version.into(),
            open: Box::new(open),
            mask: str::to_owned,
            sink: None,
            runtime,
            warnings,
            dispatch,
        })
    }

    /// Answers stdin on stdout until stdin ends.
    pub fn serve(mut self) -> io::Result<()> {
        dispatcher::set_global_default(self.dispatch.clone()).map_err(io::Error::other)?;
        for line in io::stdin().lock().split(b'\n') {
            let line = line?;
            if !line.trim_ascii().is_empty() {
                let reply = serde_json::to_string(&self.answer(&line))?;
                writeln!(io::stdout(), "{reply}")?;
            }
        }
        let _context = self.runtime.enter();
        self.sink = None;
        Ok(())
    }

    pub fn answer(&mut self, request: &[u8]) -> Reply {
        let (_subscriber, runtime) = (dispatcher::set_default(&self.dispatch), self.runtime.handle().clone());
        let mut reply = match runtime.block_on(self.obey(request)) {
            Ok(reply) => Reply { ok: true, ..reply },
            Err(error) => Reply { error: Some((self.mask)(&error.to_string())), ..Reply::default() },
        };
        let warnings: Vec<String> = self.warnings.take().iter().map(|text| (self.mask)(text)).collect();
        if !warnings.is_empty() {
            reply.warnings = Some(warnings);
        }
        reply
    }

    async fn obey(&mut self, request: &[u8]) -> Result<Reply, Box<dyn std::error::Error>> {
        let request: Request<S::Record> =
            serde_json::from_slice(request).map_err(|error| format!("bad request: {error}"))?;
        let sink = self.sink.clone().ok_or("no sink is open");
        let mut reply = Reply::default();
        match request.op.as_str() {
            "hello" if request.protocol != Some(VERSION) => Err(format!("only protocol {VERSION} is spoken here"))?,
            "hello" => (reply.name, reply.version) = (Some(self.name.clone()), Some(self.version.clone().into())),
            "open" if sink.is_ok() => Err("a sink is already open")?,
            "open" => self.sink = Some(Arc::new((self.open)(request.config.ok_or("`open` needs `config`")?)?)),
            "write" => {
                reply.written = Some(sink?.write(&request.records.ok_or("`write` needs `records`")?).await? as u64)
            }
            "write_concurrently" => {
                let batches = request.batches.ok_or("`write_concurrently` needs `batches`")?;
                reply.written = Some(write_concurrently(sink?, batches).await? as u64);
            }
            "read" => {
                if let Some(page) = sink?.read().await? {
                    reply.records =
                        Some(page.records.iter().map(serde_json::value::to_raw_value).collect::<Result<_, _>>()?);
                    reply.bookmark = page.bookmark;
                }
            }
            "run" => sink?.run().await?,
            "flush" => sink?.flush().await?,
            "close" => {
                self.sink = None;
                sink?.close().await?;
            }
            "abort" => self.sink = None,
            other => Err(format!("unknown op `{other}`"))?,
        }
        Ok(reply)
    }
}

async fn write_concurrently<S: Served>(sink: Arc<S>, batches: Vec<Vec<S::Record>>) -> Result<usize, FaucetError> {
    let start = Arc::new(Barrier::new(batches.len()));
    let write = |batch: Vec<S::Record>| {
        let (sink, start) = (Arc::clone(&sink), Arc::clone(&start));
        async move {
            start.wait().await;
            sink.write(&batch).await
        }
    };
    batches.into_iter().map(write).collect::<tokio::task::JoinSet<_>>().join_all().await.into_iter().sum()
}
