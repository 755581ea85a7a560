//! Long work as a request and a reply. Both can be serialised, so that a thread or a browser's
//! worker can do it.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::progress::Progress;

/// Data that can be sent to a worker and back.
pub trait Portable: Serialize + DeserializeOwned + Send + 'static {}

impl<Data: Serialize + DeserializeOwned + Send + 'static> Portable for Data {}

/// A request that holds all that its work needs. The work touches nothing else, so whoever runs
/// it may kill it at any moment.
pub trait Job: Portable {
    type Reply: Portable;

    fn run(self, progress: &Progress) -> Self::Reply;
}

/// A job with nothing left to work out: it replies with what it holds.
#[derive(Serialize, Deserialize)]
pub struct Ready<Reply>(pub Reply);

impl<Reply: Portable> Job for Ready<Reply> {
    type Reply = Reply;

    fn run(self, _: &Progress) -> Reply {
        self.0
    }
}
