//! The large boards cannot be counted in a test, so their parts are checked class by class.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use bezzel_join::Level;

use super::ColourSplit;
use super::audit::PlainPart;
use super::family::{Colour, Family, Set, THIRDS};
use super::panel::Panel;
use super::part::Part;
use super::plan::Plan;
use super::rings::Bracelet;
use super::room::Room;
use crate::split::lines::{Lines, Parity};
use crate::split::parts::Parts;
use crate::work::{self, Gauge, Job};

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
    // Few classes leave both colours room, so take the first that does.
    let class = |rank: usize| std::array::from_fn(|i| &family.lists()[i][rank + 7 * i..][..1]);
    let has_solutions = |&sets: &[&[Set]; 4]| {
        let mut panel = Panel::new(&family, sets, Level::PORTABLE, &|| false).unwrap();
        panel.count(&sets[2][0], &|| false).unwrap() > 0
    };
    assert_matches_backtracking(&family, (0..200).map(class).find(has_solutions).unwrap());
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

fn plain_value(job: &ColourSplit, part: usize) -> u128 {
    work::run(&[job.plainly(part)], 1, &mut |_| ControlFlow::Continue(())).unwrap()[0]
}

#[test]
fn each_part_has_the_value_that_plain_search_gives_it() {
    for level in Level::available() {
        let with_rings = [6, 8, 10, 12, 14].map(|size| ColourSplit::all_rings(size, level));
        for job in (0..=14).map(|size| ColourSplit::new(size, level)).chain(with_rings) {
            let mut worker = job.worker();
            for part in 0..job.parts() {
                let value = worker(part, &mut Gauge::default().meter(1.0));
                assert_eq!(value, Ok(plain_value(&job, part)), "part {part} of {}", job.parts());
            }
        }
    }
}

#[test]
fn rings_count_as_many_solutions_as_panels() {
    let level = Level::available().last().unwrap();
    for size in (4..=16).step_by(2) {
        let jobs: [Box<dyn Job>; 2] =
            [ColourSplit::new, ColourSplit::all_rings].map(|new| Box::new(new(size, level)) as _);
        let totals = work::run(&jobs, 2, &mut |_| ControlFlow::Continue(())).unwrap();
        assert_eq!(totals[0], totals[1], "size {size}");
    }
}

/// The shortest necklaces keep the search short, and one long one lets the box have solutions.
fn assert_small_rings_match_plain_search(size: usize, few: usize) {
    let (all, level) = (Bracelet::all(size / 2, few), Level::available().last().unwrap());
    let mut short = [*all.iter().min_by_key(|bracelet| bracelet.len()).unwrap()];
    short[0].rank = 0;
    let parts = all.chunks(1).rev().map(|long| Part::Bracelets([&short, long, &short, long]));
    let value =
        |part: Part<'_>| part.prepare(level, &|| false)?.count(part, &|| false, &|_| Ok(()));
    let (part, found) = parts.map(|part| (part, value(part))).find(|it| it.1 != Ok(0)).unwrap();
    let plain = work::run(&[Box::new(PlainPart::new(part))], 2, &mut |_| ControlFlow::Continue(()));
    assert_eq!(found.unwrap(), plain.unwrap()[0], "size {size}");
}

#[test]
fn small_rings_of_large_boards_match_plain_search() {
    assert_small_rings_match_plain_search(20, 5);
    assert_small_rings_match_plain_search(24, 6);
}

#[test]
#[ignore = "plain search takes long"]
fn small_rings_of_the_largest_boards_match_plain_search() {
    assert_small_rings_match_plain_search(28, 7);
    assert_small_rings_match_plain_search(32, 8);
}

#[test]
fn the_parts_have_each_class_of_each_band_once() {
    for size in [16, 19, 20, 23, 24, 26, 27] {
        let plan = Plan::new(size);
        let in_panels = (0..plan.panels()).flat_map(|panel| plan.panel(panel));
        assert!(in_panels.eq(0..plan.parts()));
        // A band's lists hold what ranks no lower than its first even rows.
        let mut bands = BTreeMap::<_, (f64, f64, BTreeSet<_>)>::new();
        for part in (0..plan.parts()).map(|number| plan.part(number)) {
            let (corner, others) = match part {
                Part::Sets(family, lists) => {
                    let kept =
                        |sets: &[Set]| sets.iter().filter(|it| it.rank >= lists[0][0].rank).count();
                    (
                        lists.map(|sets| sets[0].dark),
                        family.lists()[1..].iter().map(|it| kept(it)).product(),
                    )
                }
                Part::Bracelets(lists) => {
                    let all = Bracelet::all(size / 2, lists[0][0].ones()).into_iter();
                    let kept: usize =
                        all.filter(|it| it.rank >= lists[0][0].rank).map(|it| it.len()).sum();
                    (lists.map(|it| it[0].words().next().unwrap().lines(Parity::Even)), kept.pow(3))
                }
            };
            let (classes, expected, corners) = bands.entry(corner[0]).or_default();
            (*classes, *expected) =
                (*classes + part.lens().iter().product::<f64>(), part.lens()[0] * others as f64);
            assert!(corners.insert(corner));
        }
        assert!(bands.values().all(|(classes, expected, _)| classes == expected), "size {size}");
    }
}

#[test]
fn the_bracelets_weights_add_up_to_the_number_of_classes() {
    for (len, few) in (10..=16).flat_map(|len| (len / 2 - 1..=len / 2).map(move |few| (len, few))) {
        let all = Bracelet::all(len, few);
        let words = |keep: &dyn Fn(&&Bracelet) -> bool| {
            all.iter().filter(keep).map(|it| it.len() as u128).sum::<u128>()
        };
        let thirds = |rows: &Bracelet| {
            let (tied, above) =
                (words(&|it| it.rank == rows.rank), words(&|it| it.rank > rows.rank));
            let classes = |ties: usize| {
                binomial(3, ties) * tied.pow(ties as u32) * above.pow(3 - ties as u32)
            };
            let weight = |ties: usize| THIRDS * u128::from(rows.weight) / (ties as u128 + 1);
            rows.len() as u128 * (0..=3).map(|ties| classes(ties) * weight(ties)).sum::<u128>()
        };
        let colourings = if 2 * few == len { 1 } else { 2 };
        assert_eq!(
            all.iter().map(thirds).sum::<u128>(),
            THIRDS * colourings * binomial(len, few).pow(4)
        );
    }
}
