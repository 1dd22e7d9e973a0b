//! Why a command failed, how that is shown, and the exit status for it.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use sandtable_rules::file::FileError;
use sandtable_rules::name::Unknown;

use crate::terminal::harmless;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// In bytes. A cause may quote a file, and drawing costs many times the text.
const LONGEST_CAUSE: usize = 10_000;
const LONGEST_SNIPPET: usize = 300_000;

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
        let (cause, snippet, help, status) = match &self {
            Failure::ClosedPipe => return ExitCode::SUCCESS,
            Failure::Interrupted(_) | Failure::Other(_) => (self.to_string(), None, None, 1),
            Failure::Input { cause, help } => (cause.clone(), None, help.as_ref(), 2),
            Failure::File(error) => match snippet(error) {
                Some(snippet) => (error.cause.clone(), Some(snippet), error.help.as_ref(), 2),
                None => (error.to_string(), None, None, 2),
            },
        };
        let cause = &harmless(&cause[..cause.floor_char_boundary(LONGEST_CAUSE)]);
        let help = help.map(|help| harmless(help));
        let mut groups =
            vec![Group::with_title(Level::ERROR.primary_title(cause)).elements(snippet)];
        groups.extend(help.map(|help| Group::with_title(Level::HELP.primary_title(help))));
        // If standard error is closed too, the exit status is all that can be said.
        let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&groups));
        ExitCode::from(status)
    }
}

/// The lines that an `error` is about, unless they are too long to draw.
fn snippet(FileError { file, span, .. }: &FileError) -> Option<Snippet<'_, Annotation<'_>>> {
    let text = file.text();
    // The end of a file is drawn on its last line.
    let before = &text[..span.start];
    let start = before.strip_suffix('\n').unwrap_or(before).rfind('\n').map_or(0, |at| at + 1);
    let end = text[span.end..].find('\n').map_or(text.len(), |at| span.end + at + 1);
    (end - start <= LONGEST_SNIPPET).then(|| {
        Snippet::source(&text[start..end])
            .line_start(1 + text[..start].matches('\n').count())
            .path(file.name())
            .annotation(AnnotationKind::Primary.span(span.start - start..span.end - start))
    })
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
