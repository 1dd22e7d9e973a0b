//! Why a command failed, how that is shown, and the exit status for it.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use sandtable_rules::file::FileError;
use sandtable_rules::name::Unknown;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// Why a command failed.
#[derive(Debug)]
pub enum Failure {
    /// Bad usage or bad input.
    Input {
        /// What is wrong.
        cause: String,
        /// What to do.
        help: Option<String>,
    },
    /// Bad input at a known place in a file.
    File(FileError),
    /// The host stopped it. If it saved its work, this is the command that goes on with that.
    Interrupted(Option<String>),
    /// Anything else.
    Other(String),
    /// Whoever was reading the output has gone, which is no error.
    ClosedPipe,
}

impl Failure {
    /// Bad input, with no advice.
    pub fn input(cause: impl Display) -> Failure {
        Failure::Input { cause: cause.to_string(), help: None }
    }

    pub(crate) fn other(cause: impl Display) -> Failure {
        Failure::Other(cause.to_string())
    }

    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Failure {
        Failure::input(format!("{}: {cause}", path.display()))
    }

    pub(crate) fn advising(cause: impl Display, help: impl Display) -> Failure {
        Failure::Input { cause: cause.to_string(), help: Some(help.to_string()) }
    }

    pub(crate) fn cannot_write(path: &Path, error: io::Error) -> Failure {
        Failure::Other(format!("cannot write {}: {error}", path.display()))
    }

    /// Prints the failure, and gives its exit status.
    pub(crate) fn report(self) -> ExitCode {
        let other = self.to_string();
        let (cause, place, help, status) = match &self {
            Failure::ClosedPipe => return ExitCode::SUCCESS,
            Failure::Interrupted(_) | Failure::Other(_) => (&other, None, None, 1),
            Failure::Input { cause, help } => (cause, None, help.as_ref(), 2),
            Failure::File(error) => (&error.cause, Some(error), error.help.as_ref(), 2),
        };
        let snippet = place.map(|FileError { file, span, .. }| {
            Snippet::source(file.text())
                .path(file.name())
                .annotation(AnnotationKind::Primary.span(span.clone()))
        });
        let mut groups =
            vec![Group::with_title(Level::ERROR.primary_title(cause)).elements(snippet)];
        groups.extend(help.map(|help| Group::with_title(Level::HELP.primary_title(help))));
        // If standard error is closed too, the exit status is all that can be said.
        let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&groups));
        ExitCode::from(status)
    }
}

/// On one line.
impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Input { cause, help: Some(help) } => write!(f, "{cause} ({help})"),
            Failure::Input { cause, help: None } | Failure::Other(cause) => f.write_str(cause),
            Failure::File(error) => error.fmt(f),
            Failure::Interrupted(None) => f.write_str("interrupted"),
            Failure::Interrupted(Some(resume)) => {
                write!(f, "interrupted; the work is saved, and goes on with: {resume}")
            }
            Failure::ClosedPipe => f.write_str("nobody is reading the output"),
        }
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Failure {
        Failure::File(error)
    }
}

impl From<Unknown> for Failure {
    fn from(unknown: Unknown) -> Failure {
        Failure::advising(unknown.cause, unknown.help)
    }
}
