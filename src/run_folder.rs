//! The folder of a training run, which a tournament locks and writes in the same way.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use sandtable_rules::file::check_format;
use sandtable_training::Metrics;
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};
use crate::files;
use crate::options::Dialect;
use crate::overwrite::holds_anything;
use crate::venue::Ground;

pub(crate) const MODEL: &str = "model.safetensors";
pub(crate) const CHECKPOINT: &str = "checkpoint.safetensors";
/// The model as the run began, which the closing matches measure too.
pub(crate) const UNTRAINED: &str = "untrained.safetensors";
pub(crate) const REPORT: &str = "report.html";
/// A copy of an `--opponent` model, so that the run resumes even if the original changes.
pub(crate) const OPPONENT: &str = "opponent.safetensors";
/// What is imitated of the replays, for the same reason.
pub(crate) const RECORDS: &str = "imitated.jsonl";
/// The folder of the models that `--keep-every` keeps.
pub(crate) const MODELS: &str = "models";
pub(crate) const REQUEST: &str = "run.json";
const METRICS: &str = "metrics.jsonl";
const LOCK: &str = ".lock";
const FORMAT: u32 = 1;

/// What a run was asked to do, apart from what its checkpoint holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Request {
    format: u32,
    pub(crate) game: String,
    /// The runs of the first release do not state it.
    #[serde(default = "first_rules_version")]
    pub(crate) rules_version: u32,
    pub(crate) budget: Budget,
    /// As it was spelled.
    pub(crate) opponent: Option<String>,
    /// As it was spelled.
    pub(crate) init: Option<PathBuf>,
    /// Each generator's name, or a scenario's whole text.
    pub(crate) scenarios: Vec<String>,
    /// An outside game, as it was spelled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) env: Option<String>,
    /// The folder of the replays that it imitates, as it was spelled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) imitate: Option<PathBuf>,
    /// Those who were named to be imitated.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) imitated: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) keep_every: Option<NonZeroU64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) timeout: Option<f64>,
}

fn first_rules_version() -> u32 {
    1
}

/// When a run ends: with the first update that reaches this total.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Budget {
    Decisions(u64),
    Seconds(f64),
}

impl Budget {
    /// The share that the run has spent by the end of `history`.
    pub(crate) fn spent(self, history: &[Metrics]) -> f64 {
        history.last().map_or(0.0, |last| match self {
            Budget::Decisions(decisions) => last.decisions as f64 / decisions as f64,
            Budget::Seconds(seconds) => last.seconds / seconds,
        })
    }
}

impl Request {
    pub(crate) fn new(
        Ground { game, rules_version, scenarios, env }: Ground,
        budget: Budget,
    ) -> Request {
        Request {
            format: FORMAT,
            game,
            rules_version,
            budget,
            opponent: None,
            init: None,
            scenarios,
            env,
            imitate: None,
            imitated: Vec::new(),
            keep_every: None,
            timeout: None,
        }
    }

    pub(crate) fn ground(&self) -> Ground {
        let Request { game, rules_version, scenarios, env, .. } = self.clone();
        Ground { game, rules_version, scenarios, env }
    }

    /// The request of the run in `folder`, if there is one.
    pub(crate) fn of_run(folder: &Path) -> Result<Option<Request>> {
        let path = folder.join(REQUEST);
        path.exists().then(|| Request::read(&path, files::text(&path)?.text())).transpose()
    }

    /// Reads `json`, which is from the file at `path`.
    pub(crate) fn read(path: &Path, json: &str) -> Result<Request> {
        let request: Request =
            serde_json::from_str(json).map_err(|error| Failure::in_file(path, error))?;
        check_format(request.format, FORMAT).map_err(|cause| Failure::in_file(path, cause))?;
        Ok(request)
    }
}

/// A run's folder, which no other run can use while this is held.
pub(crate) struct RunFolder {
    path: PathBuf,
    _lock: File,
}

impl RunFolder {
    /// Whether a run was begun in `path`, even one that was killed before it wrote its request.
    pub(crate) fn was_begun(path: &Path) -> bool {
        path.join(CHECKPOINT).exists()
    }

    pub(crate) fn lock(path: &Path, dialect: Dialect) -> Result<RunFolder> {
        files::create_folder(path)?;
        let lock =
            File::create(path.join(LOCK)).map_err(|error| Failure::cannot_write(path, error))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Failure::advising(
                format!("another run is using {}", path.display()),
                format!("choose another folder with {}", dialect.option("out")),
            )),
            // A file system without locks is no reason not to train.
            Ok(()) | Err(TryLockError::Error(_)) => {
                Ok(RunFolder { path: path.into(), _lock: lock })
            }
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// The files of a run that are in the folder, the request first.
    pub(crate) fn earlier_files(&self) -> Vec<&'static str> {
        let all = [REQUEST, MODEL, CHECKPOINT, METRICS, REPORT, OPPONENT, RECORDS, UNTRAINED];
        all.into_iter().filter(|name| holds_anything(&self.file(name))).collect()
    }

    /// Removes the files of a run, and nothing else. The model stays until it is replaced, since
    /// the new run may be starting from it.
    pub(crate) fn clear(&self) -> Result<()> {
        let doomed = self.earlier_files().into_iter().filter(|&name| name != MODEL);
        doomed.map(|name| self.file(name)).chain(self.kept_models()).try_for_each(|path| {
            fs::remove_file(&path).map_err(|error| Failure::cannot_write(&path, error))
        })
    }

    /// Keeps the `model` that has learnt from so many `decisions`.
    pub(crate) fn keep_model(&self, decisions: u64, model: &[u8]) -> Result<()> {
        files::create_folder(&self.file(MODELS))?;
        files::write(&self.file(MODELS).join(format!("{decisions:012}.safetensors")), model)
    }

    /// The files that [`keep_model`](Self::keep_model) has written.
    pub(crate) fn kept_models(&self) -> impl Iterator<Item = PathBuf> {
        let is_kept = |name: &str| {
            name.strip_suffix(".safetensors")
                .is_some_and(|stem| stem.len() == 12 && stem.parse::<u64>().is_ok())
        };
        let entries = fs::read_dir(self.file(MODELS)).into_iter().flatten().flatten();
        entries
            .filter(move |entry| entry.file_name().to_str().is_some_and(is_kept))
            .map(|entry| entry.path())
    }

    pub(crate) fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        files::write(&self.file(name), contents)
    }

    pub(crate) fn write_request(&self, request: &Request) -> Result<()> {
        let json = serde_json::to_vec_pretty(request).map_err(Failure::input)?;
        self.write(REQUEST, &json)
    }

    /// Makes the metrics file hold exactly `history`: a killed run may have logged updates that
    /// its checkpoint does not have.
    pub(crate) fn rewrite_metrics(&self, history: &[Metrics]) -> Result<()> {
        self.write(METRICS, history.iter().map(line).collect::<String>().as_bytes())
    }

    pub(crate) fn append_metrics(&self, metrics: &Metrics) -> Result<()> {
        self.append(METRICS, &line(metrics))
    }

    pub(crate) fn append(&self, name: &str, text: &str) -> Result<()> {
        let path = self.file(name);
        let append =
            || File::options().append(true).create(true).open(&path)?.write_all(text.as_bytes());
        append().map_err(|error: io::Error| Failure::cannot_write(&path, error))
    }
}

/// One line of a `.jsonl` file.
pub(crate) fn line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("a record is JSON") + "\n"
}
