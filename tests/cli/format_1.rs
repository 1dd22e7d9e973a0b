//! The files in `tests/format-1/` are what the first release wrote and read. They must open for
//! good, so none of them may ever be changed or made anew.

use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::Desk;

/// Asserts that all of `then` is in `now`, which may have gained fields and listed things.
fn assert_kept(then: &Value, now: &Value, path: &str) {
    match (then, now) {
        (Value::Object(fields), _) => {
            for (key, value) in fields {
                assert!(now.get(key).is_some(), "{path}.{key} is gone");
                if !["version", "rules_version", "message", "text", "summary"]
                    .contains(&key.as_str())
                {
                    assert_kept(value, &now[key], &format!("{path}.{key}"));
                }
            }
        }
        (Value::Array(items), Value::Array(all))
            if path.contains("catalog") || path.ends_with("games") =>
        {
            assert!(items.iter().all(|item| all.contains(item)), "{path}: {then} is now {now}");
        }
        (Value::Array(items), Value::Array(all)) => {
            assert_eq!(items.len(), all.len(), "{path}");
            for (nth, (item, same)) in items.iter().zip(all).enumerate() {
                assert_kept(item, same, &format!("{path}[{nth}]"));
            }
        }
        (Value::Number(a), Value::Number(b)) => {
            assert!(
                (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-4,
                "{path}: {a} is now {b}"
            );
        }
        _ => assert_eq!(then, now, "{path}"),
    }
}

#[test]
fn each_command_opens_its_files_and_gives_what_it_gave() {
    let desk = Desk::with_copy_of("format-1");
    let records = desk.values("commands.jsonl");
    assert!(records.len() > 20);
    for record in records {
        let line = record["command"].as_str().unwrap();
        assert_kept(&record["result"], &desk.json(line), line);
    }
}

#[test]
fn a_run_goes_on_from_its_checkpoint() {
    let desk = Desk::with_copy_of("format-1");
    let before = desk.values("run/metrics.jsonl");
    desk.run("train --resume --decisions 4000");
    let after = desk.values("run/metrics.jsonl");
    assert!(after.len() > before.len());
    assert_kept(&before.as_slice().into(), &after[..before.len()].into(), "metrics");
}

#[test]
fn the_server_answers_a_transcript_as_it_did() {
    let desk = Desk::with_copy_of("format-1");
    let transcript = desk.values("transcript.jsonl");
    let mut server =
        desk.command("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let requests =
        String::from_iter(transcript.iter().map(|step| format!("{}\n", step["request"])));
    let mut input = server.stdin.take().unwrap();
    let writer = std::thread::spawn(move || input.write_all(requests.as_bytes()).unwrap());
    desk.write("replies.jsonl", server.wait_with_output().unwrap().stdout);
    writer.join().unwrap();
    let replies = desk.values("replies.jsonl");
    assert_eq!(replies.len(), transcript.len());
    for (step, reply) in transcript.iter().zip(&replies) {
        assert_kept(
            &step["reply"],
            reply,
            &format!("{} {}", step["request"]["method"], reply["id"]),
        );
    }
}
