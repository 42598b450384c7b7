//! Carries batches from a source's thread to whoever takes them, in order, finishing them on other cores.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

use super::batch::Batch;
use super::{Problem, SourceError};

/// How many batches may be under way. It bounds memory.
const BATCHES_AHEAD: usize = 4;

thread_local! {
    /// Whether a panic on this thread will be reported as a file's error, and so need not be printed.
    pub static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

pub type Finish<T> = fn(Box<dyn Batch>) -> Result<T, SourceError>;

pub enum Message<T> {
    Records(oneshot::Receiver<Result<T, SourceError>>),
    /// To be answered once every record before it is safely stored.
    Bookmark(Value, oneshot::Sender<()>),
    /// Always the last message, so that a thread that died is not taken for one that finished.
    End(Result<(), SourceError>),
}

/// A source's end of the channel.
pub trait Feed {
    fn records(&self, file: &str, batch: Box<dyn Batch>) -> Result<(), Problem>;
    /// The receiver gets its answer once the records so far are flushed.
    fn bookmark(&self, bookmark: Value) -> Result<oneshot::Receiver<()>, Problem>;
    fn sleep(&self, duration: Duration) -> Result<(), Problem>;
}

struct Channel<T> {
    sender: mpsc::Sender<Message<T>>,
    finish: Finish<T>,
}

/// Runs `read` on a new thread. It stops soon after the receiver is dropped.
pub fn start<T: Send + 'static>(
    finish: Finish<T>,
    read: impl FnOnce(&dyn Feed) -> Result<(), SourceError> + Send + 'static,
) -> mpsc::Receiver<Message<T>> {
    let (sender, receiver) = mpsc::channel(BATCHES_AHEAD);
    let log = tracing::dispatcher::get_default(Clone::clone);
    std::thread::spawn(move || {
        let channel = Channel { sender, finish };
        let result = tracing::dispatcher::with_default(&log, || read(&channel));
        let _abandoned = channel.send(Message::End(result));
    });
    receiver
}

impl<T> Channel<T> {
    fn send(&self, message: Message<T>) -> Result<(), Problem> {
        self.sender.blocking_send(message).map_err(|_| Problem::Abandoned)
    }
}

impl<T: Send + 'static> Feed for Channel<T> {
    fn records(&self, file: &str, batch: Box<dyn Batch>) -> Result<(), Problem> {
        if batch.count() == 0 {
            return Ok(());
        }
        let ((done, result), finish, file) = (oneshot::channel(), self.finish, Arc::<str>::from(file));
        rayon::spawn(move || drop(done.send(decoding(&file, || finish(batch)))));
        self.send(Message::Records(result))
    }

    fn bookmark(&self, bookmark: Value) -> Result<oneshot::Receiver<()>, Problem> {
        let (answer, flushed) = oneshot::channel();
        self.send(Message::Bookmark(bookmark, answer)).map(|()| flushed)
    }

    fn sleep(&self, duration: Duration) -> Result<(), Problem> {
        let started = Instant::now();
        while !self.sender.is_closed() {
            let Some(left) = duration.checked_sub(started.elapsed()) else { return Ok(()) };
            std::thread::sleep(left.min(Duration::from_millis(100)));
        }
        Err(Problem::Abandoned)
    }
}

/// Gives an error the file's name. Some format libraries panic on a corrupt file, which becomes an error too.
pub fn decoding<T>(file: &str, decode: impl FnOnce() -> Result<T, SourceError>) -> Result<T, SourceError> {
    IS_DECODING.set(true);
    let result = catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Problem::malformed("data")(cause.unwrap_or("its reader gave up")).into())
    });
    IS_DECODING.set(false);
    result.map_err(|error| error.in_file(file))
}

/// For a channel that closed before its [`Message::End`].
pub fn cut_off() -> SourceError {
    std::io::Error::other("the reading thread stopped").into()
}
