//! Steps a second: `cargo bench -p pc1200`.
//!
//! Runs the shipped N-Queens program, or the listing that `PC1200_LISTING` names, with input 8
//! through all its halts to its end.

use std::error::Error;
use std::time::{Duration, Instant};
use std::{env, fs};

use pc1200::{Key, Listing, Machine, State};

const MAX_STEPS: u64 = 20_000_000;
const TIME: Duration = Duration::from_secs(2);

/// The machine at the end of the run, and how often it halted.
fn run(mut machine: Machine) -> (Machine, u64) {
    machine.press(Key::Eight);
    let mut halts = 0;
    loop {
        machine.press(Key::StartEnd);
        if machine.run(MAX_STEPS - machine.steps()) != State::Halted {
            return (machine, halts);
        }
        halts += 1;
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let bytes = match env::var("PC1200_LISTING") {
        Ok(path) => fs::read(&path).map_err(|error| format!("cannot read {path}: {error}"))?,
        Err(_) => include_bytes!("../programs/queens.txt").to_vec(),
    };
    let listing = Listing::from_bytes(&bytes).map_err(|error| error.to_string())?;
    let mut loaded = Machine::new();
    loaded.load(listing.program().clone());

    let (done, halts) = run(loaded.clone());
    println!("{} steps and {halts} halts, ending with {}", done.steps(), done.display());
    // `cargo test --all-targets` comes here too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }

    let (mut times, start) = (Vec::new(), Instant::now());
    while start.elapsed() < TIME {
        let lap = Instant::now();
        assert_eq!(run(loaded.clone()).0, done);
        times.push(lap.elapsed());
    }
    times.sort();
    let rate = |time: Duration| done.steps() as f64 / time.as_secs_f64() / 1e6;
    let (median, best) = (rate(times[times.len() / 2]), rate(times[0]));
    println!("{median:.1} million steps a second (median of {} runs; best {best:.1})", times.len());
    Ok(())
}
