//! Runs Pentacade beside its peers, on the same input, and prints a table. `scripts/bench` starts
//! it, and `docs/performance.md` gives the method.

mod build;
mod harness;
mod maze;
mod measure;
mod meteor;
mod nonogram;
mod report;
mod slider;
mod tree;
mod web;
mod window;

use std::process::ExitCode;

use harness::Harness;

type Result<Value = ()> = std::result::Result<Value, Box<dyn std::error::Error>>;
type Benchmark = fn(&Harness) -> Result;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("build", build::run),
    ("meteor", meteor::run),
    ("window", window::run),
    ("web", web::run),
    ("nonogram", nonogram::run),
    ("slider", slider::run),
    ("maze", maze::run),
    ("tree", tree::run),
];

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = BENCHMARKS.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!(
            "there is no benchmark named {unknown}; there are: {}",
            names.join(", ")
        );
        return ExitCode::from(2);
    }

    report::header();
    let mut status = ExitCode::SUCCESS;
    for (name, benchmark) in BENCHMARKS {
        if (wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
            && let Err(error) = Harness::new().and_then(|harness| benchmark(&harness))
        {
            eprintln!("{name}: {error}");
            status = ExitCode::FAILURE;
        }
    }
    status
}
