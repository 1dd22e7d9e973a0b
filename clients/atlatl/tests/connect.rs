//! `connect`, against a stand-in server that follows a script.
//!
//! Its game is one column of three hexes with a city at the top, blue's infantry in the middle and
//! red's at the bottom, for two phases. Every observation is worked out by hand.

use std::net::{TcpListener, TcpStream};
use std::process::{Command, Output, Stdio};
use std::thread;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

struct StandIn(WebSocket<TcpStream>);

/// Blue's strength, hex and readiness, and then red's.
type Units = [(f64, &'static str, bool); 2];

const OPENING: Units = [(100.0, "hex-0-1", true), (100.0, "hex-0-2", false)];

fn units(units: Units) -> Value {
    let unit = |(side, (strength, hex, can_move)): (&str, (f64, &str, bool))| {
        json!({ "type": "infantry", "faction": side, "longName": "A", "currentStrength": strength,
            "hex": hex, "canMove": can_move, "ineffective": false, "detected": true })
    };
    ["blue", "red"].into_iter().zip(units).map(unit).collect()
}

fn parameters(zone: Option<&str>) -> Value {
    let hex = |row, terrain, setup| json!({ "x_offset": 0, "y_offset": row, "terrain": terrain, "setup": setup });
    json!({
        "map": { "hexes": [hex(0, "urban", zone), hex(1, "clear", zone), hex(2, "clear", None)], "edges": [] },
        "units": units(OPENING),
        "score": { "maxPhases": 2, "lossPenalty": -1, "cityScore": 24 },
    })
}

fn observation(phase: u32, score: f64, owner: &str, standing: Units) -> Value {
    let status = json!({ "cityOwner": { "hex-0-0": owner }, "score": score, "phaseCount": phase,
        "isTerminal": phase == 2, "onMove": (["blue", "red"][phase as usize % 2]), "setupMode": false });
    json!({ "units": units(standing), "status": status })
}

impl StandIn {
    fn say(&mut self, text: impl ToString) {
        self.0.send(Message::text(text.to_string())).unwrap();
    }

    fn expect(&mut self, expected: Value) {
        let heard: Value = serde_json::from_slice(&self.0.read().unwrap().into_data()).unwrap();
        assert_eq!(heard, expected);
    }

    fn expect_action(&mut self, action: Value) {
        self.expect(json!({ "type": "action", "action": action }));
    }

    fn seat(&mut self, role: &str, zone: Option<&str>) {
        self.say(json!({ "type": "parameters", "parameters": parameters(zone) }));
        self.expect(json!({ "type": "role-request", "role": role }));
    }

    fn show(&mut self, observation: Value) {
        self.say(json!({ "type": "observation", "observation": observation }));
    }

    /// The client, as blue, fires and halves red. Red fires back for `returned`, which should be 25.
    fn play_a_game(&mut self, returned: f64) {
        self.seat("blue", None);
        self.show(observation(0, 0.0, "neutral", OPENING));
        self.expect_action(json!({ "type": "fire", "source": "blue A", "target": "red A" }));
        self.show(observation(
            1,
            50.0,
            "neutral",
            [(100.0, "hex-0-1", false), (50.0, "hex-0-2", true)],
        ));
        let after = [(100.0 - returned, "hex-0-1", false), (50.0, "hex-0-2", false)];
        self.show(observation(2, 50.0 - returned, "neutral", after));
    }
}

fn atlatl(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_sandtable-atlatl")).args(arguments).output().unwrap()
}

/// The exit status, the report if there is one, and standard error. When its `script` ends, the
/// stand-in drops the connection with no closing handshake, as the real server does.
fn connect(
    arguments: &str,
    script: impl FnOnce(&mut StandIn) + Send + 'static,
) -> (i32, Value, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let command =
        format!("connect --json --url ws://{} {arguments}", listener.local_addr().unwrap());
    let server = thread::spawn(move || {
        script(&mut StandIn(tungstenite::accept(listener.accept().unwrap().0).unwrap()));
    });
    let output = atlatl(&Vec::from_iter(command.split(' ')));
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() != Some(2), "{said}");
    server.join().unwrap();
    (
        output.status.code().unwrap(),
        serde_json::from_slice(&output.stdout).unwrap_or_default(),
        said,
    )
}

#[test]
fn it_plays_until_the_server_ends_and_reports_blues_score() {
    let (status, report, said) = connect("--role blue --agent scripted", |server| {
        server.play_a_game(25.0);
        server.say(json!({ "type": "reset" }));
        server.play_a_game(25.0);
    });
    assert_eq!((status, said.as_str()), (0, ""));
    assert_eq!((&report["games"], &report["mean_score"]), (&json!(2), &json!(25.0)));
    assert_eq!((&report["observations"], &report["mispredicted"]), (&json!(6), &json!(0)));
    let [low, high] = [0, 1].map(|end| report["score_interval"][end].as_f64().unwrap());
    assert!(low < 25.0 && 25.0 < high);
}

#[test]
fn as_red_it_waits_for_its_move_and_leaves_after_its_games() {
    let (status, report, _) = connect("--role red --games 1", |server| {
        server.seat("red", None);
        server.show(observation(0, 0.0, "neutral", OPENING));
        let blue = (100.0, "hex-0-1", false);
        server.show(observation(1, 0.0, "neutral", [blue, (100.0, "hex-0-2", true)]));
        server.expect_action(json!({ "type": "fire", "source": "red A", "target": "blue A" }));
        server.show(observation(
            2,
            -50.0,
            "neutral",
            [(50.0, "hex-0-1", false), (100.0, "hex-0-2", false)],
        ));
        assert!(server.0.read().unwrap().is_close());
    });
    assert_eq!(
        (status, &report["mean_score"], &report["mispredicted"]),
        (0, &json!(-50.0), &json!(0))
    );
}

#[test]
fn a_set_up_is_sent_one_action_at_a_time() {
    let (_, _, said) = connect("--role blue --agent scripted:hold", |server| {
        let in_setup = |hex| {
            let mut shown = observation(0, 0.0, "neutral", [(100.0, hex, true), OPENING[1]]);
            shown["status"]["setupMode"] = true.into();
            shown
        };
        server.seat("blue", Some("setup-type-blue"));
        server.show(in_setup("hex-0-1"));
        server.expect_action(
            json!({ "type": "setup-move", "mover": "blue A", "destination": "hex-0-0" }),
        );
        server.show(in_setup("hex-0-0"));
        server.expect_action(json!({ "type": "pass" }));
    });
    assert!(!said.contains("warning"), "{said}");
}

#[test]
fn an_observation_that_the_rules_do_not_give_is_counted_and_believed() {
    let (status, report, said) =
        connect("--role blue --agent scripted", |server| server.play_a_game(30.0));
    assert_eq!(
        (status, &report["mispredicted"], &report["mean_score"]),
        (0, &json!(1), &json!(20.0))
    );
    assert!(said.contains("in game 1 the server's rules are not ours"), "{said}");
}

#[test]
fn a_dropped_connection_fails_and_keeps_the_finished_games() {
    let (status, report, said) = connect("--role blue --agent scripted", |server| {
        server.play_a_game(25.0);
        server.seat("blue", None);
        server.show(observation(0, 0.0, "neutral", OPENING));
    });
    assert_eq!((status, &report["games"]), (1, &json!(1)));
    assert!(said.contains("the server closed the connection in game 2"), "{said}");

    let (status, report, _) = connect("--role blue --agent scripted", |server| {
        server.play_a_game(25.0);
        server.seat("blue", None);
    });
    assert_eq!((status, &report["games"]), (1, &json!(1)));

    let (status, report, _) =
        connect("--role blue --agent scripted --games 2", |s| s.play_a_game(25.0));
    assert_eq!((status, &report["games"]), (1, &json!(1)));
}

#[test]
#[cfg(unix)]
fn ctrl_c_reports_the_finished_games() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("--url=ws://{}", listener.local_addr().unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable-atlatl"));
    command.args(["connect", "--json", "--role=blue", "--agent=scripted", &url]);
    let client = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut server = StandIn(tungstenite::accept(listener.accept().unwrap().0).unwrap());
    server.play_a_game(25.0);
    server.seat("blue", None);
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", client.id())).status().unwrap();
    let output = client.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &report["games"]), (Some(1), &json!(1)));
    assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted"));
}

#[test]
fn a_malformed_message_fails_with_its_cause() {
    let mut astray = observation(0, 0.0, "neutral", OPENING);
    astray["units"][0]["hex"] = "hex-7-7".into();
    let cases = [
        ("{\"type\": \"obs".into(), "malformed message: EOF while parsing"),
        (json!({ "type": "observation" }).to_string(), "missing field `observation`"),
        (
            json!({ "type": "observation", "observation": astray }).to_string(),
            "\"hex-7-7\" is not on the map",
        ),
    ];
    for (message, cause) in cases {
        let (status, report, said) = connect("--role blue", move |server| {
            server.seat("blue", None);
            server.say(message);
        });
        assert_eq!((status, report), (1, Value::Null));
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_bad_url_or_agent_is_bad_usage() {
    let cases = [
        ("127.0.0.1", "idle", "must be like ws://"),
        ("ws://127.0.0.1:99999", "idle", "must be like ws://"),
        ("127.0.0.1", "scriptd", "\"scripted\""),
    ];
    for (url, agent, cause) in cases {
        let output = atlatl(&["connect", "--role=red", "--url", url, "--agent", agent]);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}

#[test]
fn the_generic_commands_take_its_files_and_its_own_server_as_a_bot() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("column.scn");
    std::fs::write(&file, parameters(None).to_string()).unwrap();
    let digest = |agent: &str| {
        let scenarios = ["--scenario", file.to_str().unwrap(), "--scenario", "generated:varied"];
        let output = atlatl(
            &[&["match", agent, "scripted", "--games=40", "--json"][..], &scenarios].concat(),
        );
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(report["faults"], json!([]));
        report["digest"].clone()
    };
    assert_eq!(
        digest(&format!("cmd:'{}' serve", env!("CARGO_BIN_EXE_sandtable-atlatl"))),
        digest("neural")
    );
}

#[test]
fn the_shipped_model_beats_scripted() {
    let output = atlatl(&["match", "neural", "scripted", "--scenario=generated:small", "--json"]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["payoff_interval"][0].as_f64().unwrap() > 0.0, "{report}");
}
