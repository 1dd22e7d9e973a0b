//! A command as the words of a program and its arguments.

/// The words of a `command`, as a shell of this system would split it.
pub(super) fn split(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_for_windows(command) } else { shlex::split(command) }
}

/// A backslash is a part of a path, and no escape. Double quotes group anywhere, and two of them inside
/// stand for one. Single quotes group only a whole word, since a name such as O'Brien may hold one.
fn split_for_windows(command: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    let mut chars = command.chars().peekable();
    while let Some(next) = chars.next() {
        match (quote, next) {
            (Some('"'), '"') if chars.next_if_eq(&'"').is_some() => {
                word.get_or_insert_default().push('"')
            }
            (Some(open), _) if next == open => quote = None,
            (None, _) if next == '"' || next == '\'' && word.is_none() => {
                quote = Some(next);
                word.get_or_insert_default();
            }
            (None, ' ' | '\t' | '\r' | '\n') => words.extend(word.take()),
            _ => word.get_or_insert_default().push(next),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_a_backslash_is_no_escape() {
        let cases: [(&str, &[&str]); 8] = [
            (r"C:\Users\me\bot.exe", &[r"C:\Users\me\bot.exe"]),
            (
                r#""C:\Program Files\bot.exe"  --depth 3"#,
                &[r"C:\Program Files\bot.exe", "--depth", "3"],
            ),
            (r#"bot --in="C:\my maps\" x"#, &["bot", r"--in=C:\my maps\", "x"]),
            (r"py \\server\share\bot.py", &["py", r"\\server\share\bot.py"]),
            (r"C:\Users\O'Brien\bot.exe", &[r"C:\Users\O'Brien\bot.exe"]),
            (r"py 'C:\my bots\a.py'", &["py", r"C:\my bots\a.py"]),
            (r#"bot "" "say ""hi""" #1"#, &["bot", "", r#"say "hi""#, "#1"]),
            (" ", &[]),
        ];
        for (command, words) in cases {
            assert_eq!(split_for_windows(command).unwrap(), words, "{command}");
        }
        assert_eq!(split_for_windows(r#""C:\Program Files\bot.exe"#), None);
    }
}
