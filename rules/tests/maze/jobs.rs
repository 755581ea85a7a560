//! A job gives the same reply when it and the reply have been sent as text.

use rules::job::Job;
use rules::maze::jobs::*;
use rules::maze::*;
use rules::progress::Progress;

use crate::{generated, maze, recipe};

fn run_by_post<J: Job>(job: J) -> J::Reply {
    let job: J = ron::from_str(&ron::to_string(&job).unwrap()).unwrap();
    ron::from_str(&ron::to_string(&job.run(&Progress::default())).unwrap()).unwrap()
}

#[test]
fn a_maze_is_generated_with_its_trace() {
    let (maze, trace) = run_by_post(BoardJob::Watch(recipe(Algorithm::Prim, 9, 12, 5))).unwrap();
    assert_eq!(maze, generated(Algorithm::Prim, 9, 12, 5));
    let mut trace = trace.unwrap();
    trace.seek(usize::MAX);
    assert_eq!(*trace.maze(), maze);
}

#[test]
fn a_maze_is_surveyed_solved_and_walked() {
    let fork = SharedMaze::from(maze("0S000 01110 01000 0E000"));
    let survey = run_by_post(SurveyJob(fork.clone(), Overlays::default())).unwrap();
    assert_eq!(survey.figures.steps, Some(3));
    let (_, results) = run_by_post(SolveJob(fork.clone(), Solver::AStar)).unwrap();
    assert_eq!(results[Solver::BreadthFirst as usize].steps, Some(3));
    let walk = run_by_post(WalkJob {
        maze: fork,
        fog: true,
    });
    assert_eq!(walk.unwrap().shortest().len(), 4);
}

#[test]
fn a_faulty_file_has_no_summary() {
    let summaries = run_by_post(SummaryJob(vec![b"?".to_vec(), b"SE0\n000".to_vec()]));
    let summary = Summary {
        tiling: Tiling::clamped(Grid::Tiles, 2, 3),
        fingerprint: maze("SE0 000").fingerprint(),
    };
    assert_eq!(summaries, [None, Some(summary)]);
}
