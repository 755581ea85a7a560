//! The replay file.

use rand::RngExt;
use rules::meteor::{
    Aim, Campaign, Checkpoint, GameResult, Input, Inputs, Level, Mode, PlayerResult, Reload,
    Replay, ReplayError, Setup,
};
use rules::profile::PlayerKey;
use rules::random::{Random, seeded};
use rules::store;

use crate::{mangled, sample};

/// The signature, then the version, the length and the checksum.
const HEADER: usize = 17 + 12;

fn random_inputs(random: &mut Random, ticks: usize) -> Vec<Inputs> {
    let mut held = Inputs::default();
    let tick = |_| {
        if random.random_bool(0.3) {
            let [left, right, thrust, fire, hyperspace, aims]: [bool; 6] = random.random();
            let aim = aims.then(|| Aim(random.random()));
            held[random.random_range(..2usize)] = Input {
                left,
                right,
                thrust,
                fire,
                hyperspace,
                special: false,
                pick: None,
                aim,
            };
        }
        held
    };
    (0..ticks).map(tick).collect()
}

fn recorded(inputs: &[Inputs]) -> Replay {
    let ranges = vec![
        sample(),
        Level {
            first: 4,
            last: 4,
            ..sample()
        },
    ];
    let campaign = Campaign::new(ranges).unwrap();
    let mut replay = Replay::new(Setup {
        players: 2,
        level: 3,
        ..Setup::new(Mode::Arcade, u64::MAX, campaign)
    });
    inputs.iter().for_each(|&inputs| replay.push(inputs));
    replay.scores = [12_345, 6];
    let campaign = Campaign::of_one(Level {
        first: 3,
        points: 7,
        ..sample()
    });
    replay.reloads.push(Reload { tick: 0, campaign });
    replay
}

#[test]
fn every_input_comes_back_from_the_file() {
    let mut random = seeded(5);
    for ticks in [0, 1, 2, 500] {
        let inputs = random_inputs(&mut random, ticks);
        let replay = Replay::decode(&recorded(&inputs).encode()).unwrap();
        assert_eq!(replay, recorded(&inputs));
        assert_eq!(
            Vec::from_iter((0..).map_while(|tick| replay.inputs(tick))),
            inputs
        );
    }
}

#[test]
fn names_come_back_and_only_they_need_the_second_version() {
    let mut replay = recorded(&random_inputs(&mut seeded(5), 40));
    assert_eq!(replay.encode()[17], 1);
    replay.names = vec!["Kočka".into(), "Wing".into()];
    assert_eq!(replay.encode()[17], 2);
    assert_eq!(Replay::decode(&replay.encode()), Ok(replay));
}

#[test]
fn a_checkpoint_comes_back_whole_or_not_at_all() {
    let result = |ticks| GameResult {
        ticks,
        ..GameResult::default()
    };
    let checkpoint = Checkpoint {
        results: vec![PlayerResult {
            player: PlayerKey::Guest,
            result: result(50),
            replaces: Some(result(20)),
        }],
        replay: recorded(&random_inputs(&mut seeded(9), 50)),
        is_over: false,
        waypoint: None,
    };
    let stored = store::write(&checkpoint).unwrap();
    assert_eq!(store::parse::<Checkpoint>(&stored).unwrap(), checkpoint);
    let altered = store::parse::<Checkpoint>(&stored.replace("Arcade", "Arcadf")).unwrap_err();
    assert!(altered.to_string().contains("checksum"), "{altered}");
}

#[test]
fn truncating_gives_the_replay_as_it_was_then() {
    let inputs = random_inputs(&mut seeded(6), 60);
    for tick in 0..=60 {
        let mut replay = recorded(&inputs);
        replay.truncate(tick as u64);
        assert_eq!(replay, recorded(&inputs[..tick]));
    }
}

#[test]
fn held_keys_take_no_room() {
    let size = |ticks| recorded(&vec![Inputs::default(); ticks]).encode().len();
    assert_eq!(size(200_000) - size(1), 2);
}

#[test]
fn every_cut_and_every_changed_bit_is_refused_with_its_cause() {
    let bytes = recorded(&random_inputs(&mut seeded(7), 50)).encode();
    for length in 0..bytes.len() {
        assert_eq!(
            Replay::decode(&bytes[..length]),
            Err(ReplayError::Truncated(length))
        );
    }
    for bit in 0..bytes.len() * 8 {
        let mut altered = bytes.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        let error = Replay::decode(&altered).unwrap_err();
        let is_right = match bit / 8 {
            ..17 => error == ReplayError::NotAReplay,
            17..21 if bit > 17 * 8 + 1 => matches!(error, ReplayError::Newer(_)),
            _ => matches!(error, ReplayError::Altered(_)),
        };
        assert!(is_right, "bit {bit}: {error}");
    }
    assert!(matches!(
        Replay::decode(&[&bytes[..], b"\n"].concat()),
        Err(ReplayError::Altered(_))
    ));
}

#[test]
fn nonsense_with_a_right_checksum_is_refused_or_is_a_valid_game() {
    let mut random = seeded(8);
    let bytes = recorded(&random_inputs(&mut random, 200)).encode();
    let mut refused = 0;
    for _ in 0..1000 {
        let body = mangled(&bytes[HEADER..], &mut random);
        let sums = [body.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
        match Replay::decode(&[&bytes[..HEADER - 8], sums.as_flattened(), &body].concat()) {
            Ok(replay) => assert_eq!(Replay::decode(&replay.encode()), Ok(replay)),
            Err(_) => refused += 1,
        }
    }
    assert!((500..1000).contains(&refused), "{refused}");
}

#[test]
fn an_aim_keeps_its_direction_whatever_the_turns() {
    for degrees in [-450.0_f32, -90.0, 270.0, 630.0] {
        assert_eq!(Aim::from_radians(degrees.to_radians()), Aim(49_152));
    }
}
