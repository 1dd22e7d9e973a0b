//! `train`.

use std::fs;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use sandtable_models::Model;

use crate::{Desk, FORD, wait_until};

fn updates_logged(desk: &Desk, folder: &str) -> usize {
    fs::read_to_string(desk.path(folder).join("metrics.jsonl")).map_or(0, |log| log.lines().count())
}

/// Starts a run, and lets it go on until it has logged `updates`.
fn start(desk: &Desk, line: &str, folder: &str, updates: usize) -> Child {
    let mut command = desk.command(&format!("{line} --out {folder}"));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    while updates_logged(desk, folder) < updates {
        assert!(child.try_wait().unwrap().is_none(), "the run ended early");
        sleep(Duration::from_millis(5));
    }
    child
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

fn same_model(desk: &Desk, a: &str, b: &str) -> bool {
    desk.read(&format!("{a}/model.safetensors")) == desk.read(&format!("{b}/model.safetensors"))
}

/// A desk with `quick.toml`, under which an update takes a moment.
fn quick_desk() -> Desk {
    let desk = Desk::new();
    desk.write("quick.toml", "batch = 1000\nminibatches = 2\nimitation = 2000\nwarm_up = 1000");
    desk
}

#[test]
fn neither_threads_nor_a_kill_change_the_model() {
    const TRAIN: &str = "train --decisions 100000 --seed 1 --config short.toml";
    let desk = Desk::new();
    desk.write("short.toml", "imitation = 40000\nwarm_up = 20000");
    for threads in ["1", "2", "4"] {
        desk.run(&format!("{TRAIN} --threads {threads} --out {threads}"));
        assert!(same_model(&desk, "1", threads));
    }
    kill(start(&desk, TRAIN, "killed", 3));
    kill(start(&desk, &format!("{TRAIN} --resume"), "killed", 9));
    desk.run("train --resume --out killed");
    assert!(same_model(&desk, "1", "killed"));
    assert_eq!(updates_logged(&desk, "killed"), updates_logged(&desk, "1"));
    let log = String::from_utf8(desk.read("1/metrics.jsonl")).unwrap();
    assert!(
        ["\"imitation\"", "\"warm-up\"", "\"self-play\""].iter().all(|stage| log.contains(stage))
    );
}

#[test]
fn a_timed_run_says_how_to_repeat_it() {
    let desk = quick_desk();
    let timed = desk.json("train --minutes 0.01 --config quick.toml --out timed");
    desk.run(&format!("train --decisions {} --config quick.toml", timed["decisions"]));
    assert!(same_model(&desk, "timed", "run"));
    assert!(timed["match"]["score"].is_f64());
    assert_eq!(timed["match_against_neural"]["agents"][1], "neural");
    assert!(String::from_utf8(desk.read("run/report.html")).unwrap().contains("<polyline"));
}

#[test]
fn a_run_is_extended_without_the_files_that_it_began_with() {
    let desk = quick_desk();
    desk.write("ford.toml", FORD);
    desk.write("rival.safetensors", sandtable_models::pretrained::TACTICAL);
    let line = "train --config quick.toml --scenario ford.toml --init rival.safetensors --opponent rival.safetensors";
    desk.run(&format!("{line} --decisions 6000 --out whole"));
    desk.run(&format!("{line} --decisions 2000"));
    desk.run(&format!("{line} --decisions 4000 --resume"));
    for file in ["quick.toml", "ford.toml", "rival.safetensors"] {
        fs::remove_file(desk.path(file)).unwrap();
    }
    desk.run("train --decisions 6000 --resume");
    assert!(same_model(&desk, "whole", "run"));
}

#[test]
fn an_earlier_run_is_replaced_only_when_told() {
    let desk = quick_desk();
    desk.run("train --decisions 1 --config quick.toml");
    desk.write("run/notes.txt", "mine");
    let earlier = desk.read("run/model.safetensors");
    desk.refuses(
        "train --decisions 1 --seed 2",
        &["already holds a run", "--resume", "--overwrite"],
    );
    desk.refuses("train --resume --seed 2", &["--seed is not what the run"]);
    desk.refuses("train --resume --scenario siege", &["--scenario is not what the run"]);
    desk.refuses("train --overwrite --scenario missing.toml", &["missing.toml"]);
    assert!(desk.read("run/model.safetensors") == earlier);

    desk.run("train --decisions 1 --config quick.toml --seed 2 --overwrite");
    assert!(desk.read("run/model.safetensors") != earlier);
    assert_eq!(desk.read("run/notes.txt"), b"mine");
}

#[test]
fn a_lone_checkpoint_is_never_trained_over() {
    let desk = quick_desk();
    desk.run("train --decisions 1 --config quick.toml");
    fs::create_dir(desk.path("copy")).unwrap();
    desk.write("copy/checkpoint.safetensors", desk.read("run/checkpoint.safetensors"));
    for line in ["train --out copy", "train --out copy --resume"] {
        desk.refuses(line, &["holds checkpoint.safetensors", "no run.json"]);
    }
    assert!(desk.read("copy/checkpoint.safetensors") == desk.read("run/checkpoint.safetensors"));
}

#[test]
fn a_folder_in_use_is_refused() {
    let desk = quick_desk();
    let running = start(&desk, "train --config quick.toml --minutes 1 --threads 1", "run", 1);
    desk.refuses("train --overwrite", &["another run is using"]);
    desk.refuses("train --resume", &["another run is using"]);
    kill(running);
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_and_says_how_to_resume() {
    let desk = quick_desk();
    let running = start(&desk, "train --config quick.toml --minutes 1", "run", 2);
    let signal = format!("kill -INT {}", running.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    let output = running.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("train --resume --out run"));
    let logged = updates_logged(&desk, "run");
    assert_eq!(desk.json("train --resume --decisions 1")["updates"], logged);
}

#[test]
fn twenty_kills_at_random_moments_resume_to_the_same_model() {
    const TRAIN: &str = "train --config quick.toml --decisions 40000";
    let (desk, mut dice) = (quick_desk(), sandtable_rules::Dice::new(0));
    desk.run(&format!("{TRAIN} --out whole"));
    let next = || {
        format!(
            "{TRAIN} {}",
            if desk.path("run/checkpoint.safetensors").exists() { "--resume" } else { "" }
        )
    };
    for nth in 0..20 {
        let mut child =
            desk.command(&next()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        // The first ones fall while it writes its first files, and the last while it learns.
        sleep(Duration::from_micros(dice.below(1000 * (nth + 2) * (nth + 2)) as u64));
        assert!(child.try_wait().unwrap().is_none_or(|status| status.success()));
        kill(child);
    }
    desk.run(&next());
    assert!(same_model(&desk, "whole", "run"));
}

#[test]
fn a_run_that_is_killed_after_its_first_file_resumes() {
    const TRAIN: &str = "train --config quick.toml --decisions 1 --opponent rival.safetensors";
    let desk = quick_desk();
    desk.write("rival.safetensors", sandtable_models::pretrained::TACTICAL);
    let child = desk.command(TRAIN).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let files = ["checkpoint", "opponent", "untrained"]
        .map(|name| desk.path(&format!("run/{name}.safetensors")));
    wait_until("the run writes a file", || files.iter().any(|file| file.exists()));
    kill(child);
    desk.run(&format!("{TRAIN} --resume"));
    desk.run(&format!("{TRAIN} --out whole"));
    assert!(same_model(&desk, "whole", "run"));
}

#[test]
fn a_kill_costs_only_the_work_since_the_last_periodic_save() {
    let desk = quick_desk();
    let mut dice = sandtable_rules::Dice::new(0);
    let checkpoint = || fs::read(desk.path("run/checkpoint.safetensors")).ok();
    let mut saved = 0;
    // No run comes near the end of its budget, so only a periodic save can change the checkpoint.
    for resume in ["", "--resume"] {
        let line = format!("train --config quick.toml --minutes 60 --threads 1 {resume}");
        let running = start(&desk, &line, "run", updates_logged(&desk, "run") + 1);
        let before = checkpoint();
        let has_saved = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            wait_until("the run saves", || checkpoint() != before);
        }));
        // The kill falls among the files that follow the checkpoint, or soon after them.
        sleep(Duration::from_micros(dice.below(20_000) as u64));
        kill(running);
        assert!(has_saved.is_ok());
        let kept = desk.json("train --resume --decisions 1")["decisions"].as_u64().unwrap();
        assert!(kept > saved, "{kept} decisions are kept, after {saved}");
        saved = kept;
    }
    let budget = format!("--decisions {}", saved + 2000);
    desk.run(&format!("train --resume {budget}"));
    desk.run(&format!("train --config quick.toml {budget} --out whole"));
    assert!(same_model(&desk, "whole", "run"));
}

#[cfg(unix)]
#[test]
fn a_disk_that_takes_no_more_leaves_the_last_good_files_whole() {
    let desk = quick_desk();
    desk.run("train --config quick.toml --decisions 6000 --out whole");
    desk.run("train --config quick.toml --decisions 2000");
    let files =
        || ["model", "checkpoint"].map(|name| desk.read(&format!("run/{name}.safetensors")));
    let before = files();
    // No file may grow beyond a size between the model's and the checkpoint's, or beyond a block.
    for blocks in [600, 1] {
        let script =
            format!("trap '' XFSZ; ulimit -f {blocks}; \"$0\" train --resume --decisions 6000");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_sandtable")]).current_dir(desk.path(""));
        let output = shell.output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write run/"));
        assert!(files() == before);
        assert!(!desk.path("run/checkpoint.safetensors.partial").exists());
    }
    desk.run("train --resume");
    assert!(same_model(&desk, "whole", "run"));
}

#[test]
fn a_loss_that_is_not_finite_stops_the_run_and_keeps_a_model_that_loads() {
    let desk = quick_desk();
    let shipped = Model::from_bytes(sandtable_models::pretrained::TACTICAL).unwrap();
    let mut network = shipped.network().clone();
    network.weights_mut().iter_mut().for_each(|weight| *weight *= 1e9);
    desk.write("wild.safetensors", Model::new(shipped.card().clone(), network).to_bytes());
    let output = desk
        .command("train --config quick.toml --set pool_share=0 --init wild.safetensors")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("the loss is not finite"));
    desk.run("check run/model.safetensors");
    desk.run("check run/checkpoint.safetensors");
    let faults = desk.json("match wild.safetensors idle --games 2")["faults"].to_string();
    assert!(faults.contains("overflow"), "{faults}");
}

#[test]
fn a_critic_that_cannot_be_exported_gets_a_note() {
    let desk = quick_desk();
    let notes = |options: &str| {
        let line = format!("train --decisions 1 --config quick.toml --overwrite {options}");
        String::from_utf8(desk.command(&line).output().unwrap().stderr).unwrap()
    };
    assert!(notes("--set alternatives=0").contains("no critic is trained"));
    assert!(notes("--game campaign --set export_critic=true").contains("has no critic"));
    assert!(!notes("").contains("note:"));
}

#[test]
fn a_file_that_cannot_be_written_for_a_while_is_a_warning_and_nothing_is_lost() {
    use std::io::{BufRead, BufReader};

    let desk = Desk::new();
    let line = "train --scenario generated:small --set batch=1000 --minutes 0.15 --json";
    let mut command = desk.command(line);
    let run = command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped());
    let mut run = run.spawn().unwrap();
    wait_until("it has begun", || desk.path("run/model.safetensors").exists());
    let obstacle = desk.path("run/checkpoint.safetensors.partial");
    wait_until("no save is under way", || std::fs::create_dir(&obstacle).is_ok());
    let mut told = BufReader::new(run.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(told.next().unwrap().starts_with("warning: cannot write run/checkpoint.safetensors"));
    std::fs::remove_dir(&obstacle).unwrap();
    let result: serde_json::Value =
        serde_json::from_slice(&run.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(desk.json("train --resume")["decisions"], result["decisions"]);
}
