//! Puts wins and DNFs on the player's record.

use rules::slider::Record;

use crate::app::Players;
use crate::platform::clock;
use crate::scenes::slider::state::recording::Recording;
use crate::scenes::slider::state::session::{DnfChange, Session};

pub fn record_dnfs(session: &mut Session, players: &mut Players) {
    for change in std::mem::take(&mut session.dnf_changes) {
        let (DnfChange::Add(game) | DnfChange::Withdraw(game)) = &change;
        let dnf = game.outcome(clock::now().timestamp());
        players.change(&session.player, move |record: &mut Record| match change {
            DnfChange::Add(_) => record.results.push(dnf.clone()),
            DnfChange::Withdraw(_) => record.withdraw(&dnf),
        });
    }
}

/// Shows the board that has just been solved, and records it unless the solver did it.
pub fn finish(session: &mut Session, players: &mut Players) {
    let mut win = Recording::new(session.game.clone(), clock::now());
    if !win.game.is_by_solver() {
        let category = win.game.category();
        let statistics = |players: &Players| players.record::<Record>().statistics(category);
        let (before, outcome) = (statistics(players), win.game.outcome(win.date.timestamp()));
        players.change(&session.player, move |record: &mut Record| {
            record.results.push(outcome.clone())
        });
        win.records = statistics(players).records_since(&before, category.contest);
    }
    session.show_win(win);
}
