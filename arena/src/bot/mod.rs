//! An outside program as an agent.

mod log;
mod process;
mod process_group;

use std::collections::HashMap;
use std::io;
use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use sandtable_agents::{Agent, AgentError, Plan};
use sandtable_protocol::client;
use sandtable_rules::{Game, Side};
use serde_json::Value;

use self::log::Log;
use self::process::{PARTING, Process, Silence};

/// The least time that a bot has to start and to answer `hello`, since it may have much to load.
const START_UP: Duration = Duration::from_secs(5);
/// The exit statuses by which shells, interpreters and most programs refuse a command line.
const USAGE_STATUSES: [i32; 3] = [2, 126, 127];
const HELLO_ID: u64 = 0;

/// A program that speaks the protocol on its standard input and output.
///
/// Each thread of the rayon pool has a process of its own, so one process plays a game from its
/// start to its end. A process that fails in any way is killed, and the next request starts
/// another. On Unix whatever it has started is killed with it, and nothing outlives this program.
pub struct Bot<G: Game> {
    words: Vec<String>,
    options: BotOptions,
    hello_timeout: Duration,
    /// The workers that are not being asked, by their thread of the rayon pool. Other threads come
    /// and go, so they share those that belong to none.
    idle: Mutex<HashMap<Option<usize>, Vec<Worker>>>,
    workers: AtomicUsize,
    game: PhantomData<G>,
}

/// How a [`Bot`] is run.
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

#[derive(Default)]
struct Worker {
    log: Log,
    process: Option<Process>,
    last_id: u64,
}

/// Why a process did not get as far as its first request.
enum FalseStart {
    /// The command is wrong, and no other try would do better.
    Usage(String),
    TimedOut(String),
    Other(String),
}

impl<G: Game> Bot<G> {
    /// Starts `command`, which is split into words as a shell would split it, and run without one.
    ///
    /// It is an error if the program cannot be run, refuses its command line, or says that it does
    /// not play `G`. One that fails in another way loses its games.
    pub fn start(command: &str, options: BotOptions) -> Result<Bot<G>, AgentError> {
        let cannot = |cause: &str| AgentError(format!("cannot start \"{command}\": {cause}"));
        let words = shlex::split(command).ok_or_else(|| cannot("a quote is not closed"))?;
        if words.is_empty() {
            return Err(cannot("it names no program"));
        }
        let mut bot = Bot {
            words,
            hello_timeout: options.timeout.max(START_UP),
            options,
            idle: Mutex::default(),
            workers: AtomicUsize::new(0),
            game: PhantomData,
        };
        let mut first = bot
            .new_worker()
            .map_err(|error| cannot(&format!("its log cannot be written: {error}")))?;
        match bot.launch(&first.log) {
            Ok(process) => first.process = Some(process),
            Err(FalseStart::Usage(cause)) => return Err(cannot(&cause)),
            // The extra time did not help, and would be spent again on every game.
            Err(FalseStart::TimedOut(_)) => bot.hello_timeout = bot.options.timeout,
            Err(FalseStart::Other(_)) => {}
        }
        bot.idle().insert(None, vec![first]);
        Ok(bot)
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

    /// A new process that has answered `hello`.
    fn launch(&self, log: &Log) -> Result<Process, FalseStart> {
        let mut process = Process::spawn(&self.words, log.clone())
            .map_err(|error| FalseStart::Usage(format!("{}: {error}", self.words[0])))?;
        let (kind, cause): (fn(String) -> FalseStart, _) =
            match process.ask(client::hello(HELLO_ID), self.hello_timeout) {
                Ok(reply) => match client::read_hello::<G>(HELLO_ID, &reply) {
                    Ok(_) => return Ok(process),
                    Err(error) if is_greeting(&reply) => (FalseStart::Usage, error.0),
                    Err(error) => (FalseStart::Other, quoting(&error, &reply)),
                },
                Err(silence @ Silence::TimedOut(_)) => (FalseStart::TimedOut, silence.to_string()),
                Err(silence @ Silence::Exited(status))
                    if status.code().is_some_and(|code| USAGE_STATUSES.contains(&code)) =>
                {
                    (FalseStart::Usage, silence.to_string())
                }
                Err(silence) => (FalseStart::Other, silence.to_string()),
            };
        Err(kind(process.dismiss(&format!("at hello, {cause}"))))
    }

    fn consult(&self, worker: &mut Worker, view: &G::View, seed: u64) -> Result<Plan<G>, String> {
        use FalseStart::{Other, TimedOut, Usage};

        worker.last_id += 1;
        let request = client::decide::<G>(worker.last_id, view, seed).map_err(|error| error.0)?;
        let process = worker.process.take().map_or_else(|| self.launch(&worker.log), Ok);
        let mut process =
            process.map_err(|(Usage(cause) | TimedOut(cause) | Other(cause))| cause)?;
        let reply =
            process.ask(request, self.options.timeout).map_err(|silence| silence.to_string());
        let plan = reply.and_then(|reply| {
            let plan = client::read_plan(worker.last_id, &reply)
                .map_err(|error| quoting(&error, &reply))?;
            check_orders(view, &plan).map(|()| plan)
        });
        match plan {
            Ok(_) => worker.process = Some(process),
            Err(cause) => return Err(process.dismiss(&cause)),
        }
        plan
    }
}

impl<G: Game> Agent<G> for Bot<G> {
    fn decide(&self, view: G::View, seed: u64) -> Result<Plan<G>, AgentError> {
        let thread = rayon::current_thread_index();
        let known = [thread, None].iter().find_map(|owner| self.idle().get_mut(owner)?.pop());
        // The first log could be written, and the loss of a later one is no fault of the bot's.
        let mut worker = known.unwrap_or_else(|| self.new_worker().unwrap_or_default());
        let plan = self.consult(&mut worker, &view, seed);
        self.idle().entry(thread).or_default().push(worker);
        plan.map_err(AgentError)
    }
}

/// Gives every process the same moment to end by itself, before it is killed.
impl<G: Game> Drop for Bot<G> {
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

/// Whether a `reply` to `hello` is one that the bot meant, whatever it says.
fn is_greeting(reply: &str) -> bool {
    serde_json::from_str::<Value>(reply)
        .is_ok_and(|reply| reply["id"] == HELLO_ID && reply["result"]["games"].is_array())
}

fn quoting(error: &AgentError, reply: &str) -> String {
    format!("{error}; its reply begins: {:.80}", reply.trim())
}

/// An agent never hears that its orders were refused, so they are tried here, where the process
/// that gave them can be replaced. Whether they are legal depends on the view alone.
fn check_orders<G: Game>(view: &G::View, plan: &Plan<G>) -> Result<(), String> {
    let mut game = G::imagine(view, 0);
    let side = Side::BOTH.into_iter().find(|&side| game.awaits(side) && game.view(side) == *view);
    let result = side.map_or(Ok(()), |side| game.submit(side, &plan.orders, &mut drop));
    result.map_err(|error| format!("illegal order: {error}"))
}
