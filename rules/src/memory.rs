//! Memory for large tables. This crate maps none: the platform may lend it a way to.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Gives this many zeroed bytes, of a kind that suits look-ups at random places.
pub type Allocator = fn(usize) -> Option<Block>;

static ALLOCATOR: OnceLock<Allocator> = OnceLock::new();

/// The first call counts. Without one, as in a browser, tables are on the heap.
pub fn set_allocator(allocator: Allocator) {
    ALLOCATOR.get_or_init(|| allocator);
}

/// Bytes, in whatever kind of memory.
pub struct Block(Box<dyn DerefMut<Target = [u8]> + Send + Sync>);

impl Block {
    pub fn new(bytes: impl DerefMut<Target = [u8]> + Send + Sync + 'static) -> Self {
        Self(Box::new(bytes))
    }

    /// `None` if there is not enough memory.
    pub fn zeroed(length: usize) -> Option<Self> {
        match ALLOCATOR.get() {
            Some(allocator) => allocator(length),
            None => Some(Self::new(vec![0; length])),
        }
    }
}

impl Deref for Block {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Block {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl Serialize for Block {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        <[u8]>::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Block {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<u8>::deserialize(deserializer).map(Self::new)
    }
}
