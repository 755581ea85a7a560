//! Where the panels put their actions, and the one control that they all have.

use egui::Ui;

use crate::scenes::nonogram::action::Action;
use crate::scenes::nonogram::commands::TABS;
use crate::scenes::nonogram::state::Tab;
use crate::ui::widgets;

#[derive(Default)]
pub struct Outbox(pub Vec<Action>);

impl Outbox {
    pub fn send(&mut self, action: impl Into<Action>) {
        self.0.push(action.into());
    }

    pub fn send_if(&mut self, chosen: bool, action: impl Into<Action>) {
        if chosen {
            self.send(action);
        }
    }
}

pub fn tab_bar(ui: &mut Ui, mut tab: Tab, out: &mut Outbox) {
    let tabs = TABS.map(|(tab, command)| (tab, command.label));
    let changed = widgets::segmented(ui, &mut tab, &tabs);
    out.send_if(changed, Action::Show(tab));
}
