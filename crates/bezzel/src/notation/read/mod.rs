//! Boards read from text, however it is written.
//!
//! No reader knows a program's format. Each knows a kind of notation, and takes the lines that
//! look like it: the most telling kinds go first, and lists of numbers last. What they find is
//! then weighed as a whole, which drops tallies and titles and settles what one board leaves open.
//! Nothing recurses, so brackets may nest to any depth.

mod cells;
mod decode;
mod find;
mod grids;
mod lines;
mod lists;
mod markup;
mod number;
mod options;
mod pairs;
mod scanner;
mod settle;
mod solvers;
mod symbols;
mod variables;

pub use self::decode::decode;
use self::find::{Find, Kind};
use self::lines::Line;
use self::lists::Lists;
use self::number::Numbers;
pub use self::options::{Base, Guess, Marks, ParseOptions, Parsed, ParsedBoard};
use self::pairs::Pairs;
pub(crate) use self::scanner::{Batch, Scanner};
use crate::{Error, Format, Problem};

/// The longest text that is read.
const MAX_BYTES: usize = 1 << 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Boards,
    Puzzle,
}

/// Reads every board in a text, in whatever notation, among whatever titles and tallies. The
/// boards need not be solutions. For a file's bytes, call [`decode`] first.
///
/// ```
/// use bezzel::{ParseOptions, Problem, Verdict};
///
/// let text = "Solution 1: [1, 3, 0, 2]\nSolution 2: [2, 0, 3, 1]\nFound 2 in 0.01 s";
/// let parsed = bezzel::parse(text, &ParseOptions::default())?;
/// assert_eq!(parsed.boards.len(), 2);
/// for board in &parsed.boards {
///     let problem = Problem::new(board.position.size());
///     assert_eq!(bezzel::check(&board.position, &problem).verdict(), Verdict::Valid);
/// }
/// # Ok::<(), bezzel::Error>(())
/// ```
pub fn parse(text: &str, options: &ParseOptions) -> Result<Parsed, Error> {
    match super::puzzle::as_position(text, options)? {
        Some(puzzle) => Ok(puzzle),
        None => read(text, options, Purpose::Boards),
    }
}

/// Reads a text with one board as a puzzle: its queens are placed, and its blocked squares blocked.
pub(super) fn parse_position(
    text: &str,
    options: &ParseOptions,
) -> Result<(Problem, Vec<Guess>), Error> {
    let Parsed { boards, guesses } = read(text, options, Purpose::Puzzle)?;
    if let Some(second) = boards.get(1) {
        let reason = format!("expected one puzzle, found {} boards; keep one", boards.len());
        return Err(Error::unreadable(second.line, reason));
    }
    let position = &boards[0].position;
    let puzzle = Problem::new(position.size()).with_queens(position.queens());
    Ok((puzzle.with_blocked(position.blocked()), guesses))
}

/// There is at least one board in the result.
fn read(text: &str, options: &ParseOptions, purpose: Purpose) -> Result<Parsed, Error> {
    refuse_other_files(text, options)?;
    let text = markup::strip(lines::plain(text));
    let mut lines = lines::split(&text);
    let mut finds = Vec::new();
    let wants = |formats: &[Format]| {
        options.from.is_none_or(|from| from == Format::Json || formats.contains(&from))
    };
    if wants(&[Format::Fen]) {
        solvers::fen(&mut lines, &mut finds)?;
    }
    if wants(&[]) {
        solvers::models(&mut lines, options.size, &mut finds)?;
    }
    if wants(&[Format::Columns, Format::Pairs]) {
        variables::read(&mut lines, &mut finds);
    }
    if wants(&[Format::Grid, Format::Boxed]) {
        grids::read(
            &mut lines,
            matches!(options.from, Some(Format::Grid | Format::Boxed)),
            &mut finds,
        )?;
    }
    if wants(&[Format::Columns]) {
        lists::folded(&mut lines, &mut finds);
    }
    let mut titled_size = None;
    if wants(&[Format::Columns, Format::Digits, Format::Pairs, Format::Algebraic]) {
        titled_size = read_numbers(&lines, options.from, &mut finds);
    }
    finds.sort_by_key(|find| find.line);
    find::keep_likely(&mut finds);

    let mut is_guess = false;
    if finds.is_empty() {
        is_guess =
            is_empty_board(&text, options)? && options.from.is_none() && options.size != Some(0);
        finds.push(Find::exact(1, 0, Vec::new()));
    }
    let mut parsed = settle::settle(finds, titled_size, options, purpose)?;
    parsed.guesses.extend(is_guess.then(|| Guess {
        line: 1,
        reading: "there is only an empty line, which is taken as the board of size 0".into(),
        option: "size",
        alternative: "N".into(),
    }));
    Ok(parsed)
}

/// Reads the lines that are left as squares or lists. Gives the size that a title states, if any.
fn read_numbers(lines: &[Line<'_>], from: Option<Format>, finds: &mut Vec<Find>) -> Option<usize> {
    let only = match from {
        Some(Format::Columns) => Some(Kind::List),
        Some(Format::Digits) => Some(Kind::Digits),
        Some(Format::Pairs) => Some(Kind::Pairs),
        Some(Format::Algebraic) => Some(Kind::Chess),
        _ => None,
    };
    let (mut numbers, mut pairs, mut lists) =
        (Numbers::default(), Pairs::default(), Lists::default());
    let mut titled_size = None;
    for line in lines {
        numbers.read(if line.is_taken { "" } else { line.text });
        let is_size = |label: &str| {
            ["n", "size", "board"].iter().any(|word| label.eq_ignore_ascii_case(word))
        };
        if let Some(first) = numbers
            .all
            .first()
            .filter(|first| is_size(first.label()) && first.gap.contains(['=', ':', '(']))
        {
            let is_alone = numbers.all.get(1).is_none_or(|next| number::has_letters(next.gap));
            titled_size = titled_size.or(usize::try_from(first.value).ok().filter(|_| is_alone));
        }
        if !pairs.read(line, &numbers, only) && !matches!(only, Some(Kind::Pairs | Kind::Chess)) {
            lists.read(line, &numbers, only);
        }
    }
    finds.extend(pairs.finish());
    finds.extend(lists.finish());
    titled_size
}

fn refuse_other_files(text: &str, options: &ParseOptions) -> Result<(), Error> {
    let head = &text[..text.floor_char_boundary(1000)];
    let reason = if text.len() > MAX_BYTES {
        "the text is larger than 1 GiB; split it up"
    } else if options.from.is_some_and(Format::is_picture)
        || head.contains("<svg")
        || head.contains("PNG\n\u{1a}")
    {
        "pictures cannot be read; give the boards as text"
    } else if head.trim_start().starts_with(crate::ledger::MAGIC) {
        "this is the ledger of a count; merge it, or name it as the checkpoint to resume from"
    } else if head.contains('\0') {
        "this is not text; save the boards as plain text or CSV"
    } else {
        return Ok(());
    };
    Err(Error::unreadable(1, reason))
}

/// Accepts only what the writers give for the board of size 0, and tells whether it is blank.
fn is_empty_board(text: &str, options: &ParseOptions) -> Result<bool, Error> {
    let is_written = text == "\n"
        || ["+", "[[]]"].contains(&&*text.split_whitespace().take(5).collect::<String>());
    if is_written && options.size.is_none_or(|size| size == 0) {
        return Ok(text == "\n");
    }
    let first = text.lines().zip(1..).find(|(line, _)| !line.trim().is_empty());
    let found = match first {
        Some((line, _)) => {
            let line = line.trim();
            let start = &line[..line.floor_char_boundary(40)];
            format!("none in the text that starts {start:?}")
        }
        None => "no text".into(),
    };
    let reason = match options.from {
        Some(format) => format!("expected a board in the {format} format, but found {found}"),
        None => format!(
            "expected a board, such as 2 4 1 3, a grid or a list of squares, but found {found}"
        ),
    };
    Err(Error::unreadable(first.map_or(1, |first| first.1), reason))
}

impl Error {
    pub(crate) fn unreadable(line: usize, reason: impl Into<String>) -> Self {
        Self::Unreadable { line, reason: reason.into() }
    }

    pub(crate) fn off_board(line: usize, number: u64, size: usize, base: u64) -> Self {
        let found = if number == u64::from(u32::MAX) {
            "a negative or huge one".into()
        } else {
            number.to_string()
        };
        let last = (size as u64 + base).saturating_sub(1);
        Self::unreadable(
            line,
            format!("expected a number from {base} to {last} on a board of {size}, found {found}"),
        )
    }
}
