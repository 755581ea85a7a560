//! The RON files that the program writes for itself, and the code that trusts what they hold.

#![no_main]

use std::fmt::Debug;
use std::time::Duration;

use pentacade_fuzz::assert_sound;
use rules::document::Draft;
use rules::profile::{Profile, RecordKind};
use rules::store::{self, Stored};
use rules::{maze, meteor, nonogram, slider, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = text::decode(bytes);
    if source.contains("identity") {
        read_profile(&source).into_iter().for_each(use_profile);
    } else if source.contains("replay") {
        read::<meteor::Checkpoint>(&source);
    } else if source.contains("start") {
        read(&source)
            .and_then(slider::Game::resume)
            .into_iter()
            .for_each(play);
    } else if source.contains("text") {
        read::<Draft>(&source);
    } else if let Some(preferences) = read::<maze::Preferences>(&source) {
        preferences.look_alikes();
    }
});

fn read<Content: Stored + PartialEq + Debug>(source: &str) -> Option<Content> {
    let parsed = store::parse::<Content>(source);
    let content = parsed
        .inspect_err(|problem| assert_sound(problem, source))
        .ok()?;
    let written = format!(
        "(version: 1, content: {})",
        ron::to_string(&content).unwrap()
    );
    assert!(store::recognises(written.as_bytes()));
    assert_eq!(store::parse::<Content>(&written).as_ref(), Ok(&content));
    Some(content)
}

fn read_profile(source: &str) -> Option<Profile> {
    let kinds = [
        RecordKind::of::<meteor::Record>(),
        RecordKind::of::<slider::Record>(),
        RecordKind::of::<maze::Record>(),
        RecordKind::of::<nonogram::Record>(),
    ];
    let profile = Profile::parse(source, &kinds)
        .inspect_err(|problem| assert_sound(problem, source))
        .ok()?;
    let written = profile.write().unwrap();
    assert!(store::recognises(written.as_bytes()));
    let again = Profile::parse(&written, &kinds).unwrap();
    assert_eq!(again.write().unwrap(), written);
    Some(profile)
}

fn use_profile(mut profile: Profile) {
    let statistics = slider::Statistics::of(&profile.record::<slider::Record>().results);
    assert!(statistics.best_averages[0] <= statistics.averages[0]);
    for result in &profile.record::<slider::Record>().results {
        if let Some((game, splits)) = result.replay() {
            assert!(splits.iter().all(|split| split.moves <= game.move_count()));
        }
    }
    profile.change(|record: &mut maze::Record| {
        record.add(maze::Score::default());
        assert!(record.best_for(0, false).is_some());
    });

    for mode in meteor::Mode::ALL {
        let mut game = meteor::GameResult {
            mode,
            ..Default::default()
        };
        game.score.points = 1;
        profile.change(|record: &mut meteor::Record| {
            record.add(&game);
            assert!(record.best[&mode].len() <= meteor::LEADERBOARD_LENGTH);
            record.withdraw(&game);
        });
    }

    let record = profile.record::<nonogram::Record>();
    for unfiled in record.started.values().flat_map(|attempt| &attempt.unfiled) {
        if let Ok(puzzle) = nonogram::parse(&unfiled.text) {
            let game = record.resume(puzzle.clues.clone());
            let mut kept = nonogram::Record::default();
            kept.keep(&nonogram::Checkpoint::of(&game, game.marks(), None));
            assert!(game.is_won() || kept.resume(puzzle.clues).marks() == game.marks());
        }
    }
}

fn play(mut game: slider::Game) {
    game.tick(Duration::from_secs(1));
    let report = slider::Report {
        game: &game,
        player: "",
        date: String::new(),
        optimum: None,
    };
    assert!(
        report
            .message()
            .ends_with(&slider::share_code(game.start()))
    );
    while game.undo().is_some() {}
    assert!(game.is_won() || game.board() == game.start());
    while game.can_redo() {
        assert!(game.redo().is_some());
    }
}
