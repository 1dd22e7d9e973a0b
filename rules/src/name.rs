//! Names as people type them: letter case means nothing, space, `-` and `_` are alike, and so are
//! the British and American spellings of the rules' own words.

use std::ops::RangeInclusive;

/// Whether two spellings name the same thing.
pub fn same(a: &str, b: &str) -> bool {
    a == b || !begin_apart(a, b) && plain(a) == plain(b)
}

/// Whether `many` is the plural of `one`, as in "draft teams", "pikemen" or "ships of the line".
pub(crate) fn is_plural(many: &str, one: &str) -> bool {
    const ENDINGS: [(&str, &str); 4] = [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")];
    if begin_apart(many.get(..2).unwrap_or_default(), one) {
        return false;
    }
    let [many, one] = [many, one].map(plain);
    let mut unlike = many.split(' ').zip(one.split(' ')).filter(|(many, one)| many != one);
    let is_its_plural = |(many, one): (&str, &str)| {
        ENDINGS.iter().any(|(plural, singular)| {
            many.strip_suffix(plural).is_some_and(|stem| one.strip_suffix(singular) == Some(stem))
        })
    };
    many.split(' ').count() == one.split(' ').count()
        && unlike.next().is_some_and(is_its_plural)
        && unlike.next().is_none()
}

/// Whether the first letters already tell two names apart, which saves making them plain.
fn begin_apart(a: &str, b: &str) -> bool {
    // The two spellings of a word agree this far.
    const LETTERS: usize = 4;
    let pairs = a.bytes().zip(b.bytes()).take(LETTERS);
    let mut letters = pairs.take_while(|(a, b)| a.is_ascii_alphabetic() && b.is_ascii_alphabetic());
    letters.any(|(a, b)| !a.eq_ignore_ascii_case(&b))
}

/// A name that is none of the known ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause} ({help})")]
#[non_exhaustive]
pub struct Unknown {
    /// What was not found.
    pub cause: String,
    /// The nearest known name, or all of them.
    pub help: String,
}

/// The meaning of `name` among the `known` ones; `what` is what an error calls it.
pub fn find<'a, T>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = (&'a str, T)> + Clone,
) -> Result<T, Unknown> {
    let found = known.clone().into_iter().find(|(known, _)| same(known, name));
    found.map(|(_, meaning)| meaning).ok_or_else(|| Unknown {
        cause: format!("unknown {what} \"{name}\""),
        help: suggest(name, known.into_iter().map(|(known, _)| known)),
    })
}

impl Unknown {
    #[doc(hidden)]
    pub fn new(cause: String, help: &str) -> Unknown {
        Unknown { cause, help: help.into() }
    }
}

/// The number in a `name` such as `level:40`, if it is of that `family`.
#[doc(hidden)]
pub fn numbered(
    family: &str,
    name: &str,
    range: RangeInclusive<u32>,
) -> Option<Result<u32, Unknown>> {
    let (_, number) = name.split_once(':').filter(|(head, _)| same(head, family))?;
    Some(number.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        Unknown {
            cause: format!("there is no \"{name}\""),
            help: format!("expected {family}:{} to {family}:{}", range.start(), range.end()),
        }
    }))
}

/// What to tell someone who typed `name`, which is none of `known`: the nearest if one is near,
/// and otherwise all of them.
pub(crate) fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(name, &known) {
        Some(nearest) => format!("did you mean \"{nearest}\"?"),
        None => format!("expected one of: {}", known.join(", ")),
    }
}

/// The `known` name that `name` is, or is most likely a slip for, if there is one.
#[doc(hidden)]
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    // Counting slips costs the product of the two lengths.
    const LONGEST: usize = 200;
    let typed = plain(name);
    let slips = |candidate: &&str| strsim::damerau_levenshtein(&typed, &plain(candidate));
    let nearest =
        known.iter().copied().filter(|k| k.len().max(typed.len()) <= LONGEST).min_by_key(slips);
    nearest.filter(|nearest| slips(nearest) <= (nearest.len() + 1) / 3)
}

/// `text` with each accent that was typed apart joined to its Latin letter, and plain apostrophes.
/// The whole of Unicode's tables would add a tenth to the WebAssembly file.
fn composed(text: &str) -> String {
    const ACCENTS: [(char, &str, &str); 11] = [
        ('\u{300}', "aeiou", "àèìòù"),
        ('\u{301}', "aeiouyclnrsz", "áéíóúýćĺńŕśź"),
        ('\u{302}', "aeiouwy", "âêîôûŵŷ"),
        ('\u{303}', "ano", "ãñõ"),
        ('\u{304}', "aeiou", "āēīōū"),
        ('\u{306}', "ag", "ăğ"),
        ('\u{308}', "aeiouy", "äëïöüÿ"),
        ('\u{30a}', "au", "åů"),
        ('\u{30c}', "cdenrstz", "čďěňřšťž"),
        ('\u{327}', "cst", "çşţ"),
        ('\u{328}', "ae", "ąę"),
    ];
    let mut whole = String::with_capacity(text.len());
    for next in text.chars() {
        let joined =
            ACCENTS.iter().find(|known| known.0 == next).and_then(|(_, bare, accented)| {
                accented.chars().nth(bare.find(whole.chars().next_back()?)?)
            });
        whole.truncate(whole.len() - usize::from(joined.is_some()));
        whole.push(joined.unwrap_or(if next == '’' { '\'' } else { next }));
    }
    whole
}

/// The spelling that all of a name's have in common.
pub(crate) fn plain(name: &str) -> String {
    let lower = composed(&name.to_lowercase());
    let words = lower.split(|c: char| c.is_whitespace() || c == '-' || c == '_');
    let words = words.filter(|word| !word.is_empty()).map(|word| match word {
        "armour" => "armor",
        "defence" => "defense",
        "reorganise" => "reorganize",
        "neutralises" => "neutralizes",
        other => other,
    });
    words.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_separators_and_spelling_do_not_matter() {
        assert!(same(" Anti_Tank  GUN", "anti-tank gun"));
        assert!(same("Armour", "armor"));
        assert!(same("BLU\u{308}CHER", "Blücher") && same("D’Erlon", "d'erlon"));
        assert!(!same("Blucher", "Blücher") && !same("air", "armor"));
    }

    #[test]
    fn a_plural_differs_in_one_words_ending() {
        for (many, one) in
            [("APCs", "apc"), ("Pikemen", "pikeman"), ("ships of the line", "Ship-of-the-Line")]
        {
            assert!(is_plural(many, one) && !is_plural(one, many), "{many}");
        }
        assert!(is_plural("batteries", "battery") && is_plural("witches", "witch"));
        assert!(!is_plural("tanks", "tank crew") && !is_plural("tank", "tank"));
    }

    #[test]
    fn a_slip_gets_the_nearest_name_and_nonsense_gets_the_list() {
        assert_eq!(suggest("calvary", ["infantry", "cavalry"]), "did you mean \"cavalry\"?");
        assert_eq!(suggest("zeppelin", ["air", "naval"]), "expected one of: air, naval");
    }
}
