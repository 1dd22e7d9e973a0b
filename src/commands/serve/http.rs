//! One message a POST, on loopback, and perhaps a page that sends them.

use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode, header};
use hyper_util::rt::{TokioIo, TokioTimer};
use sandtable_protocol::{MAX_REQUEST_BYTES, Server, refusal};
use tokio::sync::Semaphore;

use super::guests::Guests;
use crate::failure::{Failure, Result};

/// Further clients wait their turn.
const MAX_CONNECTIONS: usize = 128;
/// How long a silent client keeps its connection.
const PATIENCE: Duration = Duration::from_secs(120);
/// How long work goes on for a client that has closed its end, since some do that and still listen.
const FAREWELL: Duration = Duration::from_secs(2);

/// How often it looks whether it has been stopped.
const GLANCE: Duration = Duration::from_millis(100);

/// A port that clients can connect to, and what is to answer them.
pub(crate) struct Listening {
    pub(crate) port: u16,
    listener: TcpListener,
    site: Arc<Site>,
}

struct Site {
    server: Server,
    guests: Guests,
    page: Option<String>,
    patience: Duration,
}

/// Takes the `port`, for a site with a `page` at `/` if there is one.
pub(crate) fn listen(
    server: Server,
    port: u16,
    guests: Guests,
    page: Option<String>,
) -> Result<Listening> {
    Listening::new(Site { server, guests, page, patience: PATIENCE }, port)
        .map_err(|error| Failure::Other(format!("cannot listen on port {port}: {error}")))
}

impl Listening {
    fn new(site: Site, port: u16) -> io::Result<Listening> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Listening { port: listener.local_addr()?.port(), listener, site: Arc::new(site) })
    }

    /// Serves until the process is stopped.
    pub(crate) fn serve(self) -> Result<()> {
        run(self.accept())
    }

    /// The same, until it `is_stopped`.
    pub(crate) fn serve_until(self, is_stopped: &dyn Fn() -> bool) -> Result<()> {
        let mut accepting = std::pin::pin!(self.accept());
        run(async {
            while !is_stopped() {
                if let Ok(ended) = tokio::time::timeout(GLANCE, &mut accepting).await {
                    return ended;
                }
            }
            Ok(())
        })
    }

    async fn accept(self) -> io::Result<()> {
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let seats = Arc::new(Semaphore::new(MAX_CONNECTIONS));
        while let Ok(seat) = Arc::clone(&seats).acquire_owned().await {
            // A connection that fails is its client's affair.
            let Ok((stream, _)) = listener.accept().await else { continue };
            let site = Arc::clone(&self.site);
            tokio::spawn(async move { drop((site.converse(stream).await, seat)) });
        }
        Ok(())
    }
}

fn run(server: impl Future<Output = io::Result<()>>) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let served = runtime.and_then(|runtime| runtime.block_on(server));
    served.map_err(|error| Failure::Other(format!("the server stopped: {error}")))
}

impl Site {
    async fn converse(self: Arc<Self>, stream: tokio::net::TcpStream) -> io::Result<()> {
        let stream = stream.into_std()?;
        stream.set_nodelay(true)?;
        let client = Arc::new(stream.try_clone()?);
        let respond = |request| {
            let (site, client) = (Arc::clone(&self), Arc::clone(&client));
            async move { Ok::<_, Infallible>(site.respond(request, client).await) }
        };
        let mut builder = http1::Builder::new();
        builder.timer(TokioTimer::new()).header_read_timeout(self.patience).half_close(true);
        let stream = TokioIo::new(tokio::net::TcpStream::from_std(stream)?);
        builder.serve_connection(stream, service_fn(respond)).await.map_err(io::Error::other)
    }

    async fn respond(
        self: Arc<Self>,
        request: Request<Incoming>,
        client: Arc<TcpStream>,
    ) -> Response<String> {
        let mut response = Response::builder().header(header::VARY, "Origin");
        let (status, reply) = match (self.guests.admit(request.headers()), &self.page) {
            (Err(cause), _) => (StatusCode::FORBIDDEN, Some(refusal(&cause))),
            (Ok(()), Some(page)) if request.method() == Method::GET => {
                return show(page, request.uri().path());
            }
            (Ok(()), _) => {
                if let Some(origin) = request.headers().get(header::ORIGIN) {
                    response = response
                        .header(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)
                        .header(header::ACCESS_CONTROL_ALLOW_METHODS, "POST")
                        .header(header::ACCESS_CONTROL_ALLOW_HEADERS, "Content-Type")
                        .header(header::ACCESS_CONTROL_MAX_AGE, "600");
                }
                response = response.header(header::ALLOW, "POST, OPTIONS");
                self.answer(request, client).await
            }
        };
        let response = response.status(status).header(header::CONTENT_TYPE, "application/json");
        response.body(reply.unwrap_or_default()).expect("the headers are valid")
    }

    async fn answer(
        self: Arc<Self>,
        request: Request<Incoming>,
        client: Arc<TcpStream>,
    ) -> (StatusCode, Option<String>) {
        if request.method() == Method::OPTIONS {
            return (StatusCode::NO_CONTENT, None);
        } else if request.method() != Method::POST {
            return (StatusCode::METHOD_NOT_ALLOWED, Some(refusal("send each message by POST")));
        }
        let answer = async {
            let message = tokio::time::timeout(self.patience, read(request.into_body())).await??;
            let began = Instant::now();
            let is_abandoned = move || began.elapsed() >= FAREWELL && has_closed(&client);
            let work = move || self.server.answer_until(&message, &is_abandoned);
            io::Result::Ok(tokio::task::spawn_blocking(work).await?)
        };
        match answer.await {
            Ok(None) => (StatusCode::NO_CONTENT, None),
            Ok(reply) => (StatusCode::OK, reply),
            Err(error) => (
                StatusCode::BAD_REQUEST,
                Some(refusal(&format!("cannot read the message: {error}"))),
            ),
        }
    }
}

/// Of a message that is too long it keeps just enough to show that.
async fn read(mut body: Incoming) -> io::Result<Vec<u8>> {
    let mut message = Vec::new();
    while let Some(frame) = body.frame().await {
        let data = frame.map_err(io::Error::other)?.into_data().unwrap_or_default();
        message.extend_from_slice(&data[..data.len().min(MAX_REQUEST_BYTES + 1 - message.len())]);
    }
    Ok(message)
}

fn has_closed(client: &TcpStream) -> bool {
    client
        .peek(&mut [0])
        .map_or_else(|error| error.kind() != ErrorKind::WouldBlock, |length| length == 0)
}

fn show(page: &str, path: &str) -> Response<String> {
    let (status, body) = match path {
        "/" => (StatusCode::OK, page),
        _ => (StatusCode::NOT_FOUND, "There is only the page at /."),
    };
    let response = Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, "text/html; charset=utf-8")
        .header(header::CACHE_CONTROL, "no-store");
    response.body(body.into()).expect("the headers are valid")
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use super::*;

    #[test]
    fn an_idle_connection_is_closed_in_silence() {
        let patience = Duration::from_millis(500);
        let site = Site { server: Server::new(), guests: Guests::default(), page: None, patience };
        let listening = Listening::new(site, 0).unwrap();
        let mut client = TcpStream::connect((Ipv4Addr::LOCALHOST, listening.port)).unwrap();
        client.write_all(b"OPTIONS / HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        std::thread::spawn(|| listening.serve());
        let mut all = String::new();
        client
            .set_read_timeout(Some(PATIENCE))
            .and_then(|()| client.read_to_string(&mut all))
            .unwrap();
        assert!(all.starts_with("HTTP/1.1 204") && all.matches("HTTP/").count() == 1, "{all}");
    }
}
