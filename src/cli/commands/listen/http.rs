//! Just enough HTTP to take one POST from a browser extension and to answer it.
//!
//! httparse reads the request's head. The small HTTP server crates do not limit how long a request
//! may take, so the reading is done here.

use crate::process::{CHUNK_SIZE, interrupt};
use std::fmt::Display;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

/// Interval between checks for an interrupt.
pub const POLL_INTERVAL: Duration = Duration::from_millis(20);

const MAX_HEAD_BYTES: usize = 16 << 10;
const MAX_HEADERS: usize = 64;
const MAX_BODY_BYTES: usize = 16 << 20;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);
const DRAIN_TIMEOUT: Duration = Duration::from_millis(200);

/// Origins of browser extensions. A web page cannot forge its `Origin`, and other local programs
/// send none.
const EXTENSION_ORIGINS: [&str; 3] = [
    "chrome-extension://",
    "moz-extension://",
    "safari-web-extension://",
];

#[derive(Clone, Copy)]
pub enum HttpStatus {
    Ok,
    BadRequest,
    Forbidden,
    MethodNotAllowed,
    Timeout,
    LengthRequired,
    BodyTooLarge,
    HeadTooLarge,
    ServerError,
}

impl HttpStatus {
    fn text(self) -> &'static str {
        match self {
            HttpStatus::Ok => "200 OK",
            HttpStatus::BadRequest => "400 Bad Request",
            HttpStatus::Forbidden => "403 Forbidden",
            HttpStatus::MethodNotAllowed => "405 Method Not Allowed",
            HttpStatus::Timeout => "408 Request Timeout",
            HttpStatus::LengthRequired => "411 Length Required",
            HttpStatus::BodyTooLarge => "413 Content Too Large",
            HttpStatus::HeadTooLarge => "431 Request Header Fields Too Large",
            HttpStatus::ServerError => "500 Internal Server Error",
        }
    }
}

pub struct Refusal {
    pub status: HttpStatus,
    pub reason: String,
}

impl Refusal {
    pub fn new(status: HttpStatus, reason: impl Display) -> Refusal {
        Refusal {
            status,
            reason: reason.to_string(),
        }
    }
}

fn bad_request(reason: impl Display) -> Refusal {
    Refusal::new(HttpStatus::BadRequest, reason)
}

pub fn read_body(stream: &mut TcpStream) -> Result<Vec<u8>, Refusal> {
    stream.set_nonblocking(false).map_err(bad_request)?;
    stream
        .set_read_timeout(Some(POLL_INTERVAL))
        .map_err(bad_request)?;
    let start = Instant::now();
    let mut received = Vec::new();
    let mut chunk = vec![0; CHUNK_SIZE];
    while start.elapsed() < REQUEST_TIMEOUT && interrupt::check().is_ok() {
        match stream.read(&mut chunk) {
            Ok(0) => return Err(bad_request("it ended early")),
            Ok(count) => received.extend_from_slice(&chunk[..count]),
            Err(error) if is_retryable(&error) => continue,
            Err(error) => return Err(bad_request(error)),
        }
        if let Some(body) = complete_body(&received)? {
            return Ok(body.to_vec());
        }
    }
    Err(Refusal::new(HttpStatus::Timeout, "it took too long"))
}

fn is_retryable(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
    )
}

/// Returns `None` while there is more to come. An unacceptable request is refused by its head
/// alone.
fn complete_body(received: &[u8]) -> Result<Option<&[u8]>, Refusal> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    match request.parse(received).map_err(bad_request)? {
        httparse::Status::Complete(head_length) => {
            Ok(received[head_length..].get(..body_length(&request)?))
        }
        httparse::Status::Partial if received.len() > MAX_HEAD_BYTES => Err(Refusal::new(
            HttpStatus::HeadTooLarge,
            "its head is too long",
        )),
        httparse::Status::Partial => Ok(None),
    }
}

fn body_length(request: &httparse::Request) -> Result<usize, Refusal> {
    if let Some(origin) = header(request, "origin")
        && !EXTENSION_ORIGINS
            .iter()
            .any(|scheme| origin.starts_with(scheme))
    {
        return Err(Refusal::new(
            HttpStatus::Forbidden,
            format!("it came from the web page {origin}"),
        ));
    }
    if request.method != Some("POST") {
        return Err(Refusal::new(
            HttpStatus::MethodNotAllowed,
            "it is not a POST",
        ));
    }
    match header(request, "content-length").and_then(|length| length.trim().parse().ok()) {
        Some(length) if length <= MAX_BODY_BYTES => Ok(length),
        Some(_) => Err(Refusal::new(HttpStatus::BodyTooLarge, "it is over 16 MiB")),
        None => Err(Refusal::new(
            HttpStatus::LengthRequired,
            "it gives no length",
        )),
    }
}

fn header(request: &httparse::Request, name: &str) -> Option<String> {
    let header = request
        .headers
        .iter()
        .find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(String::from_utf8_lossy(header.value).into_owned())
}

/// Answers and closes. If the client has gone, there is nobody to tell, so errors are dropped.
pub fn reply(mut stream: TcpStream, status: HttpStatus) {
    let _ = write!(
        stream,
        "HTTP/1.1 {}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
        status.text()
    );
    // Closing on unread bytes would reset the connection, and the reply could be lost.
    let _ = stream.shutdown(Shutdown::Write);
    let start = Instant::now();
    let mut unread = vec![0; CHUNK_SIZE];
    while start.elapsed() < DRAIN_TIMEOUT && matches!(stream.read(&mut unread), Ok(1..)) {}
}
