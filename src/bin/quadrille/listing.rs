//! Streams solutions: in large writes when they come quickly, and without delay when they do not.

use std::ops::ControlFlow;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::failure::Failure;
use crate::output::Output;

const BUFFER_BYTES: usize = 1 << 16;

/// No solution waits in the buffer for longer than this.
const DELAY: Duration = Duration::from_millis(50);

pub struct Listing<'a>(Arc<Mutex<Buffer<'a>>>);

struct Buffer<'a> {
    output: &'a mut Output,
    bytes: Vec<u8>,
    written: Result<(), Failure>,
}

impl Buffer<'_> {
    fn flush(&mut self) {
        if self.written.is_ok() && !self.bytes.is_empty() {
            self.written = self.output.write(&self.bytes);
        }
        self.bytes.clear();
    }
}

impl<'a> Listing<'a> {
    /// Runs `list`, and writes all that it printed, even if it then failed.
    pub fn run<R>(output: &'a mut Output, list: impl FnOnce(&mut Self) -> R) -> Result<R, Failure> {
        let mut listing =
            Self(Arc::new(Mutex::new(Buffer { output, bytes: Vec::new(), written: Ok(()) })));
        let timer = Self(Arc::clone(&listing.0));
        let result = std::thread::scope(|scope| {
            let (_running, finished) = channel::<()>();
            scope.spawn(move || {
                while finished.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
                    timer.buffer().flush();
                }
            });
            list(&mut listing)
        });
        let mut buffer = listing.buffer();
        buffer.flush();
        std::mem::replace(&mut buffer.written, Ok(())).map(|()| result)
    }

    /// Lets `print` append whole lines, and says whether the output takes more.
    pub fn print(&mut self, print: impl FnOnce(&mut Vec<u8>)) -> ControlFlow<()> {
        let mut buffer = self.buffer();
        print(&mut buffer.bytes);
        if buffer.bytes.len() >= BUFFER_BYTES {
            buffer.flush();
        }
        if buffer.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn buffer(&self) -> MutexGuard<'_, Buffer<'a>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
