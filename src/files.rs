//! Reading and writing files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use sandtable_models::Model;
use sandtable_rules::Scenario;
use sandtable_rules::file::{FileError, Source};
use sandtable_training::game_of_checkpoint;

use crate::failure::{Failure, Result};
use crate::notes;
use crate::workbook::Workbook;

/// The most megabytes that a file may have, by its `head`, and what it is then taken for.
fn limit(head: &[u8]) -> (u64, &'static str) {
    let is_checkpoint = head.windows(20).any(|part| part == b"sandtable checkpoint");
    match head.iter().find(|byte| byte.is_ascii_graphic()) {
        _ if holds_tensors(head) && is_checkpoint => (4096, "a checkpoint"),
        _ if holds_tensors(head) => (32, "a model"),
        Some(b'{') => (1024, "a record"),
        _ => (8, "a text file"),
    }
}

pub(crate) fn read_bytes(path: &Path) -> std::result::Result<Vec<u8>, String> {
    let read = || {
        let file = File::open(path)?;
        let mut bytes = Vec::new();
        (&file).take(256).read_to_end(&mut bytes)?;
        let (megabytes, kind) = limit(&bytes);
        let most = megabytes << 20;
        if file.metadata()?.len() > most || file.take(most).read_to_end(&mut bytes)? as u64 == most
        {
            return Err(io::Error::other(format!("{kind} may have at most {megabytes} MB")));
        }
        Ok(bytes)
    };
    read().map_err(|error: io::Error| format!("cannot read {}: {error}", path.display()))
}

pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>> {
    read_bytes(path).map_err(Failure::input)
}

/// Decodes text as editors save it: by its byte-order mark, else as UTF-8, else as Windows-1252.
pub(crate) fn decode(path: &Path, bytes: &[u8]) -> Source {
    let unmarked: &Encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let text = unmarked.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    Source::new(&path.display().to_string(), &text)
}

/// `text` as UTF-8, with the line ends and the byte-order mark of the file at `original`.
pub(crate) fn encode_like(original: &Path, text: &str) -> Vec<u8> {
    let original = fs::read(original).unwrap_or_default();
    let line_end = if original.contains(&b'\r') { "\r\n" } else { "\n" };
    let mark = if matches!(original.first(), Some(0xef | 0xfe | 0xff)) { "\u{feff}" } else { "" };
    format!("{mark}{}", text.replace('\n', line_end)).into_bytes()
}

/// Reads a text file.
pub fn text(path: &Path) -> Result<Source> {
    let bytes = bytes(path)?;
    if holds_tensors(&bytes) {
        return Err(Failure::in_file(path, "this is a model or a checkpoint, not a text file"));
    }
    Ok(decode(path, &bytes))
}

pub(crate) fn is_named_as_tensors(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("safetensors"))
}

/// Whether `bytes` begin as safetensors do: with a length below 4 GB, and then a JSON object.
pub(crate) fn holds_tensors(bytes: &[u8]) -> bool {
    bytes.get(4..9) == Some(b"\0\0\0\0{")
}

/// The folder that holds `file`.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Reads a scenario, and the files that it names, which lie relative to it.
pub(crate) fn scenario<S: Scenario>(source: &Source) -> Result<S> {
    scenario_and_parts(source).map(|(scenario, _)| scenario)
}

/// The same, with the paths of those files.
pub(crate) fn scenario_and_parts<S: Scenario>(source: &Source) -> Result<(S, Vec<PathBuf>)> {
    let (scenario, parts) = read_scenario(source);
    Ok((notes::after(source, scenario)?, parts))
}

/// Reads a changed copy of a scenario whose notes have been given.
pub(crate) fn quiet_scenario<S: Scenario>(source: &Source) -> std::result::Result<S, FileError> {
    read_scenario(source).0
}

fn read_scenario<S: Scenario>(
    source: &Source,
) -> (std::result::Result<S, FileError>, Vec<PathBuf>) {
    let file = behind_links(Path::new(source.name()));
    let mut parts = Vec::new();
    let scenario = S::read_with(source, &mut |name| {
        let path = file.parent().unwrap_or(Path::new("")).join(name);
        parts.push(Workbook::named(&path).map_or(path.clone(), |workbook| workbook.path));
        text_or_sheet(&path)
    });
    (scenario, parts)
}

/// The text of a file, or of the sheet of a workbook, as its `path` says.
pub(crate) fn text_or_sheet(path: &Path) -> std::result::Result<Source, String> {
    let workbook = Workbook::named(path);
    let path = workbook.as_ref().map_or(path, |workbook| &workbook.path);
    let bytes = read_bytes(path)?;
    // The first release read a CSV file by any name.
    match workbook.as_ref().filter(|_| Workbook::is_packed(&bytes)) {
        Some(workbook) => workbook.read(&bytes),
        None => Ok(decode(path, &bytes)),
    }
}

/// The file that `path` stands for, if it is a link.
pub(crate) fn behind_links(path: &Path) -> PathBuf {
    path.is_symlink().then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| path.into())
}

pub(crate) fn is_same(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Reads a model's file.
pub fn model(path: &Path) -> Result<Model> {
    model_of(path, &bytes(path)?)
}

/// The model in the `bytes` of the file at `path`.
pub(crate) fn model_of(path: &Path, bytes: &[u8]) -> Result<Model> {
    let model = Model::from_bytes(bytes).map_err(|error| match game_of_checkpoint(bytes) {
        Some(_) => Failure::in_file(path, "this is a checkpoint; its model is model.safetensors"),
        None => Failure::in_file(path, error),
    })?;
    model.notes_on(bytes).iter().for_each(|note| notes::add(format!("{}: {note}", path.display())));
    Ok(model)
}

pub(crate) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|error| {
        Failure::input(format!("cannot make the folder {}: {error}", path.display()))
    })
}

/// Writes under another name and then renames, so that `path` is always whole. A file that is there
/// keeps its permissions, and a link stays one.
pub(crate) fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let target = behind_links(path);
    let draft = target.with_added_extension("partial");
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(Failure::cannot_write(
            path,
            io::Error::other("it is read-only, or no plain file"),
        ));
    }
    let written = File::create(&draft).and_then(|mut file| {
        // Some file systems have no permissions to keep.
        let _ = old.map(|old| file.set_permissions(old.permissions()));
        file.write_all(contents)?;
        file.sync_data()?;
        fs::rename(&draft, &target)
    });
    written.map_err(|error| {
        let _ = fs::remove_file(&draft);
        Failure::cannot_write(path, error)
    })
}
