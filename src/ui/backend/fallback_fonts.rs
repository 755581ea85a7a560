//! Borrows a system font when text needs a script that ours lack, such as Chinese.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};
use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{FontData, Shape};

use super::{UiContext, theme};
use crate::app::Task;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        cover_drawn_text
            .after(EguiPostUpdateSet::EndPass)
            .before(EguiPostUpdateSet::ProcessOutput),
    );
}

#[derive(Default)]
struct Coverage {
    /// Each character is looked for once, found or not.
    seen: BTreeSet<char>,
    search: Option<Task<Vec<(String, FontData)>>>,
}

fn cover_drawn_text(
    output: Single<&EguiFullOutput>,
    ctx: Res<UiContext>,
    mut coverage: Local<Coverage>,
) {
    if let Some(found) = Task::finished(&mut coverage.search) {
        found
            .into_iter()
            .for_each(|(name, data)| add_font(&ctx, name, data));
        ctx.request_repaint();
        return;
    }
    let (Some(output), None) = (&output.0, &coverage.search) else {
        return;
    };

    let mut missing = Vec::new();
    for clipped in &output.shapes {
        let Shape::Text(shape) = &clipped.shape else {
            continue;
        };
        for character in shape
            .galley
            .text()
            .chars()
            .filter(|character| !character.is_ascii())
        {
            if coverage.seen.insert(character)
                && !ctx.fonts_mut(|fonts| fonts.has_glyph(&theme::regular(14.0), character))
            {
                missing.push(character);
            }
        }
    }
    if !missing.is_empty() {
        coverage.search = Some(Task::spawn(&ctx, |_| system_fonts_for(missing)));
    }
}

fn add_font(ctx: &egui::Context, name: String, data: FontData) {
    let families = ctx.fonts(|fonts| fonts.families());
    let last_resort = |family| InsertFontFamily {
        family,
        priority: FontPriority::Lowest,
    };
    ctx.add_font(FontInsert {
        name,
        data,
        families: families.into_iter().map(last_resort).collect(),
    });
}

fn system_fonts_for(mut missing: Vec<char>) -> Vec<(String, FontData)> {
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
                found.push((
                    face.post_script_name.clone(),
                    FontData {
                        index,
                        ..FontData::from_owned(bytes.to_vec())
                    },
                ));
            }
        });
    }
    found
}
