//! The emulator, through its public interface.

mod calculating;
mod listings;
mod programming;
mod properties;
mod published;
mod shipped;

use pc1200::{Key, Listing, Machine, State};

const MAX_STEPS: u64 = 20_000_000;

fn loaded(listing: &str) -> Machine {
    let mut machine = Machine::new();
    machine.load(listing.parse::<Listing>().unwrap().program().clone());
    machine
}

/// Presses the keys, waits for any program that they start, and returns the display.
fn press(machine: &mut Machine, keys: &str) -> String {
    for action in pc1200::parse_script(keys).unwrap() {
        machine.act(action);
        machine.run(MAX_STEPS);
    }
    machine.display()
}

/// The display and the step count at each halt, and at the end.
fn stops(mut machine: Machine, input: usize) -> Vec<(String, u64)> {
    press(&mut machine, &input.to_string());
    let mut stops = Vec::new();
    loop {
        machine.press(Key::StartEnd);
        let state = machine.run(MAX_STEPS);
        stops.push((machine.display(), machine.steps()));
        if state != State::Halted {
            return stops;
        }
    }
}

/// What an N-Queens program must show: every solution in order, by plain backtracking, then -1.
fn queens_displays(n: usize) -> Vec<String> {
    let mut boards: Vec<Vec<usize>> = vec![vec![]];
    for _ in 0..n {
        let longer = |board: &Vec<usize>| {
            let is_safe = |&new: &usize| {
                board
                    .iter()
                    .rev()
                    .zip(1..)
                    .all(|(&old, rows)| old != new && old.abs_diff(new) != rows)
            };
            (1..=n).filter(is_safe).map(|new| [&board[..], &[new]].concat()).collect::<Vec<_>>()
        };
        boards = boards.iter().flat_map(longer).collect();
    }
    let digits = |board: &Vec<usize>| board.iter().map(usize::to_string).collect::<String>();
    boards.iter().map(|board| format!("u {}", digits(board))).chain(["-1".into()]).collect()
}
