//! The site's size, first frame and frames in Chromium, beside the plain Bevy app built for it.

use std::process::Command;
use std::time::Duration;

use crate::harness::Harness;
use crate::window::compare;
use crate::{Result, measure, report};

const LIMIT: Duration = Duration::from_secs(3600);
const MOST_MEGABYTES: f64 = 10.0;

pub fn run(harness: &Harness) -> Result {
    let shell = |line: &str| -> Result<String> {
        let mut bash = Command::new("bash");
        bash.args(["-euo", "pipefail", "-c", line])
            .current_dir(&harness.checkout);
        Ok(measure::run(&mut bash, "", LIMIT)?
            .stdout
            .ok_or("timed out")?)
    };
    shell("scripts/web --build --with-peer")?;
    let megabytes = |files: &str| -> Result<f64> {
        let bytes = shell(&format!("cd dist/web && gzip --stdout {files} | wc -c"))?;
        Ok(bytes.trim().parse::<f64>()? / 1e6)
    };
    let ours =
        megabytes("index.html icon-256.png build-*/*.{js,css,wasm} build-*/assets/fonts/*.ttf")?;
    let peer = megabytes("plain/*.{js,wasm}")?;
    report::row(
        "Site: gzipped, before the menu shows",
        format!("{ours:.1} MB"),
        format!("plain Bevy app: {peer:.1} MB"),
        format!("{:.2}x", ours / peer),
        format!("at most {MOST_MEGABYTES} MB"),
        ours <= MOST_MEGABYTES,
    );

    let figures = shell(
        "source scripts/toolchain && use_browser && node bench/web.cjs && rm -r dist/web/plain",
    )?;
    let reading = |name: &str| -> Result<(f64, f64)> {
        let line = figures.lines().find_map(|line| line.strip_prefix(name));
        let (start, frame) = line
            .and_then(|it| it.trim().split_once(' '))
            .ok_or("no figures")?;
        Ok((start.parse()?, frame.parse()?))
    };
    let peer = reading("plain")?;
    compare(
        "Site: first frame",
        reading("menu")?.0,
        peer.0,
        1.5,
        report::time,
    );
    for (name, work) in [
        ("menu", "menu"),
        ("meteor", "Meteor Blaster, title screen"),
        ("nonogram", "nonogram"),
    ] {
        compare(
            &format!("Site frame: {work}"),
            reading(name)?.1,
            peer.1,
            1.5,
            report::time,
        );
    }
    Ok(())
}
