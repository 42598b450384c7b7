//! Carries batches from a source's thread to whoever takes them, in order, finishing them on other cores.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

use super::batch::Batch;
use super::{Problem, SourceError, weight};

/// With one batch under way for each core, this bounds memory.
const MAX_CORES: usize = 8;
/// A batch that weighs more holds a very large record, and waits until those before it are gone.
const HEAVY: usize = weight::FULL_PAGE * 5 / 4;

thread_local! {
    /// Whether a panic on this thread will be reported as a file's error, and so need not be printed.
    pub static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

pub type Finish<T> = fn(Box<dyn Batch>) -> Result<T, SourceError>;

type Job = Box<dyn FnOnce() + Send>;

pub enum Message<T> {
    Records(oneshot::Receiver<Result<T, SourceError>>),
    /// The columns of a table with no rows.
    EmptyTable(Vec<String>),
    /// To be answered once every record before it is safely stored.
    Bookmark(Value, oneshot::Sender<()>),
    /// To be run by the taker, once it has used and freed the batches before.
    Job(Job),
    /// Always the last message, so that a thread that died is not taken for one that finished.
    End(Result<(), SourceError>),
}

/// What the taker of the messages has to act on.
pub enum Item<T> {
    Records(T),
    /// The columns of a table with no rows.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only a pipeline has a use for them"))]
    EmptyTable(Vec<String>),
    /// To be answered once every record before it is safely stored.
    Bookmark(Value, oneshot::Sender<()>),
}

/// `None` at the end.
pub async fn next<T>(messages: &mut mpsc::Receiver<Message<T>>) -> Result<Option<Item<T>>, SourceError> {
    loop {
        match messages.recv().await.ok_or_else(cut_off)? {
            Message::Records(records) => return Ok(Some(Item::Records(records.await.map_err(|_| cut_off())??))),
            Message::EmptyTable(columns) => return Ok(Some(Item::EmptyTable(columns))),
            Message::Bookmark(bookmark, answer) => return Ok(Some(Item::Bookmark(bookmark, answer))),
            Message::Job(job) => job(),
            Message::End(result) => return result.map(|()| None),
        }
    }
}

/// Moves a worker's records to a list of this thread's.
///
/// In glibc, whoever frees a large block tidies that block's whole heap. Freed now, the worker's list finds
/// nothing to tidy, and the work falls to the idle worker instead of to the caller.
pub fn adopted(mut records: Vec<Value>) -> Vec<Value> {
    let mut own = Vec::new();
    own.append(&mut records);
    own
}

/// A source's end of the channel.
pub trait Feed {
    fn records(&self, file: &str, batch: Box<dyn Batch>) -> Result<(), Problem>;
    /// For a file that names its columns, and has no record to carry them.
    fn empty_table(&self, file: &str, columns: Vec<String>) -> Result<(), Problem>;
    /// The receiver gets its answer once the records so far are flushed.
    fn bookmark(&self, bookmark: Value) -> Result<oneshot::Receiver<()>, Problem>;
    fn sleep(&self, duration: Duration) -> Result<(), Problem>;
}

struct Channel<T> {
    sender: mpsc::Sender<Message<T>>,
    finish: Finish<T>,
    has_sent: Cell<bool>,
    /// They take turns, and there is one for every batch that can be alive at once. So none allocates while
    /// its last batch is being freed, which in glibc has both threads fight over one lock. A shared pool
    /// was twice as slow.
    workers: RefCell<VecDeque<Option<Worker>>>,
}

type Worker = std::sync::mpsc::Sender<Job>;

fn worker() -> Worker {
    let (sender, jobs): (Worker, _) = std::sync::mpsc::channel();
    std::thread::spawn(move || jobs.into_iter().for_each(|job| job()));
    sender
}

/// Runs `read` on a new thread. It stops soon after the receiver is dropped.
pub fn start<T: Send + 'static>(
    finish: Finish<T>,
    read: impl FnOnce(&dyn Feed) -> Result<(), SourceError> + Send + 'static,
) -> mpsc::Receiver<Message<T>> {
    let ahead = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_CORES);
    let (sender, receiver) = mpsc::channel(ahead);
    let log = tracing::dispatcher::get_default(Clone::clone);
    std::thread::spawn(move || {
        // Beside those in the channel, one batch is on its way in, and one is in use.
        let workers = RefCell::new(vec![None; ahead + 2].into());
        let channel = Channel { sender, finish, has_sent: Cell::new(false), workers };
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
        let is_heavy = batch.weight() > HEAVY;
        let (done, result) = oneshot::channel();
        let (finish, file) = (self.finish, file.to_owned());
        let job = move || drop(done.send(decoding(&file, || finish(batch))));
        if is_heavy {
            let (signal, caught_up) = oneshot::channel::<()>();
            self.send(Message::Job(Box::new(move || drop(signal))))?;
            let _dropped = caught_up.blocking_recv();
            // Here, since each worker's heap would stay as large as the largest batch that it had.
            job();
        } else if !self.has_sent.replace(true) {
            // The taker has nothing else to do yet, and a small file then needs no worker and no new heap.
            self.send(Message::Job(Box::new(job)))?;
        } else {
            let mut workers = self.workers.borrow_mut();
            let next = workers.pop_front().flatten().unwrap_or_else(worker);
            let _reported_as_cut_off = next.send(Box::new(job));
            workers.push_back(Some(next));
        }
        self.send(Message::Records(result))
    }

    fn empty_table(&self, _: &str, columns: Vec<String>) -> Result<(), Problem> {
        self.send(Message::EmptyTable(columns))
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
    let was_decoding = IS_DECODING.replace(true);
    let result = catch_unwind(AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(Problem::malformed("data")("it is damaged or cut off, and its reader gave up").into()));
    IS_DECODING.set(was_decoding);
    result.map_err(|error| error.in_file(file))
}

/// For a channel that closed before its [`Message::End`].
pub fn cut_off() -> SourceError {
    std::io::Error::other("the reading thread stopped").into()
}
