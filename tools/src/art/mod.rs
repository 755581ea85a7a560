//! Meteor Blaster's backgrounds and sprites, and the program's icon. Sprites face right.

mod badges;
mod covers;
mod craft;
mod effects;
mod enemies;
mod fleet;
mod foes;
mod guardians;
mod icon;
mod kit;
mod power_ups;
mod rocks;
mod space;

use crate::Generator;
use crate::paint::Canvas;

pub const GENERATORS: &[Generator<Canvas>] = &[
    ("icon.png", icon::icon),
    ("backgrounds/nebula-blue.png", space::nebula_blue),
    ("backgrounds/nebula-violet.png", space::nebula_violet),
    ("backgrounds/nebula-ember.png", space::nebula_ember),
    ("backgrounds/nebula-green.png", space::nebula_green),
    ("backgrounds/deep-field.png", space::deep_field),
    ("backgrounds/ringed-planet.png", space::ringed_planet),
    ("sprites/meteors.png", rocks::stone),
    ("sprites/meteors-ice.png", rocks::ice),
    ("sprites/meteors-rust.png", rocks::rust),
    ("sprites/armoured.png", rocks::armoured),
    ("sprites/explosive.png", rocks::explosive),
    ("sprites/homing.png", rocks::homing),
    ("sprites/craft.png", craft::player_one),
    ("sprites/craft-two.png", craft::player_two),
    ("sprites/saucers.png", enemies::saucers),
    ("sprites/bosses.png", enemies::bosses),
    ("sprites/power-ups.png", power_ups::power_ups),
    ("sprites/effects.png", effects::effects),
    ("sprites/shapes.png", kit::shapes),
    ("sprites/bars.png", kit::bars),
    ("sprites/bullets.png", kit::bullets),
    ("sprites/aliens.png", kit::aliens),
    ("sprites/ships.png", fleet::ships),
    ("sprites/planets.png", fleet::planets),
    ("sprites/flowers.png", fleet::flowers),
    (
        "../levels/meteor/packs/invaders/cover.jpg",
        covers::invaders,
    ),
    (
        "../levels/meteor/packs/bullet-garden/cover.jpg",
        covers::bullet_garden,
    ),
    ("../levels/meteor/packs/gravity/cover.jpg", covers::gravity),
    ("../levels/meteor/packs/convoy/cover.jpg", covers::convoy),
    ("../levels/meteor/packs/voyage/cover.jpg", covers::voyage),
    ("../levels/meteor/packs/voyage/art/foes.png", foes::foes),
    (
        "../levels/meteor/packs/voyage/art/guardians.png",
        guardians::guardians,
    ),
    ("covers/classic.jpg", covers::classic),
    ("covers/arcade.jpg", covers::arcade),
    ("covers/daily.jpg", covers::daily),
    ("covers/swarm.jpg", covers::swarm),
    ("sprites/badges.png", badges::badges),
];
