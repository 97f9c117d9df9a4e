//! Lines of JSON, with open files attached, between the runner and its launcher.

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, BufRead, BufReader, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

const SPACE_FOR_FILES: usize = rustix::cmsg_space!(ScmRights(3));

/// The two sides take turns, so a read never runs into the next message.
pub struct Channel(pub UnixStream);

impl Channel {
    pub fn send(&self, message: &impl Serialize, files: &[BorrowedFd]) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        let mut space = [MaybeUninit::uninit(); SPACE_FOR_FILES];
        let mut attached = SendAncillaryBuffer::new(&mut space);
        if !files.is_empty() {
            attached.push(SendAncillaryMessage::ScmRights(files));
        }
        let sent = retry_on_intr(|| {
            sendmsg(
                &self.0,
                &[IoSlice::new(&line)],
                &mut attached,
                SendFlags::empty(),
            )
        })?;
        (&self.0).write_all(&line[sent..])
    }

    pub fn receive<T: DeserializeOwned>(&self) -> io::Result<(T, Vec<OwnedFd>)> {
        let mut line = vec![0; 2048];
        let mut space = [MaybeUninit::uninit(); SPACE_FOR_FILES];
        let mut attached = RecvAncillaryBuffer::new(&mut space);
        let received = retry_on_intr(|| {
            recvmsg(
                &self.0,
                &mut [IoSliceMut::new(&mut line)],
                &mut attached,
                RecvFlags::empty(),
            )
        })?;
        line.truncate(received.bytes);
        match line.last() {
            None => return Err(io::Error::other("the launcher was killed")),
            Some(b'\n') => {}
            Some(_) => drop(BufReader::new(&self.0).read_until(b'\n', &mut line)?),
        }
        let files: Vec<OwnedFd> = match attached.drain().next() {
            Some(RecvAncillaryMessage::ScmRights(files)) => files.collect(),
            _ => Vec::new(),
        };
        files
            .iter()
            .try_for_each(|file| fcntl_setfd(file, FdFlags::CLOEXEC))?;
        Ok((serde_json::from_slice(&line)?, files))
    }

    /// Tells the launcher to kill what it runs, report on it and exit.
    pub fn hang_up(&self) {
        let _ = self.0.shutdown(std::net::Shutdown::Write);
    }
}
