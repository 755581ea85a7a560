//! The table, in Markdown.

use std::fmt::Display;

use crate::measure::Cost;

pub fn header() {
    println!(
        "| work | ours | peer | ratio | target | holds |\n| --- | --- | --- | --- | --- | --- |"
    );
}

/// A row that holds if we are at least `times` as fast as the peer, by wall time.
pub fn faster(work: &str, ours: Cost, peer_name: &str, peer: Cost, times: f64) {
    let (wall, cpu) = (peer.wall / ours.wall, peer.cpu / ours.cpu);
    let ratio = format!("{wall:.1}x faster ({cpu:.1}x by CPU)");
    row(
        work,
        ours,
        format!("{peer_name}: {peer}"),
        ratio,
        format!("{times}x faster"),
        wall >= times,
    );
}

/// A row that holds if we take at most `times` as long as the peer, by wall time.
pub fn within(work: &str, ours: Cost, peer_name: &str, peer: Cost, times: f64) {
    let (wall, cpu) = (ours.wall / peer.wall, ours.cpu / peer.cpu);
    let ratio = format!("{wall:.2}x ({cpu:.2}x by CPU)");
    row(
        work,
        ours,
        format!("{peer_name}: {peer}"),
        ratio,
        format!("at most {times}x"),
        wall <= times,
    );
}

pub fn row(
    work: &str,
    ours: impl Display,
    peer: impl Display,
    ratio: impl Display,
    target: impl Display,
    holds: bool,
) {
    println!(
        "| {work} | {ours} | {peer} | {ratio} | {target} | {} |",
        if holds { "yes" } else { "**no**" }
    );
}

pub fn time(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.0} µs", seconds * 1e6),
        ..0.1 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}

impl Display for Cost {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            out,
            "{} (CPU {}, {} MB)",
            time(self.wall),
            time(self.cpu),
            self.peak_bytes / 1_000_000
        )
    }
}
