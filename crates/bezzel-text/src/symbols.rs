//! Which symbols of a grid are empty squares, which are queens, and which are other marks.

use std::cmp::Reverse;

use crate::records::{Data, Placed};

pub(crate) const BLANK: char = ' ';

/// A number past 9 is one symbol too: a private character, this far past the first.
const NUMBERS: u32 = 0xf_0001;
const LARGEST: i64 = 0xfff0;

pub(crate) fn is_queen(symbol: char) -> bool {
    "Qq♕♛👑👸".contains(symbol)
}

pub(crate) fn is_empty(symbol: char) -> bool {
    symbol == BLANK || "._-0·•□☐◻⬜".contains(symbol)
}

/// Whether people use the symbol for blocked squares as well as for queens.
pub(crate) fn may_block(symbol: char) -> bool {
    "*Xx#+■█▓×✗✖❌⬛🚫⛔B".contains(symbol)
}

/// Whether people repeat the symbol to make a separator.
pub(crate) fn may_separate(symbol: char) -> bool {
    "-=*#~_ ".contains(symbol)
}

/// The symbol of a whole number, which may be a label such as `3:`. `0100` is four squares.
pub(crate) fn number(word: &str) -> Option<char> {
    let is_row = word.len() > 2 && word.bytes().all(|byte| byte == b'0' || byte == b'1');
    let starts_well = word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    let value =
        word.trim_end_matches([':', ')']).parse::<f64>().ok().filter(|real| real.fract() == 0.0);
    match value.filter(|_| starts_well && !is_row)? as i64 {
        digit @ 0..=9 => char::from_digit(digit as u32, 10),
        value => char::from_u32(NUMBERS.saturating_add_signed(value.clamp(-1, LARGEST) as i32)),
    }
}

pub(crate) fn value(symbol: char) -> Option<i64> {
    let private =
        Some(i64::from(symbol as u32) - i64::from(NUMBERS)).filter(|&number| number >= -1);
    symbol.to_digit(10).map(i64::from).or(private)
}

/// The first few different symbols, which is more than any board has.
pub(crate) fn distinct(symbols: impl Iterator<Item = char>) -> Vec<char> {
    let mut distinct = Vec::new();
    for symbol in symbols {
        distinct.extend((distinct.len() < 8 && !distinct.contains(&symbol)).then_some(symbol));
    }
    distinct
}

/// The board with these squares, row by row.
pub(crate) fn board(line: usize, size: usize, squares: &[char], gap: char) -> Data {
    let cells = |is_wanted: &dyn Fn(char) -> bool| {
        let places = (0..squares.len()).filter(|&at| is_wanted(squares[at]));
        Vec::from_iter(places.map(|at| [(at / size) as u32, (at % size) as u32]))
    };
    // Queens may be numbered, each with its own number.
    let numbers = Vec::from_iter(
        squares.iter().filter_map(|&square| value(square)).filter(|&number| number != 0),
    );
    let is_numbered = crate::records::Shape::of_list(&numbers).is_permutation && numbers.len() > 1;
    let plain = |symbol| if is_numbered && value(symbol) > Some(0) { '1' } else { symbol };
    let count = |symbol: char| squares.iter().filter(|&&square| plain(square) == symbol).count();
    let mut symbols =
        distinct(squares.iter().map(|&square| plain(square)).filter(|&symbol| !is_queen(symbol)));
    let mut queens = cells(&is_queen);
    // A puzzle may block most squares, so the usual sign for empty ones need not be the commonest.
    let is_background = |symbol| {
        is_empty(symbol) && symbol != BLANK && (count(symbol) != size || !queens.is_empty())
    };
    symbols.sort_by_cached_key(|&symbol| {
        Reverse((is_background(symbol), count(symbol), is_empty(symbol)))
    });

    let colours = |symbol| {
        cells(&|other| other == symbol)
            .iter()
            .fold(0, |all, cell| all | 1 << ((cell[0] + cell[1]) % 2))
    };
    let backgrounds = match symbols[..] {
        [only] if size == 1 && !is_empty(only) => 0,
        [light, dark, ..]
            if colours(light) ^ colours(dark) == 3
                && count(dark) + size >= squares.len() / 2
                && size > 2 =>
        {
            2
        }
        _ => symbols.len().min(1),
    };
    let (background, others) = symbols.split_at(backgrounds);
    if squares.last() == Some(&BLANK) && others.contains(&BLANK) && count(BLANK) == 1 {
        return Data::faulty(
            line,
            size,
            "expected a symbol for the last square; the grid may be cut short",
        );
    }
    let is_vacant = |&symbol: &char| {
        symbol == BLANK || is_empty(symbol) && (!queens.is_empty() || others.len() > 1)
    };
    let mark = match Vec::from_iter(others.iter().copied().filter(|symbol| !is_vacant(symbol)))[..]
    {
        [] => BLANK,
        [mark] if queens.is_empty() || may_block(mark) => mark,
        [queen, mark] | [mark, queen]
            if queens.is_empty() && may_block(mark) && !may_block(queen) =>
        {
            queens = cells(&|symbol| plain(symbol) == queen);
            mark
        }
        _ => {
            let reason = "expected one symbol for empty squares, one for queens, and perhaps * or X \
                          for blocked squares, found more";
            return Data::faulty(line, size, reason);
        }
    };
    let marks = cells(&|symbol| plain(symbol) == mark && mark != BLANK);
    let symbols = [background.first().copied().unwrap_or(BLANK), mark, gap];
    let has_spare_sign =
        others.iter().any(|&symbol| is_empty(symbol) && ![BLANK, mark].contains(&symbol));
    Data::Placed(Placed { size, queens, marks, symbols, is_ruled: false, has_spare_sign })
}
