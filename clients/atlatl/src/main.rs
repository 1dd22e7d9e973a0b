//! `sandtable-atlatl`: Atlatl's land game, with sandtable's commands and a client for its server.
//!
//! It is written against sandtable's public API alone, as a game of your own would be.

mod agents;
mod connect;
mod menu;
mod rules;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(clap::Subcommand)]
enum Command {
    /// Play on an Atlatl server
    Connect(connect::Connect),
}

impl sandtable::Command for Command {
    fn run(self, console: &sandtable::Console) -> Result<(), sandtable::Error> {
        let Command::Connect(connect) = self;
        connect.run(console)
    }
}

fn main() -> std::process::ExitCode {
    sandtable::main_with::<rules::Atlatl, Command>()
}
