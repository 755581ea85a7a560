//! A card's body, with a hole for its picture.
//!
//! egui would draw it in layers, each a fan of long slivers, and a software renderer pays for every
//! pixel that each of those grazes. These rings cover each pixel once.

use std::f32::consts::FRAC_PI_2;

use egui::{Color32, Mesh, Rect, Stroke, Vec2};

use crate::ui::theme::CARD_RADIUS;

const PICTURE_RADIUS: f32 = 6.0;
const GLOW_WIDTH: f32 = 16.0;
const POINTS_PER_CORNER: u32 = 5;
const POINTS: u32 = 4 * POINTS_PER_CORNER;

pub(super) struct CardBody {
    pub card: Rect,
    /// `None` on a card too small for one.
    pub picture: Option<Rect>,
    pub fill: Color32,
    pub edge: Stroke,
    pub glow: Color32,
}

impl CardBody {
    pub fn mesh(&self, pixels_per_point: f32) -> Mesh {
        let (radius, half_pixel) = (f32::from(CARD_RADIUS), 0.5 / pixels_per_point);
        let mut mesh = Mesh::default();
        let mut around_card = |distance: f32, colour| {
            add_ring(
                &mut mesh,
                self.card.expand(distance),
                radius + distance,
                colour,
            );
        };
        // Each change of colour takes one pixel, which smooths the corners.
        if self.glow != Color32::TRANSPARENT {
            around_card(GLOW_WIDTH, Color32::TRANSPARENT);
        }
        around_card(half_pixel, self.glow);
        around_card(-half_pixel, self.edge.color);
        around_card(half_pixel - self.edge.width, self.edge.color);
        around_card(-half_pixel - self.edge.width, self.fill);
        match self.picture {
            Some(hole) => {
                add_ring(
                    &mut mesh,
                    hole.expand(half_pixel),
                    PICTURE_RADIUS + half_pixel,
                    self.fill,
                );
                add_ring(
                    &mut mesh,
                    hole.shrink(half_pixel),
                    PICTURE_RADIUS - half_pixel,
                    Color32::TRANSPARENT,
                );
            }
            None => add_ring(
                &mut mesh,
                Rect::from_pos(self.card.center()),
                0.0,
                self.fill,
            ),
        }
        mesh
    }
}

/// Adds the outline of a rounded rectangle, joined to the ring before it.
fn add_ring(mesh: &mut Mesh, rect: Rect, radius: f32, colour: Color32) {
    let first = mesh.vertices.len() as u32;
    let centres = rect.shrink(radius);
    let clockwise = [
        centres.right_bottom(),
        centres.left_bottom(),
        centres.left_top(),
        centres.right_top(),
    ];
    for (corner, centre) in clockwise.into_iter().enumerate() {
        for point in 0..POINTS_PER_CORNER {
            let quarters = corner as f32 + point as f32 / (POINTS_PER_CORNER - 1) as f32;
            mesh.colored_vertex(centre + Vec2::angled(quarters * FRAC_PI_2) * radius, colour);
        }
    }
    let Some(outer) = first.checked_sub(POINTS) else {
        return;
    };
    for point in 0..POINTS {
        let next = (point + 1) % POINTS;
        mesh.add_triangle(outer + point, outer + next, first + point);
        mesh.add_triangle(outer + next, first + next, first + point);
    }
}
