//! Prints the length of slidy's optimal solution for each 4x4 board on standard input.

use slidy::puzzle::puzzle::Puzzle;
use slidy::solver::Solver4x4Stm;
use slidy::solver::solver::Solver;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut solver = Solver4x4Stm::default();
    for line in std::io::stdin().lines() {
        let line = line?;
        let tiles: Vec<&str> = line.split(' ').collect();
        let rows: Vec<String> = tiles.chunks(4).map(|row| row.join(" ")).collect();
        let puzzle: Puzzle = rows.join("/").parse()?;
        println!("{}", solver.solve(&puzzle)?.len_stm());
    }
    Ok(())
}
