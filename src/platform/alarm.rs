//! A thread that calls a function after a delay.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// Calls a function after a delay. Of the times that are set, only the earliest counts.
pub struct Alarm(Sender<Instant>);

impl Alarm {
    pub fn new(ring: impl Fn() + Send + 'static) -> Self {
        let (sender, times) = mpsc::channel();
        thread::spawn(move || ring_at_each(&times, ring));
        Self(sender)
    }

    pub fn set(&self, delay: Duration) {
        let _ = self.0.send(Instant::now() + delay);
    }
}

fn ring_at_each(times: &Receiver<Instant>, ring: impl Fn()) {
    while let Ok(mut earliest) = times.recv() {
        loop {
            match times.recv_timeout(earliest.saturating_duration_since(Instant::now())) {
                Ok(another) => earliest = earliest.min(another),
                Err(RecvTimeoutError::Timeout) => break ring(),
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}
