//! Folders of level files, and the images that they name.

use std::fs;
use std::path::Path;

use rand::RngExt;
use rules::job::Job;
use rules::meteor::assets::{self, MediaKind};
use rules::meteor::{self, Campaign, Level, Media, Mode, Sources};
use rules::picture::{self, RgbImage};
use rules::progress::Progress;
use rules::random::seeded;

use crate::{in_checkout, sample};

fn range(first: u32, last: u32) -> Level {
    Level {
        first,
        last,
        ..sample()
    }
}

/// Files in a folder, by name.
fn sources(files: &[(String, String)]) -> Sources {
    let paths = files.iter().map(|(name, _)| name.into()).collect();
    let read = |path: &Path| {
        let (_, text) = files.iter().find(|(name, _)| path == name).unwrap();
        Ok(text.clone().into())
    };
    Sources::new(Some(Path::new("")), paths, read).unwrap()
}

fn sources_of(levels: &[Level]) -> Sources {
    let file = |(level, name): (&Level, char)| (format!("{name}.ron"), level.to_ron());
    sources(&Vec::from_iter(levels.iter().zip('a'..).map(file)))
}

fn load(sources: &Sources) -> Result<Campaign, Vec<String>> {
    (sources.load()).map_err(|problems| problems.iter().map(ToString::to_string).collect())
}

fn shipped(mode: Mode) -> Campaign {
    let entries = fs::read_dir(in_checkout("levels").join(mode.folder())).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path()).collect();
    load(&Sources::new(None, paths, |path| Ok(fs::read(path).unwrap())).unwrap()).unwrap()
}

#[test]
fn each_level_has_its_range_and_the_last_goes_on() {
    let campaign = load(&sources_of(&[range(4, 6), range(1, 3)])).unwrap();
    assert_eq!(
        [1, 3, 4, 6, 7, u32::MAX].map(|number| campaign.level(number).first),
        [1, 1, 4, 4, 4, 4]
    );
    assert_eq!(campaign.level(9).meteor_count(9), 4 + 5);
}

#[test]
fn gaps_and_overlaps_are_reported_at_the_later_file() {
    let sources = sources_of(&[range(2, 5), range(4, 9), range(12, 12)]);
    let expected = [
        "a.ron:3:12: there is a gap: no file describes level 1",
        "b.ron:3:12: ranges overlap: a.ron also describes levels 4 to 5",
        "c.ron:3:12: there is a gap: no file describes levels 10 to 11",
    ];
    assert_eq!(load(&sources).unwrap_err(), expected);
    assert_eq!(meteor::check_campaign(Path::new(""), Ok(sources)).len(), 3);
}

#[test]
fn check_reports_a_stray_file_only_where_the_game_would_trip_on_it() {
    let ranks = fs::read_to_string(in_checkout("levels/ranks.ron")).unwrap();
    let slip = format!("# Mine\n{}", range(4, 4).to_ron());
    for (folder, other, problems) in [
        ("levels/meteor/swarm", &ranks, 1),
        ("drafts", &ranks, 0),
        ("levels/meteor/swarm", &slip, 0),
    ] {
        let files = [
            ("a.ron".into(), sample().to_ron()),
            ("b.ron".into(), other.clone()),
        ];
        let found = meteor::check_campaign(Path::new(folder), Ok(sources(&files)));
        assert_eq!(found.len(), problems);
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

/// The job for a folder that holds `files`.
fn decode(sources: &Sources, files: &[(&str, &[u8])]) -> Media {
    let mut media = Media::read(sources.media_names(), |name| {
        let (_, bytes) = files.iter().find(|file| file.0 == name)?;
        Some(Ok(bytes.to_vec().into()))
    });
    media.recall(&sources.media.decoded().collect());
    media
}

#[test]
fn an_image_beside_the_file_wins_and_must_decode() {
    let image = |files: &[(&str, &[u8])]| {
        let mut sources = sources_of(&[sample()]);
        sources.media = decode(&sources, files).run(&Progress::default());
        load(&sources).map(|campaign| {
            campaign
                .media()
                .get("nebula-blue.png")
                .map(|it| it.to_vec())
        })
    };
    assert_eq!(image(&[]), Ok(None));

    let png = picture::encode_png(RgbImage::new(3, 3)).unwrap();
    assert_eq!(image(&[("nebula-blue.png", &png)]), Ok(Some(png.clone())));

    let small = image(&[("meteors.png", &png)]).unwrap_err();
    assert!(small[0].ends_with("it is too small for 4 by 4 cells"));

    let cut = image(&[("nebula-blue.png", &png[..png.len() / 2])]).unwrap_err();
    assert!(cut[0].starts_with("a.ron:5:17: the image \"nebula-blue.png\" cannot be used"));
}

#[test]
fn a_picture_is_decoded_once_for_all_files_and_again_only_when_it_changes() {
    let mut sources = sources_of(&[range(1, 1), range(2, 2), range(3, 3)]);
    let [png, wider] = [3, 4].map(|width| picture::encode_png(RgbImage::new(width, 3)).unwrap());
    let job = decode(&sources, &[("nebula-blue.png", &png)]);
    assert_eq!(job.to_decode(), 1);
    sources.media = job.run(&Progress::default());

    let again = decode(&sources, &[("nebula-blue.png", &png)]);
    assert_eq!(again.to_decode(), 0);
    assert_eq!(again.run(&Progress::default()), sources.media);
    assert_eq!(
        decode(&sources, &[("nebula-blue.png", &wider)]).to_decode(),
        1
    );
}

#[test]
fn only_ron_files_that_are_not_hidden_count() {
    let files =
        [".#a.ron", "a.ron~", "notes.txt", "B.RON"].map(|it| (it.into(), "nonsense".into()));
    assert_eq!(
        Vec::from_iter(sources(&files).files.iter().map(|it| &it.name)),
        ["B.RON"]
    );
}

#[test]
fn every_picture_and_sound_that_we_name_is_among_the_assets() {
    for name in [MediaKind::Image, MediaKind::Sound]
        .map(MediaKind::ours)
        .concat()
    {
        let path = assets::path_of(name).unwrap();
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
