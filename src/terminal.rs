//! Text on its way to a terminal.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

/// Tells the user something that is not a result. Nobody listening is no reason to stop.
pub(crate) fn tell(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", harmless(&text.to_string()));
}

/// `text` with each character that a terminal would obey spelled as JSON spells it.
pub(crate) fn harmless(text: &str) -> String {
    let turns_text_round = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() && !matches!(c, '\n' | '\t') || turns_text_round(c) {
            let _ = write!(shown, "\\u{:04x}", u32::from(c));
        } else {
            shown.push(c);
        }
    }
    shown
}
