//! `maze generate CELLS ALGORITHM` builds a square maze with knossos, and prints nothing.
//! `maze solve FILE` prints `steps N` for a maze file, by pathfinding's breadth-first search.

use std::error::Error;
use std::{env, fs, thread};

use knossos::maze::{
    Algorithm, Eller, HuntAndKill, Kruskal, OrthogonalMazeBuilder, Prim, RecursiveBacktracking,
    RecursiveDivision,
};

type Result<Value = ()> = std::result::Result<Value, Box<dyn Error + Send + Sync>>;

/// knossos's backtracker recurses once for each cell of its path.
const STACK_BYTES: usize = 2 << 30;

fn main() -> Result {
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
        let arguments: Vec<_> = env::args().skip(1).collect();
        match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["generate", cells, algorithm] => generate(cells.parse()?, algorithm),
            ["solve", file] => solve(file),
            _ => Err("usage: maze generate CELLS ALGORITHM | maze solve FILE".into()),
        }
    })?;
    worker.join().map_err(|_| "the peer panicked")?
}

fn generate(cells: usize, algorithm: &str) -> Result {
    let algorithm: Box<dyn Algorithm> = match algorithm {
        "backtracker" => Box::new(RecursiveBacktracking),
        "prim" => Box::new(Prim::new()),
        "kruskal" => Box::new(Kruskal),
        "eller" => Box::new(Eller),
        "hunt-and-kill" => Box::new(HuntAndKill::new()),
        "division" => Box::new(RecursiveDivision),
        other => return Err(format!("knossos has no {other}").into()),
    };
    let builder = OrthogonalMazeBuilder::new().width(cells).height(cells);
    std::hint::black_box(builder.algorithm(algorithm).build());
    Ok(())
}

/// Searches the file's bytes as they lie: the line ends serve as side walls.
fn solve(file: &str) -> Result {
    let bytes = fs::read(file)?;
    let find = |bytes: &[u8], wanted| {
        bytes
            .iter()
            .position(|&byte| byte == wanted)
            .ok_or("not a maze")
    };
    let tiles = &bytes[find(&bytes, b'\n')? + 1..];
    let (stride, entry) = (find(tiles, b'\n')? as u32 + 1, find(tiles, b'S')? as u32);
    let neighbours = |&at: &u32| {
        let around = [
            at.wrapping_sub(stride),
            at + 1,
            at + stride,
            at.wrapping_sub(1),
        ];
        (around.into_iter()).filter(|&next| matches!(tiles.get(next as usize), Some(b'1' | b'E')))
    };
    let route = pathfinding::prelude::bfs(&entry, neighbours, |&at| tiles[at as usize] == b'E');
    println!("steps {}", route.ok_or("no path")?.len() - 1);
    Ok(())
}
