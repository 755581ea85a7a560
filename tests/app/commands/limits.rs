//! Input past any stated limit is refused with its cause, within 1 GB of address space.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::thread;

use rules::files::MIB;
use rules::meteor::{Campaign, Level, MAX_REPLAY_TICKS, Mode, Replay, Setup};
use rules::picture::{self, GrayImage, Luma};
use rules::text::thousands;
use tempfile::tempdir;

use super::write;
use crate::harness::binary;

const CAP_IN_KIB: u64 = 1_000_000_000 / 1024;

const MAZE: &[&str] = &["maze solve F", "check F"];
const NONOGRAM: &[&str] = &["nonogram solve F", "check F"];
const TREE: &[&str] = &["tree convert F out.txt", "check F"];
const SLIDER: &[&str] = &["slider solve < F", "check F"];
const REPLAY: &[&str] = &["meteor replay F", "check F"];
const MASK: &[&str] = &["maze generate 9 9 --mask F"];
const CAMPAIGN: &[&str] = &["meteor simulate --ticks 1", "check levels"];

const LEVEL_FILE: &str = "levels/meteor/a.ron";

/// Each command is the rest of a line of shell, with `F` for the input.
#[track_caller]
fn assert_all_refuse(folder: &Path, commands: &[&str], cause: &str) {
    let binary = binary(folder);
    for command in commands {
        let mut shell = Command::new("sh");
        for (name, value) in binary.get_envs() {
            match value {
                Some(value) => shell.env(name, value),
                None => shell.env_remove(name),
            };
        }
        let script = format!("ulimit -v {CAP_IN_KIB} && exec \"$0\" {command}");
        shell
            .current_dir(folder)
            .args(["-c", &script])
            .arg(binary.get_program());
        let ran = shell.output().unwrap();
        let said = String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap();
        assert!(
            ran.status.code() == Some(1) && said.contains(cause),
            "`{command}` should say `{cause}`, but ended with {} after: {said:.600}",
            ran.status
        );
    }
}

#[track_caller]
fn assert_refused(content: impl AsRef<[u8]>, commands: &[&str], cause: &str) {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("F"), content).unwrap();
    assert_all_refuse(folder.path(), commands, cause);
}

fn over(bytes: u64) -> String {
    format!("over the limit of {} bytes", thousands(bytes))
}

/// As many of `piece` as leave a little room in a file of this size.
fn filling(piece: &str, mebibytes: usize) -> String {
    piece.repeat(((mebibytes << 20) - 100) / piece.len())
}

#[test]
fn a_file_one_byte_too_large_is_refused() {
    let maze = [MAZE, &["F", "maze generate --complete F"]].concat();
    let level = Level::default().to_ron();
    for (name, start, limit, commands) in [
        ("F", "2 2\nS1\n0E\n", 128 * MIB, &maze[..]),
        ("F", "2x1:1/1/2", 32 * MIB, NONOGRAM),
        ("F", "0 AnchorPane\n", 64 * MIB, TREE),
        ("F", "1 2 0 3\n", 16 * MIB, &["check F"]),
        ("F", "1", 16 * MIB, &["slider solve < F"]),
        ("F", "Pentacade replay\n", 64 * MIB, REPLAY),
        ("F", "", 64 * MIB, MASK),
        (LEVEL_FILE, &level, 128 << 10, CAMPAIGN),
        ("F", "(version: 1, ranks: [", 128 << 10, &["check F"]),
        (
            "profile.ron",
            "(version: 1",
            64 * MIB,
            &["check profile.ron"],
        ),
    ] {
        let folder = tempdir().unwrap();
        write(folder.path(), name, start);
        let file = File::options().write(true).open(folder.path().join(name));
        file.unwrap().set_len(limit + 1).unwrap();
        assert_all_refuse(folder.path(), commands, &over(limit));
    }
}

#[test]
fn a_device_or_a_pipe_with_no_end_is_refused() {
    let (device, pipe) = (tempdir().unwrap(), tempdir().unwrap());
    std::os::unix::fs::symlink("/dev/zero", device.path().join("F")).unwrap();
    let fifo = pipe.path().join("F");
    assert!(
        Command::new("mkfifo")
            .arg(&fifo)
            .status()
            .unwrap()
            .success()
    );
    // The window would have to wait, so it does not try.
    for folder in [&device, &pipe] {
        assert_all_refuse(folder.path(), &["F"], "it is not a file");
    }
    for (command, limit) in [
        ("check F", 128),
        ("maze solve F", 128),
        ("maze generate 9 9 --mask F", 64),
        ("nonogram solve F", 32),
        ("tree shell F", 64),
        ("tree shell < F", 64),
        ("meteor replay F", 64),
        ("slider solve < F", 16),
    ] {
        assert_all_refuse(device.path(), &[command], &over(limit * MIB));
        let fifo = fifo.clone();
        let writer = thread::spawn(move || {
            let mut end = File::options().write(true).open(fifo).unwrap();
            while end.write_all(&[b'1'; 1 << 16]).is_ok() {}
        });
        assert_all_refuse(pipe.path(), &[command], &over(limit * MIB));
        writer.join().unwrap();
    }
}

#[test]
fn a_maze_too_large_is_refused_in_every_format() {
    let cause = "from 2 to 4,096";
    for small in [
        "4097 2\nS1\n0E\n",
        "2 10000000000000000000000 S1 0E",
        "type octile\nheight 4000000000\nwidth 4000000000\nmap\n..\n",
        &format!("SE\n{}", "01\n".repeat(4096)),
        &format!("SE{0}\n00{0}\n", "0".repeat(4095)),
        &format!("o---o\n{}", "| S |\no---o\n".repeat(2048)),
    ] {
        assert_refused(small, MAZE, cause);
    }
    let (tiles, walls) = ("01".repeat(2048), "# ".repeat(2047) + "##");
    assert_refused(format!("SE\n{}", filling("01\n", 128)), MAZE, cause);
    assert_refused(format!("SE{}", filling("01", 128)), MAZE, cause);
    assert_refused(filling(&format!("S{}\n", &tiles[1..]), 128), MAZE, cause);
    assert_refused(
        filling(&format!("{walls}\r\n"), 128),
        &["maze solve F"],
        cause,
    );
    assert_refused(filling("#.", 128), &["maze solve F"], cause);
    // Decoded, each of these bytes would take three.
    assert_refused(b"\x80\r".repeat(64 << 20), &["maze solve F"], cause);
}

#[test]
fn a_nonogram_too_large_is_refused_in_every_format() {
    for declared in [
        "1025 2\n01\n10\n",
        "width 99999999999999999999\nheight 1\nrows\n1\ncolumns\n1\n",
        "4000000000x4000000000:1/1",
    ] {
        assert_refused(declared, NONOGRAM, "from 1 to 1024 cells");
    }
    let ones = "1\n".repeat(1025);
    let clues = |line: &str| {
        format!(
            "<puzzle><clues type='rows'>{line}</clues><clues type='columns'><line/></clues></puzzle>"
        )
    };
    for large in [
        "01\n".repeat(1025),
        filling("01", 32),
        format!("rows\n{ones}columns\n1\n"),
        format!("columns\n1\nrows\n{}", filling("1,", 32)),
        format!(":\n{ones}:\n1\n"),
        format!("1x1:{}/1", filling("1.", 32)),
        clues(&"<line/>".repeat(1025)),
        clues(&format!(
            "<line>{}</line>",
            "<count>1</count>".repeat(1_500_000)
        )),
        format!(
            "<puzzle><solution><image>|{}|</image></solution></puzzle>",
            filling("X", 32)
        ),
    ] {
        assert_refused(
            large,
            &["nonogram solve F"],
            "over the limit of 1024 cells a side",
        );
    }
    assert_refused("1x1:1025/1", NONOGRAM, "at most 1024");
    assert_refused(
        filling("01\n", 32),
        NONOGRAM,
        "over the limit of 50000 lines",
    );
}

#[test]
fn xml_that_would_swell_is_refused() {
    let attributes: String = (0..257).map(|number| format!(" a{number}=''")).collect();
    let namespaces = "<a xmlns:a='b'>".repeat(257);
    let entities: String = (1..10)
        .map(|level| {
            format!(
                "<!ENTITY e{level} '{}'>",
                format!("&e{};", level - 1).repeat(10)
            )
        })
        .collect();
    let laughs = format!("<!DOCTYPE a [<!ENTITY e0 '1'>{entities}]>");

    for (root, mebibytes, commands) in [("puzzle", 32, NONOGRAM), ("VBox", 64, TREE)] {
        for (inside, cause) in [
            (format!("<a{attributes}/>"), "limited to 256 attributes"),
            (namespaces.clone(), "as many namespaces"),
            (filling("<a/>", mebibytes), "00,000 XML elements and texts"),
            (filling("=", mebibytes), "2,000,000 equals signs"),
        ] {
            assert_refused(format!("<{root}>{inside}</{root}>"), commands, cause);
        }
    }
    assert_refused(format!("{laughs}<VBox>&e9;</VBox>"), TREE, "DOCTYPE");
    let clues = "<clues type='rows'><line><count>&e9;</count></line></clues>";
    assert_refused(
        format!("{laughs}<puzzle>{clues}</puzzle>"),
        NONOGRAM,
        "\"&e9;\" is not a clue",
    );
}

#[test]
fn a_tree_too_large_is_refused_in_both_formats() {
    let chain: String = (1..=256)
        .map(|depth| format!("0{} VBox\n", "-0".repeat(depth)))
        .collect();
    let nested = |levels| "<VBox>".repeat(levels) + &"</VBox>".repeat(levels);
    let mut bushy = String::from("0-0 VBox\n");
    let mut level = vec!["0-0".to_owned()];
    for _ in 0..6 {
        let children = |parent: &String| {
            (0..8)
                .map(|index| format!("{parent}-{index}"))
                .collect::<Vec<_>>()
        };
        level = level.iter().flat_map(children).collect();
        bushy.extend(level.iter().map(|position| format!("{position} VBox\n")));
    }

    for (nodes, cause) in [
        (chain, "256 levels"),
        (format!("0{} VBox", filling("-0", 64)), "256 levels"),
        (bushy, "250,000 nodes"),
        (
            format!("0-0 Label {}", filling("x", 64)),
            "100,000 characters",
        ),
    ] {
        assert_refused(format!("0 AnchorPane\n{nodes}"), TREE, cause);
    }
    for (fxml, cause) in [
        (nested(257), "256 levels"),
        (nested(1_400_000), "256 levels"),
        (
            format!("<VBox>{}</VBox>", "<Label/>".repeat(1_400_000)),
            "250,000 nodes",
        ),
        (
            format!("<VBox><Label text='{}'/></VBox>", filling("x", 64)),
            "100,000 characters",
        ),
    ] {
        assert_refused(fxml, TREE, cause);
    }
}

#[test]
fn a_slider_board_too_large_is_refused() {
    let tiles: Vec<_> = (0..441).map(|tile| tile.to_string()).collect();
    assert_refused(tiles.join(" "), &["slider solve < F"], "of 400 (20x20)");
    assert_refused(
        format!("1 2 0 3\n{}", filling("7 ", 16)),
        SLIDER,
        "of 400 (20x20)",
    );
    assert_refused(
        format!("SLIDE1-10-{}", filling("7", 16)),
        SLIDER,
        "mistyped or cut short",
    );
}

/// A few bytes of PNG whose header claims this many pixels.
fn png_claiming(width: u32, height: u32) -> Vec<u8> {
    let mut file = picture::encode_png(GrayImage::new(1, 1)).unwrap();
    file[16..24].copy_from_slice([width, height].map(u32::to_be_bytes).as_flattened());
    let checksum = crc32fast::hash(&file[12..29]);
    file[29..33].copy_from_slice(&checksum.to_be_bytes());
    file
}

fn jpeg_claiming(side: u16) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    GrayImage::new(1, 1)
        .write_to(&mut file, image::ImageFormat::Jpeg)
        .unwrap();
    let mut file = file.into_inner();
    let frame = file
        .windows(2)
        .position(|marker| marker == [0xff, 0xc0])
        .unwrap();
    file[frame + 5..][..4].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
    file
}

/// The files hold one pixel, so any other cause would show that decoding was tried.
#[test]
fn a_picture_too_large_is_refused_from_its_header() {
    for file in [
        png_claiming(16_385, 1),
        png_claiming(8193, 8192),
        png_claiming(1 << 20, 1 << 20),
        jpeg_claiming(60_000),
    ] {
        assert_refused(
            file,
            &[MAZE, MASK].concat(),
            "over the limit of 16,384 pixels a side",
        );
    }
    let too_wide = GrayImage::from_fn(4097, 3, |x, y| Luma([(x + y) as u8 % 2 * 255]));
    assert_refused(
        picture::encode_png(too_wide).unwrap(),
        MAZE,
        "from 2 to 4,096",
    );

    let home = tempdir().unwrap();
    let level = Level {
        background: "wide.png".into(),
        ..Level::default()
    };
    write(home.path(), LEVEL_FILE, level.to_ron());
    write(
        home.path(),
        "levels/meteor/wide.png",
        png_claiming(8193, 4096),
    );
    assert_all_refuse(home.path(), CAMPAIGN, "over 8192 pixels on a side");
}

#[test]
fn levels_and_stored_files_past_their_limits_are_refused() {
    let level = Level::default().to_ron();
    let deep = "[".repeat(50_000) + &"]".repeat(50_000);
    for (source, cause) in [
        (
            level.replace("count: 4", "count: 1000001"),
            "from 1 to 1000000",
        ),
        (
            level.replace("count: 4", &format!("count: {deep}")),
            "nested more than 128 deep",
        ),
        (
            level.replace("nebula-blue.png", &"x".repeat(100_000)),
            "an image's name",
        ),
    ] {
        let home = tempdir().unwrap();
        write(home.path(), LEVEL_FILE, source);
        assert_all_refuse(home.path(), CAMPAIGN, cause);
    }
    let stored = format!("(version: 1, content: {}", filling("[", 64));
    assert_refused(stored, &["check F"], "brackets are nested");

    let home = tempdir().unwrap();
    write(home.path(), LEVEL_FILE, &level);
    for copy in 0..1000 {
        std::fs::write(
            home.path().join(format!("levels/meteor/{copy}.ron")),
            &level,
        )
        .unwrap();
    }
    assert_all_refuse(home.path(), CAMPAIGN, "from 1 to 1000 level files");
}

#[test]
fn a_replay_past_its_limits_is_refused() {
    let campaign = Campaign::of_one(Level::default());
    let fresh = Replay::new(Setup::new(Mode::Classic, 0, campaign.clone()));
    // After the signature and the version come the body's length and checksum, then the body.
    let with_inputs = |inputs: &[u8]| {
        let file = fresh.encode();
        let body = [&file[29..], inputs].concat();
        let seal = [body.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
        [&file[..21], seal.as_flattened(), &body].concat()
    };
    let one_tick = [1, 0];
    assert_eq!(Replay::decode(&with_inputs(&one_tick)).unwrap().ticks(), 1);

    let mut reloaded = fresh.clone();
    reloaded.reloads = vec![rules::meteor::Reload { tick: 0, campaign }; 20_000];
    for file in [
        with_inputs(&one_tick.repeat(MAX_REPLAY_TICKS as usize + 1)),
        with_inputs(&[0xff, 0xff, 0xff, 0xff, 0x7f, 0]),
        reloaded.encode(),
    ] {
        assert_refused(file, REPLAY, "does not hold a valid game");
    }
}
