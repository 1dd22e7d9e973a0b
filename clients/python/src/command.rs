//! Running `train`, `match`, `tournament`, `play` and `serve`.
//!
//! The command runs on threads of its own, and sends whatever it needs of Python to the thread that
//! called. So a user's function runs where they expect it to, and Ctrl-C is always heard.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;
use sandtable::embed::{self, Failure, Host, Job, Policy, Watcher, options::Dialect};
use sandtable_agents::{Agent, AgentError, Plan};
use sandtable_env::{Observation, Schema};
use sandtable_rules::Side;
use sandtable_rules::tactical::{Tactical, View};
use sandtable_training::Cluster;

use crate::errors::{MaskedActionError, open_slot, raise};
use crate::{arrays, grid, job};

/// How long a signal may wait.
const POLL: Duration = Duration::from_millis(50);

enum Message {
    Errand(Box<dyn FnOnce(Python) -> PyResult<()> + Send>),
    Done(Result<String, Failure>),
}

/// A Python object, and the way to the thread that may call it.
#[derive(Clone)]
struct Guest {
    object: Arc<Py<PyAny>>,
    caller: Sender<Message>,
    /// Only for stopping it.
    host: Host,
}

impl Guest {
    /// Gives none if `errand` raised, or if the command is stopping.
    fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(&Bound<PyAny>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        let object = Arc::clone(&self.object);
        // The host is stopped before whoever asked goes on, or it might take the failure for a lost game.
        let host = self.host.clone();
        let errand = move |py: Python| match errand(object.bind(py)) {
            Ok(value) => {
                let _ = reply.send(value);
                Ok(())
            }
            Err(error) => {
                host.stop();
                Err(error)
            }
        };
        self.caller.send(Message::Errand(Box::new(errand))).ok()?;
        answer.recv().ok()
    }

    fn into_watcher(self) -> Arc<Watcher> {
        Arc::new(move |metrics| {
            self.ask(move |function| call_with_json(function, metrics).map(drop)).is_some()
        })
    }
}

fn call_with_json<'py>(function: &Bound<'py, PyAny>, json: String) -> PyResult<Bound<'py, PyAny>> {
    function.call1((function.py().import("json")?.call_method1("loads", (json,))?,))
}

impl Policy for Guest {
    fn pick(&self, &schema: &Schema, decision: &Observation, seat: Side) -> Option<usize> {
        let decision = decision.clone();
        self.ask(move |function| {
            let seen = arrays::single(function.py(), schema, &decision, seat)?;
            let action = function.call1((seen,))?.extract()?;
            open_slot(action, &decision, &schema).map_err(MaskedActionError::new_err)
        })
    }

    fn act(&self, state: String, actions: usize) -> Option<usize> {
        self.ask(move |function| {
            let action: i64 = call_with_json(function, state)?.extract()?;
            usize::try_from(action).ok().filter(|&row| row < actions).ok_or_else(|| {
                MaskedActionError::new_err(format!(
                    "action {action} is not one of the state's {actions}"
                ))
            })
        })
    }
}

impl Agent<Tactical> for Guest {
    fn decide(&self, view: View, _: u64) -> Result<Plan<Tactical>, AgentError> {
        let orders = self.ask(move |agent| grid::command(agent, view));
        orders.map(Plan::new).ok_or_else(|| AgentError("it raised an exception".into()))
    }
}

/// A host that speaks of keywords, and runs games with this interpreter.
pub(crate) fn host(py: Python) -> PyResult<Host> {
    let mut host = Host::speaking(Dialect::Keywords);
    let python: Option<String> = py.import("sys")?.getattr("executable")?.extract()?;
    python.into_iter().for_each(|python| host.lend_python(python));
    Ok(host)
}

const STOPPED: &str = "the cluster has stopped";

impl Cluster for Guest {
    fn brief(&self, briefing: &[u8], most: usize) -> Result<usize, String> {
        let arguments = (briefing.to_vec(), most);
        let count = self.ask(|executor| executor.call_method1("brief", arguments)?.extract());
        count.ok_or(STOPPED.into())
    }

    fn ask(&self, questions: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, String> {
        let answers = self.ask(|executor| {
            let answers: Vec<PyBackedBytes> =
                executor.call_method1("ask", (questions,))?.extract()?;
            Ok(answers.iter().map(|answer| answer.to_vec()).collect())
        });
        answers.ok_or(STOPPED.into())
    }
}

/// The first exception stops the command, and is raised once that has saved its work. A second
/// Ctrl-C does not wait for it. Training pauses after so many `seconds`, and then gives none.
#[pyfunction]
pub(crate) fn call(
    py: Python<'_>,
    command: &str,
    agents: Vec<String>,
    options: &Bound<PyDict>,
    functions: BTreeMap<String, Py<PyAny>>,
    executor: Option<Py<PyAny>>,
    seconds: Option<f64>,
) -> PyResult<Option<String>> {
    let keywords = job::Keywords(options);
    let threads = keywords.threads()?;
    let job = keywords.job(command, agents)?;
    // It waits on standard input, where nothing can stop it, and has nothing to save.
    let is_left_behind = matches!(job, Job::Serve(_));
    let (caller, mut inbox) = mpsc::channel();
    let mut host = host(py)?;
    let bare = host.clone();
    let guest =
        |object| Guest { object: Arc::new(object), caller: caller.clone(), host: bare.clone() };
    for (name, function) in functions {
        match function.bind(py).hasattr("command")? && !function.bind(py).is_callable() {
            true => host.lend_commander(name, Arc::new(guest(function))),
            false => host.lend_policy(name, Arc::new(guest(function))),
        }
    }
    if let Some(function) = keywords.get("on_update")? {
        host.watch(guest(function.unbind()).into_watcher());
    }
    executor.into_iter().for_each(|executor| host.lend_cluster(Arc::new(guest(executor))));
    seconds.into_iter().for_each(|seconds| host.pause_after(Duration::from_secs_f64(seconds)));
    let lent = host.clone();
    let command = std::thread::Builder::new().spawn(move || {
        // Nobody listens after a second Ctrl-C.
        let _ = caller.send(Message::Done(embed::run(job, threads, &lent)));
    })?;

    let mut raised = None;
    loop {
        let has_ended = command.is_finished();
        let inbox: &mut Receiver<_> = &mut inbox;
        let served = match py.detach(move || inbox.recv_timeout(POLL)) {
            Ok(Message::Done(Err(Failure::Interrupted(_)))) if raised.is_none() => return Ok(None),
            Ok(Message::Done(result)) => {
                return raised.map_or(result.map(Some).map_err(raise), Err);
            }
            Ok(Message::Errand(errand)) if raised.is_none() => errand(py),
            Ok(Message::Errand(_)) => Ok(()),
            Err(RecvTimeoutError::Timeout) if !has_ended => Ok(()),
            Err(_) => return Err(PyRuntimeError::new_err("sandtable panicked, which is a defect")),
        };
        if let Err(error) = served.and_then(|()| py.check_signals()) {
            host.stop();
            if raised.is_some() || is_left_behind {
                return Err(error);
            }
            raised = Some(error);
        }
    }
}
