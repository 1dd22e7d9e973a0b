//! Parsing TOML as people type it, within bounds on time and memory.

use std::ops::Range;

use toml::de::{DeTable, Error};
use toml_parser::lexer::{Token, TokenKind};

use super::{FileError, Source};

/// A token costs some 125 bytes. The largest scenario needs about a million.
const MAX_TOKENS: usize = 1_200_000;
/// What a token counts as if it may open a table, or the parser has to recover from it.
const DEAR_TOKEN: usize = 10;

pub(super) fn parse(source: &Source) -> Result<DeTable<'_>, FileError> {
    let text = source.text();
    source.check_text()?;
    let opens = [TokenKind::LeftCurlyBracket, TokenKind::LeftSquareBracket, TokenKind::Dot];
    let (mut cost, mut has_capital_flag) = (0, false);
    for token in tokens(text) {
        let word = &text[span_of(&token)];
        let is_capital_flag = is_flag(word) && word.contains(char::is_uppercase);
        has_capital_flag |= is_capital_flag;
        cost += if is_capital_flag || opens.contains(&token.kind()) { DEAR_TOKEN } else { 1 };
        if cost > MAX_TOKENS {
            return Err(source.refusal("the file holds more values than the limits allow"));
        }
    }
    // The parser makes out `TRUE`, and only objects to it.
    let parsed = match has_capital_flag {
        true => {
            let result = DeTable::parse(&with_small_flags(text)).map(drop);
            result.map(|()| DeTable::parse_recoverable(text).0)
        }
        false => DeTable::parse(text),
    };
    parsed.map(|root| root.into_inner()).map_err(|error| explain(source, &error))
}

/// `text` with `TRUE` and `False` as TOML spells them.
pub(crate) fn with_small_flags(text: &str) -> String {
    let mut plain = text.to_owned();
    for span in tokens(text).map(|token| span_of(&token)) {
        if is_flag(&text[span.clone()]) {
            plain[span].make_ascii_lowercase();
        }
    }
    plain
}

fn tokens(text: &str) -> impl Iterator<Item = Token> {
    toml_parser::Source::new(text).lex()
}

fn span_of(token: &Token) -> Range<usize> {
    token.span().start()..token.span().end()
}

fn is_flag(word: &str) -> bool {
    ["true", "false"].iter().any(|flag| word.eq_ignore_ascii_case(flag))
}

fn explain(source: &Source, error: &Error) -> FileError {
    let text = source.text();
    // The parser stumbles over these somewhere after them.
    let atoms = tokens(text).filter(|token| token.kind() == TokenKind::Atom);
    let stranger = atoms.map(|token| span_of(&token)).find_map(|span| {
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
