//! No files of a crate import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Module = Vec<String>;

/// The code of each module under `folder`, without its comments and tests.
fn read_modules(folder: &Path, parent: &Module, modules: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let own_name = (!["lib", "mod"].contains(&name)).then(|| name.to_string());
        let module = Module::from_iter(parent.iter().cloned().chain(own_name));
        if path.is_dir() {
            read_modules(&path, &module, modules);
        } else if path.extension().is_some_and(|it| it == "rs")
            && !["main", "tests"].contains(&name)
        {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code = Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//")));
            modules.insert(module, code.join("\n"));
        }
    }
}

/// Every path in `code`, with `a::{b, c}` spelled out as `a::b` and `a::c`.
fn paths(code: &str) -> Vec<String> {
    let mut found = Vec::new();
    let mut prefixes = vec![String::new()];
    for piece in code.split_inclusive(|c: char| !c.is_alphanumeric() && !"_:".contains(c)) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
        let path = format!("{}{word}", prefixes.last().unwrap());
        if piece.ends_with("::{") {
            prefixes.push(path);
            continue;
        } else if !word.is_empty() && path.contains("::") {
            found.push(path);
        }
        if piece.ends_with('}') && prefixes.len() > 1 {
            prefixes.pop();
        }
    }
    found
}

/// The module that a `path` in the code of `user` leads into, if it is one of the crate's.
fn resolve(path: &str, user: &Module, modules: &BTreeMap<Module, String>) -> Option<Module> {
    let mut module = user.clone();
    for segment in path.split("::") {
        match segment {
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            "self" => {}
            child => {
                module.push(child.into());
                if !modules.contains_key(&module) {
                    module.pop();
                    break;
                }
            }
        }
    }
    (module != *user).then_some(module)
}

/// The modules of the crate in `folder` that are part of a circle, or lie between two.
fn circular(folder: &str) -> Vec<String> {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &Vec::new(), &mut modules);
    let imports_of = |(user, code): (&Module, &String)| {
        let used = paths(code).into_iter().filter_map(|path| resolve(&path, user, &modules));
        (user.clone(), BTreeSet::from_iter(used))
    };
    let mut left = BTreeMap::from_iter(modules.iter().map(imports_of));
    assert!(left.values().any(|used| !used.is_empty()), "no import is found in {folder}");
    let is_loose = |module: &Module, left: &BTreeMap<Module, BTreeSet<Module>>| {
        !left[module].iter().any(|used| left.contains_key(used))
            || !left.values().any(|used| used.contains(module))
    };
    while let Some(module) = left.keys().find(|module| is_loose(module, &left)).cloned() {
        left.remove(&module);
    }
    left.keys().map(|module| format!("crate::{}", module.join("::"))).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for folder in ["src", "training/src", "protocol/src"] {
        assert_eq!(circular(folder), Vec::<String>::new(), "in {folder}");
    }
}
