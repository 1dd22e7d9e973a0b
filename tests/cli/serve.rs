//! `serve`, on its pipes and over HTTP, and `bench`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::thread;

use sandtable_agents::Wargame;
use sandtable_protocol::MAX_REQUEST_BYTES;
use sandtable_rules::battle::Battle;
use serde_json::Value;

use crate::Desk;

const HELLO: &str = r#"{"jsonrpc": "2.0", "id": 1, "method": "hello"}"#;

fn start(desk: &Desk, line: &str) -> Child {
    let mut command = desk.command(line);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The replies to `input`, after which the server must end quietly.
pub(crate) fn converse(desk: &Desk, line: &str, input: Vec<u8>) -> Vec<Value> {
    let mut server = start(desk, line);
    let mut pipe = server.stdin.take().unwrap();
    thread::spawn(move || pipe.write_all(&input));
    let output = server.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
}

/// A server on a free port, which ends with the test.
struct Http(Child, u16);

impl Http {
    fn start(flags: &str) -> Http {
        let mut server = start(&Desk::new(), format!("serve --http 0 --json {flags}").trim_end());
        let line = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Http(server, serde_json::from_str::<Value>(&line).unwrap()["port"].as_u64().unwrap() as u16)
    }

    /// The status, and the whole response in small letters.
    fn send(&self, method: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(("127.0.0.1", self.1)).unwrap();
        let rest = format!("Connection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(format!("{method} / HTTP/1.1\r\n{headers}\r\n{rest}").as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.to_lowercase())
    }
}

impl Drop for Http {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn a_bad_line_gets_an_error_and_the_next_is_answered() {
    let (long, hello) = (vec![b'x'; 2 * MAX_REQUEST_BYTES], HELLO.as_bytes());
    let lines = [b"rubbish", &b"\xff\xfe"[..], b" \r", &long, hello];
    let replies = converse(&Desk::new(), "serve", lines.join(&b'\n'));
    let codes = Vec::from_iter(replies.iter().map(|reply| reply["error"]["code"].as_i64()));
    assert_eq!(codes, [Some(-32700), Some(-32700), Some(-32003), None]);
    assert_eq!(replies[3]["result"]["games"].to_string(), r#"["tactical","battle","campaign"]"#);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut server = start(&Desk::new(), "serve");
    drop(server.stdout.take());
    writeln!(server.stdin.as_mut().unwrap(), "{HELLO}").unwrap();
    let output = server.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn its_agent_is_a_built_in_one_or_a_model_file() {
    let desk = Desk::new();
    desk.write("general.safetensors", Battle::SHIPPED_MODEL.unwrap());
    let replies = converse(&desk, "serve --agent general.safetensors", HELLO.into());
    assert_eq!(replies[0]["result"]["games"].to_string(), r#"["battle"]"#);
    desk.refuses("serve --agent scirpted", &["did you mean \"scripted\"?"]);
    desk.refuses("serve --agent none.safetensors", &["cannot read none.safetensors"]);
}

#[test]
fn http_answers_posts_and_goes_on_after_one_that_is_too_large() {
    let (server, host) = (Http::start(""), "Host: localhost");
    let (status, response) = server.send("POST", host, &"x".repeat(2 * MAX_REQUEST_BYTES));
    assert!(status == 200 && response.contains("-32003"), "{response}");
    assert!(server.send("POST", host, HELLO).1.contains(r#""protocol":1"#));
    assert_eq!(server.send("POST", host, &HELLO.replace("\"id\": 1,", "")).0, 204);
    assert_eq!(server.send("GET", host, "").0, 405);
}

#[test]
fn http_refuses_a_foreign_host_or_origin_unless_it_is_allowed() {
    let (host, origin) = ("Host: game.test:80", "Host: localhost\r\nOrigin: http://page.test");
    let strict = Http::start("");
    for headers in [host, origin, "Host: localhost.test", "Host: localhost\r\nOrigin: null"] {
        let (status, response) = strict.send("POST", headers, HELLO);
        assert!(status == 403 && !response.contains("access-control"), "{response}");
    }
    let own = format!("Host: 127.0.0.1:{0}\r\nOrigin: http://127.0.0.1:{0}", strict.1);
    assert_eq!(strict.send("POST", &own, HELLO).0, 200);

    let open = Http::start("--allow-host game.test --allow-origin http://page.test");
    assert_eq!(open.send("POST", host, HELLO).0, 200);
    for (method, expected) in [("OPTIONS", 204), ("POST", 200)] {
        let (status, response) = open.send(method, origin, HELLO);
        let allows = response.contains("access-control-allow-origin: http://page.test\r\n");
        assert!(status == expected && allows, "{response}");
    }
    assert_eq!(open.send("POST", &origin.replace("page", "other"), HELLO).0, 403);
}

#[test]
fn bench_loses_no_request_of_sixteen_clients() {
    let figures = Desk::new().json("bench protocol")["protocol"].take();
    assert_eq!([&figures["units"], &figures["clients"], &figures["lost"]], [30, 16, 0]);
    assert!(figures["decide_ms"].as_f64().unwrap() > 0.0);
}

#[cfg(unix)]
#[test]
fn with_exit_with_parent_it_ends_when_its_parent_is_killed() {
    let line = r#""$0" serve --http 0 --json --exit-with-parent & wait"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", line, env!("CARGO_BIN_EXE_sandtable")]).stdout(Stdio::piped());
    let mut shell = shell.spawn().unwrap();
    let line = BufReader::new(shell.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let port = serde_json::from_str::<Value>(&line).unwrap()["port"].as_u64().unwrap() as u16;
    let server = Http(shell, port);
    assert_eq!(server.send("POST", "Host: localhost", HELLO).0, 200);
    drop(server);
    crate::wait_until("the server ends", || TcpStream::connect(("127.0.0.1", port)).is_err());
}
