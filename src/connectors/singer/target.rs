//! One process of a Singer target. Every `async fn` here may be cancelled and called again.

use std::{
    collections::VecDeque,
    io::{self, PipeReader},
    process::{ExitStatus, Stdio},
    time::Duration,
};

use tokio::{
    io::AsyncWriteExt,
    process::{Child, ChildStdin, Command},
    time::timeout,
};

use super::{
    config::SingerSinkConfig,
    config_file::ConfigFile,
    error::SingerError,
    message::{Checkpoint, Message},
    output::Output,
    platform,
    scrub::Scrubber,
};

pub(super) struct Target {
    child: Child,
    /// The target's process group, until it has been killed.
    group: Option<u32>,
    /// `None` once the target has been told that its input has ended.
    stdin: Option<ChildStdin>,
    /// The target's end of its stdin, kept to tell whether it read everything.
    unread: PipeReader,
    /// Bytes not yet in the pipe. They outlive a cancelled call, so no message is ever torn.
    outbox: VecDeque<u8>,
    output: Output,
    patience: Duration,
    _config_file: ConfigFile,
}

/// Has the last word on how a target is started.
pub(super) type Prepare = Box<dyn Fn(&mut std::process::Command) -> io::Result<()> + Send + Sync>;

impl Target {
    pub fn start(config: &SingerSinkConfig, prepare: Option<&Prepare>) -> Result<Self, SingerError> {
        Self::spawn(config, prepare)
            .map_err(|cause| SingerError::Start { program: config.target_command.split().0.to_owned(), cause })
    }

    fn spawn(config: &SingerSinkConfig, prepare: Option<&Prepare>) -> io::Result<Self> {
        let config_file = ConfigFile::create(&serde_json::to_vec(&config.target_config)?)?;

        let (unread, stdin) = io::pipe()?;
        let stdin = ChildStdin::from_std(platform::Pipe::from(stdin).into())?;
        let (program, leading) = config.target_command.split();
        let mut command = Command::new(program);
        platform::in_own_group(command.as_std_mut());
        if let Some(prepare) = prepare {
            prepare(command.as_std_mut())?;
        }
        let mut child = command
            .args(leading)
            .arg("--config")
            .arg(config_file.path())
            .args(&config.args)
            .env_clear()
            .envs(std::env::vars_os().filter(|(name, _)| config.inherit_env.passes(name)))
            .envs(&config.env)
            .stdin(unread.try_clone()?)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;

        let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self {
            group: child.id(),
            child,
            stdin: Some(stdin),
            unread,
            outbox: VecDeque::new(),
            output: Output::read(stdout, stderr, Scrubber::new(config)),
            patience: config.timeout(),
            _config_file: config_file,
        })
    }

    pub fn queue(&mut self, message: &Message<'_>) -> io::Result<()> {
        message.write_line(&mut self.outbox)
    }

    pub fn queue_text(&mut self, text: &[u8]) {
        self.outbox.extend(text);
    }

    pub fn queued_bytes(&self) -> usize {
        self.outbox.len()
    }

    pub fn is_closing(&self) -> bool {
        self.stdin.is_none()
    }

    /// Moves the queue into the pipe, as fast as the target reads.
    pub async fn send(&mut self) -> Result<(), SingerError> {
        while let (Some(stdin), bytes @ [_, ..]) = (&mut self.stdin, self.outbox.as_slices().0) {
            tokio::select! {
                biased;
                written = timeout(self.patience, stdin.write(bytes)) => match written {
                    Ok(written) => drop(self.outbox.drain(..written?)),
                    Err(_) => return Err(self.timed_out("read its input").await),
                },
                status = self.child.wait() => return Err(self.exited(status?).await),
            }
        }
        Ok(())
    }

    /// Fails if the target has left.
    pub async fn check_alive(&mut self) -> Result<(), SingerError> {
        match self.child.try_wait()? {
            Some(status) => Err(self.exited(status).await),
            None => Ok(()),
        }
    }

    /// Sends `checkpoint`, and says whether it is echoed within `patience`.
    pub async fn echoes(&mut self, checkpoint: Checkpoint, patience: Duration) -> Result<bool, SingerError> {
        self.queue(&checkpoint.message())?;
        self.output.await_echo_of(checkpoint);
        self.send().await?;
        tokio::select! {
            biased;
            echo = timeout(patience, self.output.echo()) => Ok(echo.is_ok()),
            status = self.child.wait() => {
                // The echo may have been its last word.
                let error = self.exited(status?).await;
                if self.output.has_echoed() { Ok(true) } else { Err(error) }
            }
        }
    }

    /// Ends the target's input. Succeeds if it reads all of it and exits with status 0.
    pub async fn close(&mut self) -> Result<(), SingerError> {
        self.send().await?;
        self.stdin = None;
        let Ok(status) = timeout(self.patience, self.child.wait()).await else {
            return Err(self.timed_out("exit").await);
        };
        let status = status?;
        if !status.success() || platform::has_unread(&self.unread)? {
            return Err(self.exited(status).await);
        }
        self.kill().await;
        Ok(())
    }

    /// Kills the target and all that it started, and waits for their last output.
    pub async fn kill(&mut self) {
        self.kill_group();
        // An error means that there is nothing left to wait for.
        let _ = self.child.wait().await;
        self.output.drain().await;
    }

    pub async fn timed_out(&mut self, awaited: &'static str) -> SingerError {
        self.kill().await;
        SingerError::Timeout { awaited, limit: self.patience, stderr: self.output.stderr_tail() }
    }

    async fn exited(&mut self, status: ExitStatus) -> SingerError {
        self.kill().await;
        SingerError::Exited { status, stderr: self.output.stderr_tail() }
    }

    /// Signals once only: after its leader has been reaped, the group's id may be reused.
    fn kill_group(&mut self) {
        if let Some(group) = self.group.take() {
            platform::kill_group(group);
            // In case the target has moved itself to another group. It may well be dead already.
            let _ = self.child.start_kill();
        }
    }
}

impl Drop for Target {
    /// Runs before stdin is dropped: a target would take the end of its input for success.
    fn drop(&mut self) {
        self.kill_group();
    }
}
