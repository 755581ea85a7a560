//! The pace of the solver's play and of a replay.

/// Moves a second.
pub const SPEEDS: [(f32, &str); 4] = [(2.0, "2/s"), (6.0, "6/s"), (20.0, "20/s"), (100.0, "100/s")];

pub struct Playback {
    pub is_playing: bool,
    /// One of [`SPEEDS`].
    pub speed: f32,
    /// How much of the next move is due.
    due: f32,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            is_playing: false,
            speed: SPEEDS[1].0,
            due: 0.0,
        }
    }
}

impl Playback {
    pub fn start(&mut self) {
        (self.is_playing, self.due) = (true, 0.0);
    }

    /// Lets time pass, and returns how many moves that brings.
    pub fn advance(&mut self, seconds: f32) -> usize {
        let due = self.due + seconds * self.speed;
        self.due = due.fract();
        due as usize
    }
}
