//! A cell's text as the value that TOML would hold.

use toml::de::DeValue;

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cell {
    Text,
    /// A whole number, whose thousands may be set apart.
    Count,
    /// A number with a point or a comma, and perhaps a percent sign.
    Number,
    /// The same, but a spreadsheet may have saved 25% as 0.25.
    Percent,
    Flag,
}

/// The value of a cell. A number stays text, in its plainest spelling, for
/// [`Value`](crate::file::Value) to read.
pub(super) fn value(text: &str, cell: Cell, delimiter: u8) -> Result<DeValue<'static>, String> {
    let number = |digits: String| Some(DeValue::String(digits.trim().to_owned().into()));
    let value = match cell {
        Cell::Text => None,
        Cell::Count => number(ungrouped(text, delimiter)?.replace(',', ".")),
        Cell::Percent if text.replace(',', ".").parse().is_ok_and(|n: f64| 0.0 < n && n < 1.0) => {
            return Err(format!("\"{text}\" could be a percentage or a share; write it with %"));
        }
        Cell::Number | Cell::Percent => number(
            text.trim_start_matches(['T', 'L', 't', 'l']).trim_end_matches('%').replace(',', "."),
        ),
        Cell::Flag => match &*text.to_lowercase() {
            "true" | "yes" | "y" | "x" | "1" | "wahr" | "vrai" | "verdadero" => {
                Some(DeValue::Boolean(true))
            }
            "false" | "no" | "n" | "-" | "0" | "falsch" | "faux" | "falso" => {
                Some(DeValue::Boolean(false))
            }
            _ => None,
        },
    };
    // An apostrophe in front keeps a spreadsheet from taking text for a formula.
    let bare = |part| match str::strip_prefix(part, '\'') {
        Some(rest) if rest.trim_start().starts_with(['=', '+', '-', '@']) => rest,
        _ => part,
    };
    let text = || String::from_iter(text.split_inclusive(';').map(bare));
    Ok(value.unwrap_or_else(|| DeValue::String(text().into())))
}

/// A count without the marks between its thousands. A lone mark could be a decimal one; sheets
/// with decimal commas are saved with semicolons, so the delimiter decides.
pub(super) fn ungrouped(text: &str, delimiter: u8) -> Result<String, String> {
    let groups = text.split(|c: char| c.is_whitespace() || c == '\'' || c == '’');
    let digits = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count();
    if groups.clone().skip(1).any(|group| digits(group) != 3) {
        return Err(format!("\"{text}\" is not one number"));
    }
    let text = String::from_iter(groups);
    let Some(mark) = text.chars().find(|c| matches!(c, ',' | '.')) else { return Ok(text) };
    let whole = text.split(if mark == ',' { '.' } else { ',' }).next().unwrap_or_default();
    let lengths = Vec::from_iter(whole.split(mark).map(str::len));
    let is_grouped = matches!(&lengths[..], [1..=3, rest @ ..] if rest.iter().all(|&n| n == 3));
    let is_lone = text.matches([',', '.']).count() == 1;
    if !is_grouped || text.starts_with('0') {
        Ok(text)
    } else if !is_lone || matches!((delimiter, mark), (b',', ',') | (b';', '.')) {
        Ok(text.replace(mark, ""))
    } else {
        Err(format!("\"{text}\" could be thousands or a fraction; write only its digits"))
    }
}
