//! Which puzzles the library shows, and in what order.

use egui::{ComboBox, Ui};
use rules::nonogram::{Difficulty, Rating, Record, Summary};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Selection {
    pub state: Option<State>,
    size: Option<Size>,
    difficulty: Option<Difficulty>,
    is_colour: Option<bool>,
    order: Order,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum State {
    Unsolved,
    Begun,
    Solved,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Size {
    Small,
    Medium,
    Large,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Order {
    #[default]
    Name,
    Size,
    Difficulty,
    Colours,
    State,
}

pub const STATES: [(Option<State>, &str); 4] = [
    (None, "All"),
    (Some(State::Unsolved), "Unsolved"),
    (Some(State::Begun), "Begun"),
    (Some(State::Solved), "Solved"),
];

impl Selection {
    pub fn has(self, puzzle: &Summary, record: &Record) -> bool {
        let size = match puzzle.height.max(puzzle.width) {
            ..=10 => Size::Small,
            11..=20 => Size::Medium,
            _ => Size::Large,
        };
        self.state.is_none_or(|state| match state {
            State::Begun => record.started.contains_key(&puzzle.id),
            _ => record.solved.contains_key(&puzzle.id) == (state == State::Solved),
        }) && self.size.is_none_or(|wanted| wanted == size)
            && self
                .difficulty
                .is_none_or(|wanted| puzzle.rating == Rating::Unique(wanted))
            && self
                .is_colour
                .is_none_or(|wanted| wanted == (puzzle.inks > 1))
    }

    /// What to sort by. Puzzles that tie stay in the order of play.
    pub fn rank(self, puzzle: &Summary, record: &Record) -> (Option<Rating>, usize) {
        let cells = puzzle.height * puzzle.width;
        match self.order {
            Order::Name => (None, 0),
            Order::Size => (None, cells),
            Order::Difficulty => (Some(puzzle.rating), cells),
            Order::Colours => (None, puzzle.inks),
            Order::State if record.started.contains_key(&puzzle.id) => (None, 0),
            Order::State => (
                None,
                1 + usize::from(record.solved.contains_key(&puzzle.id)),
            ),
        }
    }

    pub fn lists(&mut self, ui: &mut Ui) {
        let sizes = [
            (None, "Any size"),
            (Some(Size::Small), "Up to 10"),
            (Some(Size::Medium), "11 to 20"),
            (Some(Size::Large), "Over 20"),
        ];
        list(ui, &mut self.size, &sizes);
        let levels = Difficulty::ALL.map(|level| (Some(level), level.name()));
        list(
            ui,
            &mut self.difficulty,
            &[&[(None, "Any difficulty")], &levels[..]].concat(),
        );
        list(
            ui,
            &mut self.is_colour,
            &[
                (None, "Any colours"),
                (Some(false), "Plain"),
                (Some(true), "In colour"),
            ],
        );
        let orders = [
            (Order::Name, "By name"),
            (Order::Size, "By size"),
            (Order::Difficulty, "By difficulty"),
            (Order::Colours, "By colours"),
            (Order::State, "By state"),
        ];
        list(ui, &mut self.order, &orders);
    }
}

fn list<Value: Copy + PartialEq>(ui: &mut Ui, value: &mut Value, choices: &[(Value, &str)]) {
    let name = choices
        .iter()
        .find(|it| it.0 == *value)
        .map_or("", |it| it.1);
    let list = ComboBox::from_id_salt(choices[0].1)
        .selected_text(name)
        .width(0.0);
    let shown = list.show_ui(ui, |ui| {
        for &(choice, name) in choices {
            ui.selectable_value(value, choice, name);
        }
    });
    ui.ctx()
        .accesskit_node_builder(shown.response.id, |node| node.set_label(name));
}
