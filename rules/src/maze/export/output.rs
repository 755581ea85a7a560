//! The formats that we write.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::error::ExportError;
use super::figure::Export;
use super::{bitmap, page, svg};
use crate::files;
use crate::text::clip;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Output {
    /// The maze file.
    Text,
    Png,
    Svg,
    Pdf,
}

impl Output {
    pub fn for_path(path: &Path) -> Result<Self, ExportError> {
        match files::extension(path).as_str() {
            "txt" | "maze" | "" => Ok(Self::Text),
            "png" => Ok(Self::Png),
            "svg" => Ok(Self::Svg),
            "pdf" => Ok(Self::Pdf),
            other => Err(ExportError::UnknownExtension(clip(other))),
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Pdf => "pdf",
        }
    }
}

impl Export<'_> {
    pub fn to_bytes(&self, output: Output) -> Result<Vec<u8>, ExportError> {
        match output {
            Output::Text => Ok(self.maze.to_text().into_bytes()),
            Output::Png => bitmap::write(self),
            Output::Svg => Ok(svg::write(self).into_bytes()),
            Output::Pdf => Ok(page::write(self)),
        }
    }
}
