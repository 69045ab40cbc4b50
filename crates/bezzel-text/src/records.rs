//! A text as a series of records, each with the frame that a program printed around it.

use std::collections::HashMap;

use bezzel_model::position::Cell;
use bezzel_model::{Error, Format, Regions, Square};
use serde::{Deserialize, Serialize};

use crate::stated::Stated;
use crate::token::HOLE;
use crate::words::{self, Intent};

/// Each costs some hundred bytes, so a text of nothing but different words is refused.
const MOST_FRAMES: usize = 500_000;

/// A smaller board is no solution, but for that of size 1, which needs evidence of its own.
pub(crate) const SMALLEST: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Notation {
    #[default]
    Text,
    List,
    Digits,
    Letters,
    Pairs,
    /// As pairs, but the rows and the columns may count from different numbers.
    Variables,
    Chess,
    Grid,
    Fen,
    Model,
    Modulo,
    Regions,
    /// `null` in the place of one of an array's lists.
    Null,
}

impl Notation {
    pub(crate) fn is_of(self, format: Format) -> bool {
        match format {
            Format::Columns => matches!(self, Self::List | Self::Letters | Self::Variables),
            Format::Digits => self == Self::Digits,
            Format::Pairs => matches!(self, Self::Pairs | Self::Variables),
            Format::Grid | Format::Boxed => self == Self::Grid,
            Format::Json => matches!(self, Self::Grid | Self::List | Self::Pairs),
            Format::Algebraic => self == Self::Chess,
            Format::Fen => self == Self::Fen,
            Format::Modulo => self == Self::Modulo,
            _ => false,
        }
    }

    pub(crate) fn is_squares(self) -> bool {
        matches!(self, Self::Pairs | Self::Variables | Self::Chess)
    }
}

/// What is printed around the data, with its numbers masked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Frame {
    pub notation: Notation,
    /// What comes before the data. For text, it is the whole line.
    pub label: String,
    /// How one square is spelled, or the bracket of a list. A line break ends it if there is one to a line.
    pub unit: String,
    pub intent: Intent,
    /// Words follow the data.
    pub has_suffix: bool,
    /// It is a row under a header of names.
    pub is_table: bool,
}

impl Frame {
    /// Whether no word says that the data is something other than a board.
    pub(crate) fn is_bare(&self) -> bool {
        let is_named = self.notation != Notation::Chess && words::has_letters(&self.unit);
        !words::has_letters(&self.label) && !self.has_suffix && !self.is_table && !is_named
    }
}

/// Where a record is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    /// The first and the last, from 1.
    pub lines: [usize; 2],
    pub frame: Frame,
    /// The mask of its first line, as far as its first square. A line that is cut short starts so.
    pub start: String,
}

impl Place {
    pub(crate) fn of_text(line: usize, text: &str) -> Self {
        let start = words::mask(text);
        let frame = Frame { label: start.clone(), ..Frame::default() };
        Self { lines: [line; 2], frame, start }
    }

    pub(crate) fn with(mut self, notation: Notation) -> Self {
        self.frame.notation = notation;
        self
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Data {
    /// Its first number, or 0. A heading's counts up.
    Text(u32),
    Stated(Stated),
    /// Symbols that make no grid: a separator, or what is left of a board.
    Scrap {
        symbols: Vec<char>,
        gap: char,
    },
    /// A lone number as it is written, which may be a board of digits.
    Number(String),
    List(Vec<i64>),
    /// Rows and columns, or ranks and files. A column may be a hole.
    Squares(Vec<[i64; 2]>),
    Placed(Placed),
    /// The number of a grid of regions in [`Records::regions`].
    Regions(usize),
    Faulty {
        line: usize,
        size: usize,
        reason: String,
    },
}

/// A board whose squares are known, but perhaps not what its marks mean.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Placed {
    pub size: usize,
    pub queens: Vec<Cell>,
    pub marks: Vec<Cell>,
    /// A grid's empty squares, its marks, and what parts its squares.
    pub symbols: [char; 3],
    /// A line that could be an empty row was taken for a separator.
    pub is_ruled: bool,
    /// A further sign was taken for empty squares. In a puzzle it may mean more.
    pub has_spare_sign: bool,
}

impl Data {
    pub(crate) fn faulty(line: usize, size: usize, reason: impl Into<String>) -> Self {
        Self::Faulty { line, size, reason: reason.into() }
    }

    pub(crate) fn of_text(text: &str) -> Self {
        Self::Text(
            text.split(|c: char| !c.is_ascii_digit())
                .find_map(|digits| digits.parse().ok())
                .unwrap_or(0),
        )
    }

    pub(crate) fn of_digits(digits: &str) -> Vec<i64> {
        digits.chars().map(|digit| digit.to_digit(10).map_or(HOLE, i64::from)).collect()
    }

    pub(crate) fn shape(&self) -> Shape {
        let sized = |size, is_whole| Shape { size: size as u32, is_whole, ..Shape::default() };
        match self {
            Self::Number(digits) if digits.len() <= 10 => Shape::of_list(&Self::of_digits(digits)),
            Self::List(columns) => Shape::of_list(columns),
            Self::Squares(squares) => {
                let [rows, columns] =
                    [0, 1].map(|axis| Vec::from_iter(squares.iter().map(|square| square[axis])));
                let [rows, columns] = [rows, columns].map(|axis| Shape::of_list(&axis));
                let is_whole = rows.is_whole && columns.is_whole;
                let is_whole = is_whole && (rows.is_permutation || columns.is_permutation);
                let is_permutation = rows.is_permutation && columns.is_permutation;
                Shape { is_whole, is_permutation, counts_up: false, ..rows }
            }
            Self::Placed(placed) => Shape { is_permutation: true, ..sized(placed.size, true) },
            Self::Faulty { size, .. } => sized(*size, false),
            _ => Shape::default(),
        }
    }
}

/// How much of a board a record holds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shape {
    /// Its rows, or its squares.
    pub size: u32,
    /// Each row has a column that is on the board.
    pub is_whole: bool,
    pub is_permutation: bool,
    /// As the labels along the edge of a grid do, up or down.
    pub counts_up: bool,
    /// The base that its columns show: 0 if one is 0 or a hole, and 1 if one is the size.
    pub base: Option<u8>,
}

impl Shape {
    pub(crate) fn of_list(columns: &[i64]) -> Self {
        let size = columns.len() as i64;
        let (least, most) =
            columns.iter().fold((i64::MAX, 0), |(a, b), &column| (a.min(column), b.max(column)));
        let is_whole = size > 0 && least >= 0 && most < size + least.min(1);
        let is_permutation = is_whole && are_distinct(columns);
        let counts_up =
            is_permutation && columns.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1);
        let base = if most == size { Some(1) } else { (least <= 0).then_some(0) };
        Self { size: size as u32, is_whole, is_permutation, counts_up, base }
    }
}

/// No number is negative, or greater than there are numbers.
fn are_distinct(numbers: &[i64]) -> bool {
    if numbers.len() < 64 {
        return numbers.iter().fold(0_u64, |all, number| all | 1 << number).count_ones() as usize
            == numbers.len();
    }
    let mut seen = vec![false; numbers.len() + 1];
    numbers.iter().all(|&number| !std::mem::replace(&mut seen[number as usize], true))
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub lines: [u32; 2],
    pub frame: u32,
    pub shape: Shape,
    offset: u32,
}

impl Entry {
    pub(crate) fn line(&self) -> usize {
        self.lines[0] as usize
    }

    pub(crate) fn size(&self) -> usize {
        self.shape.size as usize
    }
}

/// A grid of regions.
pub(crate) struct Grid {
    pub lines: [usize; 2],
    pub content: Result<Solved, Error>,
}

/// Regions, and any queens that are written over them.
#[derive(Clone)]
pub(crate) struct Solved {
    pub regions: Regions,
    pub queens: Vec<Square>,
    /// Some region has no queen beside it that could be its own.
    pub lacks_queen: bool,
    /// Some region is in several pieces, so a queen may hide another piece.
    pub is_scattered: bool,
}

/// The data is packed, so that millions of boards take about as much room as their text.
#[derive(Default)]
pub(crate) struct Records {
    pub entries: Vec<Entry>,
    /// Each with the [start](Place::start) of its first record.
    pub frames: Vec<(Frame, String)>,
    pub regions: Vec<Grid>,
    /// The lines with a bracket that is never closed, in order.
    pub unclosed: Vec<usize>,
    /// The first line that sets a square to false, where not all squares have a value.
    pub stray_false: Option<usize>,
    numbers: HashMap<Frame, u32>,
    packed: Vec<u8>,
}

impl Records {
    pub(crate) fn push(&mut self, place: &Place, data: &Data) {
        let last = self.entries.last().map(|entry| entry.frame);
        let known = last.filter(|&frame| self.frames[frame as usize].0 == place.frame);
        let frame =
            known.or_else(|| self.numbers.get(&place.frame).copied()).unwrap_or_else(|| {
                self.numbers.insert(place.frame.clone(), self.frames.len() as u32);
                self.frames.push((place.frame.clone(), place.start.clone()));
                self.frames.len() as u32 - 1
            });
        let (lines, offset) = (place.lines.map(|line| line as u32), self.pack(data));
        self.entries.push(Entry { lines, frame, shape: data.shape(), offset });
    }

    pub(crate) fn replace(&mut self, index: usize, data: &Data) {
        (self.entries[index].offset, self.entries[index].shape) = (self.pack(data), data.shape());
    }

    fn pack(&mut self, data: &Data) -> u32 {
        let offset = self.packed.len() as u32;
        let packed = postcard::to_extend(data, std::mem::take(&mut self.packed));
        self.packed = packed.expect("a vector takes any bytes");
        offset
    }

    pub(crate) fn data(&self, index: usize) -> Data {
        let bytes = &self.packed[self.entries[index].offset as usize..];
        postcard::from_bytes(bytes).expect("these bytes were packed here")
    }

    pub(crate) fn frame(&self, index: usize) -> &Frame {
        &self.frames[self.entries[index].frame as usize].0
    }

    /// Makes room for the records of so many bytes of text, since running out would abort.
    pub(crate) fn make_room(&mut self, line: usize, bytes: usize) -> Result<(), Error> {
        const AHEAD: usize = 1 << 16;
        const BYTES_PER_BYTE: usize = 64;
        let mut probe = Vec::<u8>::new();
        let has_room = self.frames.len() < MOST_FRAMES
            && self.packed.len() < 3 << 30
            && self.entries.try_reserve(AHEAD.min(self.entries.len())).is_ok()
            && self.packed.try_reserve(AHEAD.min(self.packed.len())).is_ok()
            && (bytes < AHEAD || probe.try_reserve(bytes.saturating_mul(BYTES_PER_BYTE)).is_ok());
        drop(std::hint::black_box(probe));
        let reason = "the text has more than the memory holds; split the text up";
        if has_room { Ok(()) } else { Err(Error::unreadable(line, reason)) }
    }
}
