//! Watching a generator or a solver: a film, and the controls that run it.

use std::time::Duration;

use rules::maze::{Film, Maze, Solver, WatchError};
use rules::progress::Progress;

use super::canvas::Canvas;
use crate::ui::transport::Transport;

/// In steps a second.
pub const SPEEDS: std::ops::RangeInclusive<f64> = 2.0..=200_000.0;
/// A film starts at the speed that makes it last about this many seconds.
const USUAL_SECONDS: f64 = 10.0;
/// A frame after a pause or a stall must not skip half the film.
const LONGEST_FRAME: Duration = Duration::from_millis(150);

/// How one solver did.
#[derive(Debug, Clone, Copy)]
pub struct Standing {
    pub solver: Solver,
    pub visited: usize,
    /// `None` if it gave up.
    pub steps: Option<usize>,
}

pub struct Screening {
    pub film: Film,
    pub rolling: bool,
    pub speed: f64,
    /// Every solver's result on this maze; none for a generator's film.
    pub standings: Vec<Standing>,
    /// The part of a step that time has run past the last one shown.
    owed: f64,
}

/// Runs every solver, to compare them, and keeps the film of one.
pub fn race(
    maze: &Maze,
    shown: Solver,
    rolling: bool,
    progress: &Progress,
) -> Result<Screening, WatchError> {
    let mut screening = Screening::new(shown.attempt(maze, progress)?.film, rolling);
    for solver in Solver::ALL {
        let attempt = solver.attempt(maze, progress)?;
        let steps = attempt.route.map(|route| route.len() - 1);
        screening.standings.push(Standing {
            solver,
            visited: attempt.visited,
            steps,
        });
    }
    Ok(screening)
}

impl Screening {
    pub fn new(film: Film, rolling: bool) -> Self {
        Self {
            speed: (film.step_count() as f64 / USUAL_SECONDS)
                .round()
                .clamp(15.0, *SPEEDS.end()),
            film,
            rolling,
            standings: Vec::new(),
            owed: 0.0,
        }
    }

    pub fn apply(&mut self, transport: Transport, canvas: &mut Canvas) {
        let here = self.film.position();
        let (position, rolling) = match transport {
            Transport::PlayOrPause if self.film.is_over() => (0, true),
            Transport::PlayOrPause => (here, !self.rolling),
            Transport::ToStart => (0, false),
            Transport::Back => (here.saturating_sub(1), false),
            Transport::Forward => (here + 1, false),
            Transport::ToEnd => (self.film.step_count(), false),
            Transport::Slower => return self.speed = (self.speed / 2.0).max(*SPEEDS.start()),
            Transport::Faster => return self.speed = (self.speed * 2.0).min(*SPEEDS.end()),
        };
        self.rolling = rolling;
        self.seek(position, canvas);
    }

    pub fn scrub(&mut self, position: usize, canvas: &mut Canvas) {
        self.rolling = false;
        self.seek(position, canvas);
    }

    pub fn advance(&mut self, ctx: &egui::Context, elapsed: Duration, canvas: &mut Canvas) {
        if self.rolling {
            self.owed += elapsed.min(LONGEST_FRAME).as_secs_f64() * self.speed;
            self.seek(self.film.position() + self.owed as usize, canvas);
            self.owed = self.owed.fract();
            self.rolling = !self.film.is_over();
            ctx.request_repaint();
        }
    }

    fn seek(&mut self, position: usize, canvas: &mut Canvas) {
        if position != self.film.position() {
            self.film.seek(position);
            canvas.repaint_all();
        }
    }
}
