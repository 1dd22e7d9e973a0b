//! `sandtable completions`.

use clap_complete::Shell;
use serde_json::json;

use crate::failure::Result;
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Completions {
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, mut program: clap::Command, output: Output) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "sandtable", &mut script);
        let script = String::from_utf8_lossy(&script);
        output.give(json!({ "script": script }), &script)
    }
}
