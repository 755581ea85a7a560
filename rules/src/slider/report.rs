//! Results, as a file to keep or a few lines to share.

use super::code::share_code;
use super::game::{Deal, Game};
use super::move_text::letters;
use super::outcome::Outcome;
use super::statistics::{AVERAGES, Score};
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
        let optimum = self.optimum.map(|moves| moves.to_string());
        [
            ("Code", share_code(game.start())),
            ("Player", text::printable(self.player)),
            ("Date", self.date.clone()),
            ("Size", game.board().size().shortest_name()),
            ("Shuffles", game.deal().to_string()),
            ("Moves", game.move_count().to_string()),
            ("Optimal moves", optimum.unwrap_or_default()),
            ("Time in seconds", decimal(game.millis())),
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
        let size = game.board().size();
        let deal = match game.deal() {
            Deal::Shuffles(shuffles) => format!(", {shuffles} shuffles"),
            Deal::Random => ", random board".to_owned(),
            Deal::Given => String::new(),
        };
        let moves = match game.move_count() {
            1 => "1 move".to_owned(),
            count => format!("{count} moves"),
        };
        let time = stopwatch(game.millis());
        let optimum = self.optimum.map(|moves| format!(" (optimum {moves})"));
        let optimum = optimum.unwrap_or_default();
        let help = if game.is_by_solver() {
            ", by the solver"
        } else if game.is_assisted() {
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
            "Pentacade slider {size}{deal}: {result}\nPaste this to play the same board: {code}"
        )
    }
}

/// A row for each result of one category, with the averages up to it. `date` words a result's time.
pub fn results_csv<'a>(
    results: impl IntoIterator<Item = &'a Outcome>,
    date: impl Fn(i64) -> String,
) -> String {
    let mut csv = format!(
        "Date,Size,Shuffles,Mode,Solved,Assisted,Time in seconds,Moves,Moves a second,{},\
         Starting board,Moves made\n",
        text::csv_line(AVERAGES.map(|count| format!("Average of {count}")))
    );
    let mut scores = Vec::new();
    for result in results {
        scores.extend(result.is_ranked().then(|| Score::of(result)));
        let average = |count: usize| {
            let first = scores.len().checked_sub(count);
            let average = Score::average(&scores[first.filter(|_| result.is_ranked())?..]);
            Some(average.thousandths().map_or("DNF".to_owned(), decimal))
        };
        let pace = result.moves_per_second().map(|pace| format!("{pace:.3}"));
        let figures = [
            date(result.finished),
            result.size.to_string(),
            result.deal.to_string(),
            result.contest.to_string(),
            yes_or_no(!result.dnf),
            yes_or_no(result.assisted),
            decimal(result.millis),
            result.moves.to_string(),
            pace.unwrap_or_default(),
        ];
        let averages = AVERAGES.map(|count| average(count).unwrap_or_default());
        let game = [&result.board, &result.moves_made].map(|text| text::printable(text));
        csv += &text::csv_line(figures.into_iter().chain(averages).chain(game));
        csv.push('\n');
    }
    csv
}

fn yes_or_no(answer: bool) -> String {
    if answer { "yes" } else { "no" }.to_owned()
}

fn decimal(thousandths: u64) -> String {
    format!("{}.{:03}", thousandths / 1000, thousandths % 1000)
}

/// Milliseconds as `0:07.25`, cut off at the hundredth as stopwatches do.
pub fn stopwatch(millis: u64) -> String {
    format!("{}.{:02}", text::clock(millis / 1000), millis % 1000 / 10)
}
