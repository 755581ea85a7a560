//! Export and Import of a whole home.

use std::fs;
use std::io::{Cursor, Write};

use pentacade::platform::storage;
use proptest::prelude::*;
use rules::home_archive::HomeArchive;
use rules::job::Job;
use rules::maze;

use crate::harness::{Game, in_checkout};

fn import(game: &mut Game, zip: &std::path::Path) {
    game.click("Settings");
    game.click("Import…");
    game.pick(zip);
}

fn walks(game: &Game) -> u64 {
    u64::from(game.profile().record::<maze::Record>().walks)
}

#[test]
fn a_home_moves_whole_and_what_it_replaces_is_kept() {
    let [mut from, mut to] = [3, 5].map(|walks| {
        let mut game = Game::new();
        game.change_record(move |record: &mut maze::Record| record.walks += walks);
        game.settle();
        storage::save_with_folders(&game.path(&format!("levels/mazes/{walks}.txt")), "S0E\n")
            .unwrap();
        game
    });
    let zip = from.path("all.zip");
    from.click("Settings");
    from.click("Export…");
    from.pick(&zip);
    from.wait_until(|_| zip.exists());

    import(&mut to, &zip);
    to.click("Import");
    assert!(to.has_exited());
    let to = to.restart();
    assert_eq!(walks(&to), 3);
    assert!(to.path("levels/mazes/3.txt").exists() && to.path("levels/mazes/5.txt").exists());
    let aside = fs::read_dir(to.path("profiles/replaced"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let old = fs::read_to_string(aside.path().join("profiles/guest/profile.ron")).unwrap();
    assert!(
        old.contains("walks: 5") && !to.path("import.zip").exists(),
        "{old}"
    );
}

#[test]
fn a_stored_home_is_read() {
    let archive = HomeArchive::read(&fs::read(in_checkout("tests/fixtures/home-v1.zip")).unwrap());
    assert_eq!(
        archive.unwrap().0[1],
        ("levels/mazes/a.txt".into(), b"S0E\n".into())
    );
}

#[test]
fn a_zip_that_is_no_home_or_leads_out_of_one_is_refused() {
    let label = |version| format!("(version: {version}, content: ())");
    for (label_name, version, name, words) in [
        ("other.ron", 1, "levels/a", "not a home"),
        ("pentacade-home.ron", 2, "levels/a", "a newer Pentacade"),
        (
            "pentacade-home.ron",
            1,
            "levels/../../a",
            "no part of a home",
        ),
        ("pentacade-home.ron", 1, "levels/..\\a", "no part of a home"),
        ("pentacade-home.ron", 1, "/levels/a", "no part of a home"),
        ("pentacade-home.ron", 1, "scripts/run", "no part of a home"),
    ] {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for name in [label_name, name] {
            zip.start_file(name, zip::write::SimpleFileOptions::default())
                .unwrap();
            zip.write_all(label(version).as_bytes()).unwrap();
        }
        let problem = HomeArchive::read(zip.finish().unwrap().get_ref()).unwrap_err();
        assert!(problem.to_string().contains(words), "{name}: {problem}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]
    #[test]
    fn an_archive_comes_back_whole_or_not_at_all(
        files in prop::collection::btree_map("(levels|profiles)(/[a-zé]{1,5}){1,3}", any::<Vec<u8>>(), 0..5),
        cut in any::<prop::sample::Index>(),
    ) {
        let archive = HomeArchive(files.into_iter().collect());
        let bytes = archive.clone().run(&Default::default()).unwrap().bytes;
        prop_assert_eq!(HomeArchive::read(&bytes).unwrap(), archive);
        prop_assert!(HomeArchive::read(&bytes[..cut.index(bytes.len())]).is_err());
    }
}
