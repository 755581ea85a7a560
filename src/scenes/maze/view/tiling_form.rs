//! The fields for a grid and its size.

use egui::{Response, Ui};
use rules::maze::{Grid, Tiling};
use rules::text::sentence;

use crate::shell::editor::toolbar;
use crate::ui::form::{number_field, size_fields};
use crate::ui::{Command, icon, widgets};

/// In the order of [`Grid::ALL`]: each one's button, and the rows and columns that suit it.
const GRIDS: [(Command, usize, usize); 5] = [
    (
        Command::new("Tiles", icon::CHECKERBOARD).hint("Walls are tiles too"),
        31,
        41,
    ),
    (
        Command::new("Square", icon::GRID_FOUR).hint("Square cells with thin walls"),
        18,
        22,
    ),
    (Command::new("Hexagonal", icon::HEXAGON), 21, 22),
    (Command::new("Triangular", icon::TRIANGLE), 16, 33),
    (Command::new("Round", icon::TARGET), 12, 12),
];

/// What has been chosen and typed so far.
pub struct TilingForm {
    pub grid: Grid,
    rows: String,
    cols: String,
    is_typed: bool,
}

impl TilingForm {
    pub fn suiting(grid: Grid) -> Self {
        let (_, rows, cols) = GRIDS[grid as usize];
        Self {
            grid,
            rows: rows.to_string(),
            cols: cols.to_string(),
            is_typed: false,
        }
    }

    pub fn of(tiling: Tiling) -> Self {
        Self {
            grid: tiling.grid(),
            rows: tiling.rows().to_string(),
            // A round grid's longest ring is no width for another grid.
            cols: if tiling.grid() == Grid::Round {
                tiling.rows()
            } else {
                tiling.cols()
            }
            .to_string(),
            is_typed: false,
        }
    }

    pub fn tiling(&self) -> Result<Tiling, String> {
        Tiling::parse(self.grid, &self.rows, &self.cols).map_err(sentence)
    }

    /// A size means something else on another grid, so that has one of its own until one is typed.
    pub fn grid_buttons(&mut self, ui: &mut Ui) {
        widgets::section(ui, &format!("Grid: {}", self.grid.label()));
        if let Some(grid) = grid_buttons(ui, &[self.grid]).filter(|&grid| grid != self.grid) {
            match self.is_typed {
                true => self.grid = grid,
                false => *self = Self::suiting(grid),
            }
        }
    }

    pub fn size_fields(&mut self, ui: &mut Ui) -> Vec<Response> {
        let fields = match self.grid {
            Grid::Round => vec![
                ui.scope(|ui| number_field(ui, &mut self.rows, "Rings"))
                    .inner,
            ],
            _ => size_fields(ui, &mut self.rows, &mut self.cols).into(),
        };
        self.is_typed |= fields.iter().any(Response::changed);
        fields
    }
}

/// Returns the one that was clicked.
pub fn grid_buttons(ui: &mut Ui, chosen: &[Grid]) -> Option<Grid> {
    let mut clicked = None;
    toolbar(ui, GRIDS.len(), |ui| {
        for (grid, (command, ..)) in Grid::ALL.into_iter().zip(GRIDS) {
            if command.toggle_button(ui, chosen.contains(&grid)) {
                clicked = Some(grid);
            }
        }
    });
    clicked
}
