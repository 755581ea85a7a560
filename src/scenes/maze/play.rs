//! Walking a maze: the pace, the clock and the record.

use std::time::Duration;

use egui::{Rect, Vec2, vec2};
use rules::maze::{Direction, Score, Spot, Walk};

use super::canvas::Canvas;
use crate::app::Shell;
use crate::ui::grid_view::GridView;

/// A held key repeats after this long, so that a tap is one step.
const REPEAT_DELAY: Duration = Duration::from_millis(170);
const WALKING_PACE: Duration = Duration::from_millis(75);
const RUNNING_PACE: Duration = Duration::from_millis(35);
/// A maze whose fitted tiles are smaller than this is walked close up.
const SMALLEST_TILE: f32 = 9.0;
const CLOSE_UP_TILE: f32 = 22.0;
/// The view keeps this many tiles around the walker.
const ELBOW_ROOM: f32 = 8.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// One step, and more for as long as the key is held.
    Walk(Direction),
    /// The key is let go.
    Halt(Direction),
    /// Along the corridor to the next choice.
    Run(Direction),
    /// Straight for a tile, as far as the walls allow.
    Approach(Spot),
}

/// A walk that has reached the exit.
pub struct Finish {
    pub score: Score,
    pub is_best: bool,
}

pub struct Play {
    pub walk: Walk,
    title: String,
    /// Runs from the first step to the last, and stops for dialogs and other scenes.
    clock: Option<Duration>,
    intent: Option<Move>,
    until_next_step: Duration,
    /// Where the walker is drawn, in tiles. It glides after the true place.
    pub shown_at: Vec2,
    pub finish: Option<Finish>,
}

fn in_tiles(spot: Spot) -> Vec2 {
    vec2(spot.col() as f32 + 0.5, spot.row() as f32 + 0.5)
}

impl Play {
    pub fn new(walk: Walk, title: String) -> Self {
        Self {
            shown_at: in_tiles(walk.position()),
            walk,
            title,
            clock: None,
            intent: None,
            until_next_step: Duration::ZERO,
            finish: None,
        }
    }

    /// The walk so far.
    pub fn score(&self) -> Score {
        self.walk.score(
            &self.title,
            self.clock.unwrap_or_default().as_millis() as u64,
        )
    }

    pub fn frame_start(&self, view: &mut GridView) {
        view.fit();
        if view.grid().cell < SMALLEST_TILE {
            let start = self.walk.position();
            view.focus(start.row(), start.col(), CLOSE_UP_TILE);
        }
    }

    /// Forgets a held key, whose release the scene may never see.
    pub fn halt(&mut self) {
        self.intent
            .take_if(|intent| matches!(intent, Move::Walk(_)));
    }

    pub fn apply(&mut self, wish: Move, shell: &mut Shell, canvas: &mut Canvas) {
        match wish {
            Move::Halt(way) => _ = self.intent.take_if(|intent| *intent == Move::Walk(way)),
            Move::Approach(_) if self.intent.is_some() => self.intent = Some(wish),
            _ => {
                self.intent = Some(wish);
                self.until_next_step = if matches!(wish, Move::Walk(_)) {
                    REPEAT_DELAY
                } else {
                    RUNNING_PACE
                };
                self.step(shell, canvas);
            }
        }
    }

    pub fn advance(
        &mut self,
        shell: &mut Shell,
        elapsed: Duration,
        canvas: &mut Canvas,
        view: &mut GridView,
    ) {
        let ctx = shell.ctx();
        if let Some(clock) = self.clock.as_mut().filter(|_| self.finish.is_none()) {
            *clock += elapsed;
            ctx.request_repaint_after(
                Duration::from_secs(1) - Duration::from_nanos(clock.subsec_nanos().into()),
            );
        }
        // A slow frame must not turn a tap into a dash.
        let frame = elapsed.min(WALKING_PACE);
        let mut spare = frame;
        while let Some(intent) = self.intent {
            ctx.request_repaint();
            let Some(left) = spare.checked_sub(self.until_next_step) else {
                self.until_next_step -= spare;
                break;
            };
            spare = left;
            self.until_next_step = if matches!(intent, Move::Walk(_)) {
                WALKING_PACE
            } else {
                RUNNING_PACE
            };
            self.step(shell, canvas);
        }

        let gap = in_tiles(self.walk.position()) - self.shown_at;
        if gap != Vec2::ZERO {
            let arrives = gap.length() < 0.03 || shell.settings.reduced_motion;
            let share = 1.0 - (-30.0 * frame.as_secs_f32()).exp();
            self.shown_at = if arrives {
                in_tiles(self.walk.position())
            } else {
                self.shown_at + gap * share
            };
            let grid = view.grid();
            let room = Vec2::splat(2.0 * ELBOW_ROOM * grid.cell);
            view.keep_in_view(Rect::from_center_size(
                grid.origin + self.shown_at * grid.cell,
                room,
            ));
            ctx.request_repaint();
        }
    }

    fn step(&mut self, shell: &mut Shell, canvas: &mut Canvas) {
        let way = match self.intent {
            Some(Move::Walk(way) | Move::Run(way)) => Some(way),
            Some(Move::Approach(target)) => self.walk.toward(target),
            Some(Move::Halt(_)) | None => None,
        };
        let Some(way) = way.filter(|&way| self.walk.step(way)) else {
            self.intent = None;
            return;
        };
        if let Some(Move::Run(_)) = self.intent {
            self.intent = self.walk.onward(way).map(Move::Run);
        }
        self.clock.get_or_insert_default();
        if self.walk.shading().is_some() {
            canvas.repaint(&self.walk.surroundings());
        }
        if self.walk.is_finished() {
            canvas.repaint_all();
            self.record(shell);
        }
    }

    fn record(&mut self, shell: &mut Shell) {
        let score = self.score();
        let earlier = shell
            .players
            .profile()
            .maze
            .best_for(score.fingerprint, score.fog);
        let is_best = earlier.is_some_and(|earlier| score.beats(earlier));
        let player = shell.players.key().clone();
        shell.update_profile(&player, |profile| profile.maze.add(score.clone()));
        shell.play("win");
        self.finish = Some(Finish { score, is_best });
    }
}
