//! Parsing TOML as people type it, within bounds on time and memory.

use toml::de::{DeTable, Error};
use toml_parser::lexer::{Token, TokenKind};

use super::{FileError, Source};

/// A token costs some 100 bytes, and a table over 1,000. The largest scenario needs half of each.
const MAX_TOKENS: usize = 1_200_000;
const MAX_TABLES: usize = 80_000;

pub(super) fn parse(source: &Source) -> Result<DeTable<'_>, FileError> {
    let text = source.text();
    source.check_text()?;
    let opens = [TokenKind::LeftCurlyBracket, TokenKind::LeftSquareBracket, TokenKind::Dot];
    let mut tables = 0;
    for (nth, token) in tokens(text).enumerate() {
        tables += usize::from(opens.contains(&token.kind()));
        if nth >= MAX_TOKENS || tables > MAX_TABLES {
            return Err(source.refusal("the file holds more values than the limits allow"));
        }
    }
    let is_case = |error: &Error| error.span().and_then(|span| text.get(span)).is_some_and(is_flag);
    let parsed = match DeTable::parse(text) {
        // The parser makes out `TRUE`, and only objects to it.
        Err(error) if is_case(&error) => {
            DeTable::parse(&with_small_flags(text)).map(|_| DeTable::parse_recoverable(text).0)
        }
        parsed => parsed,
    };
    parsed.map(|root| root.into_inner()).map_err(|error| explain(source, &error))
}

/// `text` with `TRUE` and `False` as TOML spells them.
pub(crate) fn with_small_flags(text: &str) -> String {
    let mut plain = text.to_owned();
    for span in tokens(text).map(|token| token.span().start()..token.span().end()) {
        if is_flag(&text[span.clone()]) {
            plain[span].make_ascii_lowercase();
        }
    }
    plain
}

fn tokens(text: &str) -> impl Iterator<Item = Token> {
    toml_parser::Source::new(text).lex()
}

fn is_flag(word: &str) -> bool {
    ["true", "false"].iter().any(|flag| word.eq_ignore_ascii_case(flag))
}

fn explain(source: &Source, error: &Error) -> FileError {
    let text = source.text();
    // The parser stumbles over these somewhere after them.
    let atoms = tokens(text).filter(|token| token.kind() == TokenKind::Atom);
    let stranger = atoms.map(|token| token.span().start()..token.span().end()).find_map(|span| {
        let (at, mark) =
            text[span.clone()].char_indices().find(|(_, c)| "\u{a0}“”„‘’".contains(*c))?;
        Some((span.start + at, mark))
    });
    let error = source.error(error.span().unwrap_or_default(), error.message());
    let line_end = text[error.span.start..].find('\n').map_or(text.len(), |n| error.span.start + n);
    if let Some((at, mark)) = stranger.filter(|&(at, _)| at <= line_end) {
        let what = if mark == '\u{a0}' { "no-break space" } else { "curly quote" };
        let error = source.error(at..at + 1, format!("TOML takes no {what} here"));
        return error.with_help("type a plain one in its place");
    }
    let line = text[..line_end].rsplit('\n').next().unwrap_or_default();
    let (key, value) = line.split_once('=').unwrap_or_default();
    let is_number = |part: &str| part.trim().parse::<i64>().is_ok();
    if key.trim().contains(' ') && !key.contains(['"', '\'', '{']) {
        error.with_help("write a key with _ in place of its spaces")
    } else if value.split_once(',').is_some_and(|(a, b)| is_number(a) && is_number(b)) {
        error.with_help("write a fraction with a point, and thousands with no mark")
    } else if error.span.end >= text.trim_end().len() {
        error.with_help("the file ends here; was it cut off?")
    } else {
        error
    }
}
