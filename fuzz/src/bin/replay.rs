//! Meteor Blaster's replay files.

#![no_main]

use pentacade_fuzz::assert_sound;
use rules::meteor::{MAX_PLAYERS, MAX_REPLAY_TICKS, Replay};
use rules::problem::Problem;

/// The signature and the version, which the body's length and checksum follow.
const START: usize = 21;
const BODY: usize = START + 8;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read(bytes);
    // A changed body would never get past its checksum.
    if let Some(body) = bytes.get(BODY..) {
        let seal = [body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
        let sealed = [&bytes[..START], seal.as_flattened(), body].concat();
        if sealed != bytes {
            read(&sealed);
        }
    }
});

fn read(bytes: &[u8]) {
    let replay = match Replay::decode(bytes) {
        Ok(replay) => replay,
        Err(cause) => return assert_sound(&Problem::new(cause), ""),
    };
    assert_eq!(Replay::decode(&replay.encode()).as_ref(), Ok(&replay));
    let (setup, ticks) = (&replay.setup, replay.ticks());
    assert!((1..=MAX_PLAYERS).contains(&setup.players) && ticks <= MAX_REPLAY_TICKS);
    assert!(setup.campaign.level(setup.level).conflicts().is_empty());
    assert!(replay.reloads.is_sorted_by_key(|reload| reload.tick));
    assert!(replay.reloads.iter().all(|reload| reload.tick <= ticks));
    assert_eq!(replay.inputs(ticks), None);
    assert_eq!(replay.inputs(ticks / 2).is_some(), ticks > 0);
}
