//! Ending with the process that started this one, however that ends.

use std::thread;
use std::time::Duration;

use crate::failure::{Failure, Result};

const GLANCE: Duration = Duration::from_millis(200);

pub(super) fn exit_with_it() -> Result<()> {
    let mut is_alive = watch()?;
    let wait = move || {
        while is_alive() {
            thread::sleep(GLANCE);
        }
        std::process::exit(0)
    };
    thread::Builder::new().spawn(wait).map(drop).map_err(Failure::other)
}

/// An orphan gets another parent.
#[cfg(unix)]
fn watch() -> Result<impl FnMut() -> bool + Send> {
    use std::os::unix::process::parent_id;

    let parent = parent_id();
    Ok(move || parent_id() == parent)
}

/// An orphan keeps its parent's number, which a later process may get.
#[cfg(not(unix))]
fn watch() -> Result<impl FnMut() -> bool + Send> {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

    let look = |pid: Pid| {
        let mut system = System::new();
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[pid]),
            true,
            ProcessRefreshKind::nothing(),
        );
        system.process(pid).map(|process| (process.parent(), process.start_time()))
    };
    let parent = look(Pid::from_u32(std::process::id())).and_then(|(parent, _)| parent);
    let parent =
        parent.ok_or_else(|| Failure::other("cannot find the process that started this one"))?;
    let first = look(parent);
    Ok(move || first.is_some() && look(parent) == first)
}
