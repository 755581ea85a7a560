//! The system's fonts: its usual one, and those for scripts that ours lack.

use std::process::Command;
use std::{env, fs};

use super::jobs::{Jobs, Task};

pub struct SystemFont {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Which face of the file.
    pub index: u32,
}

/// The file of the font that other programs use for their controls.
pub fn system_default(is_bold: bool) -> Option<Vec<u8>> {
    let path = match env::consts::OS {
        "windows" if is_bold => r"C:\Windows\Fonts\segoeuib.ttf".to_owned(),
        "windows" => r"C:\Windows\Fonts\segoeui.ttf".to_owned(),
        "macos" => "/System/Library/Fonts/SFNS.ttf".to_owned(),
        _ => {
            let found = Command::new("fc-match")
                .args([
                    "--format=%{file}",
                    if is_bold { "sans:bold" } else { "sans" },
                ])
                .output();
            String::from_utf8(found.ok()?.stdout).ok()?
        }
    };
    fs::read(path).ok()
}

/// Looks for fonts that between them draw `characters`.
pub fn find(jobs: &Jobs, characters: Vec<char>) -> Task<Vec<SystemFont>> {
    jobs.start(|_| system_fonts_for(characters))
}

fn system_fonts_for(mut missing: Vec<char>) -> Vec<SystemFont> {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let mut faces: Vec<_> = database
        .faces()
        .filter(|face| face.style == fontdb::Style::Normal)
        .collect();
    faces.sort_by_key(|face| {
        (
            face.weight.0.abs_diff(400),
            !face.post_script_name.contains("Sans"),
            face.monospaced,
        )
    });

    let mut found = Vec::new();
    for face in faces {
        if missing.is_empty() {
            break;
        }
        database.with_face_data(face.id, |bytes, index| {
            let Ok(font) = ttf_parser::Face::parse(bytes, index) else {
                return;
            };
            // egui draws outlines only, so a bitmap font is of no use.
            let has_outline = |character| {
                font.glyph_index(character)
                    .and_then(|glyph| font.glyph_bounding_box(glyph))
                    .is_some()
            };
            if missing
                .extract_if(.., |character| has_outline(*character))
                .count()
                > 0
            {
                found.push(SystemFont {
                    name: face.post_script_name.clone(),
                    bytes: bytes.to_vec(),
                    index,
                });
            }
        });
    }
    found
}
