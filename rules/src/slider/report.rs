//! A game's result, as a file to keep or a few lines to share.

use super::code::share_code;
use super::game::{Deal, Game};
use super::moves::letters;
use crate::text;

const VERSION: u32 = 1;

pub struct Report<'a> {
    pub game: &'a Game,
    pub player: &'a str,
    pub date: String,
    /// The fewest moves that solve the starting board, if that is known.
    pub optimum: Option<usize>,
}

impl Report<'_> {
    /// The code comes before the player's name, which could look like one.
    fn fields(&self) -> [(&'static str, String); 12] {
        let game = self.game;
        let yes_or_no = |answer| if answer { "yes" } else { "no" }.to_owned();
        let optimum = self.optimum.map(|moves| moves.to_string());
        [
            ("Code", share_code(game.start())),
            ("Player", text::printable(self.player)),
            ("Date", self.date.clone()),
            ("Size", game.board().size().width().to_string()),
            ("Shuffles", game.deal().to_string()),
            ("Moves", game.move_count().to_string()),
            ("Optimal moves", optimum.unwrap_or_default()),
            (
                "Time in seconds",
                format!("{:.3}", game.elapsed().as_millis() as f64 / 1000.0),
            ),
            ("Solved", yes_or_no(game.is_won())),
            ("Assisted", yes_or_no(game.is_assisted())),
            ("Starting board", format!("{:#}", game.start())),
            ("Moves made", letters(&game.moves())),
        ]
    }

    pub fn text(&self) -> String {
        let fields = self.fields().into_iter();
        let lines = fields.filter(|(_, value)| !value.is_empty());
        let lines: String = lines
            .map(|(name, value)| format!("{name}: {value}\n"))
            .collect();
        format!("Pentacade slider result, version {VERSION}\n{lines}")
    }

    /// A header and one row.
    pub fn csv(&self) -> String {
        let fields = self.fields().into_iter();
        let fields = fields.chain([("Version", VERSION.to_string())]);
        let (names, values): (Vec<_>, Vec<_>) = fields.unzip();
        format!("{}\n{}\n", text::csv_line(names), text::csv_line(values))
    }

    /// A short message that ends with the code of the starting board.
    pub fn message(&self) -> String {
        let game = self.game;
        let size = game.board().size().width();
        let deal = match game.deal() {
            Deal::Shuffles(shuffles) => format!(", {shuffles} shuffles"),
            Deal::Random => ", random board".to_owned(),
            Deal::Given => String::new(),
        };
        let moves = match game.move_count() {
            1 => "1 move".to_owned(),
            count => format!("{count} moves"),
        };
        let time = stopwatch(game.elapsed().as_millis() as u64);
        let optimum = self.optimum.map(|moves| format!(" (optimum {moves})"));
        let optimum = optimum.unwrap_or_default();
        let help = if game.is_assisted() {
            ", with help"
        } else {
            ""
        };
        let result = if game.is_won() {
            format!("solved in {time} and {moves}{optimum}{help}")
        } else if game.is_under_way() {
            format!("{moves} and {time} so far{help}")
        } else {
            "can you solve it?".to_owned()
        };
        let code = share_code(game.start());
        format!(
            "Pentacade slider {size}x{size}{deal}: {result}\nPaste this to play the same board: {code}"
        )
    }
}

/// Milliseconds as `0:07.25`, cut off at the hundredth as stopwatches do.
pub fn stopwatch(millis: u64) -> String {
    format!("{}.{:02}", text::clock(millis / 1000), millis % 1000 / 10)
}
