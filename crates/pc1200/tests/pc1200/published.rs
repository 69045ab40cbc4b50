//! robve's 94-step N-Queens program (hpmuseum.org forum, 2023), which is not ours to ship.
//!
//! Save the post as text, and run `PC1200_LISTING=/path/to/it cargo test -p pc1200 -- --ignored`.

use pc1200::{Key, Listing, Machine, State};

use crate::{press, queens_displays, stops};

fn text() -> String {
    let path = std::env::var("PC1200_LISTING").expect("PC1200_LISTING should name the saved post");
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"))
}

fn machine() -> Machine {
    crate::loaded(&text())
}

#[test]
#[ignore = "needs PC1200_LISTING"]
fn the_whole_post_loads_and_lists_with_its_own_key_codes() {
    let listing: Listing = text().parse().unwrap();
    assert_eq!((listing.program().steps().len(), listing.warnings()), (94, &[][..]));
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let post: Vec<_> = text().lines().map(|line| words(line.split(';').next().unwrap())).collect();
    for line in listing.program().to_string().lines() {
        assert!(post.contains(&words(line)), "{line}");
    }
}

#[test]
#[ignore = "needs PC1200_LISTING"]
fn every_size_gives_every_solution_in_the_steps_of_an_independent_simulator() {
    let steps_to_first_and_last_stop = [
        (41, 83),
        (284, 284),
        (923, 923),
        (1_457, 3_717),
        (922, 16_831),
        (12_457, 68_189),
        (3_297, 316_837),
        (80_568, 1_504_731),
        (33_403, 7_531_684),
    ];
    for (n, expected) in (1..).zip(steps_to_first_and_last_stop) {
        let (displays, steps): (Vec<_>, Vec<_>) = stops(machine(), n).into_iter().unzip();
        assert_eq!(displays, queens_displays(n));
        assert_eq!((steps[0], steps[steps.len() - 1]), expected, "n = {n}");
    }
}

#[test]
#[ignore = "needs PC1200_LISTING"]
fn the_first_of_eight_queens_takes_12_minutes_42() {
    let mut machine = machine();
    assert_eq!(press(&mut machine, "CA 8 S/E"), "u 15863724");
    assert_eq!(machine.elapsed().as_secs(), 12 * 60 + 42);
}

#[test]
#[ignore = "needs PC1200_LISTING"]
fn ten_queens_never_end() {
    let mut machine = machine();
    press(&mut machine, "10");
    while machine.steps() < 30_000_000 {
        machine.press(Key::StartEnd);
        assert!(matches!(machine.run(1_000_000), State::Running | State::Halted));
    }
}
