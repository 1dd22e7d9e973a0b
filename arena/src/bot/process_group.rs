//! A program and all that it starts, which end together.

use std::io;
use std::process::{Child, Command};

/// Dropping it kills the program. On Unix it kills the program's process group, and so does the end
/// of this process, however that comes.
pub(super) struct ProcessGroup {
    pub(super) program: Child,
    /// The leader of the process group, unless the program is.
    guard: Option<Child>,
}

#[cfg(unix)]
impl ProcessGroup {
    pub(super) fn spawn(command: &mut Command) -> io::Result<ProcessGroup> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        // The guard waits on a pipe that closes when this process ends, even by a signal that no
        // handler could catch. It is given nothing of the command.
        const GUARD: &str = "trap '' HUP INT TERM; read _; kill -s KILL 0";
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", GUARD]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut guard = guard.process_group(0).spawn().ok();
        // A group of its own also keeps Ctrl-C from the bot, whose death would count as a fault.
        match command.process_group(guard.as_ref().map_or(0, |guard| guard.id() as i32)).spawn() {
            Ok(program) => Ok(ProcessGroup { program, guard }),
            Err(error) => {
                guard.iter_mut().for_each(end);
                Err(error)
            }
        }
    }

    fn kill_group(&self) {
        use rustix::process::{Pid, Signal, kill_process_group};

        let leader = self.guard.as_ref().unwrap_or(&self.program);
        let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
    }
}

#[cfg(not(unix))]
impl ProcessGroup {
    pub(super) fn spawn(command: &mut Command) -> io::Result<ProcessGroup> {
        Ok(ProcessGroup { program: command.spawn()?, guard: None })
    }

    fn kill_group(&self) {}
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill_group();
        end(&mut self.program);
        self.guard.iter_mut().for_each(end);
    }
}

/// Either step fails only if the child has ended already.
fn end(child: &mut Child) {
    let _ = child.kill();
    let _ = child.wait();
}
