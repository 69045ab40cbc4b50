//! The large boards cannot be counted in a test, so their parts are checked class by class.

use std::collections::BTreeMap;

use bezzel_join::Level;

use super::family::{Colour, Family, Set, THIRDS};
use super::panel::Panel;
use super::plan::Plan;
use super::room::Room;
use crate::split::lines::Lines;

/// The ways to fill exactly these lines with queens on one colour, by plain backtracking.
fn placements(colour: Colour, rows: Lines, columns: Lines, diagonals: [u64; 2]) -> u128 {
    let Some(row) = rows.iter().next() else { return 1 };
    let ways = |column: usize| {
        let taken = [1 << (row + column), 1 << (row + 31 - column)];
        if (row + column) % 2 != colour as usize
            || diagonals[0] & taken[0] | diagonals[1] & taken[1] != 0
        {
            return 0;
        }
        let (rows, columns) = (rows.without(Lines(1 << row)), columns.without(Lines(1 << column)));
        placements(colour, rows, columns, [diagonals[0] | taken[0], diagonals[1] | taken[1]])
    };
    columns.iter().map(ways).sum()
}

fn class_placements(
    colour: Colour,
    [even_rows, even_columns, odd_rows, odd_columns]: [&Set; 4],
) -> u128 {
    let both = |even, odd| colour.lines(even).with(colour.lines(odd));
    placements(colour, both(even_rows, odd_rows), both(even_columns, odd_columns), [0; 2])
}

fn classes([a, b, c, d]: [&[Set]; 4]) -> impl Iterator<Item = [&Set; 4]> {
    a.iter().flat_map(move |a| {
        b.iter().flat_map(move |b| c.iter().flat_map(move |c| d.iter().map(move |d| [a, b, c, d])))
    })
}

fn weight(family: &Family, [even_rows, even_columns, odd_rows, odd_columns]: [&Set; 4]) -> u128 {
    family.weight(even_rows, even_columns, &[odd_rows, odd_columns]).into()
}

fn binomial(n: usize, k: usize) -> u128 {
    Lines::every(n).subsets(k).count() as u128
}

fn assert_matches_backtracking(family: &Family, sets: [&[Set]; 4]) {
    let solutions =
        |class| class_placements(Colour::Dark, class) * class_placements(Colour::Light, class);
    let expected: u128 = classes(sets).map(|class| weight(family, class) * solutions(class)).sum();
    assert!(expected > 0, "size {}", family.size);
    for level in Level::available() {
        let mut panel = Panel::new(family, sets, level, &|| false).unwrap();
        let found: u128 = sets[2].iter().map(|rows| panel.count(rows, &|| false).unwrap()).sum();
        assert_eq!(found, expected, "size {}, {level:?}", family.size);
    }
}

#[test]
fn the_weights_add_up_to_the_number_of_classes() {
    for size in 0..=13usize {
        let weights = |family: Family| {
            classes(family.lists()).map(|class| weight(&family, class)).sum::<u128>()
        };
        let (evens, odds) = (size.div_ceil(2), size / 2);
        let all = (size % 2..=evens)
            .map(|queens| (binomial(evens, queens) * binomial(odds, queens - size % 2)).pow(2));
        assert_eq!(
            Family::all(size).map(weights).sum::<u128>(),
            THIRDS * all.sum::<u128>(),
            "size {size}"
        );
    }
}

#[test]
fn a_class_that_is_ruled_out_has_no_placements() {
    let mut ruled_out = 0;
    for family in (1..=12).flat_map(Family::all) {
        for class in classes(family.lists())
            .filter(|class| !Room::new(&family).is_enough(class.map(std::slice::from_ref)))
        {
            assert_eq!(
                class_placements(Colour::Dark, class).min(class_placements(Colour::Light, class)),
                0
            );
            ruled_out += 1;
        }
    }
    assert!(ruled_out > 1000);
}

#[test]
fn small_panels_of_the_largest_boards_match_backtracking() {
    for size in [23, 26, 29, 31, 32] {
        let family = Family::all(size).min_by_key(Family::most_queens).unwrap();
        // From the middle of the ranks, where both colours have room, and with every kind of tie.
        let rank = family.even_rows[family.even_rows.len() / 2].rank;
        let start = |sets: &[Set]| sets.partition_point(|set| set.rank < rank).max(sets.len() / 4);
        let (lists, lens) = (family.lists(), if size < 29 { [3, 3, 2, 3] } else { [1, 2, 1, 1] });
        let sets = std::array::from_fn(|i| &lists[i][start(lists[i])..][..lens[i]]);
        assert_matches_backtracking(&family, sets);
    }
}

#[test]
fn a_panel_with_nine_queens_in_a_quarter_matches_backtracking() {
    let family = Family::all(26).find(|family| family.most_queens() == 9).unwrap();
    // The lowest ranks leave the crowded colour the most room.
    let (lists, lens) = (family.lists(), [1, 2, 1, 2]);
    let sets = std::array::from_fn(|i| &lists[i][..lens[i]]);
    assert_matches_backtracking(&family, sets);
}

#[test]
fn a_whole_panel_of_a_large_board_is_the_sum_of_its_columns() {
    // Long enough lists for the relay and for carries; single columns get neither.
    let family = Family::all(26).last().unwrap();
    let [even_rows, even_columns, odd_rows, odd_columns] = family.lists();
    let (even_rows, odd_rows) = (&even_rows[..16], &odd_rows[20..21]);
    let (even_columns, odd_columns) = (&even_columns[..70], &odd_columns[..70]);
    let level = Level::available().last().unwrap();
    let count = |evens, odds| {
        let mut panel =
            Panel::new(&family, [even_rows, evens, odd_rows, odds], level, &|| false).unwrap();
        panel.count(&odd_rows[0], &|| false).unwrap()
    };
    let apart = even_columns.chunks(1).map(|evens| count(evens, odd_columns)).sum::<u128>();
    assert!(apart > 0);
    assert_eq!(count(even_columns, odd_columns), apart);
}

#[test]
fn the_parts_cover_each_class_with_room_exactly_once() {
    for (size, threads) in [(16, 1), (19, 1), (20, 64), (23, 2), (26, 1), (27, 500), (28, 1)] {
        let plan = Plan::new(size, threads);
        let mut covered = BTreeMap::<_, (u128, Vec<_>)>::new();
        for part in (0..plan.parts()).map(|number| plan.part(number)) {
            let (classes, corners) = covered.entry(part.sets[0][0].dark).or_default();
            *classes += part.sets.iter().map(|sets| sets.len() as u128).product::<u128>();
            corners.push(part.sets.map(|sets| sets[0].dark));
        }
        for family in Family::all(size) {
            for band in family.even_rows.chunks(16) {
                let kept = |sets: &'_ [Set]| {
                    sets.iter().filter(|set| set.rank >= band[0].rank).copied().collect::<Vec<_>>()
                };
                let (evens, odds) = (kept(&family.even_columns), kept(&family.odd_lines));
                let Some((classes, mut corners)) = covered.remove(&band[0].dark) else {
                    assert!(Room::new(&family).trim([band, &evens, &odds, &odds])[0].is_empty());
                    continue;
                };
                assert_eq!(
                    classes,
                    band.len() as u128 * evens.len() as u128 * (odds.len() as u128).pow(2)
                );
                corners.sort_unstable();
                assert!(corners.windows(2).all(|pair| pair[0] != pair[1]));
            }
        }
        assert!(covered.is_empty());
    }
}
