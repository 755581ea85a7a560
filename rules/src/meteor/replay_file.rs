//! The replay file. `docs/levels.md` gives its layout.

use super::campaign::{Campaign, MAX_RANGES};
use super::input::{Aim, Input, Inputs, MAX_PLAYERS};
use super::level::Level;
use super::mode::Mode;
use super::replay::{MAX_REPLAY_TICKS, Reload, Replay, Run, Setup};
use super::source::MAX_FILE_BYTES;
use crate::files::{self, FileError, MIB};

pub const REPLAY_EXTENSION: &str = "replay";

pub(super) const SIGNATURE: &[u8] = b"Pentacade replay\n";
/// Raise this with any change to the layout, or to the simulation that alters how a game goes.
const VERSION: u32 = 2;
/// This version added the players' names. A replay that has none is written as the one before.
const VERSION_WITH_NAMES: u32 = 2;
const MAX_NAME_BYTES: u64 = 1024;
pub const MAX_REPLAY_BYTES: u64 = 64 * MIB;
/// The most level ranges in one replay, over all of its reloads.
const RANGE_LIMIT: usize = 20 * MAX_RANGES;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("this is not a Pentacade replay")]
    NotAReplay,
    #[error("a newer Pentacade wrote this replay (version {0}; this one reads up to {VERSION})")]
    Newer(u32),
    #[error("the replay is cut short: it ends after {0} bytes")]
    Truncated(usize),
    #[error("the replay has been altered or damaged: {0}")]
    Altered(&'static str),
    #[error(
        "the game is too long for a replay, which holds 24 hours and {RANGE_LIMIT} level ranges"
    )]
    TooLong,
}

impl Replay {
    /// Like [`Self::encode`], but refuses a game that [`Self::decode`] would not take back.
    pub fn to_file_bytes(&self) -> Result<Vec<u8>, ReplayError> {
        let reloaded = self.reloads.iter().map(|reload| &reload.campaign);
        let ranges: usize = reloaded
            .chain([&self.setup.campaign])
            .map(|campaign| campaign.ranges().len())
            .sum();
        if self.ticks() > MAX_REPLAY_TICKS || ranges > RANGE_LIMIT {
            return Err(ReplayError::TooLong);
        }
        Ok(self.encode())
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut body = Writer::default();
        let setup = &self.setup;
        body.text(setup.mode.name());
        for number in [setup.seed, setup.players as u64, setup.level.into()]
            .into_iter()
            .chain(self.scores)
        {
            body.number(number);
        }
        let has_names = self.names.len() == setup.players;
        for name in self.names.iter().filter(|_| has_names) {
            body.text(name);
        }
        body.campaign(&setup.campaign);
        body.number(self.reloads.len() as u64);
        for reload in &self.reloads {
            body.number(reload.tick);
            body.campaign(&reload.campaign);
        }
        let mut start = 0;
        for run in &self.runs {
            body.number(run.end - start);
            start = run.end;
            for &input in run.inputs.iter().take(setup.players) {
                body.input(input);
            }
        }

        let version = VERSION_WITH_NAMES - u32::from(!has_names);
        let header = [version, body.0.len() as u32, crc32fast::hash(&body.0)];
        [
            SIGNATURE,
            header.map(u32::to_le_bytes).as_flattened(),
            &body.0,
        ]
        .concat()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, ReplayError> {
        files::check_size(bytes, MAX_REPLAY_BYTES).map_err(|problem| problem.cause)?;
        let truncated = ReplayError::Truncated(bytes.len());
        let Some(rest) = bytes.strip_prefix(SIGNATURE) else {
            return Err(if SIGNATURE.starts_with(bytes) {
                truncated
            } else {
                ReplayError::NotAReplay
            });
        };
        let mut reader = Reader { rest, ranges: 0 };
        let header = [(); 3].map(|()| reader.bytes().map(u32::from_le_bytes));
        let [Some(version), Some(length), Some(checksum)] = header else {
            return Err(truncated);
        };
        let checksum_matches = crc32fast::hash(reader.rest) == checksum;
        if version > VERSION {
            Err(ReplayError::Newer(version))
        } else if reader.rest.len() < length as usize && !checksum_matches {
            Err(truncated)
        } else if version == 0 || reader.rest.len() != length as usize {
            Err(ReplayError::Altered("its header does not fit its content"))
        } else if !checksum_matches {
            Err(ReplayError::Altered("its checksum does not match"))
        } else {
            reader
                .replay(version)
                .ok_or(ReplayError::Altered("it does not hold a valid game"))
        }
    }
}

#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    /// LEB128: seven bits in each byte, lowest first, with the top bit set while more follow.
    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.0.extend(text.as_bytes());
    }

    fn campaign(&mut self, campaign: &Campaign) {
        self.number(campaign.ranges().len() as u64);
        for range in campaign.ranges() {
            self.text(&range.to_ron());
        }
    }

    fn input(&mut self, input: Input) {
        let Input {
            left,
            right,
            thrust,
            fire,
            hyperspace,
            aim,
        } = input;
        let bits = [left, right, thrust, fire, hyperspace, aim.is_some()];
        self.0.push(
            bits.into_iter()
                .rfold(0, |byte, bit| byte << 1 | u8::from(bit)),
        );
        self.0
            .extend(aim.iter().flat_map(|aim| aim.0.to_le_bytes()));
    }
}

/// Each method gives `None` for content that [`Writer`] cannot have made.
struct Reader<'a> {
    rest: &'a [u8],
    ranges: usize,
}

impl<'a> Reader<'a> {
    fn bytes<const COUNT: usize>(&mut self) -> Option<[u8; COUNT]> {
        self.rest.split_off(..COUNT)?.try_into().ok()
    }

    fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let [byte] = self.bytes()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    fn number_in(&mut self, least: u64, greatest: u64) -> Option<u64> {
        self.number()
            .filter(|number| (least..=greatest).contains(number))
    }

    fn text(&mut self, max_bytes: u64) -> Option<&'a str> {
        let length = self.number_in(0, max_bytes)? as usize;
        str::from_utf8(self.rest.split_off(..length)?).ok()
    }

    /// The text of each range of one campaign.
    fn ranges(&mut self) -> Option<Vec<&'a str>> {
        let count = self.number_in(1, (RANGE_LIMIT - self.ranges).min(MAX_RANGES) as u64)?;
        self.ranges += count as usize;
        (0..count).map(|_| self.text(MAX_FILE_BYTES)).collect()
    }

    fn input(&mut self) -> Option<Input> {
        let [byte] = self.bytes()?;
        let [left, right, thrust, fire, hyperspace, aims] =
            std::array::from_fn(|bit| byte >> bit & 1 == 1);
        let aim = if aims {
            Some(Aim(u16::from_le_bytes(self.bytes()?)))
        } else {
            None
        };
        Some(Input {
            left,
            right,
            thrust,
            fire,
            hyperspace,
            aim,
        })
    }

    fn replay(&mut self, version: u32) -> Option<Replay> {
        let mode: Mode = self.text(MAX_NAME_BYTES)?.parse().ok()?;
        let seed = self.number()?;
        let players = self.number_in(1, MAX_PLAYERS as u64)? as usize;
        let level = self.number_in(1, u32::MAX.into())? as u32;
        let scores = [self.number()?, self.number()?];
        let mut names = Vec::new();
        while version >= VERSION_WITH_NAMES && names.len() < players {
            names.push(self.text(MAX_NAME_BYTES)?.to_owned());
        }
        let ranges = self.ranges()?;

        let (mut reloads, mut last_reload) = (Vec::new(), 0);
        for _ in 0..self.number()? {
            last_reload = self.number_in(last_reload, MAX_REPLAY_TICKS)?;
            reloads.push((last_reload, self.ranges()?));
        }
        let (mut runs, mut end) = (Vec::new(), 0);
        while !self.rest.is_empty() {
            end += self.number_in(1, MAX_REPLAY_TICKS - end)?;
            let mut inputs = Inputs::default();
            for input in &mut inputs[..players] {
                *input = self.input()?;
            }
            runs.push(Run { end, inputs });
        }
        if last_reload > end {
            return None;
        }

        // Reading the levels is the slow part, so it waits until every limit is known to hold.
        let reloads = reloads
            .into_iter()
            .map(|(tick, ranges)| campaign_of(&ranges).map(|campaign| Reload { tick, campaign }));
        Some(Replay {
            setup: Setup {
                mode,
                seed,
                players,
                level,
                campaign: campaign_of(&ranges)?,
            },
            reloads: reloads.collect::<Option<_>>()?,
            scores,
            names,
            runs,
        })
    }
}

fn campaign_of(ranges: &[&str]) -> Option<Campaign> {
    let ranges = ranges.iter().map(|range| Level::parse(range).ok());
    match ranges.collect::<Option<Vec<_>>>()? {
        mut one if one.len() == 1 => Some(Campaign::of_one(one.pop()?, None)),
        several => Campaign::new(several, None),
    }
}
