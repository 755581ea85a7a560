//! Edits to an FXML document of 10,000 nodes, beside the length of a frame.

use std::time::Duration;

use crate::harness::Harness;
use crate::{Result, measure, report};

const FRAME: f64 = 1.0 / 60.0;

pub fn run(harness: &Harness) -> Result {
    let mut program = harness.ours("release/examples/tree_edit");
    let run = measure::run(&mut program, "", Duration::from_secs(120))?;
    for line in run.stdout.ok_or("the edits took too long")?.lines() {
        let (edit, seconds) = line.split_once('\t').ok_or("expected a name and a time")?;
        let seconds: f64 = seconds.parse()?;
        report::row(
            &format!("FXML of 10,000 nodes: {edit}, and the layout"),
            report::time(seconds),
            format!("a frame: {}", report::time(FRAME)),
            format!("{:.2}x", seconds / FRAME),
            "under 1x",
            seconds < FRAME,
        );
    }
    Ok(())
}
