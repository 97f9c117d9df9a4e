//! `listen`: a server on loopback for Competitive Companion, which posts one problem a request.
//!
//! httparse reads the head. The small HTTP servers do not bound a request's time, so that is here.

use super::{Status, import};
use crate::process::interrupt;
use crate::report::Console;
use crate::settings::FILE_NAME;
use crate::statement::companion::Parcel;
use crate::text::file;
use anyhow::{Context, Result};
use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

const HEAD_LIMIT: usize = 16 << 10;
const BODY_LIMIT: usize = 16 << 20;
const TIME_LIMIT: Duration = Duration::from_secs(5);
const CONNECTION_LIMIT: usize = 32;
const TICK: Duration = Duration::from_millis(20);

/// A web page cannot forge its `Origin`, and other local programs send none.
const EXTENSION_ORIGINS: [&str; 3] = [
    "chrome-extension://",
    "moz-extension://",
    "safari-web-extension://",
];

/// An HTTP status, and why.
type Refusal = (&'static str, String);

pub fn run(port: u16, into: &Path) -> Result<Status> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
    listener.set_nonblocking(true)?;
    let console = Console::open();
    console.say(&format!(
        "listening on {} for Competitive Companion; Ctrl-C stops",
        listener.local_addr()?
    ))?;
    let saving = Mutex::new(());
    let serve = |mut stream: TcpStream| {
        let saved = receive(&mut stream).and_then(|parcel| {
            let _turn = saving.lock();
            save(&parcel, into, &console)
                .map_err(|error| ("500 Internal Server Error", format!("{error:#}")))
        });
        let (status, reason) = saved.err().unwrap_or(("200 OK", String::new()));
        if !reason.is_empty() {
            console.note(&format!("refused a request: {reason}"));
        }
        let _ = write!(
            stream,
            "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
        );
        // Closing on unread bytes would reset the connection, and the reply could be lost.
        let _ = stream.shutdown(std::net::Shutdown::Write);
        let start = Instant::now();
        while start.elapsed() < 10 * TICK && matches!(stream.read(&mut [0; 8192]), Ok(1..)) {}
    };
    std::thread::scope(|scope| {
        let mut open: Vec<std::thread::ScopedJoinHandle<()>> = Vec::new();
        while interrupt::check().is_ok() {
            open.retain(|connection| !connection.is_finished());
            match (open.len() < CONNECTION_LIMIT).then(|| listener.accept()) {
                Some(Ok((stream, _))) => open.push(scope.spawn(|| serve(stream))),
                _ => std::thread::sleep(TICK),
            }
        }
    });
    Ok(Status::Interrupted)
}

fn receive(stream: &mut TcpStream) -> Result<Parcel, Refusal> {
    let malformed = |cause: &dyn std::fmt::Display| ("400 Bad Request", cause.to_string());
    stream
        .set_nonblocking(false)
        .and_then(|()| stream.set_read_timeout(Some(TICK)))
        .map_err(|error| malformed(&error))?;
    let (start, mut bytes, mut chunk) = (Instant::now(), Vec::new(), vec![0; 64 << 10]);
    while start.elapsed() < TIME_LIMIT && interrupt::check().is_ok() {
        match stream.read(&mut chunk) {
            Ok(0) => return Err(malformed(&"it ended early")),
            Ok(count) => bytes.extend_from_slice(&chunk[..count]),
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                ) =>
            {
                continue;
            }
            Err(error) => return Err(malformed(&error)),
        }
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes).map_err(|error| malformed(&error))? {
            httparse::Status::Complete(head) => {
                if let Some(body) = bytes[head..].get(..body_length(&request)?) {
                    return serde_json::from_slice(body)
                        .map_err(|error| malformed(&format!("it is not a problem: {error}")));
                }
            }
            httparse::Status::Partial if bytes.len() > HEAD_LIMIT => {
                return Err((
                    "431 Request Header Fields Too Large",
                    "its head is too long".to_owned(),
                ));
            }
            httparse::Status::Partial => {}
        }
    }
    Err(("408 Request Timeout", "it took too long".to_owned()))
}

/// Also decides, before any of the body is kept, whether the request is welcome.
fn body_length(request: &httparse::Request) -> Result<usize, Refusal> {
    let header = |name: &str| {
        request
            .headers
            .iter()
            .find(|header| header.name.eq_ignore_ascii_case(name))
            .map(|header| String::from_utf8_lossy(header.value))
    };
    if let Some(origin) = header("origin").filter(|origin| {
        !EXTENSION_ORIGINS
            .iter()
            .any(|scheme| origin.starts_with(scheme))
    }) {
        return Err((
            "403 Forbidden",
            format!("it came from the web page {origin}"),
        ));
    }
    match (
        request.method,
        header("content-length").and_then(|length| length.trim().parse().ok()),
    ) {
        (Some("POST"), Some(length @ ..=BODY_LIMIT)) => Ok(length),
        (Some("POST"), Some(_)) => Err(("413 Content Too Large", "it is over 16 MiB".to_owned())),
        (Some("POST"), None) => Err(("411 Length Required", "it gives no length".to_owned())),
        _ => Err(("405 Method Not Allowed", "it is not a POST".to_owned())),
    }
}

fn save(parcel: &Parcel, into: &Path, console: &Console) -> Result<()> {
    // Two contests may each have an "A. Sum", and their cases must not mix.
    let is_free_or_its_own = |folder: &std::path::PathBuf| {
        let is_its_own = || {
            std::fs::read_to_string(folder.join("cases").join(FILE_NAME))
                .is_ok_and(|settings| settings.starts_with(&parcel.title()))
        };
        !folder.is_symlink() && (!folder.exists() || is_its_own())
    };
    let name = parcel.folder_name();
    let mut folders = [name.clone()]
        .into_iter()
        .chain((2..).map(|number| format!("{name}-{number}")))
        .map(|name| into.join(name));
    let cases = folders
        .find(is_free_or_its_own)
        .context("every name is taken")?
        .join("cases");
    let cases = cases.strip_prefix(".").unwrap_or(&cases);
    if !cases.join(FILE_NAME).exists() {
        file::create(&cases.join(FILE_NAME), parcel.settings().as_bytes())?;
    }
    let remark = if parcel.interactive {
        " (interactive: it needs an interactor of your own)"
    } else {
        ""
    };
    console.say(&format!("{}: {}{remark}", parcel.name, cases.display()))?;
    import::save(&parcel.examples(), cases, console)
}
