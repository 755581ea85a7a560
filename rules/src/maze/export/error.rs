//! Why a maze could not be exported.

use crate::picture::MAX_SIDE;
use crate::text::thousands;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ExportError {
    #[error("cannot write `.{0}` files: use .txt, .png, .svg or .pdf")]
    UnknownExtension(String),
    #[error("at that tile size the picture would be over the limit of {} pixels a side", thousands(MAX_SIDE.into()))]
    TooLarge,
    #[error("the picture cannot be written: {0}")]
    Encoding(String),
}
