//! A text as the output of a program: which records are boards, and what each board is.

mod claims;
pub(crate) mod counters;
pub(crate) mod frames;
mod lost;
mod position;
mod sizes;
mod usage;

use bezzel_model::position::square;
use bezzel_model::symmetry::images;
use bezzel_model::{Error, Position, Problem, Regions, Square};

use self::position::{Settled, Settler};
pub(crate) use self::usage::Usage;
use crate::options::{Claim, Guess, ParseOptions, ParsedBoard};
use crate::records::{Data, Grid, Notation, Records, Solved};
use crate::stated::Stated;
use crate::words::Intent;

/// Which boards are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pick {
    All,
    First,
    Last,
}

pub(crate) struct Boards {
    pub records: Records,
    pub usages: Vec<Usage>,
    pub guesses: Vec<Guess>,
    pub claims: Vec<Claim>,
    /// The first whole board.
    first: Option<usize>,
    /// The caller has the puzzle that the boards answer.
    has_puzzle: bool,
    sizes: Vec<u32>,
    settler: Settler,
    /// The records of blocked squares, which hold for every board.
    blocked: Vec<usize>,
    /// The records of regions with no queens, which hold for the boards below them.
    puzzles: Vec<usize>,
}

impl Boards {
    pub(crate) fn new(mut records: Records, options: &ParseOptions, pick: Pick) -> Self {
        options.size.into_iter().for_each(|size| counters::split(&mut records, size));
        let guesses = Vec::from_iter(counters::remove(&mut records, options));
        let mut usages = frames::judge(&records, options);
        let puzzles = puzzles(&records, &mut usages);
        let blocked = Vec::from_iter((0..usages.len()).filter(|&at| usages[at] == Usage::Blocked));
        let (sizes, settler) =
            (sizes::expected(&records, &usages, options), Settler::new(&records, &usages, options));
        let first = (0..usages.len())
            .find(|&at| usages[at] == Usage::Board && records.entries[at].shape.is_whole);
        let mut boards = Self {
            records,
            usages,
            guesses,
            claims: Vec::new(),
            first,
            has_puzzle: options.puzzle.is_some(),
            sizes,
            settler,
            blocked,
            puzzles,
        };
        if pick == Pick::All {
            boards.merge_echoes();
        }
        if options.from.is_none() {
            lost::find(&boards.records, &mut boards.usages);
        }
        if pick != Pick::All {
            boards.keep_one(pick);
        }
        let claims = claims::find(&boards.records, &boards.usages, options.size);
        boards.claims = claims
            .into_iter()
            .map(|claim| claim.1)
            .chain(claims::of_distinct(&boards.records, &boards.usages, |at| {
                boards.board(at).ok()?.position.to_board()
            }))
            .filter(|claim| {
                pick == Pick::All || claim.count == 0 && boards.indexes().next().is_none()
            })
            .collect();
        let is_unsure = |grid: &&Grid| {
            grid.content.as_ref().is_ok_and(|content| content.lacks_queen && !content.is_scattered)
        };
        if let Some(grid) = boards
            .records
            .regions
            .iter()
            .find(is_unsure)
            .filter(|_| !boards.has_puzzle && boards.puzzles.is_empty())
        {
            let reading = "each queen is taken to be in a region beside it, and not on a separate piece of another";
            boards.guesses.push(Guess::new(grid.lines[0], reading, "problem", "FILE"));
        }
        // Only a board that is no permutation, or a grid, can have two readings.
        let is_open = |&at: &usize| {
            !boards.records.entries[at].shape.is_permutation
                || boards.records.frame(at).notation == Notation::Grid
        };
        for guess in Vec::from_iter(
            boards
                .indexes()
                .filter(|&at| boards.usages[at] == Usage::Board)
                .filter(is_open)
                .take(1000)
                .filter_map(|at| boards.settle(at).ok()?.guess),
        ) {
            if boards.guesses.iter().all(|known| known.option != guess.option) {
                boards.guesses.push(guess);
            }
        }
        boards
    }

    /// The records that are judged. Blocked squares alone are a board with no queens.
    pub(crate) fn indexes(&self) -> impl Iterator<Item = usize> + Clone {
        let judged = (0..self.usages.len()).filter(|&at| self.usages[at].is_judged());
        let alone = self.blocked.first().copied().filter(|_| judged.clone().next().is_none());
        judged.chain(alone)
    }

    pub(crate) fn board(&self, at: usize) -> Result<ParsedBoard, Error> {
        let line = self.records.entries[at].line();
        let above = self.puzzles[..self.puzzles.partition_point(|&puzzle| puzzle < at)].last();
        let above = above
            .and_then(|&above| regions(&self.records, above)?.ok())
            .map(|found| &found.regions);
        if let Usage::Lost(loss) = self.usages[at] {
            return Err(Error::unreadable(line, loss.reason()));
        } else if let Some(solved) = regions(&self.records, at) {
            let solved = solved?;
            let (own, above) = (&solved.regions, above.filter(|regions| covers(regions, solved)));
            if solved.lacks_queen && solved.is_scattered && above.is_none() && !self.has_puzzle {
                let reason = "the regions are in several pieces, so it cannot be told which are under the queens; give the puzzle with --problem";
                return Err(Error::unreadable(line, reason));
            }
            let position = Position::new(own.size(), solved.queens.iter().copied())
                .expect("they are on the grid");
            return Ok(ParsedBoard {
                line,
                position,
                puzzle: Some(Problem::from(above.unwrap_or(own).clone()).into()),
            });
        }
        let mut settled = self.settle(at).map_err(|error| match error {
            Error::Unreadable { line, reason } if self.is_stray(at) => Error::unreadable(
                line,
                reason + "; if this is no board, name the boards' format with --from",
            ),
            error => error,
        })?;
        if self.usages[at] == Usage::Blocked {
            settled.queens.clear();
        }
        for &blocked in &self.blocked {
            settled
                .blocked
                .extend(self.settler.settle(&self.records, blocked, settled.size)?.queens);
        }
        let puzzle = above
            .filter(|regions| regions.size() == settled.size)
            .map(|regions| Problem::from(regions.clone()).into());
        Ok(ParsedBoard { line, position: settled.position(), puzzle })
    }

    /// Whether the record is labelled unlike the first board.
    fn is_stray(&self, at: usize) -> bool {
        let own = self.records.frame(at);
        !own.is_bare()
            && self.first.is_some_and(|earlier| self.records.frame(earlier).label != own.label)
    }

    /// What the board's columns count from, if they are numbers.
    pub(crate) fn base(&self, at: usize) -> Option<i64> {
        self.settle(at).ok()?.base.filter(|_| self.records.frame(at).notation != Notation::Letters)
    }

    fn settle(&self, at: usize) -> Result<Settled, Error> {
        self.settler.settle(&self.records, at, self.sizes[at] as usize)
    }

    /// Programs often print a list and then draw it, perhaps by columns or from the bottom. The two
    /// are one board only if every board is printed so, and turned in the same way.
    fn merge_echoes(&mut self) {
        let notation = |&at: &usize| self.records.frame(at).notation;
        let mut notations = Vec::from_iter(self.indexes().take(4).map(|at| notation(&at)));
        notations.truncate(
            notations
                .iter()
                .skip(1)
                .position(|notation| *notation == notations[0])
                .map_or(4, |place| place + 1),
        );
        let period = notations.len();
        if period < 2
            || !self.indexes().map(|at| notation(&at)).eq(notations
                .iter()
                .copied()
                .cycle()
                .take(self.indexes().count().next_multiple_of(period)))
        {
            return;
        }
        let all = Vec::from_iter(self.indexes());
        // One pair could be an attempt and its mirror image, so it must agree as it stands.
        let mut ways = vec![if all.len() == period { 1 } else { u8::MAX }; period];
        for group in all.chunks(period) {
            let Ok(positions) = group
                .iter()
                .map(|&at| self.board(at).map(|board| board.position))
                .collect::<Result<Vec<_>, _>>()
            else {
                return;
            };
            let (first, size) = (&positions[0], positions[0].size());
            for (ways, other) in ways.iter_mut().zip(&positions) {
                let agrees = |way: &usize| {
                    other.size() == size
                        && other.queens().len() == first.queens().len()
                        && other.blocked().len() <= first.blocked().len()
                        && first
                            .queens
                            .iter()
                            .all(|&queen| other.has_queen(images(size, square(queen))[*way]))
                };
                *ways &= (0..8).filter(agrees).map(|way| 1 << way).sum::<u8>();
            }
        }
        if !ways.contains(&0) {
            all.chunks(period)
                .flat_map(|group| &group[1..])
                .for_each(|&at| self.usages[at] = Usage::Echo);
        }
    }

    /// Leaves one board, or none if the text's word is that there is no solution.
    fn keep_one(&mut self, pick: Pick) {
        let gives_up = |at: usize| {
            self.usages[at] == Usage::Stated
                && matches!(self.records.data(at), Data::Stated(Stated::Count(0)))
        };
        // `The columns are 1, 2, 3, 4` is a remark on the board before it.
        let is_remark = |at: usize| {
            let frame = self.records.frame(at);
            self.records.entries[at].shape.counts_up
                && frame.intent == Intent::Other
                && self.first.is_some_and(|earliest| earliest < at)
        };
        let mut words = (0..self.usages.len())
            .filter(|&at| self.usages[at].is_judged() && !is_remark(at) || gives_up(at));
        let kept = if pick == Pick::First { words.next() } else { words.next_back() };
        for (at, usage) in self.usages.iter_mut().enumerate() {
            if usage.is_judged() && Some(at) != kept {
                *usage = Usage::Attempt;
            }
        }
    }
}

fn regions(records: &Records, at: usize) -> Option<Result<&Solved, Error>> {
    let Data::Regions(index) =
        (records.frame(at).notation == Notation::Regions).then(|| records.data(at))?
    else {
        return None;
    };
    Some(records.regions[index].content.as_ref().map_err(Clone::clone))
}

/// Whether a solved grid shows the puzzle's names wherever it has no queen.
fn covers(puzzle: &Regions, Solved { regions: solved, queens, .. }: &Solved) -> bool {
    let name = |regions: &Regions, square| regions.name(regions.at(square));
    puzzle.size() == solved.size()
        && Square::all(puzzle.size())
            .all(|square| queens.contains(&square) || name(puzzle, square) == name(solved, square))
}

/// Regions with no queens are the puzzle, if a board on them follows.
fn puzzles(records: &Records, usages: &mut [Usage]) -> Vec<usize> {
    let boards = Vec::from_iter(
        (0..usages.len()).filter(|&at| !records.regions.is_empty() && usages[at] == Usage::Board),
    );
    let heads = |pair: &&[usize]| match [pair[0], pair[1]].map(|at| regions(records, at)) {
        [Some(Ok(puzzle)), _] if !puzzle.queens.is_empty() => false,
        [Some(Ok(puzzle)), Some(Ok(solved))] => {
            !solved.queens.is_empty() && covers(&puzzle.regions, solved)
        }
        [Some(Ok(puzzle)), None] => puzzle.regions.size() == records.entries[pair[1]].size(),
        _ => false,
    };
    let puzzles = Vec::from_iter(boards.windows(2).filter(heads).map(|pair| pair[0]));
    puzzles.iter().for_each(|&at| usages[at] = Usage::Puzzle);
    puzzles
}
