//! From boards as they were written to positions: where numbers start, sizes, and what marks mean.
//!
//! A board that shows its own answer decides for itself. The others follow the rest of the text.

use super::find::{self, Find, Kind, Marked};
use super::{Guess, Marks, ParseOptions, Parsed, ParsedBoard, Purpose, lists, symbols};
use crate::position::Cell;
use crate::{Error, Position};

/// The largest board that a few squares may imply.
const MAX_SPARSE_SIZE: usize = 1_000_000;
const CHESSBOARD: usize = 8;

struct Settler<'a> {
    options: &'a ParseOptions,
    purpose: Purpose,
    /// The base that most boards show.
    usual_base: Option<u32>,
    /// The size that a title gives, or else that of the largest full board.
    usual_size: Option<usize>,
    guesses: Vec<Guess>,
}

pub(super) fn settle(
    finds: Vec<Find>,
    titled_size: Option<usize>,
    options: &ParseOptions,
    purpose: Purpose,
) -> Result<Parsed, Error> {
    let (finds, guesses) = lists::unjoined(finds, options.size);
    let votes = |base| finds.iter().filter(|find| shown_base(find) == Some(base)).count();
    let usual_base = match (votes(0), votes(1)) {
        (0, 0) => None,
        (zeros, ones) => Some(u32::from(ones >= zeros)),
    };
    let full = finds.iter().filter(|find| {
        matches!(find.kind, Kind::Exact | Kind::Fen) || find.queens.len() >= find.size
    });
    let usual_size = titled_size.or(full.map(|find| find.size).max());
    let mut settler = Settler { options, purpose, usual_base, usual_size, guesses };

    let (mut boards, mut last_kind) = (Vec::<ParsedBoard>::with_capacity(finds.len()), None);
    for find in finds {
        let (line, kind) = (find.line, find.kind);
        let position = settler.position(find)?;
        let is_echo = last_kind.is_some_and(|last| last != kind)
            && boards.last().is_some_and(|last| find::is_echo(&last.position, &position));
        last_kind = (!is_echo).then_some(kind);
        boards.extend((!is_echo).then_some(ParsedBoard { line, position }));
    }
    Ok(Parsed { boards, guesses: settler.guesses })
}

/// The base, if the board's own numbers leave no doubt.
fn shown_base(find: &Find) -> Option<u32> {
    if matches!(find.kind, Kind::Chess | Kind::Exact | Kind::Fen) {
        return None;
    }
    let zeros = find.coordinates().filter(|&at| at == 0).count();
    let size = if find.kind == Kind::Pairs { find.queens.len() } else { find.size };
    match (zeros, find.coordinates().any(|at| at as usize == size)) {
        (1.., _) if find.kind == Kind::Pairs => Some(0),
        (0, true) => Some(1),
        (1, false) => Some(0),
        (_, false) if find.has_minus_one => Some(0),
        _ => None,
    }
}

impl Settler<'_> {
    fn position(&mut self, mut find: Find) -> Result<Position, Error> {
        let size = match find.kind {
            Kind::List | Kind::Digits => self.list(&mut find)?,
            Kind::Pairs | Kind::Chess => self.squares(&mut find)?,
            Kind::Exact | Kind::Fen => find.size,
        };
        let (mut queens, mut blocked) = (find.queens, Vec::new());
        if let Some(marks) = find.marks {
            match self.meaning(&marks, size, find.line) {
                Marks::Queens => queens.extend(marks.cells),
                Marks::Blocked => blocked = marks.cells,
            }
        }
        Ok(Position::from_cells(size, queens, blocked))
    }

    fn list(&mut self, find: &mut Find) -> Result<usize, Error> {
        let (line, size) = (find.line, find.size);
        let zeros = find.coordinates().filter(|&at| at == 0).count();
        let has_top = find.coordinates().any(|at| at as usize == size);
        let base = match (self.options.base, shown_base(find), self.usual_base) {
            (Some(base), ..) => base as u32,
            (_, Some(base), usual) => {
                if usual != Some(base) {
                    let reading = format!(
                        "columns count from {base} here, but not in most of the other boards"
                    );
                    self.guess(line, reading, "base", 1 - base);
                }
                base
            }
            // A column past the end, where the other boards count from 0, is a fault to be named.
            (.., Some(base)) => base,
            _ if zeros == 0 => {
                if !find.queens.is_empty() {
                    self.add(Guess::from_one(line));
                }
                1
            }
            _ if has_top || zeros > 2 && zeros < size => 1,
            _ => {
                self.guess(
                    line,
                    "columns are taken to count from 0, so each 0 is a queen",
                    "base",
                    1,
                );
                0
            }
        };
        if base == 1 && zeros > 0 {
            if self.options.base.is_none() {
                self.guess(
                    line,
                    "columns are taken to count from 1, so a 0 is an empty row",
                    "base",
                    0,
                );
            }
            find.queens.retain(|cell| cell[1] != 0);
        }
        for [_, column] in &mut find.queens {
            if (*column - base) as usize >= size {
                return Err(Error::off_board(line, (*column).into(), size, base.into()));
            }
            *column -= base;
        }
        Ok(size)
    }

    fn squares(&mut self, find: &mut Find) -> Result<usize, Error> {
        let (line, count) = (find.line, find.queens.len());
        let is_chess = find.kind == Kind::Chess;
        let given = if is_chess { Some(1) } else { self.options.base.map(|base| base as u32) };
        let base = given.or(shown_base(find)).or(self.usual_base).unwrap_or_else(|| {
            self.add(Guess::from_one(line));
            1
        });
        let all = || find.queens.iter().flatten().copied();
        if all().any(|at| at < base) {
            return Err(Error::unreadable(
                line,
                "expected rows and columns that count from 1, found a 0",
            ));
        }
        let least = all().max().map_or(0, |largest| ((largest - base) as usize).saturating_add(1));
        let size = match (self.options.size, self.usual_size) {
            (Some(size), _) if count < least || size > least => size,
            _ if count >= least => least,
            (_, Some(usual)) if usual >= least => usual,
            _ => {
                let size =
                    if count + 1 == least && least >= 4 { least } else { least.max(CHESSBOARD) };
                self.guess(
                    line,
                    format!("the squares do not show the board's size, so it is taken as {size}"),
                    "size",
                    "N",
                );
                size
            }
        };
        if least > size {
            return Err(Error::off_board(
                line,
                (least - 1) as u64 + u64::from(base),
                size,
                base.into(),
            ));
        }
        if size > MAX_SPARSE_SIZE.max(2 * count) {
            let reason = format!(
                "a board of so few squares may be at most {MAX_SPARSE_SIZE} wide; look for a mistyped number"
            );
            return Err(Error::unreadable(line, reason));
        }
        let top_down = |[row, column]: Cell| {
            [if is_chess { size as u32 - row } else { row - base }, column - base]
        };
        find.queens.iter_mut().for_each(|cell| *cell = top_down(*cell));
        Ok(size)
    }

    fn meaning(&mut self, marks: &Marked, size: usize, line: usize) -> Marks {
        if let Some(meaning) = self.options.marks {
            return meaning;
        }
        let (meaning, is_open) = symbols::meaning(marks, size, self.purpose);
        if is_open {
            let (taken, other) = match meaning {
                Marks::Queens => ("a queen", "blocked"),
                Marks::Blocked => ("a blocked square, since as queens they would clash", "queens"),
            };
            self.guess(line, format!("{:?} is taken as {taken}", marks.symbol), "marks", other);
        }
        meaning
    }

    fn guess(
        &mut self,
        line: usize,
        reading: impl Into<String>,
        option: &'static str,
        alternative: impl ToString,
    ) {
        self.add(Guess {
            line,
            reading: reading.into(),
            option,
            alternative: alternative.to_string(),
        });
    }

    /// Only the first guess about each option is kept.
    fn add(&mut self, guess: Guess) {
        if self.guesses.iter().all(|old| old.option != guess.option) {
            self.guesses.push(guess);
        }
    }
}

impl Guess {
    pub(crate) fn from_one(line: usize) -> Self {
        let reading = "no number is 0, so they are taken to count from 1".into();
        Self { line, reading, option: "base", alternative: "0".into() }
    }
}
