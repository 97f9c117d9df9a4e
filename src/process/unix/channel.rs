//! The socket between a runner and its launcher, the process that starts its commands.
//!
//! A message is a line of JSON, optionally with file descriptors attached. The two sides take
//! turns, so a read never runs into the next message.

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, BufRead, BufReader, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

/// Room for the most that a message carries: a command's three standard streams.
const ANCILLARY_SPACE: usize = rustix::cmsg_space!(ScmRights(3));

/// Size of the first read, which holds most messages whole.
const FIRST_READ_SIZE: usize = 2048;

pub struct Channel {
    socket: UnixStream,
}

impl Channel {
    pub fn new(socket: UnixStream) -> Channel {
        Channel { socket }
    }

    pub fn send(&self, message: &impl Serialize, files: &[BorrowedFd]) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        let mut space = [MaybeUninit::uninit(); ANCILLARY_SPACE];
        let mut attached = SendAncillaryBuffer::new(&mut space);
        if !files.is_empty() {
            attached.push(SendAncillaryMessage::ScmRights(files));
        }
        let sent = retry_on_intr(|| {
            sendmsg(
                self,
                &[IoSlice::new(&line)],
                &mut attached,
                SendFlags::empty(),
            )
        })?;
        (&self.socket).write_all(&line[sent..])
    }

    pub fn receive<T: DeserializeOwned>(&self) -> io::Result<(T, Vec<OwnedFd>)> {
        let mut line = vec![0; FIRST_READ_SIZE];
        let mut space = [MaybeUninit::uninit(); ANCILLARY_SPACE];
        let mut attached = RecvAncillaryBuffer::new(&mut space);
        let received = retry_on_intr(|| {
            recvmsg(
                self,
                &mut [IoSliceMut::new(&mut line)],
                &mut attached,
                RecvFlags::empty(),
            )
        })?;
        line.truncate(received.bytes);
        if line.is_empty() {
            return Err(io::Error::other("the launcher was killed"));
        }
        if !line.ends_with(b"\n") {
            BufReader::new(&self.socket).read_until(b'\n', &mut line)?;
        }
        let files: Vec<OwnedFd> = match attached.drain().next() {
            Some(RecvAncillaryMessage::ScmRights(files)) => files.collect(),
            _ => Vec::new(),
        };
        // A command must inherit these only as its standard streams, not as extra descriptors.
        for file in &files {
            fcntl_setfd(file, FdFlags::CLOEXEC)?;
        }
        Ok((serde_json::from_slice(&line)?, files))
    }

    /// Tells the launcher to kill what it runs, reply and exit.
    pub fn hang_up(&self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Write);
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}
