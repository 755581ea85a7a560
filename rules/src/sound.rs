//! Checks that a WAV or Ogg file can be played, without keeping its samples.

use std::io::Cursor;

use symphonia::core::codecs::CodecParameters;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

/// Five minutes at 48 kHz. A sound is held in memory whole, at eight bytes a frame.
pub const MAX_FRAMES: u64 = 5 * 60 * 48_000;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SoundError {
    #[error("it is not a WAV or Ogg Vorbis file, or is damaged")]
    Unreadable,
    #[error("it has more than two channels")]
    TooManyChannels,
    #[error("it is longer than five minutes at 48 kHz")]
    TooLong,
    #[error("it is empty")]
    Empty,
}

/// Decodes all of it, and returns how many frames it has.
pub fn measure(bytes: &[u8]) -> Result<u64, SoundError> {
    let unreadable = |_| SoundError::Unreadable;
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut file = symphonia::default::get_probe()
        .probe(
            &Default::default(),
            stream,
            Default::default(),
            Default::default(),
        )
        .map_err(unreadable)?;
    let track = (file.default_track(TrackType::Audio)).ok_or(SoundError::Unreadable)?;
    let id = track.id;
    let mut decoder = match &track.codec_params {
        Some(CodecParameters::Audio(audio)) if audio.sample_rate.is_some_and(|it| it > 0) => {
            let codecs = symphonia::default::get_codecs();
            (codecs.make_audio_decoder(audio, &Default::default())).map_err(unreadable)?
        }
        _ => return Err(SoundError::Unreadable),
    };
    let mut frames = 0;
    while let Some(packet) = file.next_packet().map_err(unreadable)? {
        if packet.track_id != id {
            continue;
        }
        let buffer = decoder.decode(&packet).map_err(unreadable)?;
        frames += buffer.frames() as u64;
        if buffer.num_planes() > 2 {
            return Err(SoundError::TooManyChannels);
        } else if frames > MAX_FRAMES {
            return Err(SoundError::TooLong);
        }
    }
    (frames > 0).then_some(frames).ok_or(SoundError::Empty)
}
