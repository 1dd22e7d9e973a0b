//! A program that answers JSON-RPC, with a process for each thread that asks.

use std::collections::HashMap;
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::command_line;
use super::log::Log;
use super::process::{PARTING, Process, Silence};

/// The least time that a program has to start and to answer `hello`, since it may have much to load.
const START_UP: Duration = Duration::from_secs(5);
/// The exit statuses by which shells, interpreters and most programs refuse a command line.
const USAGE_STATUSES: [i32; 3] = [2, 126, 127];
/// That by which Windows says that there is no such program, as its stub for Python does, and what a Unix
/// shell on Windows makes of it.
const NOT_INSTALLED: [i32; 2] = [9009, 9009 % 256];

/// How a [`Bot`](crate::Bot) is run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BotOptions {
    /// How long it has for each answer; 10 seconds by default.
    pub timeout: Duration,
    /// How the names of its logs begin. Each thread's goes on with `-NUMBER.log`.
    pub log: Option<PathBuf>,
}

impl Default for BotOptions {
    fn default() -> BotOptions {
        BotOptions { timeout: Duration::from_secs(10), log: None }
    }
}

/// How a conversation opens.
#[doc(hidden)]
pub struct Greeting {
    /// The request, with the id 0.
    pub hello: String,
    /// Whether its reply is good.
    pub check: Box<Check>,
    /// The most megabytes in any reply.
    pub megabytes: usize,
}

type Check = dyn Fn(&str) -> Result<(), FalseStart> + Send + Sync + RefUnwindSafe + UnwindSafe;

/// Why a process did not get as far as its first request.
#[derive(Debug, thiserror::Error)]
#[doc(hidden)]
pub enum FalseStart {
    /// The command is wrong, and no other try would do better.
    #[error("{0}")]
    Usage(String),
    /// It said nothing.
    #[error("{0}")]
    TimedOut(String),
    /// Anything else.
    #[error("{0}")]
    Other(String),
}

/// A process that fails in any way is killed, and the next request starts another. On Unix whatever it
/// has started is killed with it, and nothing outlives this program.
#[doc(hidden)]
pub struct Program {
    words: Vec<String>,
    options: BotOptions,
    greeting: Greeting,
    hello_timeout: Duration,
    /// The workers that are not being asked, by their thread of the rayon pool. Other threads come
    /// and go, so they share those that belong to none.
    idle: Mutex<HashMap<Option<usize>, Vec<Worker>>>,
    workers: AtomicUsize,
}

#[derive(Default)]
struct Worker {
    log: Log,
    process: Option<Process>,
    last_id: u64,
}

/// One of a program's processes, which nobody else asks until this is dropped.
#[doc(hidden)]
pub struct Lease<'a> {
    program: &'a Program,
    worker: Worker,
}

impl Program {
    /// The words of a `command`, as a shell would split it.
    pub fn split(command: &str) -> Result<Vec<String>, String> {
        match command_line::split(command) {
            None => Err("a quote is not closed".into()),
            Some(words) if words.is_empty() => Err("it names no program".into()),
            Some(words) => Ok(words),
        }
    }

    /// Runs the program that is the first of `words`, and gives its reply to the `greeting`.
    pub fn start(
        words: Vec<String>,
        options: BotOptions,
        greeting: Greeting,
    ) -> (Program, Result<String, FalseStart>) {
        let mut program = Program {
            words,
            hello_timeout: options.timeout.max(START_UP),
            options,
            greeting,
            idle: Mutex::default(),
            workers: AtomicUsize::new(0),
        };
        let unwritable = |error| FalseStart::Usage(format!("its log cannot be written: {error}"));
        let reply = program.new_worker().map_err(unwritable).and_then(|mut first| {
            let launched = program.launch(&first.log);
            let reply = launched.map(|(process, reply)| {
                first.process = Some(process);
                reply
            });
            program.idle().insert(None, vec![first]);
            reply
        });
        // The extra time did not help, and would be spent again on every game.
        if let Err(FalseStart::TimedOut(_)) = reply {
            program.hello_timeout = program.options.timeout;
        }
        (program, reply)
    }

    /// This thread's process, or another if that is leased already.
    pub fn lease(&self) -> Lease<'_> {
        let owners = [rayon::current_thread_index(), None];
        let known = owners.iter().find_map(|owner| self.idle().get_mut(owner)?.pop());
        // The first log could be written, and the loss of a later one is no fault of the program's.
        let worker = known.unwrap_or_else(|| self.new_worker().unwrap_or_default());
        Lease { program: self, worker }
    }

    fn idle(&self) -> MutexGuard<'_, HashMap<Option<usize>, Vec<Worker>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn new_worker(&self) -> io::Result<Worker> {
        let number = self.workers.fetch_add(1, Ordering::Relaxed);
        let log = self.options.log.clone().map(|mut path| {
            path.as_mut_os_string().push(format!("-{number}.log"));
            Log::open(path)
        });
        Ok(Worker { log: log.transpose()?.unwrap_or_default(), ..Worker::default() })
    }

    /// A new process that has answered `hello`, and its reply.
    fn launch(&self, log: &Log) -> Result<(Process, String), FalseStart> {
        let Greeting { hello, check, megabytes } = &self.greeting;
        let mut process = Process::spawn(&self.words, log.clone(), *megabytes)
            .map_err(|error| FalseStart::Usage(format!("{}: {error}", self.words[0])))?;
        let mut false_start = match process.ask(hello.clone(), self.hello_timeout) {
            Ok(reply) => match check(&reply) {
                Ok(()) => return Ok((process, reply)),
                Err(false_start) => false_start,
            },
            Err(silence @ Silence::TimedOut(_)) => FalseStart::TimedOut(silence.to_string()),
            Err(silence @ Silence::Exited(status))
                if status.code().is_some_and(|code| USAGE_STATUSES.contains(&code)) =>
            {
                FalseStart::Usage(silence.to_string())
            }
            Err(silence @ Silence::Exited(status))
                if status.code().is_some_and(|code| NOT_INSTALLED.contains(&code)) =>
            {
                FalseStart::Usage(format!(
                    "{silence}, by which Windows says that it is not installed; for Python, try py"
                ))
            }
            Err(silence) => FalseStart::Other(silence.to_string()),
        };
        let (FalseStart::Usage(cause) | FalseStart::TimedOut(cause) | FalseStart::Other(cause)) =
            &mut false_start;
        *cause = process.dismiss(&format!("at hello, {cause}"));
        Err(false_start)
    }
}

impl Lease<'_> {
    /// The id for the next request.
    pub fn next_id(&mut self) -> u64 {
        self.worker.last_id += 1;
        self.worker.last_id
    }

    /// Sends a `request`, and has its reply `read`. If either fails, the process is stopped.
    pub fn ask<T>(
        &mut self,
        request: String,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, String> {
        let Lease { program, worker } = self;
        let mut process = match worker.process.take() {
            Some(process) => process,
            None => program.launch(&worker.log).map_err(|it| it.to_string())?.0,
        };
        let reply = process.ask(request, program.options.timeout);
        match reply.map_err(|silence| silence.to_string()).and_then(|reply| read(&reply)) {
            Ok(answer) => {
                worker.process = Some(process);
                Ok(answer)
            }
            Err(cause) => Err(process.dismiss(&cause)),
        }
    }

    /// Stops the process, so that the next request goes to a new one.
    pub fn restart(&mut self) {
        self.worker.process = None;
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let worker = std::mem::take(&mut self.worker);
        self.program.idle().entry(rayon::current_thread_index()).or_default().push(worker);
    }
}

/// Gives every process the same moment to end by itself, before it is killed.
impl Drop for Program {
    fn drop(&mut self) {
        let workers = std::mem::take(&mut *self.idle()).into_values().flatten();
        let mut processes = Vec::from_iter(workers.filter_map(|worker| worker.process));
        processes.iter_mut().for_each(Process::hang_up);
        let deadline = Instant::now() + PARTING;
        for mut process in processes {
            process.exit_by(deadline);
        }
    }
}
