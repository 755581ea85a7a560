//! Loads a system font when text needs a script that ours lack, such as Chinese.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};
use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{FontData, Shape};

use crate::platform::fonts::{self, SystemFont};
use crate::platform::jobs::{Jobs, Task};
use crate::ui::context::UiContext;
use crate::ui::theme;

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
    /// The characters already searched for, so that none is searched for twice.
    seen: BTreeSet<char>,
    search: Option<Task<Vec<SystemFont>>>,
}

fn cover_drawn_text(
    output: Single<&EguiFullOutput>,
    ctx: Res<UiContext>,
    jobs: Res<Jobs>,
    mut coverage: Local<Coverage>,
) {
    if let Some(found) = Task::finished(&mut coverage.search) {
        found.into_iter().for_each(|font| add_font(&ctx, font));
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
        coverage.search = Some(fonts::find(&jobs, missing));
    }
}

fn add_font(ctx: &egui::Context, SystemFont { name, bytes, index }: SystemFont) {
    let families = ctx.fonts(|fonts| fonts.families());
    let last_resort = |family| InsertFontFamily {
        family,
        priority: FontPriority::Lowest,
    };
    ctx.add_font(FontInsert {
        name,
        data: FontData {
            index,
            ..FontData::from_owned(bytes)
        },
        families: families.into_iter().map(last_resort).collect(),
    });
}
