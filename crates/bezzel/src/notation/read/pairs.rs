//! Boards written square by square: `(0,1) (1,3)`, `1-2, 2-4`, `row 1, column 2`, `a2 b4`.

use std::collections::HashSet;

use super::find::{Find, Kind, Trust};
use super::lines::Line;
use super::number::{Number, Numbers, has_letters};
use crate::position::Cell;

/// Fewer squares in a sentence are more often something else.
const FEWEST: usize = 4;
const ROW_WORDS: &[&str] = &["row", "r", "line", "zeile", "ligne", "fila"];
const COLUMN_WORDS: &[&str] = &["column", "col", "c", "spalte", "colonne", "columna"];

/// The squares of one line. Those of several boards are in several groups.
type Groups = Vec<Vec<Cell>>;

/// Gathers squares into boards, which may take a part of a line or many lines.
#[derive(Default)]
pub(super) struct Pairs {
    finds: Vec<Find>,
    open: Option<Open>,
    /// In a table with a heading: how many fields it has, and which are the row and the column.
    fields: Option<[usize; 3]>,
    /// The words on the last line that had just two numbers.
    loose_labels: [String; 2],
}

struct Open {
    find: Find,
    rows: HashSet<u32>,
    extent: Extent,
    /// Each line has had just two numbers, and nothing to mark them as a square.
    is_loose: bool,
}

/// The largest coordinate, and whether one is 0.
#[derive(Clone, Copy, Default)]
struct Extent(u32, bool);

impl Extent {
    fn with(self, cells: &[Cell]) -> Self {
        cells.iter().flatten().fold(self, |extent, &at| Self(extent.0.max(at), extent.1 || at == 0))
    }

    fn size(self) -> usize {
        (self.0 as usize).saturating_add(usize::from(self.1))
    }
}

impl Pairs {
    /// Takes the line's squares, and tells whether it had any.
    pub(super) fn read(
        &mut self,
        line: &Line<'_>,
        numbers: &Numbers<'_>,
        only: Option<Kind>,
    ) -> bool {
        let in_table = self.in_table(line, numbers);
        let is_plain_list = in_table.is_none()
            && numbers.all.len() > 2
            && numbers.all[1..].iter().all(|number| number.gap == " ");
        let wants = |kind| only.is_none_or(|only| only == kind) && !is_plain_list;
        let pairs = || {
            in_table
                .or_else(|| bracketed(numbers))
                .or_else(|| worded(numbers))
                .or_else(|| alternating(numbers))
        };
        let (kind, groups, is_loose) =
            if let Some(groups) = wants(Kind::Pairs).then(pairs).flatten() {
                (Kind::Pairs, groups, false)
            } else if let Some(groups) =
                wants(Kind::Chess).then(|| chess(numbers, only.is_some())).flatten()
            {
                (Kind::Chess, groups, false)
            } else if let Some(groups) = wants(Kind::Pairs).then(|| loose(numbers)).flatten() {
                let labels = [0, 1].map(|at| numbers.all[at].label());
                if labels != self.loose_labels {
                    self.close();
                    self.loose_labels = labels.map(String::from);
                }
                (Kind::Pairs, groups, true)
            } else {
                // Brackets and rules may stand between the squares of a board; titles end it.
                if line.text.chars().any(char::is_alphanumeric) {
                    self.close();
                }
                return false;
            };
        let is_prose = line.text.split(|c: char| !c.is_alphabetic()).any(|word| {
            word.len() > 3
                && !["queen", "queens", "column"].iter().any(|own| word.eq_ignore_ascii_case(own))
        });
        let trust = if is_prose || is_loose { Trust::InProse } else { Trust::OnItsOwn };
        for (cells, index) in groups.into_iter().zip(0..) {
            let find = Find::new(line.number, kind, trust, 0, Vec::new());
            let is_apart = index > 0
                || line.follows_blank && self.open.as_ref().is_some_and(|open| open.rows.len() > 1);
            self.add(find, &cells, is_apart, is_loose);
        }
        // Two numbers alone may yet be a counter and a board of digits.
        !is_loose
    }

    /// The square on a line of a table whose heading names a row and a column among other fields.
    fn in_table(&mut self, line: &Line<'_>, numbers: &Numbers<'_>) -> Option<Groups> {
        if numbers.all.is_empty() && has_letters(line.text) {
            let words = || {
                line.text
                    .split(|c: char| !c.is_alphabetic() && c != '_')
                    .filter(|word| !word.is_empty())
            };
            let place = |names| words().position(|word| is_one_of(word, names));
            let places = place(ROW_WORDS).zip(place(COLUMN_WORDS));
            self.fields = places.map(|(row, column)| [words().count(), row, column]);
        }
        let is_record = |fields: &[usize; 3]| {
            fields[0] == numbers.all.len() && fields[0] <= FEWEST && !numbers.has_words()
        };
        let [_, row, column] = self.fields.filter(is_record)?;
        Some(vec![vec![[row, column].map(|at| numbers.all[at].coordinate())]])
    }

    fn add(&mut self, find: Find, cells: &[Cell], is_apart: bool, is_loose: bool) {
        let continues = |open: &Open| {
            let queens = &open.find.queens;
            let is_full = queens.len() >= FEWEST.max(open.extent.size());
            let fits = match cells {
                [] => true,
                [[row, column]] => !(is_full && (*row == queens[0][0] || *column == queens[0][1])),
                [[row, _], ..] => {
                    !open.rows.contains(row)
                        && queens.len() + cells.len() <= open.extent.with(cells).size()
                }
            };
            fits && open.find.kind == find.kind && open.is_loose == is_loose
        };
        if is_apart || !self.open.as_ref().is_some_and(continues) {
            self.close();
        }
        let (rows, extent) = Default::default();
        let open = self.open.get_or_insert(Open { find, rows, extent, is_loose });
        open.find.queens.extend(cells);
        open.extent = open.extent.with(cells);
        if open.find.queens.len() < open.extent.size() || cells.len() == 1 {
            open.rows.extend(cells.iter().map(|cell| cell[0]));
        }
    }

    fn close(&mut self) {
        let Some(Open { mut find, extent, is_loose, .. }) = self.open.take() else { return };
        let count = find.queens.len();
        find.size = extent.size();
        if count >= FEWEST && (!is_loose || find.size <= 2 * count) {
            find.trust = Trust::Sure;
        } else if is_loose || count == 0 || find.trust == Trust::InProse && count == 1 {
            return;
        }
        self.finds.push(find);
    }

    pub(super) fn finish(mut self) -> Vec<Find> {
        self.close();
        self.finds
    }
}

/// The square of two numbers, in whichever order their labels say.
fn cell(first: &Number<'_>, second: &Number<'_>) -> Cell {
    let cell = [first.coordinate(), second.coordinate()];
    if is_column(first) && is_row(second) { [cell[1], cell[0]] } else { cell }
}

fn is_one_of(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name))
}

fn is_row(number: &Number<'_>) -> bool {
    is_one_of(number.label(), ROW_WORDS)
}

fn is_column(number: &Number<'_>) -> bool {
    is_one_of(number.label(), COLUMN_WORDS)
}

fn push(groups: &mut Groups, cell: Cell, starts_group: bool) {
    match groups.last_mut() {
        Some(group) if !starts_group => group.push(cell),
        _ => groups.push(vec![cell]),
    }
}

fn closers(gap: &str) -> usize {
    gap.matches([')', ']', '}']).count()
}

/// `(0,1)`, `[0, 1]`, `queen(1,2)`, `<0;1>`.
fn bracketed(numbers: &Numbers<'_>) -> Option<Groups> {
    let (mut groups, mut squares, mut inner_closers) = (Groups::new(), 0, 1);
    for (index, pair) in numbers.all.windows(2).enumerate() {
        let padding = [' ', '\t', '\n', '"', '\''];
        let is_square = pair[0].gap.trim_end_matches(padding).ends_with(['(', '[', '{', '<'])
            && pair[1].gap.trim_matches(padding).chars().all(|c| c == ',' || c == ';')
            && numbers
                .after(index + 1)
                .trim_start_matches(padding)
                .starts_with([')', ']', '}', '>']);
        if is_square && pair[0].value >= 0 && pair[1].value >= 0 {
            squares += 1;
            if squares == 2 && pair[0].label().len() > 2 {
                inner_closers = closers(pair[0].gap);
            }
            // The facts of a puzzle that block squares are no queens.
            if !pair[0].label().starts_with("block") {
                push(&mut groups, cell(&pair[0], &pair[1]), closers(pair[0].gap) > inner_closers);
            }
        }
    }
    // One pair beside a long list is a remark on it.
    let is_remark = squares == 1 && numbers.all.len() >= 2 + FEWEST;
    (squares > 0 && !is_remark).then_some(groups)
}

/// `Queen 3 is in row 1, column 2`, `r1c2`, and `board[0][1] = 1`.
fn worded(numbers: &Numbers<'_>) -> Option<Groups> {
    if let [row, column, value] = &numbers.all[..]
        && matches!(column.gap.trim(), "][" | "," | "_")
        && value.gap.trim_end().ends_with(['=', ':'])
        && (0..=1).contains(&value.value)
    {
        return Some(Vec::from_iter((value.value == 1).then(|| vec![cell(row, column)])));
    }
    let (mut groups, mut rest) = (Groups::new(), &numbers.all[..]);
    while let [first, second, ..] = rest {
        let is_square = is_row(first) && is_column(second) || is_column(first) && is_row(second);
        if is_square {
            push(&mut groups, cell(first, second), closers(first.gap) > 1);
        }
        rest = &rest[1 + usize::from(is_square)..];
    }
    (!groups.is_empty()).then_some(groups)
}

/// Numbers that are parted by one thing and by another in turn: `1-2, 2-4`, `{0: 1, 1: 3}`.
fn alternating(numbers: &Numbers<'_>) -> Option<Groups> {
    let same = |a: &Number<'_>, b: &Number<'_>| a.gap.trim() == b.gap.trim();
    // A counter may come first.
    let all = &numbers.all[numbers.all.len() % 2..];
    let [_, inside, between, _, _, _, ..] = all else { return None };
    let mut groups = Groups::new();
    for (pair, index) in all.chunks_exact(2).zip(0..) {
        if !same(&pair[1], inside)
            || index > 0 && same(&pair[0], inside)
            || pair[0].value.min(pair[1].value) < 0
        {
            return None;
        }
        push(&mut groups, cell(&pair[0], &pair[1]), closers(pair[0].gap) > closers(between.gap));
    }
    // Tallies such as `n=8, solutions=92, nodes=2057` have words that change.
    let is_regular =
        all[2..].iter().step_by(2).filter(|number| !same(number, between)).count() < groups.len();
    is_regular.then_some(groups)
}

/// `a2`, `B4`, `Qc1`, `aa27`, `(d, 3)`.
fn chess(numbers: &Numbers<'_>, is_asked: bool) -> Option<Groups> {
    let named = || numbers.all.iter().enumerate().filter(|(_, number)| !number.name().is_empty());
    let first = named().next()?.1;
    let has_piece = named().all(|(_, number)| {
        // The queen's letter is another in each language.
        matches!(number.name().as_bytes(), [b'Q' | b'q', _, ..] | [b'A'..=b'Z', b'a'..=b'z'])
    });
    let count = named().count();
    let is_next = |((_, number), step): ((_, &Number<'_>), i64)| {
        number.name() == first.name() && number.value - step == first.value
    };
    let is_heading = !is_asked && count >= FEWEST && named().zip(0..).all(is_next);
    let mut groups = Groups::new();
    for (index, number) in named() {
        let letters = number.name().bytes().skip(usize::from(has_piece));
        let file = letters.fold(0_u32, |file, letter| {
            file.saturating_mul(26).saturating_add(u32::from(letter & 31))
        });
        let after = numbers.after(index);
        let is_variable = after.trim_start().starts_with('=')
            || after.starts_with(|c: char| c == ':' || c.is_alphabetic());
        let is_glued =
            index > 0 && number.gap == number.name() && numbers.all[index - 1].name().is_empty();
        // Names such as `q1 q2 q3` or `x86` would lie far off the board.
        let reach = if is_heading { count } else { 26.max(2 * count) };
        if is_variable
            || is_glued
            || file as usize > reach
            || !(1..=26.max(2 * count as i64)).contains(&number.value)
        {
            return None;
        }
        push(
            &mut groups,
            [number.coordinate(), file],
            closers(number.gap) > 0 && number.gap.contains('['),
        );
    }
    (count * 2 >= numbers.all.len()).then_some(groups)
}

/// A line with just two numbers: `0 1`, `q[1] = 2`, `Row 1: 2`.
fn loose(numbers: &Numbers<'_>) -> Option<Groups> {
    let [first, second] = &numbers.all[..] else { return None };
    let is_small = |number: &Number<'_>| (0..1 << 31).contains(&number.value);
    // `Step 1: conflicts = 3` is a tally.
    let places = ["pos", "position", "square", "queen", "file", "rank"];
    let is_place = second.label().len() <= 2
        || is_row(second)
        || is_column(second)
        || is_one_of(second.label(), &places);
    let is_step = is_one_of(first.label(), &["step", "iteration", "generation", "run", "trial"]);
    (is_small(first) && is_small(second) && is_place && !is_step)
        .then(|| vec![vec![cell(first, second)]])
}
