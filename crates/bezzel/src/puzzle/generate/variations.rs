//! For data sets: puzzles that have no solution, and puzzles that are alike under symmetry.

use bezzel_model::symmetry::images;

use crate::model::{Board, Position, Problem, RegionName, Regions, Square};
use crate::runtime::random::Random;

/// The same for equal puzzles and, if `is_symmetric`, for rotations and reflections.
pub(super) fn key(puzzle: &Problem, is_symmetric: bool) -> Vec<u8> {
    let size = puzzle.size();
    let image = |symmetry: usize| {
        let mut regions = Vec::new();
        let code = |square| {
            let square = images(size, square)[symmetry];
            let region = puzzle.regions().map(|regions| regions.at(square));
            regions.extend((!regions.contains(&region)).then_some(region));
            let number = regions.iter().take_while(|&&other| other != region).count() as u8;
            4 * number
                + 2 * u8::from(puzzle.queens().contains(&square))
                + u8::from(puzzle.is_blocked(square))
        };
        Vec::from_iter(Square::all(size).map(code))
    };
    (0..if is_symmetric { 8 } else { 1 }).map(image).min().unwrap_or_default()
}

/// The puzzle with random queens added until it has so many, none attacking another.
pub(super) fn scattered(puzzle: &Problem, queens: usize, random: &mut Random) -> Option<Problem> {
    let mut squares = Vec::from_iter(Square::all(puzzle.size()));
    random.shuffle(&mut squares);
    let add = |puzzle: Problem, square| {
        let more = puzzle.clone().with_queens([square]);
        if more.queens().len() <= queens && more.conflict().is_none() { more } else { puzzle }
    };
    Some(squares.into_iter().fold(puzzle.clone(), add))
        .filter(|puzzle| puzzle.queens().len() == queens)
}

/// The puzzle with one small change that most likely leaves it no solution.
pub(super) fn spoiled(puzzle: &Problem, solution: &Board, random: &mut Random) -> Option<Problem> {
    let size = puzzle.size();
    let queen = Position::from(solution).queens().nth(random.below(size))?;
    match puzzle.regions() {
        None if puzzle.queens().is_empty() => Some(puzzle.clone().with_blocked([queen])),
        None => {
            let mut given = puzzle.queens().to_vec();
            random.shuffle(&mut given);
            scattered(
                &puzzle.without_queens().with_queens(given.into_iter().skip(1)),
                puzzle.queens().len(),
                random,
            )
        }
        Some(regions) => {
            let other = queen
                .neighbours(size)
                .map(|next| regions.at(next))
                .find(|&other| other != regions.at(queen))?;
            let region = |square| if square == queen { other } else { regions.at(square) };
            let are_connected = Square::components(size, |a, b| region(a) == region(b))
                .iter()
                .all(|&piece| piece < size);
            let names = Vec::from_iter(
                Square::all(size).map(|square| RegionName::Number(region(square) as u32)),
            );
            let regions = Regions::new(&names).ok().filter(|_| are_connected)?;
            Some(Problem::from(regions.lettered()).with_piece(puzzle.piece()))
        }
    }
}
