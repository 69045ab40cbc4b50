//! The programs in `programs/`.

use crate::{loaded, press, queens_displays, stops};

const QUEENS: &str = include_str!("../../programs/queens.txt");
const COLLATZ: &str = include_str!("../../programs/collatz.txt");
const DISTANCE: &str = include_str!("../../programs/distance.txt");

#[test]
fn queens_shows_every_solution_in_order_up_to_nine() {
    for n in 1..=9 {
        let displays: Vec<_> = stops(loaded(QUEENS), n).into_iter().map(|stop| stop.0).collect();
        assert_eq!(displays, queens_displays(n));
    }
}

#[test]
fn queens_has_the_length_and_step_counts_that_the_manual_gives() {
    assert_eq!(loaded(QUEENS).program().steps().len(), 81);
    let stops = stops(loaded(QUEENS), 8);
    assert_eq!((stops[0].1, stops[92].1), (51_769, 946_584));
}

#[test]
fn queens_refuses_a_board_whose_columns_need_two_digits() {
    assert_eq!(press(&mut loaded(QUEENS), "10 S/E"), "E");
}

#[test]
fn queens_runs_again_without_being_cleared() {
    assert_eq!(press(&mut loaded(QUEENS), "4 S/E S/E S/E 5 S/E"), "u 13524");
}

#[test]
fn collatz_counts_the_moves() {
    let next = |&n: &u64| (n > 1).then_some(if n % 2 == 0 { n / 2 } else { 3 * n + 1 });
    for start in (1..100).chain([77_031, 837_799]) {
        let moves = std::iter::successors(Some(start), next).count() - 1;
        assert_eq!(press(&mut loaded(COLLATZ), &format!("{start} S/E")), moves.to_string());
    }
}

#[test]
fn distance_agrees_with_the_haversine_formula() {
    let places: [(f64, f64); 6] =
        [(0.0, 0.0), (0.0, 90.0), (51.5, -0.13), (-51.5, 179.87), (-33.9, 151.2), (34.7, 135.5)];
    for (a, b) in places.iter().flat_map(|a| places.iter().map(move |b| (a, b))) {
        let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
        let widths = a.0.to_radians().cos() * b.0.to_radians().cos();
        let half_chord = (haversine(a.0 - b.0) + widths * haversine(a.1 - b.1)).sqrt();
        let keys = format!("{} S/E {} S/E {} S/E {} S/E", a.0, a.1, b.0, b.1);
        let km: f64 = press(&mut loaded(DISTANCE), &keys).parse().unwrap();
        assert!((km - 2.0 * 6371.0 * half_chord.min(1.0).asin()).abs() < 0.02, "{keys}: {km}");
    }
}

#[test]
fn distance_from_a_place_to_itself_survives_rounding() {
    for latitude in 0..90 {
        let keys = format!("{latitude} S/E 5 S/E {latitude} S/E 5 S/E");
        assert!(press(&mut loaded(DISTANCE), &keys).parse::<f64>().unwrap() < 0.02, "{keys}");
    }
}
