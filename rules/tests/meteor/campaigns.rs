//! Folders of level files, and the images that they name.

use std::fs;
use std::path::Path;

use rand::RngExt;
use rules::meteor::{self, BACKGROUNDS, Campaign, Image, Level, Mode, SPRITE_SHEETS, Sources};
use rules::picture::{self, RgbImage};
use rules::random::seeded;
use tempfile::{TempDir, tempdir};

use crate::{in_checkout, sample};

fn range(first: u32, last: u32) -> Level {
    Level {
        first,
        last,
        ..sample()
    }
}

fn folder_of(levels: &[Level]) -> TempDir {
    let folder = tempdir().unwrap();
    for (level, name) in levels.iter().zip('a'..) {
        fs::write(folder.path().join(format!("{name}.ron")), level.to_ron()).unwrap();
    }
    folder
}

fn load(folder: &Path) -> Result<Campaign, Vec<String>> {
    let prefix = format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR);
    let loaded = Sources::in_folder(folder).unwrap().unwrap().load();
    loaded.map_err(|problems| {
        problems
            .iter()
            .map(|problem| problem.to_string().replace(&prefix, ""))
            .collect()
    })
}

fn shipped(mode: Mode) -> Campaign {
    load(&in_checkout("levels").join(mode.folder())).unwrap()
}

#[test]
fn each_level_has_its_range_and_the_last_goes_on() {
    let campaign = load(folder_of(&[range(4, 6), range(1, 3)]).path()).unwrap();
    assert_eq!(
        [1, 3, 4, 6, 7, u32::MAX].map(|number| campaign.level(number).first),
        [1, 1, 4, 4, 4, 4]
    );
    assert_eq!(campaign.level(9).meteor_count(9), 4 + 5);
}

#[test]
fn gaps_and_overlaps_are_reported_at_the_later_file() {
    let folder = folder_of(&[range(2, 5), range(4, 9), range(12, 12)]);
    let expected = [
        "a.ron:3:12: there is a gap: no file describes level 1",
        "b.ron:3:12: ranges overlap: a.ron also describes levels 4 to 5",
        "c.ron:3:12: there is a gap: no file describes levels 10 to 11",
    ];
    assert_eq!(load(folder.path()).unwrap_err(), expected);
    assert_eq!(meteor::check_campaign(folder.path()).len(), 3);
}

#[test]
fn check_reports_a_stray_file_only_where_the_game_would_trip_on_it() {
    let home = tempdir().unwrap();
    for (folder, problems) in [("levels/meteor/swarm", 1), ("drafts", 0)] {
        let folder = home.path().join(folder);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("a.ron"), sample().to_ron()).unwrap();
        fs::copy(in_checkout("levels/ranks.ron"), folder.join("ranks.ron")).unwrap();
        assert_eq!(meteor::check_campaign(&folder).len(), problems);
    }
}

#[test]
fn faults_cover_exactly_the_levels_that_are_not_described_once() {
    let mut random = seeded(4);
    for _ in 0..500 {
        let mut random_range = || {
            let first = random.random_range(1..12);
            range(first, first + random.random_range(0..5))
        };
        let ranges = [
            random_range(),
            random_range(),
            random_range(),
            random_range(),
        ];
        let faults = meteor::faults(&ranges);
        for number in 1..=ranges.iter().map(|range| range.last).max().unwrap() {
            let files = ranges
                .iter()
                .filter(|range| (range.first..=range.last).contains(&number))
                .count();
            let fault = faults
                .iter()
                .find(|fault| (fault.from..=fault.to).contains(&number));
            assert_eq!(
                fault.map(|fault| fault.overlaps.is_some()),
                (files != 1).then_some(files > 1)
            );
        }
    }
}

#[test]
fn an_image_beside_the_file_wins_and_must_decode() {
    let folder = folder_of(&[sample()]);
    let image = || load(folder.path()).map(|campaign| campaign.image("nebula-blue.png").unwrap());
    assert_eq!(
        image(),
        Ok(Image::Asset("backgrounds/nebula-blue.png".into()))
    );

    let own = folder.path().join("nebula-blue.png");
    let png = picture::encode_png(RgbImage::new(3, 3)).unwrap();
    fs::write(&own, &png).unwrap();
    assert_eq!(image(), Ok(Image::File(own.clone())));

    fs::write(folder.path().join("meteors.png"), &png).unwrap();
    assert!(image().unwrap_err()[0].ends_with("it is too small for 4 by 4 cells"));

    fs::write(&own, &png[..png.len() / 2]).unwrap();
    assert!(
        image().unwrap_err()[0]
            .starts_with("a.ron:5:17: the image \"nebula-blue.png\" cannot be used")
    );
}

#[test]
fn only_ron_files_directly_in_the_folder_count() {
    let folder = tempdir().unwrap();
    assert_eq!(Sources::in_folder(&folder.path().join("absent")), Ok(None));
    fs::create_dir(folder.path().join("arcade")).unwrap();
    for name in ["arcade/a.ron", ".#a.ron", "a.ron~", "notes.txt"] {
        fs::write(folder.path().join(name), "nonsense").unwrap();
    }
    assert_eq!(Sources::in_folder(folder.path()), Ok(None));
}

#[test]
fn a_campaign_is_copied_whole_or_not_at_all_and_never_over_another() {
    let text = sample().to_ron();
    let files = ["a.ron", "b.ron", "arcade/c.ron"].map(|name| (Path::new(name), text.as_bytes()));
    let embedded = Sources::embedded(Mode::Classic, files);
    let names = |folder: &Path| {
        let sources = Sources::in_folder(folder).unwrap();
        Vec::from_iter(
            sources
                .iter()
                .flat_map(|sources| &sources.files)
                .map(|file| file.file_name()),
        )
    };

    let home = tempdir().unwrap();
    let folder = home.path().join("levels/meteor");
    fs::create_dir_all(folder.join("b.ron")).unwrap();
    assert!(embedded.copy_to(&folder).is_err());
    assert!(names(&folder).is_empty());

    fs::remove_dir(folder.join("b.ron")).unwrap();
    embedded.copy_to(&folder).unwrap();
    assert_eq!(names(&folder), ["a.ron", "b.ron"]);

    fs::remove_file(folder.join("a.ron")).unwrap();
    embedded.copy_to(&folder).unwrap();
    assert_eq!(names(&folder), ["b.ron"]);
}

#[test]
fn every_image_that_we_name_is_among_the_assets() {
    for name in BACKGROUNDS.iter().chain(SPRITE_SHEETS) {
        let Some(Image::Asset(path)) = Image::find(name, None) else {
            panic!("{name} is not found");
        };
        assert!(in_checkout("assets").join(path).is_file(), "{name}");
    }
}

#[test]
fn classic_ramps_as_planned_with_no_arcade_rules() {
    let classic = shipped(Mode::Classic);
    let start = |number| {
        (
            classic.level(number).meteor_count(number),
            classic.level(number).meteors.max_speed,
        )
    };
    assert_eq!([1, 2, 10].map(start), [(6, 2.0), (6, 2.0), (18, 6.0)]);
    assert!(classic.ranges().last().unwrap().last >= 20);
    let promised = |level: &Level| {
        (
            level.points,
            level.shield_repair,
            level.splitting,
            level.craft,
        )
    };
    assert!(
        classic
            .ranges()
            .iter()
            .all(|level| promised(level) == promised(&Level::default()))
    );
    let arcade = |level: &Level| {
        (
            level.armoured,
            level.explosive,
            level.homing,
            level.saucers,
            level.boss,
            level.power_ups,
            level.hyperspace,
            level.combo,
        )
    };
    assert!(
        classic
            .ranges()
            .iter()
            .all(|level| arcade(level) == arcade(&Level::default()))
    );
}

#[test]
fn arcade_has_a_boss_at_every_tenth_level_and_swarm_reaches_a_hundred_thousand() {
    let arcade = shipped(Mode::Arcade);
    let guarded = (1..=50).filter(|&number| arcade.level(number).has_boss(number));
    assert_eq!(Vec::from_iter(guarded), [10, 20, 30, 40, 50]);
    let swarm = shipped(Mode::Swarm);
    assert_eq!(
        [1, 7, 99].map(|number| swarm.level(number).meteor_count(number)),
        [1000, 100_000, 100_000]
    );
}
