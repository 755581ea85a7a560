//! A campaign's own pictures and sounds, and whether each can be used.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::assets::{self, MediaKind};
use super::error::LevelError;
use super::level::Level;
use crate::document::Fingerprint;
use crate::files::FileError;
use crate::job::Job;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::ron_syntax::nearest;
use crate::{picture, sound, text};

/// The longest side of a texture that every graphics adapter takes.
pub const MAX_IMAGE_SIDE: u32 = 8192;
/// What a pack's pictures and sounds may take in memory, as a small file can decode to a huge one.
const MAX_DECODED_BYTES: u64 = 1 << 30;

/// A file's bytes, which are cheap to clone and to compare.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Vec<u8>", into = "Vec<u8>")]
pub struct Blob {
    bytes: Arc<[u8]>,
    pub fingerprint: Fingerprint,
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self {
            fingerprint: Fingerprint::of(&bytes),
            bytes: bytes.into(),
        }
    }
}

impl From<Blob> for Vec<u8> {
    fn from(blob: Blob) -> Self {
        blob.to_vec()
    }
}

impl Deref for Blob {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl AsRef<[u8]> for Blob {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl PartialEq for Blob {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl std::fmt::Debug for Blob {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.fingerprint.fmt(out)
    }
}

/// What decoding a file showed, or why it cannot be used.
pub type Facts = Result<Decoded, String>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decoded {
    Picture { width: u32, height: u32 },
    Sound { frames: u64 },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Medium {
    blob: Blob,
    /// `None` until it has been decoded.
    facts: Option<Facts>,
}

/// The files that a campaign names, by those names. As a job, it decodes those that are new.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Media {
    named: BTreeMap<String, Medium>,
    /// For a pack: the names of all that it holds, named or not.
    in_pack: Option<Vec<String>>,
}

impl Media {
    /// `read` gives the bytes of a name, if there is such a file.
    pub fn read(
        names: BTreeSet<String>,
        read: impl Fn(&str) -> Option<Result<Blob, Problem<FileError>>>,
    ) -> Self {
        let medium = |name: String| {
            let (blob, facts) = match read(&name)? {
                Ok(blob) => (blob, None),
                Err(problem) => (Vec::new().into(), Some(Err(problem.cause.to_string()))),
            };
            Some((name, Medium { blob, facts }))
        };
        Self {
            named: names.into_iter().filter_map(medium).collect(),
            in_pack: None,
        }
    }

    pub(super) fn in_pack(self, names: Vec<String>) -> Self {
        let in_pack = Some(names);
        Self { in_pack, ..self }
    }

    /// Takes over what is known of any file with the same bytes, so that none is decoded twice.
    pub fn recall(&mut self, known: &BTreeMap<Fingerprint, Decoded>) {
        for medium in self.named.values_mut().filter(|it| it.facts.is_none()) {
            medium.facts = known.get(&medium.blob.fingerprint).copied().map(Ok);
        }
    }

    /// For [`Media::recall`].
    pub fn decoded(&self) -> impl Iterator<Item = (Fingerprint, Decoded)> {
        let facts = |it: &Medium| Some((it.blob.fingerprint, it.facts.clone()?.ok()?));
        self.named.values().filter_map(facts)
    }

    /// How many files are new.
    pub fn to_decode(&self) -> usize {
        self.named.values().filter(|it| it.facts.is_none()).count()
    }

    /// The campaign's own file of this name, unless it is known to be faulty.
    pub fn get(&self, name: &str) -> Option<&Blob> {
        let medium = self.named.get(name)?;
        (!matches!(medium.facts, Some(Err(_)))).then_some(&medium.blob)
    }

    /// Why `name` will not do as this `kind`, and the name that was perhaps meant.
    pub(super) fn fault(
        &self,
        name: &str,
        kind: MediaKind,
    ) -> Option<(LevelError, Option<String>)> {
        let what = if kind == MediaKind::Image {
            "image"
        } else {
            "sound"
        };
        let bad = |reason: &str| {
            let (name, reason) = (text::clip(name), reason.to_owned());
            Some((LevelError::BadMedium { what, name, reason }, None))
        };
        match (self.named.get(name).map(|it| &it.facts), kind) {
            (Some(Some(Err(reason))), _) => bad(reason),
            (Some(Some(Ok(Decoded::Sound { .. }))), MediaKind::Image) => bad("it is a sound"),
            (Some(Some(Ok(Decoded::Picture { .. }))), MediaKind::Sound) => bad("it is a picture"),
            (Some(_), _) => None,
            (None, _) if kind.ours().contains(&name) => None,
            (None, MediaKind::Image) if !name.contains('.') => {
                Some((LevelError::MissingEnding(text::clip(name)), None))
            }
            (None, _) => {
                let own = self.in_pack.iter().flatten().map(String::as_str);
                let own = own.filter(|own| MediaKind::of(own) == Some(kind));
                let nearest = nearest(name, kind.ours().into_iter().chain(own)).unwrap_or_default();
                let cause = LevelError::MissingMedium {
                    what,
                    name: text::clip(name),
                    place: if self.in_pack.is_some() {
                        "in this pack"
                    } else {
                        "beside this file"
                    },
                    nearest: nearest.to_owned(),
                };
                Some((cause, Some(nearest.to_owned())))
            }
        }
    }

    /// Each image among a level's dials that is missing, does not decode or lacks a pixel for each
    /// of its cells, with the field that names it.
    pub(super) fn faults(&self, level: &Level) -> Vec<(&'static str, LevelError)> {
        let fault = |name: &str, columns, rows| match self.named.get(name).map(|it| &it.facts) {
            Some(&Some(Ok(Decoded::Picture { width, height })))
                if width < columns || height < rows =>
            {
                Some(LevelError::BadMedium {
                    what: "image",
                    name: text::clip(name),
                    reason: format!("it is too small for {columns} by {rows} cells"),
                })
            }
            _ => self.fault(name, MediaKind::Image).map(|(cause, _)| cause),
        };
        let sheet = &level.sprite_sheet;
        let in_background = fault(&level.background, 1, 1).map(|cause| ("background", cause));
        let in_sheet = fault(&sheet.image, sheet.columns, sheet.rows);
        let in_sheet = in_sheet.map(|cause| ("sprite_sheet.image", cause));
        in_background.into_iter().chain(in_sheet).collect()
    }

    /// The bytes of a name: the campaign's own file, or else ours, which `asset` fetches.
    pub fn bytes<'a>(
        &'a self,
        name: &str,
        asset: impl FnOnce(String) -> Option<&'a [u8]>,
    ) -> Option<&'a [u8]> {
        (self.get(name).map(Deref::deref)).or_else(|| asset(assets::path_of(name)?))
    }
}

impl Job for Media {
    type Reply = Self;

    fn run(mut self, progress: &Progress) -> Self {
        let mut room = self
            .in_pack
            .as_ref()
            .map_or(u64::MAX, |_| MAX_DECODED_BYTES);
        let mut known = BTreeMap::new();
        let all = self.named.iter_mut();
        for (name, Medium { blob, facts }) in all.take_while(|_| progress.check().is_ok()) {
            if room == 0 {
                *facts = Some(Err(
                    "the pack's pictures and sounds decode to over 1 GiB".into()
                ));
            }
            let is_sound = MediaKind::of(name) == Some(MediaKind::Sound);
            let facts = facts.get_or_insert_with(|| {
                let known = known.entry((blob.fingerprint, is_sound));
                known.or_insert_with(|| decode(blob, is_sound)).clone()
            });
            room = room.saturating_sub(match facts {
                Ok(Decoded::Picture { width, height }) => 4 * u64::from(*width * *height),
                Ok(Decoded::Sound { frames }) => 8 * *frames,
                // It may have failed only at its very end.
                Err(_) => MAX_DECODED_BYTES / 20,
            });
        }
        self
    }
}

fn decode(bytes: &[u8], is_sound: bool) -> Facts {
    if is_sound {
        let frames = sound::measure(bytes).map_err(|cause| cause.to_string())?;
        return Ok(Decoded::Sound { frames });
    }
    let (width, height) = picture::dimensions(bytes).map_err(|cause| cause.to_string())?;
    if width.max(height) > MAX_IMAGE_SIDE {
        return Err(format!("it is over {MAX_IMAGE_SIDE} pixels on a side"));
    }
    let picture = picture::decode_sprite(bytes).map_err(|cause| cause.to_string())?;
    let (width, height) = picture.dimensions();
    Ok(Decoded::Picture { width, height })
}
