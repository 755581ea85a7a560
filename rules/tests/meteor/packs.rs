//! Packs, as files and as zips from strangers.

use std::io::{Cursor, Write};
use std::path::Path;

use rules::job::Job;
use rules::meteor::{Campaign, Input, Mode, PackFiles, Replay, Setup, Sources};
use rules::picture::{self, RgbImage};
use rules::progress::Progress;
use rules::random::seeded;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::mangled;

const FILES: [(&str, &str); 4] = [
    ("pack.ron", r#"(version: 2, name: "Mine", ending: "Done.")"#),
    (
        "things.ron",
        r#"(version: 2, things: {"a": (hits: 7)}, place: "coin")"#,
    ),
    ("levels/2.ron", r#"(version: 2, name: "Two", place: "a")"#),
    (
        "levels/10.ron",
        r#"(version: 2, name: "Ten", things: {"a": (extends: "a", size: 9)}, place: "a")"#,
    ),
];

fn zip_of<Name: ToString, Bytes: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (Name, Bytes)>,
) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.to_string(), SimpleFileOptions::DEFAULT)
            .unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn unzip(zip: &[u8]) -> Result<PackFiles, String> {
    PackFiles::unzip(Path::new("Mine.zip"), zip, |_| true).map_err(|it| it.to_string())
}

fn load(zip: &[u8]) -> Result<Campaign, String> {
    let mut sources = Sources::of_pack(unzip(zip)?).map_err(|it| it.to_string())?;
    sources.media = sources.media.run(&Progress::default());
    sources.load().map_err(|all| all[0].to_string())
}

fn with(name: &str, bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let others = FILES
        .iter()
        .filter(|it| it.0 != name)
        .map(|it| (it.0, it.1.as_bytes()));
    zip_of(others.chain([(name, bytes.as_ref())]))
}

#[test]
fn levels_go_by_name_share_the_definitions_and_end() {
    let campaign = load(&zip_of(FILES)).unwrap();
    let shape = |number| {
        let stage = campaign.stage(number);
        let thing = stage.thing(stage.kind_named("a").unwrap());
        let has_coin = stage.kind_named("coin").is_some();
        (
            stage.level.name.clone(),
            thing.hits,
            thing.size,
            has_coin,
            campaign.ending(number),
        )
    };
    assert_eq!(shape(1), ("Two".into(), 7, 32.0, true, None));
    assert_eq!(shape(2), ("Ten".into(), 7, 9.0, true, Some("Done.".into())));
}

#[test]
fn a_zip_as_any_system_makes_it_is_the_same_pack() {
    let clean = unzip(&zip_of(FILES)).unwrap();
    let renamed: [fn(&str) -> String; 3] = [
        |name| format!("My pack/{name}"),
        |name| format!("./{name}"),
        |name| name.replace('/', "\\"),
    ];
    for rename in renamed {
        let litter = [
            ("__MACOSX/levels/._2.ron", "\0"),
            (".DS_Store", "\0"),
            ("Thumbs.db", "\0"),
        ];
        let files = FILES
            .into_iter()
            .chain(litter)
            .map(|(name, text)| (rename(name), text));
        assert_eq!(unzip(&zip_of(files)), Ok(clean.clone()));
    }
    assert_eq!(unzip(&clean.zip().unwrap()), Ok(clean));
}

#[test]
fn nothing_leads_outside_a_pack() {
    for name in [
        "../a.ron",
        "levels/../../a.ron",
        "/etc/a.ron",
        "C:\\a.ron",
        "..\\a.png",
    ] {
        let refusal = unzip(&with(name, "")).unwrap_err();
        assert!(
            refusal.contains("outside") || refusal.contains("every system"),
            "{refusal}"
        );
    }
    let mut zip = ZipWriter::new_append(Cursor::new(zip_of(FILES))).unwrap();
    zip.add_symlink("art.png", "../art.png", SimpleFileOptions::DEFAULT)
        .unwrap();
    assert!(
        unzip(&zip.finish().unwrap().into_inner())
            .unwrap_err()
            .contains("is a link")
    );

    let level = r#"(version: 2, background: "../../art.png", place: "a")"#;
    assert!(
        load(&with("levels/2.ron", level))
            .unwrap_err()
            .contains("in this pack")
    );
}

#[test]
fn a_zip_is_refused_by_the_sizes_that_it_states_and_held_to_them() {
    let stating = |size: u32| {
        let mut zip = with("z.txt", [0; 5000]);
        // The unpacked size in the directory's last entry.
        let entry = zip.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
        zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        unzip(&zip).map(drop)
    };
    assert_eq!(stating(5000), Ok(()));
    assert!(
        stating(65 << 20)
            .unwrap_err()
            .ends_with("may come to 64 MiB")
    );
    assert!(stating(10).unwrap_err().contains("cannot be read"));
    let many = (0..2001).map(|number| (format!("{number}.txt"), ""));
    assert!(unzip(&zip_of(many)).unwrap_err().ends_with("2,000 files"));
}

#[test]
fn a_picture_or_a_sound_must_be_there_and_decode() {
    let png = picture::encode_png(RgbImage::new(4, 4)).unwrap();
    let wav = std::fs::read(crate::in_checkout("assets/sounds/click.wav")).unwrap();
    let things = r#"(version: 2, things: {"a": (sprite: "a.png", sounds: (hit: "sfx/a.wav"))})"#;
    let load_with = |media: [(&str, &[u8]); 2]| {
        let texts = FILES.map(|(name, text)| {
            (
                name,
                if name == "things.ron" { things } else { text }.as_bytes(),
            )
        });
        load(&zip_of(texts.into_iter().chain(media))).map(drop)
    };
    assert_eq!(
        load_with([("art/a.png", &png), ("sfx/a.wav", &wav)]),
        Ok(())
    );
    let missing = load_with([("a.png", &png), ("sfx/aa.wav", &wav)]).unwrap_err();
    assert!(
        missing.starts_with("Mine.zip/things.ron:1:") && missing.contains("sfx/aa.wav"),
        "{missing}"
    );
    for media in [
        [("a.png", &png[..30]), ("sfx/a.wav", &wav)],
        [("a.png", &png), ("sfx/a.wav", &png)],
    ] {
        assert!(load_with(media).unwrap_err().contains("cannot be used"));
    }
}

#[test]
fn a_replay_holds_its_packs_definitions() {
    let mut replay = Replay::new(Setup::new(Mode::Classic, 1, load(&zip_of(FILES)).unwrap()));
    replay.push([
        Input {
            special: true,
            ..Input::default()
        },
        Input::default(),
    ]);
    let read = Replay::decode(&replay.encode()).unwrap();
    assert!(read.setup.campaign.plays_like(&replay.setup.campaign));
    assert_eq!(read.setup.campaign.stage(2), replay.setup.campaign.stage(2));
    assert_eq!(read.inputs(0), replay.inputs(0));
}

#[test]
fn a_damaged_zip_is_refused_or_has_none_but_its_own_files() {
    let (mut random, zip, mut refused) = (seeded(12), zip_of(FILES), 0);
    for _ in 0..500 {
        match unzip(&mangled(&zip, &mut random)) {
            Ok(pack) => assert!(
                pack.files
                    .values()
                    .all(|blob| FILES.iter().any(|it| it.1.as_bytes() == &**blob))
            ),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 250);
}
