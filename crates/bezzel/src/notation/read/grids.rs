//! Boards drawn square by square, in any symbols, with or without borders and labels.
//!
//! Lines that look like rows are gathered into blocks of one width. A block that is square is a
//! board, and one that is several squares high or wide is several.

use std::ops::Range;

use super::cells::{self, BLANK, distinct, is_numeric, is_queen, value};
use super::find::{Find, Trust};
use super::lines::Line;
use super::number::Numbers;
use super::symbols;
use crate::Error;

/// So many rows are a grid even if they are no board, and that is an error.
const FEWEST_ROWS: usize = 3;

struct Row {
    /// The index of its line.
    line: usize,
    squares: Vec<char>,
}

impl Row {
    fn is_uniform(&self) -> bool {
        self.squares.iter().all(|&symbol| symbol == self.squares[0] && !is_queen(symbol))
    }
}

/// Reads every grid. With `is_asked`, small ones of digits are not left for the lists.
pub(super) fn read(
    lines: &mut [Line<'_>],
    is_asked: bool,
    finds: &mut Vec<Find>,
) -> Result<(), Error> {
    let (mut run, mut is_spaced) = (Vec::<Row>::new(), false);
    for index in 0..lines.len() {
        let line = &lines[index];
        if !line.is_taken && cells::is_rule(line.text) && !line.follows_blank {
            continue;
        }
        let is_rule = cells::is_rule(line.text);
        let rows = if line.is_taken || is_rule { Vec::new() } else { cells::rows(line.text) };
        // A blank line ends a grid, unless there is one after every row.
        is_spaced = line.follows_blank && (is_spaced || run.len() == 1);
        if rows.is_empty() || line.follows_blank && !is_spaced {
            read_run(std::mem::take(&mut run), lines, is_asked, finds)?;
        }
        run.extend(rows.into_iter().map(|squares| Row { line: index, squares }));
    }
    read_run(run, lines, is_asked, finds)
}

fn read_run(
    mut run: Vec<Row>,
    lines: &mut [Line<'_>],
    is_asked: bool,
    finds: &mut Vec<Find>,
) -> Result<(), Error> {
    // A row of one symbol is a rule, unless the other rows have that symbol too.
    let mixed = run.iter().filter(|row| !row.is_uniform());
    let used = distinct(mixed.flat_map(|row| row.squares.iter().copied()), 64);
    if used.iter().any(|&symbol| !is_queen(symbol)) {
        run.retain(|row| !row.is_uniform() || used.contains(&row.squares[0]));
    }
    unborder(&mut run, lines);
    pad(&mut run, lines);

    let mut misfits = Vec::new();
    for block in run.chunk_by(|a, b| a.squares.len() == b.squares.len()) {
        let block: Vec<_> = block.iter().collect();
        let mixed: Vec<_> = block.iter().copied().filter(|row| !row.is_uniform()).collect();
        let inside = block.get(1..block.len() - 1).unwrap_or_default();
        let whole = if is_framed(&block) { inside } else { &block };
        let boards = [whole, &block, &mixed, inside]
            .into_iter()
            .find_map(|rows| boards(rows, lines, is_asked));
        let Some(boards) = boards.or_else(|| indented(&block, lines)) else {
            misfits.extend(mixed);
            continue;
        };
        finds.extend(boards);
        take(lines, block[0].line..block[block.len() - 1].line + 1);
    }
    complain(&misfits, lines)
}

/// Whether one symbol that stands for no empty square runs all the way round.
fn is_framed(rows: &[&Row]) -> bool {
    let symbol = rows[0].squares[0];
    let is_edge = |row: &Row| row.squares.iter().all(|&square| square == symbol);
    !symbols::is_empty(symbol)
        && !is_queen(symbol)
        && is_edge(rows[0])
        && is_edge(rows[rows.len() - 1])
        && rows.iter().all(|row| row.squares[0] == symbol && row.squares.last() == Some(&symbol))
}

/// Where bars stand only between squares, a blank square at the edge looks like a border.
fn unborder(run: &mut [Row], lines: &[Line<'_>]) {
    let text = |row: &Row| lines[row.line].text.trim();
    let is_uneven = run.iter().any(|row| row.squares.len() != run[0].squares.len());
    let is_alone = run.windows(2).all(|pair| pair[0].line != pair[1].line);
    if is_uneven
        && is_alone
        && run.iter().all(|row| text(row).matches('|').count() + 1 == run.len())
    {
        for row in run {
            let text = text(row);
            row.squares.splice(..0, text.starts_with('|').then_some(BLANK));
            row.squares.extend(text.ends_with('|').then_some(BLANK));
        }
    }
}

/// A spreadsheet may leave out the blank cells at the end of a row.
fn pad(run: &mut [Row], lines: &[Line<'_>]) {
    let is_sheet = |row: &Row| {
        !lines[row.line].text.contains(['|', '['])
            && row.squares.iter().filter(|&&symbol| symbol != BLANK).count() == 1
    };
    let width = run.iter().map(|row| row.squares.len()).max().unwrap_or(0);
    if width == run.len()
        && width < 1000
        && run.iter().all(is_sheet)
        && run.iter().any(|row| row.squares.contains(&BLANK))
    {
        run.iter_mut().for_each(|row| row.squares.resize(width, BLANK));
    }
}

/// The boards of a block, if its shape is that of some.
fn boards(rows: &[&Row], lines: &[Line<'_>], is_asked: bool) -> Option<Vec<Find>> {
    let columns = margins(rows)?;
    let (height, width) = (rows.len(), columns.len());
    let squares = |row: &'_ Row| row.squares[columns.clone()].to_vec();
    let all = || rows.iter().flat_map(|row| &row.squares[columns.clone()]).copied();
    let is_digits = all().all(is_numeric);
    let kinds = distinct(all(), 2);
    let is_usual = |symbol| {
        symbol == 'O' || symbols::may_block(symbol) || symbols::is_empty(symbol) && symbol != '0'
    };
    let is_likely = match width.min(height.max(width.isqrt())) {
        _ if is_asked || all().any(is_queen) && width > 1 => true,
        0 | 1 => width * height == 1 && all().all(|symbol| is_queen(symbol) || symbol == 'O'),
        // So few signs fall into a square by chance, so they must be the usual ones.
        2 | 3 if !is_digits => kinds.len() > 1 && all().all(is_usual),
        2 => false,
        3 => {
            all().all(|symbol| "01".contains(symbol))
                && kinds.len() > 1
                && all().any(|symbol| symbol == '0')
        }
        _ => kinds.len() > 1 || symbols::is_empty(kinds[0]) && height % width == 0,
    };
    if !is_likely || width == 0 {
        return None;
    }

    let line = |row: &Row| lines[row.line].number;
    let size = width.isqrt();
    let boards: Vec<_> = if height % width == 0 && (width > 1 || height < 4 || is_asked) {
        rows.chunks(width)
            .map(|rows| {
                symbols::board(
                    line(rows[0]),
                    width,
                    &Vec::from_iter(rows.iter().flat_map(|row| squares(row))),
                )
            })
            .collect()
    } else if width % height == 0 && height > 1 && is_filled(all(), width) {
        let part = |at| {
            Vec::from_iter(
                rows.iter().flat_map(|row| &row.squares[columns.start + at..][..height]).copied(),
            )
        };
        (0..width)
            .step_by(height)
            .map(|at| symbols::board(line(rows[0]), height, &part(at)))
            .collect()
    } else if size * size == width && size >= 4 && is_filled(all(), size * height) {
        rows.iter().map(|row| symbols::board(line(row), size, &squares(row))).collect()
    } else {
        return None;
    };
    let trust = if width == 1 && !is_asked { Trust::OnItsOwn } else { Trust::Sure };
    Some(boards.into_iter().map(|find| Find { trust, ..find }).collect())
}

/// Whether there are about so many marks, as full boards would have. A board cut short has not.
fn is_filled(squares: impl Iterator<Item = char> + Clone, expected: usize) -> bool {
    let count = |symbol| squares.clone().filter(|&square| square == symbol).count();
    let marks = distinct(squares.clone(), 4).into_iter().map(count).min().unwrap_or(0);
    marks * 4 > expected * 3 && marks <= 2 * expected
}

/// The columns that hold squares, less labels, borders and a spreadsheet's padding on each side.
fn margins(rows: &[&Row]) -> Option<Range<usize>> {
    let mut columns = 0..rows.first()?.squares.len();
    let ordinal =
        |symbol: char| value(symbol).or(symbol.is_ascii_alphabetic().then_some(symbol as u32));
    let is_margin = |at: usize, columns: &Range<usize>| {
        let column = || rows.iter().map(move |row| row.squares[at]);
        let steps = || {
            column()
                .zip(column().skip(1))
                .map(|(a, b)| Some(i64::from(ordinal(b)?) - i64::from(ordinal(a)?)))
        };
        // The labels of stacked boards start again.
        let counts = |step| {
            steps().take(2).all(|found| found == Some(step))
                && steps().all(|found| {
                    found.is_some_and(|found| found.signum() == -step || found == step)
                })
        };
        let symbol = rows[0].squares[at];
        let inside =
            || rows.iter().flat_map(|row| &row.squares[columns.start + 1..columns.end - 1]);
        let is_border = column().all(|other| other == symbol)
            && !is_queen(symbol)
            && columns.len() > rows.len()
            && (symbol == BLANK || !inside().any(|&other| other == symbol));
        let is_remark = columns.len() > rows.len()
            && column().all(is_numeric)
            && distinct(column(), 3).len() > 2
            && !inside().any(|&other| is_numeric(other));
        is_remark
            || counts(1)
            || counts(-1)
            || is_border
                && !rows.len().is_multiple_of(columns.len())
                && !columns.len().is_multiple_of(rows.len())
    };
    if rows.len() >= FEWEST_ROWS {
        for _ in 0..4 {
            if columns.len() > 2 && is_margin(columns.end - 1, &columns) {
                columns.end -= 1;
            }
            if columns.len() > 2 && is_margin(columns.start, &columns) {
                columns.start += 1;
            }
        }
    }
    Some(columns)
}

/// A grid whose empty squares are spaces, so that only the indentation of each queen tells.
fn indented(rows: &[&Row], lines: &[Line<'_>]) -> Option<Vec<Find>> {
    let symbol = rows[0].squares[0];
    if rows.len() < 4 || is_numeric(symbol) || rows.iter().any(|row| row.squares != [symbol]) {
        return None;
    }
    let indent =
        |row: &&Row| lines[row.line].text.chars().position(|c| c.to_ascii_uppercase() == symbol);
    let indents: Vec<_> = rows.iter().map(indent).collect::<Option<_>>()?;
    let (least, most) = (*indents.iter().min()?, *indents.iter().max()?);
    let step = (most - least) / (rows.len() - 1);
    let is_even = step > 0
        && most - least == step * (rows.len() - 1)
        && indents.iter().all(|at| (at - least) % step == 0);
    let queens = indents.iter().zip(0..).map(|(at, row)| [row, ((at - least) / step) as u32]);
    is_even.then(|| vec![Find::exact(lines[rows[0].line].number, rows.len(), queens.collect())])
}

/// Takes a grid's lines, and the labels of its columns above and below.
fn take(lines: &mut [Line<'_>], block: Range<usize>) {
    let is_no_rule = |&index: &usize| lines[index].text.contains(char::is_alphanumeric);
    let above = (0..block.start).rev().take(3).find(is_no_rule);
    let below = (block.end..lines.len()).take(3).find(is_no_rule);
    let mut numbers = Numbers::default();
    for index in above.into_iter().chain(below) {
        numbers.read(lines[index].text);
        let counts_up = numbers.all.windows(2).all(|pair| {
            pair[1].value.wrapping_sub(pair[0].value) == 1
                || pair[1].value == numbers.all[0].value && pair[0].value > 2
        });
        let is_digits = matches!(numbers.all[..], [number] if number.value >= 0 && "01234567890".contains(number.digits));
        let is_titled = lines[index].text.contains([':', '=']);
        lines[index].is_taken |= !is_titled && (numbers.all.len() > 1 && counts_up || is_digits);
    }
    lines[block].iter_mut().for_each(|line| line.is_taken = true);
}

/// Rows that made no board are an error if they were plainly meant as one.
fn complain(misfits: &[&Row], lines: &[Line<'_>]) -> Result<(), Error> {
    let is_plain = |row: &&&Row| {
        let is_bits =
            row.squares.iter().all(|symbol| "01".contains(*symbol)) && row.squares.contains(&'0');
        let is_drawn = !row.squares.iter().skip(1).any(|&symbol| is_numeric(symbol));
        let has_queen = row.squares.iter().any(|&symbol| is_queen(symbol));
        let has_empty = row.squares.iter().any(|&symbol| symbols::is_empty(symbol));
        row.squares.len() >= 4 && (is_bits || is_drawn || has_queen)
            || row.squares.len() == 3 && has_queen && has_empty && misfits.len() >= FEWEST_ROWS
    };
    let rows: Vec<_> = misfits.iter().filter(is_plain).collect();
    let has_queen = |row: &&&Row| {
        row.squares.iter().any(|&symbol| is_queen(symbol))
            && row.squares.iter().any(|&symbol| symbols::is_empty(symbol))
    };
    if rows.len() < FEWEST_ROWS && !rows.iter().any(has_queen) {
        return Ok(());
    }
    let mut widths: Vec<_> = rows.iter().map(|row| row.squares.len()).collect();
    widths.sort_unstable();
    let width = widths[widths.len() / 2];
    Err(match rows.iter().find(|row| row.squares.len() != width) {
        Some(row) => {
            let reason = format!(
                "expected a row of {width} squares like its neighbours, found {}",
                row.squares.len()
            );
            Error::unreadable(lines[row.line].number, reason)
        }
        None => {
            let reason = format!(
                "expected a grid of {width} rows, as its rows have {width} squares, found {}",
                rows.len()
            );
            Error::unreadable(lines[rows[0].line].number, reason)
        }
    })
}
