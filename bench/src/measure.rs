//! Runs a program and takes its wall time, CPU time and peak memory from the kernel.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::process::{Child, Command};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use crate::Result;

/// Times are in seconds.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cost {
    pub wall: f64,
    pub cpu: f64,
    pub peak_bytes: u64,
}

impl std::iter::Sum for Cost {
    fn sum<Costs: Iterator<Item = Self>>(costs: Costs) -> Self {
        costs.fold(Self::default(), |total, cost| Self {
            wall: total.wall + cost.wall,
            cpu: total.cpu + cost.cpu,
            peak_bytes: total.peak_bytes.max(cost.peak_bytes),
        })
    }
}

#[derive(Debug)]
pub struct Run {
    pub cost: Cost,
    /// What it printed; `None` if it was stopped at the time limit.
    pub stdout: Option<String>,
}

/// Runs `command` to its end, or to `limit`. Any other failure is an error.
pub fn run(command: &mut Command, stdin: &str, limit: Duration) -> Result<Run> {
    let (mut input, stdout, stderr) = (
        tempfile::tempfile()?,
        tempfile::tempfile()?,
        tempfile::tempfile()?,
    );
    input.write_all(stdin.as_bytes())?;
    input.rewind()?;
    command
        .stdin(input)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);

    let started = Instant::now();
    let (status, usage, timed_out) = wait(command.spawn()?, limit)?;
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let cost = Cost {
        wall: started.elapsed().as_secs_f64(),
        cpu: seconds(usage.ru_utime) + seconds(usage.ru_stime),
        peak_bytes: usage.ru_maxrss as u64 * 1024,
    };
    match (timed_out, status) {
        (true, _) => Ok(Run { cost, stdout: None }),
        (false, 0) => Ok(Run {
            cost,
            stdout: Some(contents(stdout)?),
        }),
        (false, _) => Err(format!("{command:?} failed: {}", contents(stderr)?).into()),
    }
}

/// The quickest of several runs, which is the one least disturbed by other work.
pub fn best_of(times: usize, mut run: impl FnMut() -> Result<Run>) -> Result<Run> {
    let runs = (0..times).map(|_| run()).collect::<Result<Vec<_>>>()?;
    Ok(runs
        .into_iter()
        .min_by(|a, b| a.cost.wall.total_cmp(&b.cost.wall))
        .ok_or("no runs")?)
}

/// `Child::wait` does not report what the child used, so this calls `wait4`.
fn wait(mut child: Child, limit: Duration) -> Result<(i32, libc::rusage, bool)> {
    let id = libc::pid_t::try_from(child.id())?;
    let (sender, ended) = mpsc::channel();
    thread::spawn(move || {
        let mut status = 0;
        // SAFETY: `rusage` is plain numbers, and both pointers outlive the call.
        let usage = unsafe {
            let mut usage = std::mem::zeroed();
            libc::wait4(id, &raw mut status, 0, &raw mut usage);
            usage
        };
        let _ = sender.send((status, usage));
    });
    if let Ok((status, usage)) = ended.recv_timeout(limit) {
        return Ok((status, usage, false));
    }
    child.kill()?;
    let (status, usage) = ended.recv()?;
    Ok((status, usage, true))
}

fn contents(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
