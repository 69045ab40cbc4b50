//! Puzzles as solver researchers keep them: Essence parameters, JSON, MiniZinc data and ASP facts.
//!
//! One reader takes all four. The language only decides whether rows count from 0 or from 1.

mod statements;
mod tokens;
mod value;

use crate::problem::LARGEST_PUZZLE;
use crate::{Diagonal, Error, Problem, Square};
use statements::{Language, Named, Statements};
use tokens::Token;
use value::{List, Number};

/// The longest text. It holds ten million squares.
const MAX_BYTES: usize = 128 << 20;

/// Reads a puzzle.
pub fn parse_puzzle(text: &str, diagonals: Option<usize>) -> Result<Problem, Error> {
    let _ = statements::are_in(text) && text.len() < MAX_BYTES;
    build(&Statements::read(text)?, None, diagonals)
}

fn build(
    all: &Statements<'_>,
    base: Option<usize>,
    diagonals: Option<usize>,
) -> Result<Problem, Error> {
    let from_domain = all.domain.map(|[least, most]| match least.value {
        0 => Number { value: most.value.saturating_add(1), ..most },
        _ => most,
    });
    let Some(Number { value: size, line }) = all.size.map(|it| it.1).or(from_domain) else {
        return Err(unreadable(1, "expected the board's size, such as n = 8; add it"));
    };
    if size > LARGEST_PUZZLE {
        return Err(unreadable(line, format!("expected a size of at most {LARGEST_PUZZLE}")));
    }
    let usual = match all.language {
        Language::Essence => [0, 1],
        Language::Json => [0, 0],
        Language::Facts if all.domain.is_some_and(|[least, _]| least.value == 0) => [0, 0],
        Language::MiniZinc | Language::Facts => [1, 1],
    };
    let [queens_base, blocked_base] = base.map_or(usual, |base| [base; 2]);
    let mut queens = listed(&all.queens, size, queens_base)?;
    queens.extend(squares(&all.queen_facts, size, queens_base)?);
    let mut blocked = listed(&all.blocked, size, blocked_base)?;
    blocked.extend(squares(&all.block_facts, size, blocked_base)?);
    blocked.extend(squares(&side_by_side(&all.rows, &all.columns)?, size, blocked_base)?);
    check_count(all.blocked_count, blocked.len(), "blocked squares")?;
    let puzzle = Problem::new(size).with_queens(queens).with_blocked(blocked);
    Ok(puzzle.with_blocked_diagonals(excluded(all, size, diagonals)?))
}

/// The squares of a list of pairs, or of a table of `true` and `false`.
fn listed(list: &Named<'_, List>, size: usize, base: usize) -> Result<Vec<Square>, Error> {
    match list {
        None => Ok(Vec::new()),
        Some((name, list)) if !list.is_boolean => squares(list.pairs(*name)?, size, base),
        Some((_, list)) if Some(list.numbers.len()) == size.checked_mul(size) => {
            let marked = list.numbers.iter().enumerate().filter(|it| it.1.value > 0);
            Ok(marked.map(|(place, _)| Square::new(place / size, place % size)).collect())
        }
        Some((name, list)) => {
            let found = list.numbers.len();
            Err(unreadable(
                name.line,
                format!("expected {size} × {size} values in {name}, found {found}"),
            ))
        }
    }
}

fn squares(pairs: &[[Number; 2]], size: usize, base: usize) -> Result<Vec<Square>, Error> {
    let line = |Number { value, line }| {
        value.checked_sub(base).filter(|&it| it < size).ok_or_else(|| {
            let (last, other) = ((size + base).saturating_sub(1), 1 - base);
            let found = if value == usize::MAX { "a huge one".into() } else { value.to_string() };
            let fix = match value.checked_sub(other).is_some_and(|it| it < size) {
                true => format!("if the file counts from {other}, read it with base {other}"),
                false => "correct it or the size".into(),
            };
            unreadable(
                line,
                format!("expected a row or column from {base} to {last}, found {found}; {fix}"),
            )
        })
    };
    pairs.iter().map(|&[row, column]| Ok(Square::new(line(row)?, line(column)?))).collect()
}

fn side_by_side(
    rows: &Named<'_, List>,
    columns: &Named<'_, List>,
) -> Result<Vec<[Number; 2]>, Error> {
    match (rows, columns) {
        (None, None) => Ok(Vec::new()),
        (Some((_, rows)), Some((_, columns))) if rows.numbers.len() == columns.numbers.len() => {
            Ok(rows.numbers.iter().zip(&columns.numbers).map(|(&a, &b)| [a, b]).collect())
        }
        (_, Some((name, _))) | (Some((name, _)), _) => {
            Err(unreadable(name.line, "expected the lists row and col, of the same length"))
        }
    }
}

/// The first `wanted` diagonals of a CSPLib family, or all.
fn excluded(
    all: &Statements<'_>,
    size: usize,
    wanted: Option<usize>,
) -> Result<Vec<Diagonal>, Error> {
    let pairs = all.diagonals.as_ref().map_or(Ok(&[][..]), |(name, list)| list.pairs(*name))?;
    check_count(all.diagonal_count, pairs.len(), "diagonals")?;
    let diagonal = |&[Number { value, line }, way]: &[Number; 2]| match way.value {
        _ if value >= (2 * size).saturating_sub(1) => {
            let last = (2 * size).saturating_sub(2);
            Err(unreadable(line, format!("expected a diagonal from 0 to {last}, found {value}")))
        }
        0 => Ok(Diagonal::Difference(value as isize + 1 - size as isize)),
        1 => Ok(Diagonal::Sum(value)),
        other => Err(unreadable(way.line, format!("expected a direction, 0 or 1, found {other}"))),
    };
    let mut diagonals = pairs.iter().map(diagonal).collect::<Result<Vec<_>, _>>()?;
    if let Some(wanted) = wanted.filter(|&wanted| wanted > diagonals.len()) {
        return Err(too_few_diagonals(wanted, diagonals.len()));
    }
    diagonals.truncate(wanted.unwrap_or(usize::MAX));
    Ok(diagonals)
}

fn too_few_diagonals(wanted: usize, found: usize) -> Error {
    let reason =
        format!("the puzzle lists {found} diagonals, not {wanted}; ask for at most {found}");
    Error::Unsupported { reason }
}

/// A count that disagrees is how a file that was cut short shows.
fn check_count(count: Named<'_, Number>, found: usize, things: &str) -> Result<(), Error> {
    match count.filter(|(_, count)| count.value != found) {
        None => Ok(()),
        Some((name, Number { value, line })) => Err(unreadable(
            line,
            format!("expected {value} {things}, as {name} says, found {found}"),
        )),
    }
}

fn expected(what: &str, found: Token<'_>) -> Error {
    unreadable(found.line, format!("expected {what}, found {found}"))
}

fn unreadable(line: usize, reason: impl Into<String>) -> Error {
    Error::Unsupported { reason: format!("line {line}: {}", reason.into()) }
}
