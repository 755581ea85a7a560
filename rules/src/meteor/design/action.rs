//! What a rule can do.

use super::condition::Quantity;
use super::emitter::Emitter;
use super::look::Sound;
use super::macros::{choice, field_info, slot};
use super::names::{CounterId, Direction, Filter, KindId};
use super::spawn::{Place, Spawn};

choice! {
    #[derive(Copy)]
    pub enum Whom, plain All {
        /// The rule's thing. In a level's rule that is every ship, and a prize's `Change`, `Arm`,
        /// `Repair` and `Shelter` go to whoever touches it.
        Usual,
        /// The rule's thing, always.
        Itself,
        /// The other thing of a touch or a hit.
        Other,
        /// A thing's name in quotes or a side, for all of them.
        All { thing: Filter; },
    }
}

choice! {
    #[derive(Copy, Eq)]
    pub enum Stat {
        /// How fast it moves. For a ship that thrusts, its thrust and top speed.
        Speed,
        /// How often its emitters fire. This one is only multiplied.
        Rate,
        /// Speed and rate together, with an angry glow. This one is only multiplied.
        Pace,
        /// How many things there are in each of its volleys.
        Barrels,
        /// Its size.
        Size,
        /// Its length, if it has one.
        Length,
        /// How much gravity, wells and currents pull it.
        Weight,
        /// The hits that it deals.
        Damage,
        /// The hits that it has left. This one is changed once, and for good.
        Hits,
        /// The shield that a hit costs it.
        ShieldLoss,
    }
}

choice! {
    pub enum Action {
        /// Wins the level.
        Win,
        /// Loses the game, and says `why`.
        Lose { why: String = "\"\""; },
        /// Puts things on the field, with the fields of a placement.
        Spawn(Spawn),
        /// Sends out one volley, with the fields of an emitter.
        Emit(Emitter),
        /// A thing of N times its usual size breaks into N-1 of `thing`, which head within `spread`
        /// degrees of its way.
        Split { thing: KindId; spread: f32 = "30", 0.0..=180.0; },
        /// Turns into another `thing`, where it is. That one starts anew: hits, clock, `Start` rules.
        Become { thing: KindId; whom: Whom = "Usual"; },
        /// Adds to a `stat` and multiplies it, `for` so many ticks or for good. Made again while
        /// it lasts, a timed change only starts its time again. A `label` shows it on a ship.
        Change {
            stat: Stat;
            add: f32 = "0", -10_000.0..=10_000.0;
            times: f32 = "1", 0.01..=100.0;
            r#for: Option<u32>, 1.0..=1e6;
            label: String = "\"\"";
            whom: Whom = "Usual";
        },
        /// Its first emitter sends out this `thing`, `for` so many ticks or for good.
        Arm {
            thing: KindId;
            r#for: Option<u32>, 1.0..=1e6;
            label: String = "\"\"";
            whom: Whom = "Usual";
        },
        /// Nothing hurts a ship `for` so many ticks.
        Shelter { r#for: u32, 1.0..=1e6; label: String = "\"\""; whom: Whom = "Usual"; },
        /// Gives back this `amount` of shield or, where there is none, of hits.
        Repair { amount: u32; whom: Whom = "Usual"; },
        /// Deals so many `hits`.
        Hurt { hits: u32 = "1"; whom: Whom = "Usual"; },
        /// Destroys it, with its burst, its score and its `Destroyed` rules.
        Destroy { whom: Whom = "Usual"; },
        /// Takes it away without any of those.
        Remove { whom: Whom = "Usual"; },
        /// Sends it off on a `heading`, at `speed` or else as fast as it was going.
        Launch { heading: Direction; speed: Option<f32>, 0.0..=2000.0; whom: Whom = "Usual"; },
        /// Adds `speed` along a `heading` to its motion.
        Push { heading: Direction; speed: f32, -2000.0..=2000.0; whom: Whom = "Usual"; },
        /// Puts it at a `place`.
        MoveTo { place: Place; whom: Whom = "Usual"; },
        /// Moves it `x` to the right and `y` up, at once.
        MoveBy { x: Quantity; y: Quantity; whom: Whom = "Usual"; },
        /// Jumps through hyperspace to the clearest of four places nearby, and stops there.
        Jump,
        /// In a ship's `Destroyed` rule: it comes back at the start `after` so many ticks, and
        /// nothing hurts it for `shelter` ticks more.
        Revive { after: u32 = "90", 1.0..=3600.0; shelter: u32 = "120", 0.0..=3600.0; },
        /// Adds to a `counter`.
        Count { counter: CounterId; add: Quantity = "1"; },
        /// Sets a `counter`.
        Set { counter: CounterId; to: Quantity; },
        /// Gives `points` to the player whose doing it is, or else to player one.
        Score { points: Quantity; },
        /// Shows a line of `text` `for` so many ticks. In it, `{Move}`, `{Aim}`, `{Fire}` and `{Special}` name controls.
        Say { text: String; r#for: u32 = "180", 30.0..=3600.0; },
        /// Plays a sound.
        Play(Sound),
    }
}
