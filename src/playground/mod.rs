//! The playground: a page that is built into the binary, and the server that answers it.
//!
//! The page holds no semantics. It sends a program, and shows what the library makes of it. The server listens on
//! loopback only, reads no file and runs no native code.

mod assets;
mod http;
mod slots;

use std::io::{self, Read};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::thread;

use self::http::{Request, Response};
use self::slots::Slots;
use crate::answers::{Catalogue, Kind, Question, offer};
use crate::explore::Limits;
use crate::view::Problem;
use crate::watchdog;

/// How many connections are served at once, and how many of them may be searching.
const MOST_CONNECTIONS: usize = 64;
const MOST_SEARCHES: usize = 4;

/// A server that is listening, but not yet answering.
pub struct Playground {
    listener: TcpListener,
    catalogue: Catalogue,
    limits: Limits,
    searches: Slots,
}

impl Playground {
    /// Listens on a port of the loopback interface, or on any free one for 0. Each request gets these limits.
    pub fn bind(port: u16, catalogue: &Catalogue, limits: Limits) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { listener, catalogue: catalogue.clone(), limits, searches: Slots::new(MOST_SEARCHES) })
    }

    /// Where it listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Answers requests until the process ends.
    pub fn serve(&self) -> ! {
        let connections = Slots::new(MOST_CONNECTIONS);
        thread::scope(|scope| {
            loop {
                let slot = connections.take();
                // A connection that fails is that client's loss alone.
                if let Ok((stream, _)) = self.listener.accept() {
                    let _ = thread::Builder::new().spawn_scoped(scope, move || (self.attend(&stream), slot).0);
                }
            }
        })
    }

    fn attend(&self, stream: &TcpStream) -> io::Result<()> {
        match http::read(stream) {
            Ok(request) if request.method == "POST" => self.search(stream, &request),
            Ok(request) => self.page(&request).send(stream),
            Err(refusal) => refusal.send(stream).and_then(|()| http::discard_rest(stream)),
        }
    }

    fn page(&self, request: &Request) -> Response {
        match request.path.as_str() {
            "/api/catalogue" => Response::json(200, &offer(&self.catalogue)),
            path => assets::get(path).unwrap_or_else(Response::not_found),
        }
    }

    /// Answers a question, unless the page hangs up first, as it does when it has a newer one.
    fn search(&self, mut stream: &TcpStream, request: &Request) -> io::Result<()> {
        let Some(kind) = request.path.strip_prefix("/api/").and_then(Kind::from_name) else {
            return Response::not_found().send(stream);
        };
        let question: Question = match serde_json::from_slice(&request.body) {
            Ok(question) => question,
            Err(error) => return Response::refusal(400, format!("this is not a question: {error}")).send(stream),
        };
        let time = question.time(self.limits.time);
        let limits = Limits { time, interrupt: Arc::default(), ..self.limits.clone() };
        let (interrupt, (reply, replies)) = (&limits.interrupt.clone(), mpsc::channel());
        stream.set_read_timeout(None)?;
        thread::scope(|scope| {
            scope.spawn(move || {
                let _ended = stream.read(&mut [0]);
                interrupt.store(true, Ordering::Relaxed);
            });
            // This also stops work that the watchdog has answered for.
            let _wakes_the_watcher = HangUp(stream);
            let _slot = self.searches.take();
            let overrun = reply.clone();
            let give_up = move |stop| _ = overrun.send(Err(Problem::Stopped("incomplete", stop).json()));
            let (budget, guard) = watchdog::guard(limits, give_up);
            scope.spawn(move || {
                let answer = kind.answer(question, &self.catalogue, budget);
                drop(guard);
                let _gone = reply.send(answer);
            });
            match replies.recv() {
                Ok(Ok(answer)) => Response::json(200, &answer).send(stream),
                Ok(Err(problem)) => Response::json(422, &problem).send(stream),
                Err(_panicked) => Ok(()),
            }
        })
    }
}

/// Closes a connection when it is dropped, even by a panic.
struct HangUp<'a>(&'a TcpStream);

impl Drop for HangUp<'_> {
    fn drop(&mut self) {
        let _already_closed = self.0.shutdown(Shutdown::Both);
    }
}
