//! As much of HTTP as one page needs: a request for each connection, bounded in size and time, and from that page.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

const LONGEST_HEAD: u64 = 32 << 10;
const MOST_HEADERS: usize = 64;
const LONGEST_BODY: usize = 512 << 10;
/// How long a client may take to send a request, and to take each part of the response.
const PATIENCE: Duration = Duration::from_secs(10);

/// The page may load nothing from elsewhere, run no script that is not a file of its own, and sit in no frame.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub struct Request {
    /// `GET` or `POST`.
    pub method: String,
    pub path: String,
    pub body: Vec<u8>,
}

pub struct Response {
    pub status: u16,
    pub media_type: &'static str,
    pub body: Cow<'static, str>,
}

impl Response {
    pub fn json(status: u16, value: &Value) -> Self {
        Self { status, media_type: "application/json", body: value.to_string().into() }
    }

    pub fn refusal(status: u16, message: impl Display) -> Self {
        Self::json(status, &json!({"message": message.to_string()}))
    }

    pub fn not_found() -> Self {
        Self::refusal(404, "there is no such page")
    }

    pub fn send(&self, mut stream: &TcpStream) -> io::Result<()> {
        let Self { status, media_type, body } = self;
        let (reason, length) = (if *status == 200 { "OK" } else { "Refused" }, body.len());
        let message = format!(
            "HTTP/1.1 {status} {reason}\r\nContent-Type: {media_type}; charset=utf-8\r\nContent-Length: {length}\r\n\
             Content-Security-Policy: {POLICY}\r\nX-Content-Type-Options: nosniff\r\n\
             Cross-Origin-Resource-Policy: same-origin\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n{body}"
        );
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.write_all(message.as_bytes())
    }
}

/// A connection that must deliver everything by one deadline, however slowly it trickles.
struct Timed<'a>(&'a TcpStream, Instant);

impl<'a> Timed<'a> {
    fn new(stream: &'a TcpStream) -> Self {
        Self(stream, Instant::now() + PATIENCE)
    }
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.1.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?;
        self.0.set_read_timeout(Some(left))?;
        self.0.read(buffer)
    }
}

/// The request on a connection, or the response that refuses it.
pub fn read(stream: &TcpStream) -> Result<Request, Response> {
    let unfinished = |error: io::Error| Response::refusal(408, format!("the request did not arrive: {error}"));
    let (mut reader, mut head) = (BufReader::new(Timed::new(stream)), Vec::new());
    let mut bounded = reader.by_ref().take(LONGEST_HEAD);
    while bounded.read_until(b'\n', &mut head).map_err(unfinished)? > "\r\n".len() {}

    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut parsed = httparse::Request::new(&mut headers);
    match parsed.parse(&head) {
        Ok(httparse::Status::Complete(_)) => {}
        Ok(httparse::Status::Partial) => return Err(Response::refusal(431, "the headers are too long, or cut short")),
        Err(error) => return Err(Response::refusal(400, error)),
    }
    let header = |name: &str| {
        let found = parsed.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value))
    };
    if !is_own(header("host").as_deref(), header("origin").as_deref()) {
        return Err(Response::refusal(403, "the playground answers only its own page, at 127.0.0.1 or localhost"));
    }

    let (method, target) = (parsed.method.unwrap_or_default(), parsed.path.unwrap_or_default());
    let is_json = header("content-type").is_some_and(|media_type| media_type.starts_with("application/json"));
    let length = match (method, header("content-length").and_then(|length| length.parse().ok())) {
        ("GET", _) => 0,
        ("POST", _) if !is_json => return Err(Response::refusal(415, "a question must be JSON")),
        ("POST", None) => return Err(Response::refusal(411, "a question must give its length")),
        ("POST", Some(length @ ..=LONGEST_BODY)) => length,
        ("POST", _) => {
            let message = format!("the playground takes up to {} KiB; the command line takes more", LONGEST_BODY >> 10);
            return Err(Response::refusal(413, message));
        }
        _ => return Err(Response::refusal(405, "only GET and POST are answered")),
    };
    let mut body = vec![0; length];
    reader.read_exact(&mut body).map_err(unfinished)?;
    Ok(Request { method: method.into(), path: target.split('?').next().unwrap_or_default().into(), body })
}

/// Whether a request names this machine, which one by way of a rebound domain does not, and comes from no other site.
/// Any port will do, so that it can be forwarded.
fn is_own(host: Option<&str>, origin: Option<&str>) -> bool {
    let Some(host) = host else { return false };
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    matches!(name, "127.0.0.1" | "localhost")
        && origin.is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
}

/// Lets a refused client finish sending. Closing on unread bytes would reset the connection, and lose the refusal.
pub fn discard_rest(stream: &TcpStream) -> io::Result<()> {
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut Timed::new(stream), &mut io::sink()).map(drop)
}
