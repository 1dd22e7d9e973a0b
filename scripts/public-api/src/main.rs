//! Prints a line for each public item in the rustdoc JSON files that it is given. A change that
//! keeps every line keeps every program that uses those items compiling.

use std::collections::BTreeSet;
use std::error::Error;

use serde_json::Value;

fn main() -> Result<(), Box<dyn Error>> {
    let mut lines = Vec::new();
    for file in std::env::args().skip(1) {
        let json: Value = serde_json::from_slice(&std::fs::read(&file)?)?;
        let api = public_api::Builder::from_rustdoc_json(&file)
            .omit_blanket_impls(true)
            .include_function_parameter_names(false)
            .build()?;
        for item in api.items() {
            let members = closed_members(&json["index"], item.id().0).unwrap_or_default();
            lines.push(format!("{item}{members}"));
        }
    }
    let modules = BTreeSet::from_iter(lines.iter().filter_map(|it| it.strip_prefix("pub mod ")));
    let promised = lines.iter().filter(|line| is_promised(line));
    for line in BTreeSet::from_iter(promised.map(|line| shorten_paths(essence(line), &modules))) {
        println!("{line}");
    }
    Ok(())
}

/// A program can depend on neither the lack of a trait nor an unstable one.
fn is_promised(line: &str) -> bool {
    const UNSTABLE: [&str; 4] =
        ["::Freeze ", "::UnsafeUnpin ", "::StructuralPartialEq ", "::TrivialClone "];
    let lacks = line.starts_with("impl") && line.contains(" !core::");
    !lacks && !UNSTABLE.iter().any(|name| line.contains(name))
}

/// Leaves out what only private fields decide: that a struct is a tuple of them, and the bounds that
/// the compiler writes for their types in these traits.
fn essence(line: &str) -> &str {
    const DERIVED: [&str; 4] =
        ["::Clone for ", "::Unpin for ", "::UnwindSafe for ", "::RefUnwindSafe for "];
    match line.split_once(" where ") {
        Some((head, _)) if DERIVED.iter().any(|name| head.contains(name)) => head,
        _ => line.trim_end_matches("(_)"),
    }
}

/// The members that a user must name in full, so that even a new one breaks a program: the fields
/// of a struct, the variants of an enum, or a trait's members that have no default.
fn closed_members(index: &Value, id: u32) -> Option<String> {
    let item = &index[id.to_string()];
    let is_open = item["attrs"].as_array()?.iter().any(|it| it == "non_exhaustive");
    let (kind, inner) = item["inner"].as_object()?.iter().next()?;
    let members = match kind.as_str() {
        "struct" => &inner["kind"]["plain"],
        "variant" => &inner["kind"]["struct"],
        "enum" | "trait" => inner,
        _ => return None,
    };
    if is_open || members["has_stripped_fields"] == true {
        return None;
    }
    let ids = ["fields", "variants", "items"].iter().find_map(|key| members[key].as_array())?;
    let members = ids.iter().map(|id| &index[id.to_string()]);
    let required = members.filter(|member| !has_default(&member["inner"]));
    let names = BTreeSet::from_iter(required.filter_map(|member| member["name"].as_str()));
    Some(format!(" {{ {} }}", Vec::from_iter(names).join(", ")))
}

fn has_default(member: &Value) -> bool {
    member["function"]["has_body"] == true || !member["assoc_const"]["value"].is_null()
}

/// rustdoc names a type by the module that defines it, which may be private and so may change.
/// This keeps only the public `modules` of our own paths, and one of the standard library's.
fn shorten_paths(line: &str, modules: &BTreeSet<&str>) -> String {
    let in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
    let words = line.split_inclusive(|c| !in_path(c));
    words.map(|word| shorten_path(word, modules)).collect()
}

fn shorten_path(path: &str, modules: &BTreeSet<&str>) -> String {
    let segments = Vec::from_iter(path.split("::"));
    let is_name = |segment: &&str| segment.starts_with(char::is_uppercase);
    let name = segments.iter().position(is_name).unwrap_or(segments.len() - 1);
    let kept = match segments[0] {
        "std" | "core" | "alloc" => name.min(2),
        _ => (2..=name)
            .rfind(|&end| modules.contains(segments[..end].join("::").as_str()))
            .unwrap_or(name.min(1)),
    };
    [&segments[..kept], &segments[name..]].concat().join("::")
}
