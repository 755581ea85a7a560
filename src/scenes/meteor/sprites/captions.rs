//! Words that float up from the field. The HUD draws them, with its fonts.

use bevy::prelude::*;
use rules::meteor::design::Burst;

use super::colours::{colour_of, player_colour};
use super::viewport::Viewport;
use crate::scenes::meteor::sim::{Casualty, SimEvent, SimEventKind};
use crate::scenes::meteor::state::Screen;

const MAX_CAPTIONS: usize = 24;
const SECONDS: f32 = 0.95;

#[derive(Component)]
pub struct Caption {
    pub words: Words,
    pub position: Vec2,
    pub colour: Color,
    /// From 1 down to 0.
    pub life: f32,
}

pub enum Words {
    Points(u64),
    Large(String),
}

pub(super) fn announce(
    event: On<SimEvent>,
    mut commands: Commands,
    (viewport, screen): (Res<Viewport>, Res<State<Screen>>),
    mut captions: Query<&mut Caption>,
) {
    if !viewport.is_near(event.at) {
        return;
    }
    let (blueprint, scored) = match &event.kind {
        SimEventKind::Destroyed(Casualty {
            blueprint,
            player,
            points,
            ..
        }) => (
            Some(blueprint),
            player.map(|player| (player.into(), *points)),
        ),
        SimEventKind::Hit(hit) => (None, hit.player.map(|player| (player.into(), hit.points))),
        &SimEventKind::Scored { player, points } => (None, Some((player, points))),
        _ => (None, None),
    };
    let with = |burst| blueprint.filter(|blueprint| blueprint.burst == burst);
    let scored = scored.filter(|&(_, points)| points > 0);
    let (words, lift, colour) = match (&event.kind, scored, with(Burst::Sparkle)) {
        _ if captions.count() >= 2 * MAX_CAPTIONS => return,
        (_, None, Some(prize)) => (
            Words::Large(prize.title.to_uppercase()),
            24.0,
            colour_of(prize.colour, None),
        ),
        (&SimEventKind::MultiplierRose { player, multiplier }, ..) => (
            Words::Large(format!("×{multiplier}")),
            24.0,
            player_colour(player),
        ),
        (_, Some((player, points)), _) if with(Burst::Explosion).is_some() => (
            Words::Large(format!("+{points}")),
            0.0,
            player_colour(player),
        ),
        (_, Some((player, points)), _) => {
            let colour = player_colour(player).mix(&Color::WHITE, 0.6);
            // Points scored close together add up, where they would overlap.
            for caption in captions.iter_mut().map(Mut::into_inner) {
                if let Words::Points(sum) = &mut caption.words
                    && caption.colour == colour
                    && caption.position.distance(event.at) < 48.0
                {
                    (*sum, caption.life) = (*sum + points, 1.0);
                    return;
                }
            }
            if captions.count() >= MAX_CAPTIONS {
                return;
            }
            (Words::Points(points), 0.0, colour)
        }
        _ => return,
    };
    let position = event.at + Vec2::Y * lift;
    commands.spawn((
        Caption {
            words,
            position,
            colour,
            life: 1.0,
        },
        DespawnOnExit(**screen),
    ));
}

pub(super) fn float(
    mut commands: Commands,
    time: Res<Time>,
    mut captions: Query<(Entity, &mut Caption)>,
) {
    for (entity, mut caption) in &mut captions {
        caption.life -= time.delta_secs() / SECONDS;
        caption.position.y += 60.0 * caption.life * time.delta_secs();
        if caption.life <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}
