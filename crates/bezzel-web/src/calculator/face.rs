//! The machine as text, for the page to show.

use pc1200::{Angle, Key, Listing, Machine, Memory, Mode, Number, Registers, State, Step};
use serde::Serialize;

use super::board::Board;

#[derive(Serialize)]
pub(super) struct Face {
    display: String,
    state: &'static str,
    fault: Option<String>,
    mode: &'static str,
    angle: &'static str,
    /// The key that waits for its label or memory.
    waiting: Option<&'static str>,
    position: usize,
    steps: u64,
    seconds: f64,
    registers: Vec<(String, String)>,
    program: Vec<Line>,
    board: Option<Board>,
}

#[derive(Serialize)]
struct Line {
    code: String,
    step: String,
    comment: Option<String>,
}

impl Face {
    pub(super) fn new(machine: &Machine, listing: &Listing, board: Option<Board>) -> Self {
        // After an edit the comments may no longer fit their steps.
        let is_as_loaded = machine.program() == listing.program();
        let line = |(index, step): (usize, &Step)| Line {
            code: step.code(),
            step: step.to_string(),
            comment: listing.comment(index).filter(|_| is_as_loaded).map(str::to_owned),
        };
        let (state, fault) = match machine.state() {
            State::Running => ("running", None),
            State::Halted => ("halted", None),
            State::Error(fault) => ("error", Some(fault.to_string())),
            _ => ("ready", None),
        };
        Self {
            display: machine.display(),
            state,
            fault,
            mode: if machine.mode() == Mode::Program { "PRO" } else { "RUN" },
            angle: match machine.angle() {
                Angle::Degrees => "DEG",
                Angle::Radians => "RAD",
                Angle::Grads => "GRAD",
            },
            waiting: machine.waiting_key().map(Key::mnemonic),
            position: machine.position(),
            steps: machine.steps(),
            seconds: machine.elapsed().as_secs_f64(),
            registers: registers(machine.registers()),
            program: machine.program().steps().iter().enumerate().map(line).collect(),
            board,
        }
    }
}

/// Names and values. Brackets show while they are open.
fn registers(registers: &Registers) -> Vec<(String, String)> {
    let pending = |operation: Option<(Number, Key)>| {
        operation.map(|(number, key)| format!("{number} {key}")).unwrap_or_default()
    };
    let constant = registers.constant().map(|(key, number)| format!("{key} {number}"));
    let mut all = vec![
        ("x".to_owned(), registers.x().to_string()),
        ("y".into(), pending(registers.y())),
        ("K".into(), constant.unwrap_or_default()),
    ];
    all.extend(Memory::all().map(|it| (it.to_string(), registers.memory(it).to_string())));
    let statistics = registers.statistics();
    let sums =
        [("n", statistics.count), ("Σx", statistics.sum), ("Σx²", statistics.sum_of_squares)];
    all.extend(sums.map(|(name, number)| (name.into(), number.to_string())));
    all.extend(registers.brackets().zip(1..).map(|(it, i)| (format!("B{i}"), pending(it) + " (")));
    all
}
