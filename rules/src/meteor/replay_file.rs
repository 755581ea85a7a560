//! The replay file. `docs/levels.md` gives its layout.

use super::campaign::{Campaign, MAX_RANGES, Pack};
use super::design::{Manifest, Text};
use super::input::{Aim, Input, Inputs, MAX_PLAYERS};
use super::level::Level;
use super::mode::Mode;
use super::pack_files::MAX_PACK_FILES;
use super::replay::{MAX_REPLAY_TICKS, Reload, Replay, Run, Setup};
use super::source::MAX_FILE_BYTES;
use super::sources::MAX_PACK_TEXT_BYTES;
use crate::files::{self, FileError, MIB};

pub const REPLAY_EXTENSION: &str = "replay";

pub(super) const SIGNATURE: &[u8] = b"Pentacade replay\n";
/// Raise this with any change to the layout, or to the simulation that alters how a game goes.
const VERSION: u32 = 3;
/// A replay is written in the lowest version that can hold it.
const VERSION_WITH_NAMES: u32 = 2;
const VERSION_WITH_DESIGNS: u32 = 3;
/// A level's text is written afresh, and may come out a little longer than its file.
const MAX_LEVEL_BYTES: u64 = 2 * MAX_FILE_BYTES;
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
        "the game is too long for a replay, which holds 24 hours, {RANGE_LIMIT} level ranges \
         and 64 MiB"
    )]
    TooLong,
}

impl Replay {
    /// Like [`Self::encode`], but refuses a game that [`Self::decode`] would not take back.
    pub fn to_file_bytes(&self) -> Result<Vec<u8>, ReplayError> {
        let ranges: usize = self.campaigns().map(|it| it.ranges().len()).sum();
        let bytes = self.encode();
        let is_too_large = ranges > RANGE_LIMIT || bytes.len() as u64 > MAX_REPLAY_BYTES;
        if self.ticks() > MAX_REPLAY_TICKS || is_too_large {
            return Err(ReplayError::TooLong);
        }
        Ok(bytes)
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
        let version = match self.campaigns().any(Campaign::is_designed) {
            true => VERSION_WITH_DESIGNS,
            false => VERSION_WITH_NAMES - u32::from(!has_names),
        };
        if version >= VERSION_WITH_DESIGNS {
            for number in [
                has_names.into(),
                setup.ships[0],
                setup.ships[1],
                setup.difficulty,
            ] {
                body.number(number.into());
            }
        }
        for name in self.names.iter().filter(|_| has_names) {
            body.text(name);
        }
        body.campaign(&setup.campaign, version);
        body.number(self.reloads.len() as u64);
        for reload in &self.reloads {
            body.number(reload.tick);
            body.campaign(&reload.campaign, version);
        }
        let mut start = 0;
        for run in &self.runs {
            body.number(run.end - start);
            start = run.end;
            for &input in run.inputs.iter().take(setup.players) {
                body.input(input);
            }
        }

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

    fn campaign(&mut self, campaign: &Campaign, version: u32) {
        self.number(campaign.ranges().len() as u64);
        for range in campaign.ranges() {
            self.text(&range.to_ron());
        }
        match campaign.pack() {
            _ if version < VERSION_WITH_DESIGNS => {}
            None => self.number(0),
            Some(pack) => {
                self.number(2 + pack.definitions.len() as u64);
                self.text(&pack.id);
                self.text(&pack.manifest_text);
                (pack.definitions.iter()).for_each(|file| self.text(&file.text));
            }
        }
    }

    fn input(&mut self, input: Input) {
        let Input {
            left,
            right,
            thrust,
            fire,
            hyperspace,
            special,
            aim,
            pick,
        } = input;
        let bits = [
            left,
            right,
            thrust,
            fire,
            hyperspace,
            aim.is_some(),
            special,
            pick.is_some(),
        ];
        self.0.push(
            bits.into_iter()
                .rfold(0, |byte, bit| byte << 1 | u8::from(bit)),
        );
        self.0
            .extend(aim.iter().flat_map(|aim| aim.0.to_le_bytes()));
        self.0.extend(pick);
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

    fn campaign(&mut self, version: u32) -> Option<Texts<'a>> {
        let count = self.number_in(1, (RANGE_LIMIT - self.ranges).min(MAX_RANGES) as u64)?;
        self.ranges += count as usize;
        let ranges = (0..count)
            .map(|_| self.text(MAX_LEVEL_BYTES))
            .collect::<Option<_>>()?;
        let count = match version {
            VERSION_WITH_DESIGNS.. => self.number_in(0, MAX_PACK_FILES as u64 + 1)?,
            _ => 0,
        };
        let pack: Vec<_> = (0..count)
            .map(|_| self.text(MAX_LEVEL_BYTES))
            .collect::<Option<_>>()?;
        let bytes: usize = pack.iter().map(|text| text.len()).sum();
        (bytes as u64 <= 2 * MAX_PACK_TEXT_BYTES).then_some(Texts { ranges, pack })
    }

    fn input(&mut self) -> Option<Input> {
        let [byte] = self.bytes()?;
        let [left, right, thrust, fire, hyperspace, aims, special, picks] =
            std::array::from_fn(|bit| byte >> bit & 1 == 1);
        let aim = if aims {
            Some(Aim(u16::from_le_bytes(self.bytes()?)))
        } else {
            None
        };
        let pick = if picks {
            Some(u8::from_le_bytes(self.bytes()?))
        } else {
            None
        };
        Some(Input {
            pick,
            left,
            right,
            thrust,
            fire,
            hyperspace,
            special,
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
        let has_names = match version {
            VERSION_WITH_DESIGNS.. => self.number_in(0, 1)? == 1,
            _ => version == VERSION_WITH_NAMES,
        };
        let [first, second, difficulty] = match version {
            VERSION_WITH_DESIGNS.. => [
                self.number_in(0, 3)?,
                self.number_in(0, 3)?,
                self.number_in(1, 5)?,
            ],
            _ => [0, 0, 1],
        }
        .map(|number| number as u8);
        while has_names && names.len() < players {
            names.push(self.text(MAX_NAME_BYTES)?.to_owned());
        }
        let texts = self.campaign(version)?;

        let (mut reloads, mut last_reload) = (Vec::new(), 0);
        for _ in 0..self.number()? {
            last_reload = self.number_in(last_reload, MAX_REPLAY_TICKS)?;
            reloads.push((last_reload, self.campaign(version)?));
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
            .map(|(tick, texts)| texts.campaign().map(|campaign| Reload { tick, campaign }));
        Some(Replay {
            setup: Setup {
                mode,
                seed,
                players,
                level,
                campaign: texts.campaign()?,
                ships: [first, second],
                difficulty,
            },
            reloads: reloads.collect::<Option<_>>()?,
            scores,
            names,
            runs,
        })
    }
}

/// One campaign, before it is read.
struct Texts<'a> {
    ranges: Vec<&'a str>,
    /// Empty, or its id, its `pack.ron` and its definitions.
    pack: Vec<&'a str>,
}

impl Texts<'_> {
    fn campaign(&self) -> Option<Campaign> {
        let ranges = self.ranges.iter().map(|range| Level::parse(range).ok());
        let campaign = match ranges.collect::<Option<Vec<_>>>()? {
            mut one if one.len() == 1 => Campaign::of_one(one.pop()?),
            several => Campaign::new(several)?,
        };
        let [id, manifest, definitions @ ..] = &self.pack[..] else {
            return self.pack.is_empty().then_some(campaign);
        };
        let text = |&text: &&str| Text {
            path: Default::default(),
            text: text.into(),
        };
        Some(campaign.with_pack(Some(Pack {
            id: (*id).to_owned(),
            manifest: Manifest::parse(manifest, None).ok()?,
            manifest_text: (*manifest).to_owned(),
            definitions: definitions.iter().map(text).collect(),
        })))
    }
}
