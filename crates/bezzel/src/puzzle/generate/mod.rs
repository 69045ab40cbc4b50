//! Makes puzzles that have exactly one solution.
//!
//! Each begins as a puzzle so tight that it solves itself, around a random solution. It is then loosened
//! step by step, and a step is kept only if the rules of deduction still solve it. That proves the solution
//! unique, bounds the grade, and takes no search.

mod shapes;
mod variations;

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::hint::{Ending, hints};
use crate::deduction::Grade;
use crate::deduction::grid::{Grid, Squares};
use crate::deduction::rules::is_solved_at;
use crate::model::rules::{MAX_SIZE, Rules};
use crate::model::{Board, Error, Piece, Position, Problem, Square};
use crate::runtime::progress::{Meter, Progress, metered};
use crate::runtime::random::Random;
use crate::solve::{SolveOptions, by_deduction, solve_with};

/// The tries for one puzzle, times its size: a small board's are quicker, and more often in vain.
const PATIENCE: usize = 24_000;

/// What closes a puzzle's squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// Connected regions.
    Regions,
    /// Placed queens, none of which could be spared at its grade.
    Completion,
    /// Blocked squares, likewise.
    Blocked,
}

bezzel_model::names!(PuzzleKind, "kind of puzzle": Regions = "regions", Completion = "completion", Blocked = "blocked");

/// How to generate. Start from [`GenerateOptions::default`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// Within a release, a seed gives the same puzzles on any machine.
    pub seed: u64,
    /// Their grade, up to [`Grade::Expert`]. By default it is any up to [`Grade::Hard`].
    pub grade: Option<Grade>,
    /// By default the dragon for regions, and otherwise the queen.
    pub piece: Option<Piece>,
    /// No two puzzles are rotations or reflections of each other.
    pub unique: bool,
    /// How many queens a completion puzzle gives; by default as few as its grade allows. With no
    /// grade, such a puzzle may be fiendish.
    pub given: Option<usize>,
}

/// A puzzle with exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Problem,
    /// Its solution.
    pub solution: Board,
    /// The hardest rule that it needs.
    pub grade: Grade,
}

/// Makes one puzzle after another, all different, on the thread that asks.
///
/// ```
/// use std::ops::ControlFlow::Continue;
/// use bezzel::{Generator, PuzzleKind};
///
/// let made = Generator::new(PuzzleKind::Regions, 8, &Default::default())?.generate(|_| Continue(()))?;
/// assert_eq!(bezzel::count(&made.puzzle)?, 1);
/// # Ok::<(), bezzel::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    kind: PuzzleKind,
    free: Problem,
    options: GenerateOptions,
    tries: u64,
    made: HashSet<Vec<u8>>,
}

impl Generator {
    /// The generator for a size from 1 to 32, or why there can be no such puzzle.
    pub fn new(kind: PuzzleKind, size: usize, options: &GenerateOptions) -> Result<Self, Error> {
        let piece = options.piece.unwrap_or(if kind == PuzzleKind::Regions {
            Piece::Dragon
        } else {
            Piece::Queen
        });
        let free = Problem::new(size).with_piece(piece);
        let reason = if !(1..=MAX_SIZE).contains(&size) {
            format!("puzzles are made from size 1 to {MAX_SIZE}, not {size}; choose one such as 8")
        } else if crate::solve::solve(&free)?.is_none() {
            format!(
                "{size} {piece}s do not fit on a board of {size}, so no puzzle has a solution; choose a larger size"
            )
        } else if options.grade == Some(Grade::Fiendish) {
            "a fiendish puzzle takes guessing, and none is made; choose a grade up to expert".into()
        } else if options.grade == Some(Grade::Easy) && kind != PuzzleKind::Regions {
            "the easy rule is about regions, which these puzzles lack; choose beginner or medium"
                .into()
        } else if options.given.is_some() && kind != PuzzleKind::Completion {
            "only completion puzzles have given queens; choose that kind, or give no number".into()
        } else if options.given == Some(0) && size > 1 {
            "with no queen given, a board has several solutions; give at least one".into()
        } else if options.given.is_some_and(|given| given >= size) {
            format!("a puzzle of size {size} gives at most {} queens; choose fewer", size - 1)
        } else {
            return Ok(Self {
                kind,
                free,
                options: options.clone(),
                tries: 0,
                made: HashSet::new(),
            });
        };
        Err(Error::Refused(reason))
    }

    /// The next puzzle. It fails with [`Error::GaveUp`] if many tries give no new one of the grade.
    /// `on_progress` is as for [`solve_with`](crate::solve_with).
    pub fn generate(
        &mut self,
        mut on_progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Generated, Error> {
        metered(None, &mut on_progress, |meter| self.next(meter))
    }

    /// The next puzzle that has no solution, though it looks like the others and no two of its queens clash.
    pub fn generate_unsolvable(
        &mut self,
        mut on_progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Problem, Error> {
        metered(None, &mut on_progress, |meter| {
            self.first_new(
                |puzzle| puzzle,
                |this, random| {
                    let spoiled = match this.options.given {
                        Some(given) => variations::scattered(&this.free, given, random),
                        None => this.attempt(random, meter)?.and_then(|made| {
                            variations::spoiled(&made.puzzle, &made.solution, random)
                        }),
                    };
                    let Some(puzzle) = spoiled else { return Ok(None) };
                    Ok(by_deduction(&puzzle, 1, None, meter)?.is_empty().then_some(puzzle))
                },
            )
        })
    }

    fn next(&mut self, meter: &Meter<'_>) -> Result<Generated, Error> {
        let made = self.first_new(
            |made: &Generated| &made.puzzle,
            |this, random| this.attempt(random, meter),
        )?;
        match by_deduction(&made.puzzle, 2, None, meter)? == [made.solution.clone()] {
            true => Ok(made),
            false => Err(Error::CheckFailed("a puzzle that was made has another solution".into())),
        }
    }

    /// Tries until there is a puzzle unlike those before.
    fn first_new<T>(
        &mut self,
        puzzle_of: impl Fn(&T) -> &Problem,
        attempt: impl Fn(&Self, &mut Random) -> Result<Option<T>, Error>,
    ) -> Result<T, Error> {
        let size = self.free.size();
        for _ in 0..PATIENCE / size.pow(2) {
            let mut random =
                Random::new(Random::new(self.options.seed).bits().wrapping_add(self.tries));
            let found = attempt(self, &mut random)?;
            self.tries += 1;
            let is_new = |found: &T| {
                self.made.insert(variations::key(puzzle_of(found), self.options.unique))
            };
            if let Some(found) = found.filter(is_new) {
                return Ok(found);
            }
        }
        let (kind, fewer) = match self.made.len() {
            0 => ("such", String::new()),
            made => ("other", format!(", or ask for at most {made} of this size")),
        };
        let (wish, other) = match self.options.given {
            Some(given) => (format!("with {given} given"), "number"),
            None => ("at this grade".into(), "grade"),
        };
        Err(Error::GaveUp(format!(
            "gave up: many tries gave no {kind} puzzle of size {size} {wish}; choose another {other} or a \
             larger size{fewer}"
        )))
    }

    /// Nothing, if it comes out with another grade or number of queens than was asked for.
    fn attempt(&self, random: &mut Random, meter: &Meter<'_>) -> Result<Option<Generated>, Error> {
        let options = SolveOptions { seed: Some(random.bits()), ..SolveOptions::default() };
        let solution = solve_with(&self.free, &options, |_| ControlFlow::Continue(()))?;
        let solution = solution.expect("the free board has solutions").into_board()?;
        let queens = Vec::from_iter(Position::from(&solution).queens());

        let GenerateOptions { grade, given, .. } = self.options;
        let (hardest, free) = (
            grade.unwrap_or(if given.is_some() { Grade::Fiendish } else { Grade::Hard }),
            &self.free,
        );
        let puzzle = match self.kind {
            PuzzleKind::Regions => {
                Problem::from(shapes::grow(free, &queens, grade, random, meter)?)
                    .with_piece(free.piece())
            }
            PuzzleKind::Completion => {
                loosen(queens, given.unwrap_or(0), hardest, random, meter, |clues| {
                    free.clone().with_queens(clues.iter().copied())
                })?
            }
            PuzzleKind::Blocked => {
                let others =
                    Square::all(free.size()).filter(|square| !queens.contains(square)).collect();
                loosen(others, 0, hardest, random, meter, |clues| {
                    free.clone().with_blocked(clues.iter().copied())
                })?
            }
        };
        if given.is_some_and(|given| given != puzzle.queens().len()) {
            return Ok(None);
        }
        let made = Generated { grade: grade_of(&puzzle)?, puzzle, solution };
        Ok(Some(made).filter(|made| grade.is_none_or(|grade| grade == made.grade)))
    }
}

/// Which chains are short depends on the order of the deductions, so the hints have the last word.
pub(super) fn grade_of(puzzle: &Problem) -> Result<Grade, Error> {
    Ok(match hints(puzzle, &[], &[], usize::MAX, |_| ControlFlow::Continue(()))?.ending {
        Ending::Solved(grade) => grade.unwrap_or(Grade::Beginner),
        _ => Grade::Fiendish,
    })
}

/// Drops each clue that the puzzle can do without, in random order, until the fewest are left.
fn loosen(
    mut clues: Vec<Square>,
    fewest: usize,
    hardest: Grade,
    random: &mut Random,
    meter: &Meter<'_>,
    puzzle: impl Fn(&[Square]) -> Problem,
) -> Result<Problem, Error> {
    random.shuffle(&mut clues);
    let grid = Grid::new(&Rules::new(&puzzle(&[]))?);
    for index in (0..clues.len()).rev() {
        meter.check()?;
        if clues.len() == fewest {
            break;
        }
        let clue = clues.swap_remove(index);
        let is_solved = match hardest {
            Grade::Fiendish => by_deduction(&puzzle(&clues), 2, None, meter)?.len() == 1,
            _ => is_solved_at(&grid, Squares(Rules::new(&puzzle(&clues))?.open), hardest),
        };
        clues.extend((!is_solved).then_some(clue));
    }
    Ok(puzzle(&clues))
}
