//! One puzzle on the table: the game, its clock, and the help that has been asked for.

use std::time::Duration;

use rules::nonogram::{
    self, Cell, Difficulty, Game, Grid, Hint, Mark, Puzzle, PuzzleId, Rating, Record, Source,
    Stroke, Unfiled,
};
use rules::progress::{Progress, Stopped};

use crate::app::{Shell, Task};
use crate::scenes::nonogram::board::{Board, Brush, Gesture};
use crate::scenes::nonogram::library::Browser;
use crate::ui::keys;

const RATING_TIME: Duration = Duration::from_secs(20);
/// A mark reaches the profile this long after it is made, so that a burst of marks is one write.
const KEEP_DELAY: Duration = Duration::from_secs(1);
/// While only the clock moves, it is stored this often.
const CLOCK_KEEP_DELAY: Duration = Duration::from_secs(30);
/// A running clock draws a frame each second, so a longer wait means that the computer slept.
const LONGEST_FRAME: Duration = Duration::from_secs(5);

/// A rating, and a solution if the solver found one.
type Rated = (Rating, Option<Grid>);
/// What the solver is asked about the marks. It answers `None` if there is no solution.
type Question = fn(&Puzzle, &Grid<Mark>, &Progress) -> Result<Option<Advice>, Stopped>;

#[derive(Clone, Copy)]
pub enum Move {
    Gesture(Gesture),
    Undo,
    Redo,
    /// Asks for a hint, or for the next stage of the one that shows.
    Hint,
    Check,
    DismissAdvice,
    SettleMaybes(Mark),
    Clear,
    TogglePause,
    PlayAgain,
}

pub enum Advice {
    /// The reason comes first, so that the player can still find the cells.
    Hint {
        hint: Hint,
        shows_cells: bool,
    },
    Mistakes(Vec<Cell>),
    NoSolution,
}

pub struct Win {
    pub previous_best: Option<u64>,
    /// How far the picture has been revealed, from 0 to 1.
    pub reveal: f32,
}

pub struct Session {
    pub id: PuzzleId,
    pub label: String,
    pub source: Option<Source>,
    pub puzzle: Puzzle,
    pub game: Game,
    pub board: Board,
    /// `None` until the solver has answered.
    pub rating: Option<Rating>,
    /// The difficulty that a random puzzle was too small for.
    pub missed_difficulty: Option<Difficulty>,
    pub stroke: Option<Stroke>,
    pub advice: Option<Advice>,
    pub thinking: Option<Task<Result<Advice, Stopped>>>,
    pub win: Option<Win>,
    pub is_paused: bool,
    /// The clock waits for the first move, so that a board that is only looked at stays still.
    pub is_clock_running: bool,
    was_ticking: bool,
    rater: Option<Task<Result<Rated, Stopped>>>,
    /// How long the profile may yet go without the latest changes, if there are any.
    keep_in: Option<Duration>,
}

impl Session {
    pub fn new(label: String, puzzle: Puzzle, source: Option<Source>, record: &Record) -> Self {
        Self {
            id: PuzzleId::of(&puzzle.clues),
            game: record.resume(puzzle.clues.clone()),
            label,
            source,
            puzzle,
            board: Board::default(),
            rating: None,
            missed_difficulty: None,
            stroke: None,
            advice: None,
            thinking: None,
            win: None,
            is_paused: false,
            is_clock_running: false,
            was_ticking: false,
            rater: None,
            keep_in: None,
        }
    }

    /// Whether marks can be made.
    pub fn is_live(&self) -> bool {
        self.win.is_none() && !self.is_paused
    }

    /// The puzzle, with the player's own picture if they have solved it and it had none.
    pub fn puzzle_as_solved(&self) -> Puzzle {
        let picture = self
            .puzzle
            .picture
            .clone()
            .or_else(|| self.win.as_ref().map(|_| self.game.picture()));
        Puzzle {
            picture,
            ..self.puzzle.clone()
        }
    }

    pub fn apply(&mut self, chosen: Move, tool: Mark, shell: &mut Shell) {
        match chosen {
            Move::TogglePause => {
                self.is_paused ^= self.win.is_none();
                self.stroke = None;
            }
            Move::PlayAgain => (self.game, self.win) = (Game::new(self.puzzle.clues.clone()), None),
            Move::DismissAdvice => (self.advice, self.thinking) = (None, None),
            _ if !self.is_live() => {}
            Move::Gesture(gesture) => self.follow(gesture, tool, shell),
            Move::Undo => self.change(shell, Game::undo),
            Move::Redo => self.change(shell, Game::redo),
            Move::Clear => self.change(shell, Game::clear),
            Move::SettleMaybes(mark) => {
                self.change(shell, |game| game.replace_all(Mark::Maybe, mark))
            }
            Move::Hint => match self.advice.take() {
                Some(Advice::Hint {
                    hint,
                    shows_cells: false,
                }) => {
                    self.board.bring_into_view(hint.marks[0].0);
                    self.advice = Some(Advice::Hint {
                        hint,
                        shows_cells: true,
                    });
                }
                Some(Advice::Hint {
                    hint,
                    shows_cells: true,
                }) => self.change(shell, |game| game.set(hint.marks)),
                _ => self.ask(shell, |puzzle, marks, progress| {
                    let hint =
                        nonogram::hint(&puzzle.clues, puzzle.picture.as_ref(), marks, progress)?;
                    Ok(hint.map(|hint| Advice::Hint {
                        hint,
                        shows_cells: false,
                    }))
                }),
            },
            Move::Check => self.ask(shell, |puzzle, marks, progress| {
                Ok(
                    nonogram::mistakes(&puzzle.clues, puzzle.picture.as_ref(), marks, progress)?
                        .map(Advice::Mistakes),
                )
            }),
        }
    }

    fn follow(&mut self, gesture: Gesture, tool: Mark, shell: &mut Shell) {
        match gesture {
            Gesture::Begin(cell, brush) => {
                let mark = match brush {
                    Brush::Primary => tool,
                    Brush::Secondary => Mark::Crossed,
                    Brush::Note => Mark::Maybe,
                    Brush::Eraser => Mark::Blank,
                };
                self.stroke = Some(Stroke::at(cell, mark));
            }
            Gesture::Move(towards) => {
                self.stroke = self.stroke.map(|stroke| Stroke { towards, ..stroke })
            }
            Gesture::Cancel => self.stroke = None,
            Gesture::End => {
                let changes = self
                    .stroke
                    .take()
                    .map(|stroke| self.game.changes(stroke))
                    .unwrap_or_default();
                if !changes.is_empty() {
                    shell.play("mark");
                    self.change(shell, |game| game.set(changes));
                }
            }
        }
    }

    fn change(&mut self, shell: &mut Shell, change: impl FnOnce(&mut Game)) {
        let before = self.game.marks().clone();
        change(&mut self.game);
        self.thinking = None;
        self.advice = self
            .advice
            .take()
            .and_then(|advice| advice.after(&before, self.game.marks()));
        self.is_clock_running = true;
        self.keep_within(KEEP_DELAY);
        self.notice_win(shell);
    }

    fn notice_win(&mut self, shell: &mut Shell) {
        if self.win.is_none() && self.game.is_won() {
            let previous = shell.players.profile().nonogram.solved.get(&self.id);
            let reveal = if shell.settings.reduced_motion {
                1.0
            } else {
                0.0
            };
            self.win = Some(Win {
                previous_best: previous.map(|solved| solved.best_seconds),
                reveal,
            });
            (self.advice, self.is_clock_running) = (None, false);
            self.board.view.fit();
            self.keep_within(Duration::ZERO);
            shell.play("win");
        }
    }

    fn ask(&mut self, shell: &Shell, question: Question) {
        let (puzzle, marks) = (self.puzzle.clone(), self.game.marks().clone());
        self.advice = None;
        self.thinking = Some(Task::spawn(&shell.ctx(), move |progress| {
            Ok(question(&puzzle, &marks, progress)?.unwrap_or(Advice::NoSolution))
        }));
    }

    pub fn advance(&mut self, shell: &mut Shell, passed: Duration, is_showing: bool) {
        let ctx = shell.ctx();
        // A puzzle with nothing to fill is won as it opens.
        self.notice_win(shell);
        if let Some(Ok((rating, solution))) = Task::finished(&mut self.rater) {
            self.rating = Some(rating);
            if matches!(rating, Rating::Unique(_)) {
                self.puzzle.picture = solution;
            }
            ctx.request_repaint();
        } else if self.rating.is_none() && self.rater.is_none() {
            let clues = self.puzzle.clues.clone();
            self.rater = Some(Task::spawn(&ctx, move |progress| {
                nonogram::rate(&clues, RATING_TIME, progress)
            }));
        }
        if let Some(Ok(advice)) = Task::finished(&mut self.thinking) {
            if let Advice::Hint { hint, .. } = &advice {
                self.board.bring_into_view(hint.marks[0].0);
            }
            self.advice = Some(advice);
            self.game.assists = self.game.assists.saturating_add(1);
            self.is_clock_running = true;
            ctx.request_repaint();
        }

        if let Some(left) = &mut self.keep_in {
            *left = left.saturating_sub(passed);
            ctx.request_repaint_after(*left);
        }
        if self.is_clock_running && self.is_live() && is_showing && !keys::covered(&ctx) {
            // The wait before the frame that started the clock was not play.
            if std::mem::replace(&mut self.was_ticking, true) {
                self.game.elapsed += passed.min(LONGEST_FRAME);
            }
            self.keep_within(CLOCK_KEEP_DELAY);
            ctx.request_repaint_after(Duration::from_millis(
                1001 - u64::from(self.game.elapsed.subsec_millis()),
            ));
        } else {
            self.was_ticking = false;
        }
    }

    fn keep_within(&mut self, delay: Duration) {
        self.keep_in = Some(self.keep_in.map_or(delay, |left| left.min(delay)));
    }

    pub fn is_due_to_be_kept(&self) -> bool {
        self.keep_in == Some(Duration::ZERO) && self.stroke.is_none()
    }

    /// Writes any changes to the profile.
    pub fn keep(&mut self, shell: &mut Shell, browser: &Browser) {
        if self.keep_in.take().is_some() {
            let is_filed = browser.library().entries().any(|entry| entry.id == self.id);
            let unfiled = (!is_filed).then(|| Unfiled::new(&self.label, &self.puzzle));
            let player = shell.players.key().clone();
            shell.update_profile(&player, |profile| {
                profile.nonogram.keep(&self.game, unfiled.clone())
            });
        }
    }
}

impl Advice {
    /// What is left of the advice once the player has changed the marks: a hint stays while they
    /// work along its line, and a mistake stays flagged until it is touched.
    fn after(self, before: &Grid<Mark>, now: &Grid<Mark>) -> Option<Self> {
        match self {
            Self::Hint {
                mut hint,
                shows_cells,
            } => {
                let only_followed = now.cells().all(|cell| {
                    now[cell] == before[cell] || hint.marks.contains(&(cell, now[cell]))
                });
                hint.marks.retain(|&(cell, mark)| now[cell] != mark);
                (only_followed && !hint.marks.is_empty())
                    .then_some(Self::Hint { hint, shows_cells })
            }
            Self::Mistakes(mut cells) => {
                cells.retain(|&cell| now[cell] == before[cell]);
                (!cells.is_empty()).then_some(Self::Mistakes(cells))
            }
            Self::NoSolution => None,
        }
    }
}
