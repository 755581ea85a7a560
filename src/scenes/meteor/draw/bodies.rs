//! How each thing in the simulation looks.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::art::{Effect, Sheet};
use super::effects::Effects;
use super::stamps::{Easel, MAX_METEOR_STAMPS, Stamp};
use crate::app::Settings;
use crate::scenes::meteor::sim::{
    Blast, Body, Craft, Game, Id, Meteor, MeteorKind, Power, PowerUp, Rules, Saucer, ShieldBand,
    Shot, Torpedo,
};

/// A rock leaves a margin in its cell; this makes its outline match its circle.
const METEOR_CELL: f32 = 2.2;
/// The craft's cell, in radii. It has room for the flame, and the wing tips overhang the circle.
const CRAFT_CELL: f32 = 6.2;
const CRAFT_FRAMES: u32 = 3;
const TICKS_PER_CRAFT_FRAME: u32 = 2;

pub(super) const FIRE: Color = Color::srgb(1.0, 0.6, 0.2);
pub(super) const HOSTILE: Color = Color::srgb(1.0, 0.25, 0.4);

/// A player's colour.
pub fn livery(player: usize) -> Color {
    [Color::srgb(0.35, 0.85, 1.0), Color::srgb(1.0, 0.72, 0.3)][player % 2]
}

/// A power-up's name and colour.
pub fn power_look(power: Power) -> (&'static str, Color) {
    match power {
        Power::Repair => ("Shield repair", Color::srgb(0.31, 0.94, 0.56)),
        Power::Spread => ("Spread", Color::srgb(0.31, 0.85, 1.0)),
        Power::RapidFire => ("Rapid fire", Color::srgb(1.0, 0.86, 0.28)),
        Power::Piercing => ("Piercing", Color::srgb(0.82, 0.53, 1.0)),
        Power::Bomb => ("Bomb", Color::srgb(1.0, 0.44, 0.35)),
    }
}

/// A number from 0 to 1 that a thing keeps for life, and that differs from its neighbours'.
fn quirk(id: Id) -> f32 {
    f32::from((id.0 as u16).wrapping_mul(40_503)) / 65_536.0
}

/// Swings between 0 and 1 every `period` ticks, unless flashing is turned off.
fn pulse(easel: &Easel, settings: &Settings, period: f32) -> f32 {
    if settings.reduced_motion {
        0.7
    } else {
        0.5 + 0.5 * ops::sin(easel.view.ticks * TAU / period)
    }
}

pub(super) fn stamp_meteors(
    mut easel: Easel,
    rules: Res<Rules>,
    game: Res<Game>,
    settings: Res<Settings>,
    meteors: Query<(&Id, &Body, &Meteor)>,
) {
    let view = easel.view.clone();
    let margin =
        rules.level.largest_meteor() + rules.level.meteors.max_speed * view.fraction.max(1.0);
    let reach = view.reach() + margin;
    let in_view = meteors.iter().filter(|(_, body, _)| {
        rules
            .field
            .offset(view.centre, body.position)
            .abs()
            .cmplt(reach)
            .all()
    });
    // After an intermission the meteors fade in, where they would pop up.
    let arrival = if game.tick == game.level_ticks || game.reloaded {
        1.0
    } else {
        (0.3 + game.level_ticks as f32 / 20.0).min(1.0)
    };
    let throb = pulse(&easel, &settings, 50.0);

    for (&id, body, meteor) in in_view.take(MAX_METEOR_STAMPS) {
        let (place, variant) = (body.position_at(view.fraction), usize::from(meteor.cell));
        let mut angle =
            TAU * quirk(id) + view.ticks * (quirk(id) - 0.5) * 1.1 / body.radius.max(15.0);
        let (sheet, cell) = match meteor.kind {
            MeteorKind::Plain => (Sheet::Meteors, variant),
            MeteorKind::Armoured => {
                let armour = rules.level.armoured.hits.max(2) as usize - 1;
                (
                    Sheet::Armoured,
                    3 - (3 * usize::from(meteor.hits_left - 1) / armour).min(3),
                )
            }
            MeteorKind::Explosive => {
                easel.put(
                    place,
                    Stamp::haze(
                        Effect::Glow,
                        body.radius * 5.5,
                        FIRE.with_alpha(0.3 + 0.4 * throb),
                    ),
                );
                (Sheet::Explosive, variant % 4)
            }
            MeteorKind::Homing => {
                angle = body.velocity.to_angle();
                (Sheet::Homing, variant % 4)
            }
        };
        let cell_radii = if sheet == Sheet::Homing {
            2.6
        } else {
            METEOR_CELL
        };
        let stamp = Stamp::new(sheet, cell, body.radius * cell_radii);
        easel.put(
            place,
            Stamp {
                angle,
                depth: quirk(id),
                tint: Color::WHITE.with_alpha(arrival),
                ..stamp
            },
        );
    }
}

pub(super) fn stamp_crafts(
    mut easel: Easel,
    effects: Res<Effects>,
    settings: Res<Settings>,
    crafts: Query<(&Craft, &Body)>,
) {
    let fraction = easel.view.fraction;
    for (craft, body) in crafts.iter().filter(|(craft, _)| craft.alive) {
        let place = body.position_at(fraction);
        let frame = match craft.thrust_ticks {
            0 => 0,
            ticks => (1 + (ticks - 1) / TICKS_PER_CRAFT_FRAME) % CRAFT_FRAMES,
        };
        let sheet = [Sheet::Craft, Sheet::CraftTwo][craft.player];
        easel.put(
            place,
            Stamp::new(sheet, frame as usize, body.radius * CRAFT_CELL)
                .turned(craft.heading_at(fraction)),
        );

        let colour = if ShieldBand::of(craft.shield) == ShieldBand::Red {
            HOSTILE
        } else {
            livery(craft.player)
        };
        let halo = if colour == HOSTILE {
            0.25 + 0.45 * pulse(&easel, &settings, 45.0)
        } else {
            0.22
        };
        easel.put(
            place,
            Stamp::haze(Effect::Glow, body.radius * 7.0, colour.with_alpha(halo)),
        );
        let ripple = effects.ripples[craft.player];
        if ripple.strength > 0.0 {
            let size = body.radius * (5.2 - 0.9 * ripple.strength);
            easel.put(
                place,
                Stamp::effect(Effect::Shield, size, colour.with_alpha(ripple.strength))
                    .turned(ripple.angle),
            );
        }
    }
}

pub(super) fn stamp_shots(
    mut easel: Easel,
    torpedoes: Query<(&Torpedo, &Body)>,
    shots: Query<(&Shot, &Body)>,
) {
    let fraction = easel.view.fraction;
    // They dim as they expire, and when the game is over.
    let life = |ticks_left: u32| {
        (ticks_left as f32 / 6.0).min(1.0) * (1.0 - (fraction - 1.0) / 12.0).clamp(0.0, 1.0)
    };
    for (torpedo, body) in &torpedoes {
        let (colour, length) = if torpedo.piercing {
            (power_look(Power::Piercing).1, 62.0)
        } else {
            (livery(torpedo.player), 44.0)
        };
        let (place, heading, life) = (
            body.position_at(fraction),
            body.velocity.normalize_or(Vec2::X),
            life(torpedo.ticks_left),
        );
        let tail = Stamp::effect(Effect::Torpedo, length, colour.with_alpha(life))
            .turned(heading.to_angle());
        easel.put(place - heading * length / 4.0, tail);
        easel.put(
            place,
            Stamp {
                depth: 1.0,
                ..Stamp::effect(Effect::Glow, 15.0, Color::WHITE.with_alpha(life))
            },
        );
    }
    for (shot, body) in &shots {
        let (place, life) = (body.position_at(fraction), life(shot.ticks_left));
        easel.put(
            place,
            Stamp::effect(Effect::Glow, body.radius * 9.0, HOSTILE.with_alpha(life)),
        );
        let core = Stamp::effect(
            Effect::Flare,
            body.radius * 7.0,
            Color::srgba(1.0, 0.9, 0.9, life),
        );
        easel.put(
            place,
            Stamp {
                depth: 1.0,
                ..core.turned(easel.view.ticks * 0.15)
            },
        );
    }
}

pub(super) fn stamp_saucers(
    mut easel: Easel,
    game: Res<Game>,
    rules: Res<Rules>,
    saucers: Query<(&Id, &Saucer, &Body)>,
) {
    for (&id, saucer, body) in &saucers {
        let place = body.position_at(easel.view.fraction);
        let (sheet, cell, spin) = if saucer.is_boss {
            (
                Sheet::Bosses,
                ((game.level / rules.level.boss.every.max(1)) as usize + 2) % 3,
                0.008,
            )
        } else {
            (Sheet::Saucers, usize::from(saucer.full_hits > 1), 0.05)
        };
        let stamp = Stamp::new(sheet, cell, body.radius * 2.3).turned(easel.view.ticks * spin);
        easel.put(
            place,
            Stamp {
                depth: quirk(id),
                ..stamp
            },
        );
        if saucer.is_enraged() {
            easel.put(place, Stamp::haze(Effect::Glow, body.radius * 5.0, HOSTILE));
        }
        // The glow warns that it is about to fire.
        let charge = 1.0 - saucer.attack_wait as f32 / 30.0;
        if charge > 0.0 {
            let flare = Stamp::effect(
                Effect::Flare,
                body.radius * 3.0 * charge,
                Color::srgba(1.0, 0.75, 0.75, charge),
            );
            easel.put(place, flare.turned(charge));
        }
    }
}

pub(super) fn stamp_power_ups_and_blasts(
    mut easel: Easel,
    settings: Res<Settings>,
    power_ups: Query<(&PowerUp, &Body)>,
    blasts: Query<(&Blast, &Body)>,
) {
    let fraction = easel.view.fraction;
    for (power_up, body) in &power_ups {
        let place = body.position_at(fraction);
        let opacity = if power_up.ticks_left < 150 {
            0.2 + 0.6 * pulse(&easel, &settings, 24.0)
        } else {
            1.0
        };
        let size = body.radius * (2.7 + 0.25 * pulse(&easel, &settings, 70.0));
        let halo = power_look(power_up.power).1.with_alpha(0.6 * opacity);
        easel.put(place, Stamp::haze(Effect::Glow, size * 2.4, halo));
        easel.put(
            place,
            Stamp {
                tint: Color::WHITE.with_alpha(opacity),
                ..Stamp::new(Sheet::PowerUps, power_up.power as usize, size)
            },
        );
    }
    for (blast, body) in blasts.iter().filter(|_| fraction <= 1.0) {
        let colour = if blast.is_bomb {
            Color::srgb(0.8, 0.93, 1.0)
        } else {
            FIRE
        };
        let opacity = (1.3 - body.radius / blast.full_radius).min(1.0);
        easel.put(
            body.position,
            Stamp::effect(Effect::Ring, body.radius * 2.2, colour.with_alpha(opacity)),
        );
    }
}
