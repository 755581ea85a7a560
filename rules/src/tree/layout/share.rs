//! Dividing spare or lacking room among lengths.

use crate::tree::spec::Grow;

/// One length, and how it may change.
#[derive(Debug, Clone, Copy)]
pub struct Part {
    pub length: f64,
    pub least: f64,
    pub most: f64,
    pub grow: Grow,
}

/// Spare room goes to those that always grow, and then to those that sometimes do. A shortage is
/// taken from all alike. Like JavaFX, this leaves up to `slack` pixels over.
pub fn share(parts: &mut [Part], mut extra: f64, slack: f64) {
    for grow in [Grow::Always, Grow::Sometimes] {
        let sign = extra.signum();
        let mut changing =
            Vec::from_iter(parts.iter_mut().filter(|it| sign < 0.0 || it.grow == grow));
        while extra * sign > slack && !changing.is_empty() {
            let portion = (extra.abs() / changing.len() as f64).floor().max(1.0);
            changing.retain_mut(|part| {
                let room = if sign < 0.0 {
                    part.length - part.least
                } else {
                    part.most - part.length
                };
                let change = portion.min(room.max(0.0)).min(extra * sign);
                part.length += change * sign;
                extra -= change * sign;
                change == portion
            });
        }
    }
}
