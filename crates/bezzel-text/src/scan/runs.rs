//! Joins what a board has on several lines: rows, squares, numbers or literals.

use std::collections::HashSet;

use bezzel_model::Format;

use super::grid::{Block, Line};
use super::solvers::{self, Models};
use super::squares::Unit;
use crate::options::ParseOptions;
use crate::records::{Data, Notation, Place, Records, SMALLEST, Shape};
use crate::token::is_hole;
use crate::words::{self, COLUMNS, Intent, ROWS};

#[derive(Default)]
enum Open {
    #[default]
    Nothing,
    Grid(Block),
    Squares(Squares),
    /// Lone numbers on lines that follow each other.
    Numbers(Place, String),
    Model(Place, Vec<i64>),
    /// Lines that may be one list, and the columns that they have.
    Folded(Vec<(Place, Vec<i64>)>, HashSet<i64>),
}

struct Squares {
    place: Place,
    /// Each with its line.
    all: Vec<([i64; 2], usize)>,
    last: Unit,
    /// The last square is alone on its line, or a comma follows it.
    goes_on: bool,
}

pub(super) struct Runs<'a> {
    pub records: Records,
    options: &'a ParseOptions,
    models: Models,
    open: Open,
}

impl<'a> Runs<'a> {
    pub(super) fn new(options: &'a ParseOptions) -> Self {
        Self {
            records: Records::default(),
            options,
            models: Models::default(),
            open: Open::Nothing,
        }
    }

    pub(super) fn push(&mut self, place: &Place, data: &Data) {
        self.close();
        self.records.push(place, data);
    }

    pub(super) fn blank(&mut self) {
        match &self.open {
            Open::Grid(_) => {}
            // There may be a blank line after each square.
            Open::Squares(it)
                if it.all.iter().take(2).map(|square| square.1).is_sorted_by(|a, b| a + 1 < *b) => {
            }
            _ => self.close(),
        }
    }

    /// The last square, and how many there are, if more may follow.
    pub(super) fn last_square(&self) -> Option<(Unit, usize)> {
        let Open::Squares(open) = &self.open else { return None };
        Some((open.last, open.all.len()))
    }

    pub(super) fn has_numbers(&self) -> bool {
        matches!(&self.open, Open::Numbers(place, _) | Open::Squares(Squares { place, .. }) if place.lines[0] < place.lines[1])
    }

    pub(super) fn row(&mut self, line: Line) {
        if !matches!(&self.open, Open::Grid(block) if block.takes(&line)) {
            self.reopen(Open::Grid(Block::default()));
        }
        if let Open::Grid(block) = &mut self.open {
            block.push(line);
        }
    }

    /// A bracket closes around what is open. One alone may only end an object that is one square.
    pub(super) fn close_brackets(&mut self, count: usize) {
        if count > usize::from(self.last_square().is_some_and(|last| last.0.has_fields)) {
            self.close();
        }
    }

    /// `joins` says whether its line may go on from the one above, and go on to the one below.
    pub(super) fn square(&mut self, place: Place, unit: Unit, joins: [bool; 2]) {
        let (line, frame) = (place.lines[0], &place.frame);
        if let Open::Squares(run) = &mut self.open {
            let own = &run.place.frame;
            let is_labelled_alike = frame.label.is_empty() || frame.label == own.label;
            let follows = match line == run.place.lines[1] {
                true => {
                    is_labelled_alike
                        || !frame.label.ends_with([':', '='])
                            && frame.intent != Intent::Blocked
                            && !run.is_whole()
                }
                false => {
                    run.goes_on
                        && (joins[0] || run.all.len() > 1 && run.all[0].1 == run.all[1].1)
                        && is_labelled_alike
                }
            };
            if follows
                && own.unit == frame.unit
                && (own.intent == Intent::Blocked) == (frame.intent == Intent::Blocked)
            {
                run.all.push((unit.square, line));
                (run.place.lines[1], run.last, run.goes_on) = (place.lines[1], unit, joins[1]);
                return;
            }
        }
        self.reopen(Open::Squares(Squares {
            all: vec![(unit.square, line)],
            place,
            last: unit,
            goes_on: joins[1],
        }));
    }

    /// `starts` says that it is the first of a list in YAML.
    pub(super) fn number(&mut self, place: Place, digits: &str, starts: bool) {
        let frame = &place.frame;
        let may_join = (frame.is_bare()
            || frame.intent == Intent::Answer && !frame.label.contains('0'))
            && !frame.has_suffix;
        match (&mut self.open, digits.parse()) {
            (Open::Model(..), Ok(number)) => self.literals(place, &[number]),
            (Open::Folded(..), Ok(number)) if frame.is_bare() => self.list(place, vec![number]),
            (Open::Numbers(first, all), _)
                if first.frame == *frame && !starts && first.lines[1] < place.lines[0] =>
            {
                all.extend([" ", digits]);
                first.lines[1] = place.lines[1];
            }
            _ if may_join => self.reopen(Open::Numbers(place, digits.into())),
            _ => self.lone(&place, digits),
        }
    }

    fn lone(&mut self, place: &Place, digits: &str) {
        match digits.parse().ok().filter(|_| self.options.from == Some(Format::Modulo)) {
            Some(number) if place.frame.is_bare() => self.whole_list(place.clone(), vec![number]),
            _ => self.push(place, &Data::Number(digits.into())),
        }
    }

    pub(super) fn literals(&mut self, place: Place, literals: &[i64]) {
        for &literal in literals {
            if literal.unsigned_abs() == 1 || !matches!(self.open, Open::Model(..)) {
                self.reopen(Open::Model(place.clone().with(Notation::Model), Vec::new()));
            }
            if let Open::Model(first, all) = &mut self.open {
                first.lines[1] = place.lines[1];
                all.extend((literal != 0).then_some(literal));
            }
            if literal == 0 {
                self.close();
            }
        }
    }

    pub(super) fn list(&mut self, place: Place, columns: Vec<i64>) {
        let is_plain = place.frame.is_bare() && place.frame.unit.is_empty();
        let is_short_of =
            |columns: &[i64], count: usize| columns.iter().any(|&column| column > count as i64);
        if solvers::are_literals(&columns)
            && (columns.len() >= SMALLEST || matches!(self.open, Open::Model(..)))
        {
            return self.literals(place, &columns);
        } else if let Open::Folded(lines, seen) = &mut self.open
            && is_plain
            && columns.iter().all(|&column| seen.insert(column))
        {
            return lines.push((place, columns));
        }
        if is_plain && columns.len() >= SMALLEST && is_short_of(&columns, columns.len()) {
            let seen = columns.iter().copied().collect();
            return self.reopen(Open::Folded(vec![(place, columns)], seen));
        }
        self.whole_list(place, columns);
    }

    /// A list that nothing is added to.
    fn whole_list(&mut self, mut place: Place, columns: Vec<i64>) {
        let (line, pairs) = (place.lines[0], columns.as_chunks::<2>());
        let is_only = |label: &str, names| {
            words::words(label).next().is_some()
                && words::words(label).all(|word| words::is(word, names))
        };
        match (self.options.from, &columns[..]) {
            (Some(Format::Modulo), _) => {
                self.push(&place.with(Notation::Modulo), &solvers::modulo(&columns, line))
            }
            (_, &[row, column]) if place.frame.unit.is_empty() => {
                place.frame.unit = "0 0".into();
                let unit = Unit {
                    square: [row, column],
                    notation: Notation::Pairs,
                    length: 2,
                    has_fields: false,
                };
                self.square(place.with(Notation::Pairs), unit, [true; 2]);
            }
            (Some(Format::Pairs), _) if pairs.1.is_empty() => {
                self.push(&place.with(Notation::Pairs), &Data::Squares(pairs.0.into()))
            }
            (_, [_]) if place.frame.notation == Notation::Digits => {
                self.push(&place, &Data::Number(columns[0].to_string()))
            }
            _ => {
                self.close();
                // A list of rows, and then one of columns.
                let last = self
                    .records
                    .entries
                    .len()
                    .checked_sub(1)
                    .filter(|_| is_only(&place.frame.label, COLUMNS));
                if let Some(last) =
                    last.filter(|&entry| is_only(&self.records.frame(entry).label, ROWS))
                    && let Data::List(rows) = self.records.data(last)
                    && rows.len() == columns.len()
                {
                    place.lines[0] = self.records.entries.pop().map_or(line, |entry| entry.line());
                    let squares = rows.into_iter().zip(columns).map(<[i64; 2]>::from).collect();
                    return self
                        .records
                        .push(&place.with(Notation::Pairs), &Data::Squares(squares));
                }
                self.records.push(&place, &Data::List(columns));
            }
        }
    }

    fn reopen(&mut self, open: Open) {
        self.close();
        self.open = open;
    }

    pub(super) fn close(&mut self) {
        match std::mem::take(&mut self.open) {
            Open::Nothing => return,
            Open::Grid(block) => {
                block.finish(self.options.from == Some(Format::Json), &mut self.records)
            }
            Open::Squares(run) => run.finish(&mut self.records),
            Open::Model(place, literals) => {
                self.records
                    .push(&place, &self.models.board(&literals, place.lines[0], self.options));
            }
            Open::Numbers(mut place, all) => {
                let columns =
                    Vec::from_iter(all.split(' ').map(|number| number.parse().unwrap_or(i64::MAX)));
                // Boards of digits are large numbers, and a list has small ones too.
                let is_list = columns.len() >= SMALLEST
                    && (columns.iter().all(|&column| column < 1000)
                        || Shape::of_list(&columns).is_whole
                            && columns.iter().any(|&column| column < 3));
                if is_list && self.options.from != Some(Format::Digits) {
                    place.frame.unit = "\n".into();
                    self.records.push(&place.with(Notation::List), &Data::List(columns));
                } else {
                    for (digits, line) in all.split(' ').zip(place.lines[0]..) {
                        place.lines = [line; 2];
                        self.lone(&place, digits);
                    }
                }
            }
            Open::Folded(lines, _) => {
                let columns = Vec::from_iter(lines.iter().flat_map(|line| &line.1).copied());
                let (mut place, last) = (lines[0].0.clone(), &lines[lines.len() - 1]);
                // A board that lacks a column and a count below it could look the same.
                if Shape::of_list(&columns).is_permutation && (lines.len() > 2 || last.1.len() > 1)
                {
                    place.lines[1] = last.0.lines[1];
                    self.records.push(&place, &Data::List(columns));
                } else {
                    lines.into_iter().for_each(|(place, columns)| self.whole_list(place, columns));
                }
            }
        }
        self.close();
    }
}

impl Squares {
    fn is_whole(&self) -> bool {
        // Words between squares are rare in a large board, and each costs a look at all of them.
        (SMALLEST..100).contains(&self.all.len()) && data(&self.all).shape().is_whole
    }

    fn finish(mut self, records: &mut Records) {
        let all = &self.all;
        if all.len() > 1 && all[0].1 < all[1].1 {
            self.place.frame.unit.push('\n');
        }
        let has_truth_values = self.place.frame.unit.matches('0').count() > 2;
        if let Some(&(_, line)) = all.iter().find(|square| has_truth_values && is_hole(square.0[1]))
        {
            let rows = HashSet::<i64>::from_iter(all.iter().map(|square| square.0[0])).len();
            let is_table = rows >= SMALLEST && all.len() == rows * rows;
            records.stray_false = records.stray_false.or((!is_table).then_some(line));
        }
        // Boards with nothing between them each start in the same row or column, and have no row twice.
        let split = |axis: usize| {
            let boards = Vec::from_iter(all.chunk_by(|_, next| next.0[axis] != all[0].0[axis]));
            let is_orderly = |board: &&[([i64; 2], usize)]| {
                board.len() > 1
                    && board.iter().map(|square| square.0[axis]).collect::<HashSet<_>>().len()
                        == board.len()
            };
            let has_whole = || {
                boards
                    .iter()
                    .any(|board| board.len() >= SMALLEST && data(board).shape().is_permutation)
            };
            (boards.len() > 1 && boards.iter().all(is_orderly) && has_whole()).then_some(boards)
        };
        let has_repeats = |axis: usize| {
            all.iter().map(|square| square.0[axis]).collect::<HashSet<_>>().len() < all.len()
        };
        let boards = (0..2).all(has_repeats).then(|| split(0).or_else(|| split(1)));
        for board in boards.flatten().unwrap_or(vec![all]) {
            self.place.lines = [
                board[0].1,
                board[board.len() - 1].1.max(if board.len() == all.len() {
                    self.place.lines[1]
                } else {
                    0
                }),
            ];
            records.push(&self.place, &data(board));
        }
    }
}

/// A row with a queen needs none of its false variables, and one without needs only one.
fn data(squares: &[([i64; 2], usize)]) -> Data {
    let has_holes = squares.iter().any(|square| is_hole(square.0[1]));
    let filled = squares
        .iter()
        .filter(|square| has_holes && !is_hole(square.0[1]))
        .map(|square| square.0[0]);
    let mut rows = HashSet::<i64>::from_iter(filled);
    Data::Squares(
        squares
            .iter()
            .map(|square| square.0)
            .filter(|square| !is_hole(square[1]) || rows.insert(square[0]))
            .collect(),
    )
}
