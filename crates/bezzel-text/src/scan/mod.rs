//! Cuts a text into records. It decides what each line has, and not whether that is a board.

mod grid;
mod line;
mod lists;
mod rows;
mod runs;
mod segments;
mod solvers;
mod squares;
mod table;

use bezzel_model::{Error, Format};

use self::grid::Line;
use self::line::{CLOSERS, Finder, Found, Item, OPENERS};
use self::runs::Runs;
use self::segments::Segment;
use self::squares::Unit;
use self::table::{Header, Meaning};
use crate::options::{ParseOptions, Purpose};
use crate::records::{Data, Frame, Notation, Place, Records, SMALLEST, Shape};
use crate::stated::Stated;
use crate::token::{Token, tokens};
use crate::words::{self, Intent};
use crate::{regions, stated};

/// Any other single word above squares may say what they are.
const TITLES: &str = "problem example exercise homework instance level title";

struct Scan<'a> {
    runs: Runs<'a>,
    options: &'a ParseOptions,
    purpose: Purpose,
    /// The text is a SAT solver's, whose statistics are in comments and tables.
    is_solver_log: bool,
    header: Option<Header>,
    /// What the heading above says, and whether data has come since.
    heading: (Intent, bool),
    /// The label of the data before, on the same line.
    label: (String, Intent),
    /// The brackets that are open, with their lines.
    brackets: Vec<(usize, u32)>,
    /// Brackets that have closed since the last data.
    closed: usize,
}

pub(crate) fn scan(text: &str, options: &ParseOptions, purpose: Purpose) -> Result<Records, Error> {
    let mut scan = Scan {
        runs: Runs::new(options),
        options,
        purpose,
        is_solver_log: text.contains("SATISFIABLE") || text.contains("s UNKNOWN"),
        header: None,
        heading: Default::default(),
        label: Default::default(),
        brackets: Vec::new(),
        closed: 0,
    };
    let (mut grids, mut skipped) =
        (regions::find(text, options, purpose).into_iter().peekable(), 0);
    for segment in segments::split(text) {
        scan.runs.records.make_room(segment.line, segment.text.len())?;
        while let Some(grid) = grids.next_if(|grid| grid.lines[0] <= segment.line) {
            let place = Place { lines: grid.lines, ..Place::default() }.with(Notation::Regions);
            scan.runs.push(&place, &Data::Regions(scan.runs.records.regions.len()));
            skipped = grid.lines[1];
            scan.runs.records.regions.push(grid);
        }
        if segment.line > skipped {
            scan.segment(segment);
        }
    }
    scan.runs.close();
    let mut records = scan.runs.records;
    records.unclosed = scan.brackets.iter().map(|bracket| bracket.1 as usize).collect();
    records.unclosed.dedup();
    Ok(records)
}

impl Scan<'_> {
    fn segment(&mut self, Segment { mut text, line, goes_on, below }: Segment<'_>) {
        if text.trim_matches(' ').is_empty() {
            self.heading.0 = if self.heading.1 { Intent::Nothing } else { self.heading.0 };
            return self.runs.blank();
        }
        if !goes_on {
            self.label = Default::default();
        }
        if let Some(columns) = plain_list(text).filter(|_| self.header.is_none() && !goes_on) {
            let place = self.place(line, "0", "", Notation::List);
            return self.runs.list(place, columns);
        }
        let is_solver_s = self.is_solver_log
            && (text.starts_with(['|', '=']) || text.split(' ').next() == Some("c"));
        let is_source = text.contains(" == ") || text.trim_start().starts_with("assert");
        if is_solver_s && !text.contains("UNSAT") && !text.contains('Q') || is_source {
            return self.text(line, text);
        } else if !goes_on && self.grid_line(line, text) {
            return;
        } else if self.purpose == Purpose::Puzzles {
            if text.trim_start().starts_with(['#', '%', '$']) || text.trim_start().starts_with("//")
            {
                self.stated(line, &tokens(text));
                return self.text(line, text);
            }
            text = [" # ", "\t# ", " //", " %"]
                .iter()
                .fold(text, |text, sign| text.split(sign).next().unwrap_or(text));
        }
        let tokens = tokens(text);
        let is_stating = self.stated(line, &tokens);
        if self.solver_line(line, text, &tokens) || self.table_line(line, text, &tokens, below) {
            return;
        }
        let is_in_array =
            self.brackets.last().is_some_and(|open| OPENERS[open.0..].starts_with('['));
        let finder = Finder {
            text,
            tokens: &tokens,
            line,
            options: self.options,
            purpose: self.purpose,
            is_in_array,
        };
        let found = finder.find(self.runs.last_square());
        let is_layout = tokens.iter().all(|token| token.is_mark("()[]{},;"));
        if found.is_empty()
            && !(is_layout
                && !self.brackets.is_empty()
                && !text.contains(';')
                && !tokens.is_empty()
                && self.runs.last_square().is_some())
        {
            self.text(line, text);
        }
        self.track_brackets(line, &tokens);
        let gives_up = is_stating && !found.is_empty() && stated::ends_by_giving_up(&tokens);
        self.data(line, text, found, is_stating);
        // What a line states comes before its boards, but this must be the last word.
        if gives_up {
            self.runs.push(
                &Place { lines: [line; 2], ..Place::default() },
                &Data::Stated(Stated::Count(0)),
            );
        }
    }

    fn stated(&mut self, line: usize, tokens: &[Token<'_>]) -> bool {
        let all = stated::find(tokens);
        let place = Place { lines: [line; 2], ..Place::default() };
        all.iter().for_each(|stated| self.runs.push(&place, &Data::Stated(stated.clone())));
        !all.is_empty()
    }

    fn text(&mut self, line: usize, text: &str) {
        let mut place = Place::of_text(line, text);
        place.frame.intent = words::intent(&place.start);
        if words::has_letters(text) {
            // A title such as `Blocked queens puzzle` heads nothing. `Blocked squares (3):` does.
            let opens = text.trim_end_matches([' ', '*']).ends_with([':', '=', '[', '{']);
            let is_short = words::words(text).nth(2).is_none() && !place.start.contains('0');
            let is_one_word = !text.trim_matches([' ', '#']).contains(' ')
                && !place.start.contains('0')
                && !words::has(text, TITLES);
            let intent = place.frame.intent;
            let counts = match self.purpose {
                Purpose::Puzzles => opens || is_one_word || is_short && intent != Intent::Other,
                _ => {
                    intent == Intent::Blocked
                        && (opens || is_short)
                        && !place.start.ends_with("lock 0:")
                }
            };
            (self.heading, self.header) =
                ((if counts { intent } else { Intent::Nothing }, false), table::header(text));
        }
        self.runs.push(&place, &Data::of_text(text));
    }

    /// The place of data with this start and label, under the heading.
    fn place(&mut self, line: usize, start: &str, label: &str, notation: Notation) -> Place {
        self.heading.1 = true;
        let frame =
            Frame { notation, label: label.into(), intent: self.heading.0, ..Frame::default() };
        Place { lines: [line; 2], frame, start: start.into() }
    }

    /// Takes a line that is all a row of a grid, or a border.
    fn grid_line(&mut self, line: usize, text: &str) -> bool {
        let is_border = rows::is_border(text);
        let takes_rows =
            self.options.from.is_none_or(|format| Notation::Grid.is_of(format)) && !is_border;
        let is_plain = |digits: &str| {
            digits.parse::<u32>().is_ok() && (digits == "0" || !digits.starts_with('0'))
        };
        let is_number = self.runs.has_numbers()
            && text.split_whitespace().all(is_plain)
            && text.split_whitespace().count() < 3;
        let is_null = !self.brackets.is_empty()
            && words::is(text.trim_matches([' ', '\t', ',']), words::NOTHING);
        let is_table =
            self.header.as_ref().is_some_and(|header| matches!(header.meaning, Meaning::Square(_)));
        let row = (takes_rows && !text.contains("w - -") && !is_number && !is_table && !is_null)
            .then(|| rows::read(text))
            .flatten();
        if row.is_none() && !is_border {
            return false;
        }
        let text = Place::of_text(line, text);
        let is_blank = row.as_ref().is_none_or(|row| row.uniform().is_some());
        let has_data = self.heading.1 || !is_blank;
        // A board on one line may have a counter before it.
        let is_counted = row
            .as_ref()
            .is_some_and(|row| row.parts.len() > 3 && row.parts[0].len() == 1 && !row.is_wide);
        let label = text.start.split(' ').next().filter(|_| is_counted).unwrap_or("");
        let place = self.place(line, &text.start, label, Notation::Grid);
        self.heading.1 = has_data;
        self.runs.row(Line { place, row, text });
        true
    }

    /// Takes a line with a FEN, or one of a SAT model's that start with `v`.
    fn solver_line(&mut self, line: usize, text: &str, tokens: &[Token<'_>]) -> bool {
        if let [tag, rest @ ..] = tokens
            && tag.text == "v"
            && let Some(literals) = text[tag.end()..]
                .replace('x', "")
                .split_whitespace()
                .map(|digits| digits.parse().ok())
                .collect::<Option<Vec<i64>>>()
            && rest.first().is_some_and(|token| !token.is_tight)
        {
            let place = self.place(line, "v 0", "v", Notation::Model);
            self.runs.literals(place, &literals);
            return true;
        }
        let (fens, mut label) = (solvers::fens(text, line), None);
        for (start, data) in &fens {
            let before = label.get_or_insert_with(|| {
                (words::mask(&text[..*start]), words::label(&text[..*start]))
            });
            let place = self.place(line, &before.0, &before.1, Notation::Fen);
            self.runs.push(&place, data);
        }
        !fens.is_empty()
    }

    /// Takes a header that names a board's rows, or a line of numbers below any header.
    fn table_line(&mut self, line: usize, text: &str, tokens: &[Token<'_>], below: &str) -> bool {
        let fields = self
            .header
            .as_ref()
            .and_then(|header| table::fields(tokens).filter(|fields| fields.len() == header.width));
        let (Some(header), Some(fields)) = (self.header.take(), fields) else {
            let header = table::header(text).filter(|header| {
                matches!(header.meaning, Meaning::Board(_)) && table::has_row(below, header.width)
            });
            return header.is_some_and(|header| {
                self.text(line, text);
                self.header = Some(header);
                true
            });
        };
        let mut place = self.place(line, "0", "", Notation::List);
        let columns = |fields: &[Option<i64>]| {
            Vec::from_iter(fields.iter().map(|field| field.unwrap_or(i64::MAX)))
        };
        match &header.meaning {
            Meaning::Square(at) => self.runs.list(place, columns(&at.map(|place| fields[place]))),
            Meaning::Board(range) => {
                self.runs.push(&place, &Data::List(columns(&fields[range.clone()])))
            }
            Meaning::Unknown => {
                let first = Vec::from_iter(fields.iter().map_while(|&field| field));
                if fields.len() < 3 && first.iter().all(|&number| number < SMALLEST as i64)
                    || first.len() >= SMALLEST && Shape::of_list(&first).is_whole
                {
                    return false;
                }
                place.frame.is_table = true;
                self.runs.list(place, columns(&fields));
            }
        }
        self.header = Some(header);
        true
    }

    fn track_brackets(&mut self, line: usize, tokens: &[Token<'_>]) {
        for token in tokens.iter().filter(|token| token.text.len() == 1) {
            self.brackets.extend(OPENERS.find(token.text).map(|kind| (kind, line as u32)));
            if let Some(kind) = CLOSERS.find(token.text) {
                self.brackets.pop_if(|open| open.0 == kind);
            }
        }
    }

    /// Gives each thing on a line its frame.
    fn data(&mut self, first_line: usize, text: &str, found: Vec<Found<'_>>, is_stating: bool) {
        let (mut line, mut end) = (first_line, 0);
        let suffix = &text[found.last().map_or(0, |last| last.span[1])..];
        let after = words::intent(suffix);
        let squares = found.iter().filter(|found| matches!(found.item, Item::Square(_))).count();
        let is_joined = squares == 1 || !self.brackets.is_empty() || text.contains('\n');
        let joins = [is_joined, is_joined || suffix.trim() == ","];
        let start = words::mask(&text[..found.first().map_or(0, |first| first.span[1])]);
        let whole = Place::of_text(first_line, text);
        let is_single = found.len() == 1;
        for Found { item, span, is_bracketed } in found {
            let (gap, own) = (&text[end.min(span[0])..span[0]], &text[span[0]..span[1]]);
            line += gap.matches('\n').count();
            self.runs.close_brackets(
                std::mem::take(&mut self.closed) + gap.matches(|c| CLOSERS.contains(c)).count(),
            );
            let label = words::label(gap);
            // A comma may stand inside a label, as in `blocked (row, col) =`.
            let intent = match words::intent(&label) {
                Intent::Nothing | Intent::Other if words::has(gap, words::BLOCKED) => {
                    words::intent(gap)
                }
                intent => intent,
            };
            if intent != Intent::Nothing || end == 0 && !label.is_empty() {
                self.label = (label, intent);
            }
            let mut place = self.place(line, &start, &self.label.0.clone(), Notation::List);
            let name = match item {
                Item::Square(unit) if unit.notation != Notation::Chess => words::intent(own),
                _ => Intent::Nothing,
            };
            let is_telling = |kind: &Intent| !matches!(kind, Intent::Nothing | Intent::Other);
            place.frame.intent = match (
                [name, self.label.1, place.frame.intent].into_iter().find(is_telling).unwrap_or(
                    if self.label.1 == Intent::Other { Intent::Other } else { place.frame.intent },
                ),
                after,
            ) {
                (
                    Intent::Nothing | Intent::Other,
                    Intent::Blocked | Intent::Queens | Intent::Unclear,
                ) => after,
                (Intent::Queens, Intent::Blocked | Intent::Unclear)
                | (Intent::Blocked, Intent::Queens) => Intent::Unclear,
                (intent, _) => intent,
            };
            place.frame.has_suffix = words::has_letters(suffix);
            place.frame.unit = if is_bracketed { "[".into() } else { String::new() };
            place.lines[1] = line + if span[1] > end { own.matches('\n').count() } else { 0 };
            (line, end) = (place.lines[1], span[1]);
            match item {
                Item::Square(unit)
                    if is_stating && is_single && unit.notation == Notation::Variables =>
                {
                    self.text(line, text)
                }
                Item::Square(unit) => self.runs.square(with_unit(place, unit, own), unit, joins),
                Item::List(Notation::List, Data::List(columns)) => self.runs.list(place, columns),
                Item::List(_, data) if self.options.from == Some(Format::Modulo) => {
                    self.runs.push(&place.with(Notation::Modulo), &data)
                }
                Item::List(notation, data) => self.runs.push(&place.with(notation), &data),
                Item::Number(_) if is_stating => self.text(line, text),
                Item::Number(digits) => {
                    place.frame.unit = if place.frame.label.is_empty() {
                        words::mask(&format!(
                            "{gap}{}",
                            suffix.trim_matches(|_| place.frame.has_suffix)
                        ))
                    } else {
                        String::new()
                    };
                    let starts = place.frame.label == "- -";
                    place.frame.label = place.frame.label.replace("- -", "-");
                    self.runs.number(place.with(Notation::Digits), digits, starts);
                }
                Item::Row(row) => {
                    let text = if is_single { whole.clone() } else { Place::of_text(line, own) };
                    let is_board = row.parts.iter().filter(|part| part.len() > 1).count() > 1;
                    self.runs.close_brackets(usize::from(is_board));
                    self.runs.row(Line { place, row: Some(row), text });
                    self.runs.close_brackets(usize::from(is_board));
                }
            }
        }
        self.closed += suffix.matches(|c| CLOSERS.contains(c)).count();
        self.runs.close_brackets(self.closed);
    }
}

fn with_unit(mut place: Place, unit: Unit, text: &str) -> Place {
    if unit.notation == Notation::Chess {
        place.frame.unit = "a0".into();
        return place.with(unit.notation);
    }
    // Values that are words or signs must not tell squares apart.
    let spelled = tokens(text).into_iter().map(|token| match token {
        _ if token.column().is_some() || token.is_word("true false") => "0",
        _ if unit.length == 3 && token.letter().is_some() => "a",
        _ => token.text,
    });
    place.frame.unit = spelled.collect::<Vec<_>>().join(" ");
    place.with(unit.notation)
}

/// A line of nothing but a board's columns with one space between them. Long listings are such lines.
fn plain_list(text: &str) -> Option<Vec<i64>> {
    let mut columns = Vec::with_capacity(text.len().min(64) / 2 + 1);
    let mut column = None;
    for byte in text.bytes().chain([b' ']) {
        match byte {
            b'0'..=b'9' => {
                column = Some(
                    column.unwrap_or(0_i64).checked_mul(10)?.checked_add(i64::from(byte - b'0'))?,
                )
            }
            b' ' => columns.push(column.take()?),
            _ => return None,
        }
    }
    (columns.len() >= SMALLEST && Shape::of_list(&columns).is_permutation).then_some(columns)
}
