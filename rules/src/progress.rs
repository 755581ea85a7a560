//! What long work and whoever waits for it tell each other.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The work was cancelled or ran out of time, and has no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("stopped before it finished")]
pub struct Stopped;

/// Work reports how far it is, and asks whether to go on. Clones share one state.
#[derive(Debug, Clone)]
pub struct Progress {
    shared: Arc<Shared>,
    clock: fn() -> Duration,
    deadline: Option<Duration>,
}

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    fraction_bits: AtomicU32,
}

/// Its clock stands still, so no timeout ever passes.
impl Default for Progress {
    fn default() -> Self {
        Self::with_clock(|| Duration::ZERO)
    }
}

impl Progress {
    /// `clock` tells the time since any fixed moment.
    pub fn with_clock(clock: fn() -> Duration) -> Self {
        Self {
            shared: Arc::default(),
            clock,
            deadline: None,
        }
    }

    /// A clone that also stops once `timeout` has passed.
    #[must_use]
    pub fn with_timeout(&self, timeout: Duration) -> Self {
        let deadlines = [self.deadline, (self.clock)().checked_add(timeout)];
        Self {
            deadline: deadlines.into_iter().flatten().min(),
            ..self.clone()
        }
    }

    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Call this every few milliseconds of work, and pass the error up with `?`.
    pub fn check(&self) -> Result<(), Stopped> {
        let timed_out = self.deadline.is_some_and(|end| (self.clock)() >= end);
        if timed_out || self.shared.cancelled.load(Relaxed) {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// Reports the share of the work that is done, from 0 to 1.
    pub fn report(&self, fraction: f32) {
        self.shared.fraction_bits.store(fraction.to_bits(), Relaxed);
    }

    /// The share last reported; 0 for work that cannot tell.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.shared.fraction_bits.load(Relaxed))
    }
}
