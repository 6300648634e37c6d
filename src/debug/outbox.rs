//! Writing to a socket without ever waiting for its reader.

use std::io::Write;
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use crate::project::wire::{Frame, Framing};

/// The engine sends its whole API at once, and a language server takes seconds over it. This leaves room for that.
pub(super) const MOST_QUEUED_BYTES: usize = 256 << 20;

/// What a frame costs in the queue beyond its bytes, so that many empty frames reach the limit too.
const FRAME_COST: usize = 64;

/// When it is dropped, what is queued is still written, and then the reader sees the end.
pub(super) struct Outbox {
    stream: Arc<TcpStream>,
    framing: Framing,
    queue: mpsc::Sender<Vec<u8>>,
    queued_bytes: Arc<AtomicUsize>,
}

pub(super) struct Full;

impl Outbox {
    pub fn new(stream: Arc<TcpStream>, framing: Framing) -> Self {
        let (queue, frames) = mpsc::channel();
        let outbox = Self { stream: stream.clone(), framing, queue, queued_bytes: Arc::default() };
        let queued_bytes = outbox.queued_bytes.clone();
        std::thread::spawn(move || write_all(&stream, frames, &queued_bytes));
        outbox
    }

    pub fn send(&self, frame: &Frame) -> Result<(), Full> {
        let bytes = frame.to_bytes(self.framing);
        if self.queued_bytes.fetch_add(bytes.len() + FRAME_COST, Ordering::Relaxed) > MOST_QUEUED_BYTES {
            return Err(Full);
        }
        // If the socket has failed, its reading thread reports that.
        _ = self.queue.send(bytes);
        Ok(())
    }

    /// Closes the socket at once, which also wakes the threads that wait on it.
    pub fn abort(&self) {
        _ = self.stream.shutdown(Shutdown::Both);
    }
}

fn write_all(mut stream: &TcpStream, frames: mpsc::Receiver<Vec<u8>>, queued_bytes: &AtomicUsize) {
    for bytes in frames {
        // The engine misreads a frame that arrives in parts, so each is one write.
        if stream.write_all(&bytes).is_err() {
            break;
        }
        queued_bytes.fetch_sub(bytes.len() + FRAME_COST, Ordering::Relaxed);
    }
    _ = stream.shutdown(Shutdown::Write);
}
