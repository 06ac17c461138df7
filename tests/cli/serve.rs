//! The playground's server, which each test starts for itself on a free port of loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::process::Child;

use serde_json::{Value, json};

use crate::cli::{Folder, UNBOUNDED};

const HELLO: &str = "async fn main():\n  print(\"hi\")\n";

struct Server {
    process: Child,
    address: SocketAddr,
    folder: Folder,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Reply {
    fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Server {
    /// Its `PATH` and its cache are in its own empty folder.
    fn start(flags: &str) -> Self {
        let folder = Folder::new();
        let mut command = folder.command(&format!("serve --port 0 {flags}"));
        command.env("PATH", folder.path("bin")).env("HOME", folder.path("home")).env_remove("XDG_CACHE_HOME");
        let mut process = command.spawn().unwrap();
        let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let address = line.split_once("http://").unwrap().1.trim_end_matches('/').parse().unwrap();
        Self { process, address, folder }
    }

    fn send(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn get(&self, path: &str, headers: &str) -> Reply {
        Reply::read(self.send(&format!("GET {path} HTTP/1.1\r\n{headers}\r\n")))
    }

    fn host(&self) -> String {
        format!("Host: {}\r\n", self.address)
    }

    fn post(&self, kind: &str, headers: &str, body: &str) -> TcpStream {
        let (host, length) = (self.host(), body.len());
        self.send(&format!("POST /api/{kind} HTTP/1.1\r\n{host}{headers}Content-Length: {length}\r\n\r\n{body}"))
    }

    fn put(&self, kind: &str, question: Value) -> TcpStream {
        self.post(kind, "Content-Type: application/json\r\n", &question.to_string())
    }

    fn ask(&self, kind: &str, question: Value) -> Reply {
        Reply::read(self.put(kind, question))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

#[test]
fn it_listens_on_loopback_only() {
    // The address that it prints is the one that the system says its socket has.
    let server = Server::start("");
    assert!(server.address.ip().is_loopback());
    server.folder.run(&format!("serve --port {}", server.address.port())).exits(2).remarks("cannot listen on port");
}

#[test]
fn it_serves_every_file_of_the_page_and_lets_it_load_no_other() {
    let server = Server::start("");
    let page = server.get("/", &server.host());
    assert!(
        page.body.contains("<title>awaitlab") && page.head.contains("Content-Security-Policy: default-src 'none';")
    );
    for entry in walkdir::WalkDir::new("src/playground/page").into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() && entry.file_name() != "types.d.ts" {
            let path = entry.path().strip_prefix("src/playground/page").unwrap().to_str().unwrap().replace('\\', "/");
            let served = server.get(&format!("/{path}"), &server.host());
            assert!(served.body == std::fs::read_to_string(entry.path()).unwrap(), "{path} is not served");
        }
    }
}

#[test]
fn it_refuses_foreign_hosts_and_origins() {
    let server = Server::start("");
    let (host, port) = (server.host(), server.address.port());
    let status = |headers: String| server.get("/api/catalogue", &headers).status;
    assert_eq!(status(format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n")), 200);
    for name in ["elsewhere.invalid", "localhost.elsewhere.invalid", "localhost:1@elsewhere.invalid"] {
        assert_eq!(status(format!("Host: {name}:{port}\r\n")), 403, "{name}");
    }
    assert_eq!(status(String::new()), 403);
    for origin in ["http://elsewhere.invalid", "null", "http://127.0.0.1:1"] {
        assert_eq!(status(format!("{host}Origin: {origin}\r\n")), 403, "{origin}");
        let headers = format!("Origin: {origin}\r\nContent-Type: application/json\r\n");
        assert_eq!(Reply::read(server.post("compare", &headers, "{}")).status, 403, "{origin}");
    }
    // Another site's form could send this much without asking first.
    assert_eq!(Reply::read(server.post("compare", "Content-Type: text/plain\r\n", "{}")).status, 415);
}

#[test]
fn it_bounds_the_size_of_a_request() {
    let server = Server::start("");
    let padded = |size| json!({"program": format!("{HELLO}#{}", "x".repeat(size))});
    assert_eq!([500 << 10, 600 << 10].map(|size| server.ask("compare", padded(size)).status), [200, 413]);
    assert_eq!(server.get("/", &format!("{}Padding: {}\r\n", server.host(), "x".repeat(64 << 10))).status, 431);
}

#[test]
fn it_bounds_the_time_and_the_memory_of_a_request() {
    let question = || json!({"program": UNBOUNDED, "model": "tokio"});
    for (flags, limit) in [("--max-seconds 0.1", "time"), ("--max-seconds 600 --max-memory 1M", "memory")] {
        let answer = Server::start(flags).ask("vary", question()).json();
        assert_eq!((&answer["complete"], &answer["stopped"]), (&json!(false), &json!(limit)));
    }
}

#[test]
fn hanging_up_stops_a_search() {
    let server = Server::start("--max-seconds 600 --max-memory 4G");
    let older = server.put("vary", json!({"program": UNBOUNDED, "model": "tokio"}));
    assert_eq!(server.ask("compare", json!({"program": HELLO})).json()["complete"], true);
    older.shutdown(Shutdown::Write).unwrap();
    assert_eq!(Reply::read(older).json()["stopped"], "interrupted");
}

#[test]
fn abandoned_requests_hold_up_no_other() {
    let server = Server::start("--max-seconds 600");
    for program in [crate::cli::limits::doubled(60), UNBOUNDED.to_owned()] {
        let abandoned = [(); 8].map(|()| server.put("compare", json!({"program": program})));
        drop(abandoned);
        let next = server.put("compare", json!({"program": HELLO}));
        next.set_read_timeout(Some(std::time::Duration::from_secs(10))).unwrap();
        assert_eq!(Reply::read(next).json()["complete"], true);
    }
}

#[test]
fn it_shows_what_an_endless_run_repeats() {
    let answer = Server::start("").ask("compare", json!({"program": "async fn main():\n  while true: print('a')\n"}));
    let chip = &answer.json()["groups"][0]["on_time"]["first"][0];
    assert_eq!([&chip["ending"], &chip["remark"]], ["forever", "forever repeating \"a\""]);
}

#[test]
fn it_reads_no_file() {
    let server = Server::start("");
    server.folder.write("mine.toml", server.folder.run("models tokio --file").exits(0).stdout);
    server.folder.write("p.await", HELLO);
    server.folder.run("outcomes p.await --model mine.toml").exits(0);
    for (kind, field) in [("vary", "model"), ("trace", "model"), ("emit", "model"), ("why", "against")] {
        let mut question = json!({"program": HELLO, "model": "tokio"});
        question[field] = "mine.toml".into();
        assert_eq!(server.ask(kind, question).json()["message"], "there is no model `mine.toml`");
    }
    assert_eq!(server.ask("compare", json!({"program": "p.await"})).status, 422);
    for path in ["/p.await", "/./p.await", "/views/../p.await"] {
        assert_eq!(server.get(path, &server.host()).status, 404, "{path}");
    }
}

#[test]
fn it_runs_no_native_code() {
    let server = Server::start("");
    for model in ["asyncio", "trio", "javascript", "csharp", "swift", "tokio", "smol"] {
        let code = server.ask("emit", json!({"program": HELLO, "model": model})).json();
        assert!(code["program"].as_str().unwrap().contains("\"hi\""), "{code}");
    }
    for kind in ["real", "fuzz", "doctor"] {
        assert_eq!(server.ask(kind, json!({"program": HELLO, "model": "tokio"})).status, 404);
    }
    assert_eq!(std::fs::read_dir(server.folder.path("")).unwrap().count(), 0, "it built something");
}

#[test]
fn a_bad_question_gets_its_reason() {
    let server = Server::start("");
    let problem = server.ask("compare", json!({"program": "async fn main():\n  pritn(1)\n"})).json();
    assert_eq!(
        (&problem["from"], &problem["to"]),
        (&json!({"line": 2, "column": 3}), &json!({"line": 2, "column": 8}))
    );
    let changes = json!({"program": HELLO, "model": "trio", "changes": {"destruction": "terminated"}});
    assert_eq!(server.ask("vary", changes).json()["dimensions"], json!(["destruction", "extent"]));
    for wrong in [json!({"workers": 0}), json!({"step": -1}), json!({"colour": 1}), json!("text")] {
        assert_eq!(server.ask("compare", wrong).status, 400);
    }
    for (kind, schedule) in [("trace", "nonsense"), ("moves", "nonsense"), ("trace", "s1:z")] {
        let program = awaitlab::examples::by_name("three-tasks").unwrap().text;
        assert_eq!(server.ask(kind, json!({"program": program, "model": "tokio", "schedule": schedule})).status, 422);
    }
    assert_eq!(Reply::read(server.send("not HTTP at all\r\n\r\n")).status, 400);
}

#[test]
fn it_reads_python_and_refuses_what_is_not_modelled() {
    let server = Server::start("");
    let ask = |kind, program: &str| server.ask(kind, json!({"program": program, "syntax": "python"}));
    let program = "import trio\nasync def main():\n    print('hi')\ntrio.run(main)\n";
    let answer = ask("compare", program).json();
    assert_eq!(answer["groups"][0]["models"], json!(["trio"]));
    assert_eq!(answer["groups"][0]["on_time"]["first"][0]["output"], "hi\n");
    assert_eq!(ask("trace", program).json()["clock"], "busy");
    assert_eq!(["emit", "translate", "why"].map(|kind| ask(kind, program).status), [422; 3]);

    for kind in ["compare", "findings", "trace", "moves"] {
        let refusal = ask(kind, "print(1)\nopen('made', 'w')\n");
        assert_eq!((refusal.status, &refusal.json()["from"]["line"]), (422, &json!(2)), "{kind}");
    }
    assert!(!server.folder.path("made").exists());
}
