//! Region puzzles: made, read and judged.

use std::ops::ControlFlow::Continue;

use bezzel::{Ending, GenerateOptions, Generator, Grade, Problem, PuzzleKind, Regions};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::puzzle::Puzzle;
use crate::{Reply, reply};

#[derive(Serialize)]
struct Judgement {
    /// The columns of at most two.
    solutions: Vec<Vec<u32>>,
    /// If there is just one.
    grade: Option<&'static str>,
}

/// A puzzle with one solution, of the grade with this name.
#[wasm_bindgen]
pub fn generate(size: usize, grade: &str, seed: u32) -> Reply {
    let mut options = GenerateOptions::default();
    options.seed = seed.into();
    options.grade = Grade::ALL.iter().copied().find(|it| it.name() == grade);
    let made = Generator::new(PuzzleKind::Regions, size, &options)?.generate(|_| Continue(()))?;
    reply(&Puzzle::default().with_board_of(&made.puzzle)?)
}

/// Regions in any notation.
#[wasm_bindgen]
pub fn read_regions(text: &str) -> Reply {
    let regions: Regions = text.parse()?;
    // Only the reader of puzzles sees a piece, or other constraints, beside the regions.
    let problem = match text.contains("\"regions\"") {
        true => bezzel::parse_puzzle(text, &Default::default())?.0,
        false => Problem::from(regions),
    };
    reply(&Puzzle::default().with_board_of(&problem)?)
}

/// Whether the regions have one solution, and how hard it is to find.
#[wasm_bindgen]
pub fn judge(puzzle: JsValue) -> Reply {
    let problem = Puzzle::from_js(puzzle)?.without_queens();
    let boards = bezzel::solve_twice(&problem, |_| Continue(()))?;
    let mut grade = None;
    if boards.len() == 1
        && let Ending::Solved(hardest) =
            bezzel::hints(&problem, &[], &[], usize::MAX, |_| Continue(()))?.ending
    {
        grade = hardest.map(Grade::name);
    }
    reply(&Judgement { solutions: boards.iter().map(|it| it.columns().to_vec()).collect(), grade })
}
