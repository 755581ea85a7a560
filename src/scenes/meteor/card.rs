//! What the app shows of the scene: its menu card and its records.

use std::sync::Arc;

use egui::{Color32, Id, Mesh, Painter, Pos2, Rect, Ui, emath::Rot2, pos2, vec2};
use rules::meteor::{Ranks, Record};
use rules::profile::Profile;
use rules::text::{clock, thousands};

use super::{levels, pilot_card};
use crate::app::{Home, SummaryColumn};
use crate::ui::theme::{DARK, rgb};
use crate::ui::{keys, paint, widgets};

pub const SUMMARY: &[SummaryColumn] = &[
    ("Games", |profile| {
        sum(profile, |it| it.games_played).to_string()
    }),
    ("High score", |profile| {
        most(profile, |it| it.high_score).to_string()
    }),
    ("Total score", |profile| {
        sum(profile, |it| it.total_score).to_string()
    }),
    ("Best level", |profile| {
        most(profile, |it| it.best_level.into()).to_string()
    }),
    ("Torpedoes", |profile| {
        sum(profile, |it| it.torpedoes_fired).to_string()
    }),
    ("Hits", |profile| {
        sum(profile, |it| it.meteors_hit).to_string()
    }),
    ("Play time", |profile| {
        clock(sum(profile, |it| it.play_seconds))
    }),
];

fn sum(profile: &Profile, of: fn(&Record) -> u64) -> u64 {
    levels::ranked(&record(profile))
        .map(of)
        .fold(0, u64::saturating_add)
}

fn most(profile: &Profile, of: fn(&Record) -> u64) -> u64 {
    levels::ranked(&record(profile)).map(of).fold(0, u64::max)
}

fn record(profile: &Profile) -> Arc<Record> {
    profile.record()
}

pub fn best(profile: &Profile) -> Option<String> {
    let points = most(profile, |it| it.high_score);
    (points > 0).then(|| format!("Best {}", thousands(points)))
}

pub fn picture(painter: &Painter, rect: Rect) {
    paint::vertical_gradient(painter, rect, rgb(0x0A1030), rgb(0x3A1A5C));
    for star in 1..40 {
        let place = vec2(
            (star as f32 * 0.7549).fract(),
            (star as f32 * star as f32 * 0.5698).fract(),
        );
        painter.circle_filled(
            rect.lerp_inside(place),
            0.5 + 0.25 * (star % 3) as f32,
            Color32::from_white_alpha(150),
        );
    }
    let unit = rect.size().min_elem().midpoint(rect.width());
    let at = |x: f32, y: f32| rect.center() + vec2(x * rect.width(), y * rect.height());
    let sprite = |sheet: &str, cell: Rect, centre: Pos2, size: f32, angle: f32| {
        let Some(texture) = paint::asset_texture(painter.ctx(), sheet) else {
            return;
        };
        let mut mesh = Mesh::with_texture(texture.id());
        mesh.add_rect_with_uv(
            Rect::from_center_size(centre, egui::Vec2::splat(size * unit)),
            cell,
            Color32::WHITE,
        );
        mesh.rotate(Rot2::from_angle(angle), centre);
        painter.add(mesh);
    };
    for (column, x, y, size) in [
        (0.0, 0.28, -0.25, 0.42),
        (1.0, -0.3, -0.3, 0.22),
        (2.0, 0.34, 0.32, 0.25),
    ] {
        sprite(
            "sprites/meteors.png",
            Rect::from_min_size(pos2(column / 4.0, 0.75), vec2(0.25, 0.25)),
            at(x, y),
            size,
            0.0,
        );
    }
    let (craft, target) = (at(-0.2, 0.2), at(0.28, -0.25));
    let way = (target - craft).normalized();
    for along in [0.4, 0.6] {
        let head = craft.lerp(target, along);
        painter.line_segment([head - way * unit * 0.06, head], (3.0, DARK.accent));
        painter.circle_filled(head, 2.5, Color32::WHITE);
    }
    sprite(
        "sprites/craft.png",
        Rect::from_min_max(pos2(2.0 / 3.0, 0.0), pos2(1.0, 1.0)),
        craft,
        0.7,
        way.angle(),
    );
}

pub fn showcase(ui: &mut Ui, profile: &Profile, home: &Home) -> bool {
    let record = record(profile);
    if *record == Record::default() {
        return false;
    }
    // The file is read again whenever a page opens.
    let (id, opened) = (Id::new("ranks"), keys::handovers(ui.ctx()));
    let known = ui
        .data(|data| data.get_temp::<(u64, Ranks)>(id))
        .filter(|it| it.0 == opened);
    let known = known.unwrap_or_else(|| {
        (
            opened,
            levels::ranks(home).unwrap_or_else(|_| levels::shipped_ranks()),
        )
    });
    widgets::card(ui, |ui| {
        widgets::caption(ui, "Meteor Blaster");
        pilot_card::show(ui, &record, &known.1);
    });
    ui.data_mut(|data| data.insert_temp(id, known));
    true
}
