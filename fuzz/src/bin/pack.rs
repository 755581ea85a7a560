//! Meteor Blaster's packs: their zips, their sounds, and their files of definitions and levels.

#![no_main]

use std::path::Path;

use pentacade_fuzz::assert_sound;
use rules::meteor::design::forms;
use rules::meteor::{Mode, PackFiles, Replay, Setup, Sources, is_zip};
use rules::{sound, text};

const MANIFEST: &[u8] = br#"(version: 2, name: "a")"#;
const LEVEL: &[u8] = b"(version: 2)";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if is_zip(bytes) {
        if let Ok(pack) = PackFiles::unzip(Path::new("a.zip"), bytes, |_| true) {
            let is_inside = |name: &String| name.split('/').all(|it| !["", ".."].contains(&it));
            assert!(pack.files.keys().all(is_inside));
            read(pack);
        }
    } else if bytes.starts_with(b"RIFF") || bytes.starts_with(b"OggS") {
        let _ = sound::measure(bytes);
    } else {
        for name in ["pack.ron", "things.ron", "levels/1.ron"] {
            let mut files = vec![("pack.ron", MANIFEST), ("levels/1.ron", LEVEL)];
            files.retain(|file| file.0 != name);
            files.push((name, bytes));
            let files = files
                .iter()
                .map(|it| (it.0.to_owned(), it.1.to_vec().into()));
            read(PackFiles::new(Path::new("a"), files).unwrap());
        }
        if let Some(edited) = forms::added(&text::decode(bytes), "place", "[]", "\"mine\"") {
            assert!(rules::ron_syntax::parse(&edited).is_ok(), "{edited}");
        }
    }
});

fn read(pack: PackFiles) {
    let Ok(sources) = Sources::of_pack(pack) else {
        return;
    };
    let problems = match sources.check() {
        Ok(checked) => {
            let replay = Replay::new(Setup::new(Mode::Classic, 0, checked.content));
            let read = Replay::decode(&replay.encode()).unwrap().setup.campaign;
            assert_eq!(read.stage(1).rules, replay.setup.campaign.stage(1).rules);
            checked.warnings
        }
        Err(problems) => problems,
    };
    for problem in problems {
        let mut files = sources.files.iter();
        if let Some(file) = files.find(|it| Some(&it.path) == problem.file.as_ref()) {
            assert_sound(&problem, &file.text);
        }
    }
}
