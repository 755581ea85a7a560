//! The sprites of the simulation's bodies. They are spawned as a body comes into view, and
//! despawned when it leaves the view or the game.

use std::f32::consts::TAU;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::animation::{FrameAnimation, Pulse, Spin, wave};
use super::colours::{FIRE, HOSTILE, player_colour, power_colour};
use super::placement::{Placement, SpriteSpawner, SpriteSpec};
use super::sheets::{Effect, Sheet};
use super::viewport::Viewport;
use crate::app::Settings;
use crate::scenes::meteor::sim::{
    Blast, Body, Craft, Game, Id, Meteor, MeteorKind, Power, PowerUp, Rules, Saucer, ShieldBand,
    Shot, Torpedo,
};

/// No more meteors than this are drawn, should a level crowd a million onto one screen.
const MAX_DRAWN_METEORS: usize = 20_000;
/// A rock leaves a margin in its cell. At this many radii its outline matches its circle.
const METEOR_CELL: f32 = 2.2;
const HOMING_CELL: f32 = 2.6;
/// The craft's cell has room for the flame, and the wing tips overhang the circle.
const CRAFT_CELL: f32 = 6.2;

/// The body that this sprite shows.
#[derive(Component)]
#[relationship(relationship_target = Sprites)]
pub struct SpriteOf(pub Entity);

/// A body has this while it is in view. Despawning the body despawns them all.
#[derive(Component)]
#[relationship_target(relationship = SpriteOf, linked_spawn)]
pub struct Sprites(Vec<Entity>);

// Each of these names the sprites that one system below keeps up to date.
#[derive(Component)]
pub struct MeteorSprite;
#[derive(Component)]
pub struct CraftHalo;
#[derive(Component)]
pub struct ShotSprite;
#[derive(Component)]
pub struct PowerUpSprite {
    scale: f32,
    opacity: f32,
}
#[derive(Component)]
pub struct BlastSprite;
#[derive(Component)]
pub enum SaucerGlow {
    Enraged,
    /// Warns that it is about to fire.
    Charging,
}

/// Tells whether any of a body's sprites could reach into the frame.
fn view_test(viewport: &Viewport, rules: &Rules) -> impl Fn(&Body) -> bool + use<> {
    let drift = rules.level.meteors.max_speed * viewport.fraction.max(1.0);
    let (field, centre, reach) = (
        rules.field,
        viewport.centre,
        viewport.reach() + drift + 24.0,
    );
    move |body| {
        let distance = field.offset(centre, body.position).abs();
        distance.cmplt(reach + 2.75 * body.radius).all()
    }
}

pub fn despawn_unseen(
    mut commands: Commands,
    (viewport, rules): (Res<Viewport>, Res<Rules>),
    bodies: Query<(Entity, &Body, Option<&Craft>), With<Sprites>>,
) {
    let is_in_view = view_test(&viewport, &rules);
    for (entity, body, craft) in &bodies {
        if !is_in_view(body) || craft.is_some_and(|craft| !craft.alive) {
            commands.entity(entity).despawn_related::<Sprites>();
        }
    }
}

/// A body has exactly one of these.
#[derive(QueryData)]
pub struct Kind {
    meteor: Option<&'static Meteor>,
    craft: Option<&'static Craft>,
    torpedo: Option<&'static Torpedo>,
    shot: Option<&'static Shot>,
    saucer: Option<&'static Saucer>,
    power_up: Option<&'static PowerUp>,
    blast: Option<&'static Blast>,
}

pub fn spawn_seen(
    mut spawner: SpriteSpawner,
    (viewport, rules, game): (Res<Viewport>, Res<Rules>, Res<Game>),
    unseen: Query<(Entity, &Body), Without<Sprites>>,
    kinds: Query<(&Id, Kind)>,
    meteor_sprites: Query<(), With<MeteorSprite>>,
) {
    let is_in_view = view_test(&viewport, &rules);
    let mut drawn_meteors = meteor_sprites.count();
    for (entity, body) in unseen.iter().filter(|(_, body)| is_in_view(body)) {
        let Ok((&id, kind)) = kinds.get(entity) else {
            continue;
        };
        let spawner = &mut spawner;
        if let Some(meteor) = kind.meteor.filter(|_| drawn_meteors < MAX_DRAWN_METEORS) {
            drawn_meteors += 1;
            spawn_meteor(spawner, entity, body, meteor, variation(id));
        } else if let Some(craft) = kind.craft.filter(|craft| craft.alive) {
            spawn_craft(spawner, entity, body, craft);
        } else if let Some(torpedo) = kind.torpedo {
            spawn_torpedo(spawner, entity, body, torpedo);
        } else if kind.shot.is_some() {
            spawn_shot(spawner, entity, body);
        } else if let Some(saucer) = kind.saucer {
            let boss_number = game.level / rules.level.boss.every.max(1);
            spawn_saucer(spawner, entity, body, saucer, boss_number, variation(id));
        } else if let Some(power_up) = kind.power_up {
            spawn_power_up(spawner, entity, power_up.power);
        } else if let Some(blast) = kind.blast {
            let colour = if blast.is_bomb {
                Color::srgb(0.8, 0.93, 1.0)
            } else {
                FIRE
            };
            let ring = SpriteSpec::effect(Effect::Ring, 0.0, colour);
            spawner.spawn(ring, (SpriteOf(entity), BlastSprite));
        }
    }
}

/// A number from 0 to 1 that a body keeps for life, and that differs from its neighbours'.
fn variation(id: Id) -> f32 {
    f32::from((id.0 as u16).wrapping_mul(40_503)) / 65_536.0
}

pub fn follow(
    viewport: Res<Viewport>,
    bodies: Query<&Body>,
    mut sprites: Query<(&SpriteOf, &mut Placement)>,
) {
    for (of, mut placement) in &mut sprites {
        if let Ok(body) = bodies.get(of.0) {
            placement.position = body.position_at(viewport.fraction);
        }
    }
}

fn spawn_meteor(
    spawner: &mut SpriteSpawner,
    of: Entity,
    body: &Body,
    meteor: &Meteor,
    variation: f32,
) {
    let (sheet, radii) = match meteor.kind {
        MeteorKind::Plain => (Sheet::Meteors, METEOR_CELL),
        MeteorKind::Armoured => (Sheet::Armoured, METEOR_CELL),
        MeteorKind::Explosive => (Sheet::Explosive, METEOR_CELL),
        MeteorKind::Homing => (Sheet::Homing, HOMING_CELL),
    };
    let rock = SpriteSpec::new(sheet, meteor.cell.into(), body.radius * radii).at_depth(variation);
    let spin = Spin {
        start: TAU * variation,
        per_tick: (variation - 0.5) * 1.1 / body.radius.max(15.0),
    };
    if meteor.kind == MeteorKind::Homing {
        spawner.spawn(rock, (SpriteOf(of), MeteorSprite));
    } else {
        spawner.spawn(rock, (SpriteOf(of), MeteorSprite, spin));
    }
    if meteor.kind == MeteorKind::Explosive {
        let glow = SpriteSpec::back_effect(Effect::Glow, body.radius * 5.5, FIRE);
        spawner.spawn(
            glow,
            (
                SpriteOf(of),
                Pulse {
                    opacity: 0.3..0.7,
                    period: 50.0,
                },
            ),
        );
    }
}

pub fn update_meteors(
    (rules, game): (Res<Rules>, Res<Game>),
    meteors: Query<(&Meteor, &Body)>,
    mut sprites: Query<(&SpriteOf, &Sheet, &mut Placement, &mut Sprite), With<MeteorSprite>>,
) {
    // After an intermission the meteors fade in, where they would pop up.
    let opacity = if game.tick == game.level_ticks || game.reloaded {
        1.0
    } else {
        (0.3 + game.level_ticks as f32 / 20.0).min(1.0)
    };
    let armour = rules.level.armoured.hits.max(2) as usize - 1;
    for (of, sheet, mut placement, mut sprite) in &mut sprites {
        if sprite.color.alpha() != opacity {
            sprite.color.set_alpha(opacity);
        }
        if *sheet == Sheet::Homing
            && let Ok((_, body)) = meteors.get(of.0)
        {
            placement.angle = body.velocity.to_angle();
        } else if *sheet == Sheet::Armoured
            && let (Ok((meteor, _)), Some(cracks)) = (meteors.get(of.0), &mut sprite.texture_atlas)
        {
            cracks.index = 3 - (3 * usize::from(meteor.hits_left - 1) / armour).min(3);
        }
    }
}

fn spawn_craft(spawner: &mut SpriteSpawner, of: Entity, body: &Body, craft: &Craft) {
    let sheet = [Sheet::Craft, Sheet::CraftTwo][craft.player];
    let hull = SpriteSpec::new(sheet, 0, body.radius * CRAFT_CELL);
    let flame = FrameAnimation {
        frames: 3,
        ticks_per_frame: 2,
        ticks: 0,
    };
    spawner.spawn(hull, (SpriteOf(of), flame));
    let halo = SpriteSpec::back_effect(Effect::Glow, body.radius * 7.0, Color::WHITE);
    spawner.spawn(halo, (SpriteOf(of), CraftHalo, Pulse::steady(1.0)));
}

pub fn shield_colour(craft: &Craft) -> Color {
    match ShieldBand::of(craft.shield) {
        ShieldBand::Red => HOSTILE,
        _ => player_colour(craft.player),
    }
}

pub fn update_crafts(
    viewport: Res<Viewport>,
    crafts: Query<&Craft>,
    mut hulls: Query<(&SpriteOf, &mut Placement, &mut FrameAnimation)>,
    mut halos: Query<(&SpriteOf, &mut Sprite, &mut Pulse), With<CraftHalo>>,
) {
    for (of, mut placement, mut flame) in &mut hulls {
        let Ok(craft) = crafts.get(of.0) else {
            continue;
        };
        placement.angle = craft.heading_at(viewport.fraction);
        flame.ticks = craft.thrust_ticks;
    }
    for (of, mut sprite, mut pulse) in &mut halos {
        let Ok(craft) = crafts.get(of.0) else {
            continue;
        };
        sprite.color = shield_colour(craft);
        *pulse = match ShieldBand::of(craft.shield) {
            ShieldBand::Red => Pulse {
                opacity: 0.25..0.7,
                period: 45.0,
            },
            _ => Pulse::steady(0.22),
        };
    }
}

fn spawn_torpedo(spawner: &mut SpriteSpawner, of: Entity, body: &Body, torpedo: &Torpedo) {
    let (colour, length) = if torpedo.piercing {
        (power_colour(Power::Piercing), 62.0)
    } else {
        (player_colour(torpedo.player), 44.0)
    };
    let tail = SpriteSpec::effect(Effect::Torpedo, length, colour).turned(body.velocity.to_angle());
    spawner.spawn(
        tail,
        (SpriteOf(of), ShotSprite, Anchor(Vec2::new(0.25, 0.0))),
    );
    let head = SpriteSpec::effect(Effect::Glow, 15.0, Color::WHITE).at_depth(1.0);
    spawner.spawn(head, (SpriteOf(of), ShotSprite));
}

fn spawn_shot(spawner: &mut SpriteSpawner, of: Entity, body: &Body) {
    let glow = SpriteSpec::effect(Effect::Glow, body.radius * 9.0, HOSTILE);
    spawner.spawn(glow, (SpriteOf(of), ShotSprite));
    let core = SpriteSpec::effect(Effect::Flare, body.radius * 7.0, Color::srgb(1.0, 0.9, 0.9));
    spawner.spawn(
        core.at_depth(1.0),
        (SpriteOf(of), ShotSprite, Spin::at_rate(0.15)),
    );
}

/// Torpedoes and saucers' shots dim as they expire, and when the game is over.
pub fn update_shots(
    viewport: Res<Viewport>,
    shots: Query<AnyOf<(&Torpedo, &Shot)>>,
    mut sprites: Query<(&SpriteOf, &mut Sprite), With<ShotSprite>>,
) {
    let after_game_over = (1.0 - (viewport.fraction - 1.0) / 12.0).clamp(0.0, 1.0);
    for (of, mut sprite) in &mut sprites {
        let ticks_left = match shots.get(of.0) {
            Ok((Some(torpedo), _)) => torpedo.ticks_left,
            Ok((_, Some(shot))) => shot.ticks_left,
            _ => continue,
        };
        let opacity = (ticks_left as f32 / 6.0).min(1.0) * after_game_over;
        if sprite.color.alpha() != opacity {
            sprite.color.set_alpha(opacity);
        }
    }
}

fn spawn_saucer(
    spawner: &mut SpriteSpawner,
    of: Entity,
    body: &Body,
    saucer: &Saucer,
    boss_number: u32,
    variation: f32,
) {
    let (sheet, cell, spin) = if saucer.is_boss {
        (Sheet::Bosses, (boss_number as usize % 3 + 2) % 3, 0.008)
    } else {
        (Sheet::Saucers, usize::from(saucer.full_hits > 1), 0.05)
    };
    let hull = SpriteSpec::new(sheet, cell, body.radius * 2.3).at_depth(variation);
    spawner.spawn(hull, (SpriteOf(of), Spin::at_rate(spin)));
    let flare = SpriteSpec::effect(Effect::Flare, 0.0, Color::srgb(1.0, 0.75, 0.75));
    spawner.spawn(flare, (SpriteOf(of), SaucerGlow::Charging));
    if saucer.is_boss {
        let glow = SpriteSpec::back_effect(Effect::Glow, 0.0, HOSTILE);
        spawner.spawn(glow, (SpriteOf(of), SaucerGlow::Enraged));
    }
}

pub fn update_saucers(
    saucers: Query<(&Saucer, &Body)>,
    mut glows: Query<(&SpriteOf, &SaucerGlow, &mut Placement, &mut Sprite)>,
) {
    for (of, glow, mut placement, mut sprite) in &mut glows {
        let Ok((saucer, body)) = saucers.get(of.0) else {
            continue;
        };
        let (radii, strength) = match glow {
            SaucerGlow::Enraged => (5.0, saucer.is_enraged().into()),
            SaucerGlow::Charging => (3.0, (1.0 - saucer.attack_wait as f32 / 30.0).max(0.0)),
        };
        placement.size = Vec2::splat(body.radius * radii * strength);
        placement.angle = strength;
        sprite.color.set_alpha(strength);
    }
}

fn spawn_power_up(spawner: &mut SpriteSpawner, of: Entity, power: Power) {
    let badge = SpriteSpec::new(Sheet::PowerUps, power as usize, 0.0);
    let halo = SpriteSpec::back_effect(Effect::Glow, 0.0, power_colour(power));
    for (spec, scale, opacity) in [(badge, 1.0, 1.0), (halo, 2.4, 0.6)] {
        spawner.spawn(
            spec,
            (
                SpriteOf(of),
                PowerUpSprite { scale, opacity },
                Pulse::steady(1.0),
            ),
        );
    }
}

/// A power-up swells and shrinks, and blinks before it expires.
pub fn update_power_ups(
    (viewport, settings): (Res<Viewport>, Res<Settings>),
    power_ups: Query<(&PowerUp, &Body)>,
    mut sprites: Query<(&SpriteOf, &PowerUpSprite, &mut Placement, &mut Pulse)>,
) {
    let radii = 2.7 + 0.25 * wave(&viewport, &settings, 70.0);
    for (of, &PowerUpSprite { scale, opacity }, mut placement, mut pulse) in &mut sprites {
        let Ok((power_up, body)) = power_ups.get(of.0) else {
            continue;
        };
        placement.size = Vec2::splat(body.radius * radii * scale);
        *pulse = match power_up.ticks_left {
            ..150 => Pulse {
                opacity: 0.2 * opacity..0.8 * opacity,
                period: 24.0,
            },
            _ => Pulse::steady(opacity),
        };
    }
}

pub fn update_blasts(
    viewport: Res<Viewport>,
    blasts: Query<(&Blast, &Body)>,
    mut sprites: Query<(&SpriteOf, &mut Placement, &mut Sprite), With<BlastSprite>>,
) {
    // The simulation stops at game over, which would leave a ring hanging there.
    let radii = if viewport.fraction > 1.0 { 0.0 } else { 2.2 };
    for (of, mut placement, mut sprite) in &mut sprites {
        let Ok((blast, body)) = blasts.get(of.0) else {
            continue;
        };
        placement.size = Vec2::splat(body.radius * radii);
        sprite
            .color
            .set_alpha((1.3 - body.radius / blast.full_radius).min(1.0));
    }
}
