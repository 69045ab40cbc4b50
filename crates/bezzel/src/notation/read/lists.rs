//! Boards written as each row's column: `2 4 1 3`, `[1, 3, 0, 2]`, `2413`, or one number a line.

use std::collections::HashSet;

use super::Guess;
use super::find::{Find, Kind, Trust};
use super::lines::Line;
use super::number::{EMPTY, Number, Numbers, has_letters};
use crate::position::Cell;

/// Fewer numbers in a row are more often something else.
const SHORTEST: usize = 4;

/// Gathers the lists of a text, whose counters and headings show only when all are seen.
#[derive(Default)]
pub(super) struct Lists<'a> {
    finds: Vec<Find>,
    /// Whether the first number of the first list stands apart, as a counter does.
    has_counter_column: bool,
    /// The first word of each line of prose that has a board, and the board's size.
    openings: HashSet<(&'a str, usize)>,
    /// Numbers in prose that are too wild for a board, unless their line opens as a board's does.
    strays: Vec<(&'a str, Find)>,
}

impl<'a> Lists<'a> {
    pub(super) fn read(&mut self, line: &Line<'a>, numbers: &Numbers<'_>, only: Option<Kind>) {
        let all = &numbers.all[..];
        let is_comment = ["#", "//", "%"].iter().any(|mark| {
            line.text
                .trim_start()
                .strip_prefix(mark)
                .is_some_and(|rest| rest.starts_with([' ', '\t']))
        });
        let is_bare = !is_comment && !numbers.has_words();
        let trust = if is_bare { Trust::OnItsOwn } else { Trust::InProse };
        let runs = runs(all);

        let before = self.finds.len();
        if all.is_empty() && only != Some(Kind::Digits) {
            self.finds.extend(letters(line));
        }
        if only != Some(Kind::Digits) {
            for run in runs.iter().filter(|run| run.len() >= SHORTEST) {
                let is_digits =
                    only.is_none() && run.iter().all(|number| number.digits.len() >= SHORTEST);
                let fitting =
                    run.iter().filter(|number| number.value <= run.len() as i64 + 1).count();
                let is_sure =
                    !is_comment && (fitting == run.len() || is_bare && fitting * 2 > run.len());
                if !is_digits && !is_axis(run) && run.iter().any(|number| !number.digits.is_empty())
                {
                    self.has_counter_column |= self.finds.is_empty() && stands_apart(run);
                    self.push(line, run, if is_sure { Trust::Sure } else { trust });
                }
            }
        }
        if self.finds.len() == before && only != Some(Kind::List) {
            let boards =
                all.iter().filter_map(|number| digits(line, number, trust, only.is_some()));
            self.finds.extend(boards);
            let last = all.last().filter(|number| (SHORTEST..=10).contains(&number.digits.len()));
            if let Some(number) = last.filter(|_| !is_bare && self.finds.len() == before) {
                let values = number.digits.bytes().map(|digit| i64::from(digit - b'0'));
                self.strays.push((opening(line), list(line.number, Kind::Digits, trust, values)));
            }
        }
        if self.finds.len() == before && only != Some(Kind::Digits) {
            let longest = runs.iter().map(|run| run.len()).max();
            for run in runs.iter().filter(|run| Some(run.len()) == longest) {
                let is_bracketed = run[0].gap.trim_end().ends_with('[');
                let is_column =
                    |number: &Number<'_>| (0..=run.len() as i64).contains(&number.value);
                if (is_bare || is_bracketed) && run.iter().all(is_column) {
                    let is_sure = is_bare && (only.is_some() || run.len() == 3);
                    self.push(line, run, if is_sure { Trust::Sure } else { trust });
                }
            }
        }
        if let Some(find) = self.finds.get(before).filter(|_| !is_bare) {
            self.openings.insert((opening(line), find.size));
        }
    }

    fn push(&mut self, line: &Line<'a>, run: &[Number<'_>], trust: Trust) {
        let mut find = list(line.number, Kind::List, trust, run.iter().map(|number| number.value));
        find.has_minus_one =
            run.iter().any(|number| number.value == EMPTY && !number.digits.is_empty());
        // Numbers in a sentence that are far too large are about something else.
        if trust > Trust::InProse || (0..=2 * run.len() as i64).contains(&largest(run)) {
            self.finds.push(find);
        } else {
            self.strays.push((opening(line), find));
        }
    }

    /// The boards, less a table's heading and its first column of counters or sizes.
    pub(super) fn finish(mut self) -> Vec<Find> {
        let is_list = |find: &Find| find.kind == Kind::List && find.trust == Trust::Sure;
        // A last column that is always off the board is a tally, as in Wirth's table.
        let has_tally = |find: &Find| {
            find.queens.split_last().is_some_and(|([_, last], rest)| {
                *last as usize > find.size
                    && rest.len() + 1 == find.size
                    && is_permutation(rest.iter().map(|cell| cell[1]))
            })
        };
        let lists = || self.finds.iter().filter(|find| is_list(find));
        if lists().nth(1).is_some() && lists().all(has_tally) {
            for find in self.finds.iter_mut().filter(|find| is_list(find)) {
                find.queens.pop();
                find.size -= 1;
            }
        }
        let is_heading =
            |find: &Find| find.queens.windows(2).all(|w| w[1][1].wrapping_sub(w[0][1]) == 1);
        let rows = || self.finds.iter().filter(|find| is_list(find) && !is_heading(find));
        let first = |find: &Find| find.queens.first().map_or(0, |cell| cell[1] as usize);
        let counts_up =
            rows().zip(rows().skip(1)).all(|(a, b)| first(b) == first(a) + 1 || first(b) <= 1);
        let is_counted = rows().next().is_some_and(|row| first(row) <= 1) && counts_up;
        let is_sized = rows().all(|row| first(row) + 1 == row.size);
        let permutations = |skip| {
            rows()
                .filter(|row| is_permutation(row.queens.iter().skip(skip).map(|cell| cell[1])))
                .count()
        };
        let has_heading =
            self.finds.len() > 1 && self.finds[0].kind == Kind::List && is_heading(&self.finds[0]);
        // Nothing but the layout tells one counted board from a board with a fault.
        let is_table = rows().any(|row| first(row) > 1) && rows().nth(1).is_some()
            || self.has_counter_column
            || has_heading;
        let is_labelled = (is_counted || is_sized) && is_table && permutations(1) > permutations(0);

        if has_heading && self.finds[0].trust < Trust::Sure {
            self.finds.remove(0);
        }
        if is_labelled {
            let length = self.finds.iter().rfind(|find| is_list(find)).map_or(0, |find| find.size);
            self.finds.retain(|find| !(is_heading(find) && find.size + 1 == length));
            for find in self.finds.iter_mut().filter(|find| is_list(find)) {
                find.queens
                    .retain_mut(|[row, _]| row.checked_sub(1).map(|above| *row = above).is_some());
                find.size -= 1;
            }
        }
        let strays = self
            .strays
            .into_iter()
            .filter(|(word, find)| self.openings.contains(&(word, find.size)));
        self.finds.extend(strays.map(|(_, find)| find));
        self.finds
    }
}

/// Reads the boards that run over several lines: one number a line, or a long list that was folded.
pub(super) fn folded(lines: &mut [Line<'_>], finds: &mut Vec<Find>) {
    let (mut numbers, mut values, mut start) = (Numbers::default(), Vec::new(), 0);
    while start < lines.len() {
        let (mut end, mut is_column) = (start, true);
        // The words before each number of a column, as in `Sol: 3`.
        let mut label = "";
        values.clear();
        while let Some(line) = lines.get(end).filter(|line| !line.is_taken) {
            numbers.read(line.text);
            let all = &numbers.all[..];
            let is_whole =
                |values: &[i64]| values.iter().all(|&value| value <= values.len() as i64);
            let is_labelled =
                all.len() == 1 && has_letters(all[0].gap) && !has_letters(numbers.tail);
            if end == start && is_labelled {
                label = all[0].gap;
            }
            let ends = if !label.is_empty() {
                !is_labelled || all[0].gap != label || line.follows_blank && end > start
            } else if end == start {
                all.len() > 1 && largest(all) <= all.len() as i64
            } else {
                numbers.has_words()
                    || line.follows_blank
                        && values.len() >= SHORTEST
                        && (values.len() > 1000 || is_whole(&values))
            };
            if ends
                || runs(all).len() != 1
                || all.len() == 1 && numbers.has_words() && label.is_empty()
            {
                break;
            }
            values.extend(all.iter().map(|number| number.value));
            (end, is_column) = (end + 1, is_column && all.len() == 1);
        }
        let is_whole = |values: &[i64]| {
            values.len() >= SHORTEST && is_permutation(values.iter().map(|&value| value as u32))
        };
        // Judges want the size first.
        if is_column
            && values.first() == Some(&(values.len() as i64 - 1))
            && is_whole(&values[1..])
            && !is_whole(&values)
        {
            values.remove(0);
        }
        let (count, largest) = (values.len() as i64, values.iter().copied().max().unwrap_or(0));
        let is_board = match end - start {
            0 | 1 => false,
            _ if !label.is_empty() => is_whole(&values) && !values.is_sorted(),
            _ if is_column => largest <= if count < SHORTEST as i64 { count } else { 2 * count },
            _ => (count - 1..=count).contains(&largest) && is_mostly_distinct(&values),
        };
        if is_board && largest > 1 {
            let trust = if values.len() < SHORTEST { Trust::OnItsOwn } else { Trust::Sure };
            finds.push(list(lines[start].number, Kind::List, trust, values.iter().copied()));
            lines[start..end].iter_mut().for_each(|line| line.is_taken = true);
        }
        start = end.max(start + 1);
    }
}

/// The stretches of numbers that are parted by the same thing all along.
fn runs<'a, 'b>(all: &'a [Number<'b>]) -> Vec<&'a [Number<'b>]> {
    let is_comma = |gap: &str| {
        gap.strip_suffix(" and ").unwrap_or(gap).bytes().all(|byte| b" \t\n,\"'".contains(&byte))
    };
    // Where commas or spaces part the numbers, anything else parts the boards, or ends a label.
    let commas = all.iter().skip(1).filter(|number| is_comma(number.gap)).count();
    // Of two gaps in a row, the shorter is not the one between boards.
    let middle = all.iter().skip(all.len() / 2).take(2).map(|number| number.gap.trim());
    let sign = middle.min_by_key(|sign| sign.len());
    let sign = sign
        .filter(|sign| all.len() >= SHORTEST && commas * 2 < all.len() - 1 && !has_letters(sign));
    let is_joined = |_: &Number<'_>, next: &Number<'_>| match sign {
        Some(sign) => next.gap.trim() == sign,
        None => is_comma(next.gap),
    };
    all.chunk_by(is_joined).collect()
}

/// Whether the numbers only label the places of a list below them.
fn is_axis(run: &[Number<'_>]) -> bool {
    let is = |word: &&str| run[0].label().trim_end_matches('s').eq_ignore_ascii_case(word);
    let is_named =
        ["row", "col", "column", "index"].iter().any(is) && !run[0].gap.contains(['=', '[']);
    (is_named || run[0].gap.ends_with("[,"))
        && run.windows(2).all(|pair| pair[0].value.checked_add(1) == Some(pair[1].value))
}

/// Columns as letters: `B D A C`. Only a permutation can be told from prose or from labels.
fn letters(line: &Line<'_>) -> Option<Find> {
    let text = line.text.rsplit([':', '=']).next()?;
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let column = |word: &str| (word.len() == 1).then(|| u32::from(word.as_bytes()[0] & 31));
    let columns: Vec<_> = words.map(column).collect::<Option<_>>()?;
    let is_axis = columns.is_sorted() || columns.iter().rev().is_sorted();
    (columns.len() >= SHORTEST && !is_axis && is_permutation(columns.iter().copied()))
        .then(|| list(line.number, Kind::List, Trust::Sure, columns.into_iter().map(i64::from)))
}

/// Cuts lists into boards if every one is several permutations with nothing between them.
pub(super) fn unjoined(finds: Vec<Find>, size: Option<usize>) -> (Vec<Find>, Vec<Guess>) {
    let part_size = |find: &Find| {
        let (least, most) = (find.coordinates().min()?, find.coordinates().max()?);
        let part = ((most - least) as usize).saturating_add(1);
        let is_whole = |cells: &[Cell]| {
            cells.len() == part && is_permutation(cells.iter().map(|cell| cell[1]))
        };
        let is_joined = find.kind == Kind::List
            && (SHORTEST..find.size).contains(&part)
            && size.is_none_or(|size| size == part)
            && find.queens.len() == find.size
            && find.queens.chunks(part).all(is_whole);
        is_joined.then_some(part)
    };
    let Some(parts) = finds.iter().map(part_size).collect::<Option<Vec<_>>>() else {
        return (finds, Vec::new());
    };
    let guess = finds.first().filter(|_| size.is_none()).map(|Find { line, size, .. }| Guess {
        line: *line,
        reading: format!("these {size} numbers are taken as boards of {}", parts[0]),
        option: "size",
        alternative: size.to_string(),
    });
    let boards = finds.iter().zip(parts).flat_map(|(find, part)| {
        let board = |cells: &[Cell]| {
            list(find.line, Kind::List, find.trust, cells.iter().map(|cell| cell[1].into()))
        };
        find.queens.chunks(part).map(board)
    });
    (boards.collect(), Vec::from_iter(guess))
}

fn opening<'a>(line: &Line<'a>) -> &'a str {
    line.text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or("")
}

fn largest(run: &[Number<'_>]) -> i64 {
    run.iter().map(|number| number.value).max().unwrap_or(0)
}

fn stands_apart(run: &[Number<'_>]) -> bool {
    let widest = run[2..].iter().map(|number| number.gap.len()).max().unwrap_or(0);
    run[1].gap.len() > widest + 1 || run[1].gap.contains('\t') && !run[2].gap.contains('\t')
}

fn digits(line: &Line<'_>, number: &Number<'_>, trust: Trust, is_asked: bool) -> Option<Find> {
    let values = || number.digits.bytes().map(|digit| u32::from(digit - b'0'));
    let size = number.digits.len();
    let is_bare = trust > Trust::InProse;
    let shortest = if is_bare { 2 - usize::from(is_asked) } else { SHORTEST };
    if !(shortest..=10).contains(&size) {
        return None;
    }
    let fits = values().all(|value| value as usize <= size);
    let is_sure = is_bare && size >= SHORTEST && is_permutation(values());
    let trust = if is_sure || is_asked && is_bare { Trust::Sure } else { trust };
    let is_likely = is_bare && (fits || size >= 8 || is_asked)
        || fits && (size > 5 || is_permutation(values()));
    (is_likely && number.value >= 0)
        .then(|| list(line.number, Kind::Digits, trust, values().map(i64::from)))
}

fn list(line: usize, kind: Kind, trust: Trust, values: impl ExactSizeIterator<Item = i64>) -> Find {
    let (size, mut queens) = (values.len(), Vec::with_capacity(values.len()));
    let placed = values.zip(0..).filter(|&(value, _)| value != EMPTY);
    queens.extend(placed.map(|(value, row)| [row, u32::try_from(value).unwrap_or(u32::MAX)]));
    Find::new(line, kind, trust, size, queens)
}

/// Whether the values are each of 0 to n − 1 once, or each of 1 to n.
fn is_permutation(values: impl Iterator<Item = u32>) -> bool {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.first().is_some_and(|&least| {
        least <= 1 && values.iter().copied().eq(least..least + values.len() as u32)
    })
}

fn is_mostly_distinct(values: &[i64]) -> bool {
    let mut distinct = values.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    distinct.len() * 10 >= values.len() * 9
}
