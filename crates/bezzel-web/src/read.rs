//! A pasted board.

use bezzel::{Base, Format, Guess, Marks, ParseOptions, Problem};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::puzzle::Puzzle;
use crate::{Reply, reply};

/// What the reader was told, where it would otherwise guess. The values are the command line's.
#[derive(Deserialize)]
struct Choices {
    base: Option<String>,
    marks: Option<String>,
    size: Option<String>,
    from: Option<String>,
}

#[derive(Serialize)]
struct Reading {
    puzzle: Puzzle,
    /// How many boards the text has. The first is taken.
    boards: usize,
    guesses: Vec<Doubt>,
}

#[derive(Serialize)]
struct Doubt {
    reading: String,
    option: &'static str,
    alternative: String,
}

/// Reads a board or a puzzle in any notation, and gives it the rules of `current`.
#[wasm_bindgen]
pub fn read(text: &str, current: JsValue, choices: JsValue) -> Reply {
    let Choices { base, marks, size, from } = serde_wasm_bindgen::from_value(choices)?;
    let mut options = ParseOptions::default();
    options.base = base.map(|base| if base == "0" { Base::Zero } else { Base::One });
    options.marks = marks.map(|it| if it == "queens" { Marks::Queens } else { Marks::Blocked });
    options.from = Format::READABLE.iter().copied().find(|it| from.as_deref() == Some(it.name()));
    options.size = size.and_then(|size| size.parse().ok());

    let (problem, guesses, boards) = first_board(text, &options)?;
    reply(&Reading { puzzle: Puzzle::from_js(current)?.with_board_of(&problem)?, boards, guesses })
}

/// A puzzle is read as `count` reads it. A list of boards, and marks that may be queens, are read as
/// `check` reads them.
fn first_board(
    text: &str,
    options: &ParseOptions,
) -> Result<(Problem, Vec<Doubt>, usize), bezzel::Error> {
    let doubts = |guesses: &[Guess]| Vec::from_iter(guesses.iter().map(Doubt::from));
    let is_of_marks = |guess: &Guess| guess.option == "marks";
    let puzzle = bezzel::parse_puzzle(text, options);
    let is_in_doubt = puzzle.as_ref().is_ok_and(|it| it.1.iter().any(is_of_marks));
    let reading =
        (is_in_doubt || puzzle.is_err()).then(|| bezzel::Reading::new(text, options).ok());
    let Some(reading) = reading.flatten().filter(|it| is_in_doubt || it.boards().len() > 1) else {
        return puzzle.map(|(problem, guesses)| (problem, doubts(&guesses), 1));
    };
    let mut all = doubts(reading.guesses());
    if is_in_doubt && !reading.guesses().iter().any(is_of_marks) {
        let reading = "the marks are taken as queens".into();
        all.push(Doubt { reading, option: "marks", alternative: "blocked".into() });
    }
    let first = reading.boards().next().expect("a reading has a board")?;
    Ok((Problem::from(&first.position), all, reading.boards().len()))
}

impl From<&Guess> for Doubt {
    fn from(guess: &Guess) -> Self {
        let Guess { reading, option, alternative, .. } = guess.clone();
        Self { reading, option, alternative }
    }
}
