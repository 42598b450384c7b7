//! The runner's handle on a watched sink.

use std::io;
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use super::filter;
use super::listener::Listener;
use super::recorder::Recorder;
use super::request::watched_calls;
use super::supervisor::{Supervisor, WatchedRun};
use super::task::Task;
use crate::common::mutex::lock;
use crate::suite::disk::orders::Orders;
use crate::suite::disk::trace::{Event, Trace};

/// Why no sink can be watched on this machine, as words to follow "needs".
pub fn obstacle() -> Option<&'static str> {
    static CAN_WATCH: LazyLock<bool> = LazyLock::new(|| sees_a_shell().unwrap_or(false));
    (!*CAN_WATCH).then_some("seccomp's user notification and /proc, to watch its system calls")
}

/// An old kernel, a container or a security module may stand in the way, so the only sure test is to try.
fn sees_a_shell() -> io::Result<bool> {
    let (folder, watcher) = (tempfile::tempdir()?, Watcher::unchecked(false));
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", r#": > "$0""#]).arg(folder.path().join("probe")).stdin(Stdio::null()).stderr(Stdio::null());
    watcher.attach(&mut shell)?;
    watcher.begin(Orders { folder: folder.path().to_owned(), trace_from: Some(0), ..Orders::default() });
    Ok(shell.status()?.success() && watcher.end().is_some_and(|trace| trace.calls().next().is_some()))
}

/// Watches the children that it is attached to, and all that they start, for one run after another.
#[derive(Clone)]
pub struct Watcher {
    supervisor: Arc<Mutex<Supervisor>>,
    sees_closes: bool,
}

impl Watcher {
    /// `None` if there is an [`obstacle`].
    pub fn new(sees_closes: bool) -> Option<Self> {
        obstacle().is_none().then(|| Self::unchecked(sees_closes))
    }

    fn unchecked(sees_closes: bool) -> Self {
        Self { supervisor: Arc::default(), sees_closes }
    }

    pub fn sees_closes(&self) -> bool {
        self.sees_closes
    }

    /// Arranges for the child of `command`, which must be started only once, to be watched.
    pub fn attach(&self, command: &mut Command) -> io::Result<()> {
        let (socket, watcher) = (filter::install_on(command, &watched_calls(self.sees_closes))?, self.clone());
        std::thread::Builder::new().spawn(move || {
            if let Some(descriptor) = filter::receive_listener(&socket) {
                watcher.serve(&Listener::new(descriptor));
            }
        })?;
        Ok(())
    }

    fn serve(&self, listener: &Listener) {
        let mut stdout = None;
        while let Some(call) = listener.next_call() {
            let task = Task(call.pid);
            // The first call comes before the program has had a chance to move its stdout.
            let stdout = stdout.get_or_insert_with(|| task.descriptor(1).read_link().ok());
            let fate = self.supervisor().decide(task, &call.data, stdout.as_deref());
            listener.answer(&call, fate);
        }
    }

    pub fn begin(&self, orders: Orders) {
        self.supervisor().run = Some(WatchedRun::new(orders));
    }

    /// The step that was under way is over.
    pub fn note_reply(&self, confirms: bool, came_on_stdout: bool) {
        self.record(|recorder| recorder.note_reply(confirms, came_on_stdout));
    }

    /// The scenario itself has changed the folder.
    pub fn note_outside_change(&self) {
        self.record(|recorder| recorder.note(Event::AllSynced, None));
    }

    /// How many descriptors the sink holds on the scenario's folder and what is in it.
    pub fn descriptors(&self) -> usize {
        self.supervisor().run.as_mut().map_or(0, WatchedRun::descriptors)
    }

    /// Lets every call through from now on, and returns the trace if one was asked for.
    pub fn end(&self) -> Option<Trace> {
        Some(self.supervisor().run.take()?.recorder?.finish())
    }

    fn record(&self, note: impl FnOnce(&mut Recorder)) {
        if let Some(recorder) = self.supervisor().run.as_mut().and_then(|run| run.recorder.as_mut()) {
            note(recorder);
        }
    }

    fn supervisor(&self) -> MutexGuard<'_, Supervisor> {
        lock(&self.supervisor)
    }
}
