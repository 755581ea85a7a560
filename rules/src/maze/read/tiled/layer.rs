//! A layer of tiles, and the ways in which a file packs them.

use std::io::Read;

use flate2::read::{GzDecoder, ZlibDecoder};

use crate::maze::read::error::TiledError;
use crate::maze::size::Size;
use crate::text::clip;

/// The top four bits of a tile's number only flip or turn its picture.
const TILE_BITS: u32 = 0x0fff_ffff;
/// The number of a place that has no tile.
pub const EMPTY: u32 = 0;

pub struct Layer {
    pub name: String,
    /// Where it is in the file, in bytes.
    pub offset: usize,
    pub is_visible: bool,
    /// Row by row.
    pub tiles: Vec<u32>,
}

/// A layer's tiles as the file has them.
pub enum Stored<'a> {
    Numbers(Vec<u32>),
    Base64 { text: &'a str, compression: &'a str },
}

impl Stored<'_> {
    /// Exactly a map's worth of tiles. `layer` is the name for messages.
    pub fn unpack(self, layer: &str, size: Size) -> Result<Vec<u32>, TiledError> {
        let damaged = |cause: String| TiledError::Damaged {
            layer: clip(layer),
            cause,
        };
        let mut tiles = match self {
            Self::Numbers(tiles) => tiles,
            Self::Base64 { text, compression } => {
                let text = String::from_iter(text.split_whitespace());
                let packed = (data_encoding::BASE64.decode(text.as_bytes()))
                    .map_err(|_| damaged("they are not Base64".into()))?;
                let unpacker: Box<dyn Read> = match compression {
                    "" => Box::new(&packed[..]),
                    "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
                    "gzip" => Box::new(GzDecoder::new(&packed[..])),
                    other => return Err(TiledError::Storage(clip(other))),
                };
                // One tile too many is enough to know of.
                let (mut bytes, limit) = (Vec::new(), 4 * (size.tiles() as u64 + 1));
                (unpacker.take(limit).read_to_end(&mut bytes))
                    .map_err(|error| damaged(error.to_string()))?;
                let (numbers, []) = bytes.as_chunks() else {
                    return Err(damaged("the last one is cut short".into()));
                };
                numbers.iter().copied().map(u32::from_le_bytes).collect()
            }
        };
        if tiles.len() != size.tiles() {
            let found = match tiles.len() {
                fewer if fewer < size.tiles() => fewer.to_string(),
                _ => "more".to_owned(),
            };
            let (rows, cols) = (size.rows(), size.cols());
            return Err(damaged(format!(
                "expected {rows} rows of {cols}, found {found} tiles"
            )));
        }
        tiles.iter_mut().for_each(|tile| *tile &= TILE_BITS);
        Ok(tiles)
    }
}
