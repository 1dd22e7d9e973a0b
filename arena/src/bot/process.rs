//! A running bot, as lines in and lines out.
//!
//! Each of its three pipes has a thread, so that nothing the bot does or fails to do can block the
//! worker that asks it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::log::Log;
use super::process_group::ProcessGroup;

/// How much of the end of its standard error is told with a fault.
const TAIL_BYTES: usize = 300;
/// How often a wait looks for what the output does not show.
const GLANCE: Duration = Duration::from_millis(20);
/// How long a bot that is ending may take over it.
pub(super) const PARTING: Duration = Duration::from_secs(1);

pub(super) struct Process {
    group: ProcessGroup,
    /// Dropping it closes the bot's input.
    requests: Option<Sender<String>>,
    answers: Receiver<Vec<u8>>,
    remarks: Arc<Mutex<Remarks>>,
    log: Log,
    /// The most that it may write for one request, to its output or to its standard error.
    most_bytes: usize,
}

/// What a bot has written to its standard error.
#[derive(Default)]
struct Remarks {
    /// How much, since the last request.
    bytes: usize,
    tail: Vec<u8>,
    are_over: bool,
}

/// Why a request got no line back.
#[derive(Debug, thiserror::Error)]
pub(super) enum Silence {
    #[error("timed out: no answer in {} s", .0.as_secs_f64())]
    TimedOut(Duration),
    #[error("crashed or exited ({0})")]
    Exited(ExitStatus),
    #[error("closed its output")]
    Closed,
    #[error("flooded its {0} with more than {size} MB", size = .1 >> 20)]
    Flooded(&'static str, usize),
}

impl Process {
    /// Runs the program that is the first of `words`.
    pub(super) fn spawn(words: &[String], log: Log, megabytes: usize) -> io::Result<Process> {
        let most_bytes = megabytes << 20;
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut group = ProcessGroup::spawn(&mut command)?;
        let program = &mut group.program;
        log.write("#", format!("started as process {}", program.id()).as_bytes());
        let (Some(mut input), Some(output), Some(errors)) =
            (program.stdin.take(), program.stdout.take(), program.stderr.take())
        else {
            unreachable!("all three are piped");
        };

        let (requests, to_write) = mpsc::channel::<String>();
        let (read, answers) = mpsc::sync_channel(0);
        let remarks = Arc::<Mutex<Remarks>>::default();
        let (heard, error_log) = (remarks.clone(), log.clone());
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| input.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || read_answers(output, &read, most_bytes))?;
        thread::Builder::new().spawn(move || read_remarks(errors, &heard, &error_log))?;
        Ok(Process { group, requests: Some(requests), answers, remarks, log, most_bytes })
    }

    /// Sends one line, and waits for one that is not blank.
    pub(super) fn ask(&mut self, request: String, timeout: Duration) -> Result<String, Silence> {
        self.log.write(">", request.as_bytes());
        lock(&self.remarks).bytes = 0;
        // A bot that has closed its input may still answer, or have an exit status to tell.
        let _ = self.requests.as_ref().map(|requests| requests.send(request + "\n"));
        let began = Instant::now();
        let mut exit = None;
        loop {
            let answer =
                self.answers.recv_timeout(GLANCE.min(timeout.saturating_sub(began.elapsed())));
            answer.iter().for_each(|line| self.log.write("<", line));
            match answer {
                _ if lock(&self.remarks).bytes > self.most_bytes => {
                    return Err(Silence::Flooded("standard error", self.most_bytes));
                }
                Ok(line) if line.len() > self.most_bytes => {
                    return Err(Silence::Flooded("output", self.most_bytes));
                }
                Ok(line) => return Ok(String::from_utf8_lossy(&line).into()),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(self
                        .exit_by(Instant::now() + PARTING)
                        .map_or(Silence::Closed, Silence::Exited));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            // A child of the bot can hold its output open after it has died. Its last line may
            // still be on the way, so that is waited for a little.
            exit = exit.or_else(|| self.exit_by(began).map(|status| (status, Instant::now())));
            let is_late = began.elapsed() >= timeout;
            match exit {
                Some((status, seen)) if is_late || seen.elapsed() >= PARTING => {
                    return Err(Silence::Exited(status));
                }
                None if is_late => return Err(Silence::TimedOut(timeout)),
                _ => {}
            }
        }
    }

    /// Closes the bot's input, which asks it to end.
    pub(super) fn hang_up(&mut self) {
        self.requests = None;
    }

    /// Its exit status, if it has ended by the `deadline`.
    pub(super) fn exit_by(&mut self, deadline: Instant) -> Option<ExitStatus> {
        wait_for(deadline, || self.group.program.try_wait().ok().flatten())
    }

    /// Kills it, and gives `cause` with the end of its standard error, as one line of plain text.
    pub(super) fn dismiss(self, cause: &str) -> String {
        drop(self.group);
        wait_for(Instant::now() + PARTING, || lock(&self.remarks).are_over.then_some(()));
        self.log.write("#", format!("stopped: {cause}").as_bytes());
        match one_line(&String::from_utf8_lossy(&lock(&self.remarks).tail)) {
            tail if tail.is_empty() => one_line(cause),
            tail => format!("{}; its standard error ends: {tail}", one_line(cause)),
        }
    }
}

/// Passes on each line that is not blank, with the blank ones before it, until one is too long.
fn read_answers(output: impl Read, answers: &SyncSender<Vec<u8>>, most_bytes: usize) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let mut allowed = output.by_ref().take(most_bytes as u64 + 1);
        while let Ok(count @ 1..) = allowed.read_until(b'\n', &mut line)
            && line[line.len() - count..].trim_ascii().is_empty()
        {}
        let is_over = line.len() <= most_bytes && line.trim_ascii().is_empty();
        if is_over || answers.send(line).is_err() {
            return;
        }
    }
}

fn read_remarks(errors: impl Read, remarks: &Mutex<Remarks>, log: &Log) {
    const LONGEST_LINE: u64 = 1 << 16;
    let mut errors = BufReader::new(errors);
    let mut line = Vec::new();
    while let Ok(1..) = errors.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
        log.write("!", &line);
        let Remarks { bytes, tail, .. } = &mut *lock(remarks);
        *bytes += line.len();
        tail.append(&mut line);
        tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
    }
    lock(remarks).are_over = true;
}

fn lock(remarks: &Mutex<Remarks>) -> MutexGuard<'_, Remarks> {
    remarks.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Looks at least once.
fn wait_for<T>(deadline: Instant, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    loop {
        match look() {
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
            found => return found,
        }
    }
}

/// What a bot wrote, cut short, and with nothing that a terminal would act on.
fn one_line(text: &str) -> String {
    const MAX_CHARS: usize = 400;
    let words =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1).take(MAX_CHARS).collect()
}
