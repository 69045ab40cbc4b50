//! The one way in to all the formats.

use std::io::{self, ErrorKind, Write};

use super::scene::Scene;
use super::text::Text;
use super::{Format, chess, grids, numbers, svg};
use crate::{Board, Error, Piece};

/// Writes boards in one [`Format`], with a buffer of its own. The boards need not be solutions.
///
/// Text is streamed in constant memory; a picture is drawn at the end. Either way the output is
/// complete only after [`finish`](Self::finish).
///
/// ```
/// use bezzel::{Board, BoardWriter, Format};
///
/// let mut writer = BoardWriter::new(Vec::new(), Format::Grid);
/// writer.write(&Board::from_columns([1, 3, 0, 2]).unwrap())?;
/// assert_eq!(writer.finish()?, b"\
/// . Q . .
/// . . . Q
/// Q . . .
/// . . Q .
///
/// ");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "the output is complete only after `finish`"]
pub struct BoardWriter<W> {
    text: Text<W>,
    format: Format,
    piece: Piece,
    is_empty: bool,
    /// The boards of a picture.
    sheet: Vec<Board>,
}

impl<W: Write> BoardWriter<W> {
    /// A writer that has written nothing yet.
    pub fn new(out: W, format: Format) -> Self {
        Self {
            text: Text::new(out),
            format,
            piece: Piece::Queen,
            is_empty: true,
            sheet: Vec::new(),
        }
    }

    /// The piece that pictures show. Text is the same for every piece.
    pub fn with_piece(self, piece: Piece) -> Self {
        Self { piece, ..self }
    }

    /// Adds a board. One that is past the format's [capacity](Format::capacity) is left out, with
    /// an error of the kind [`ErrorKind::InvalidInput`] that holds an [`Error`].
    pub fn write(&mut self, board: &Board) -> io::Result<()> {
        self.check_room(board).map_err(|error| io::Error::new(ErrorKind::InvalidInput, error))?;
        let (text, columns) = (&mut self.text, board.columns());
        match self.format {
            Format::Columns => numbers::columns(text, columns)?,
            Format::Digits => numbers::digits(text, columns),
            Format::Pairs => numbers::pairs(text, columns)?,
            Format::Grid => grids::grid(text, columns)?,
            Format::Boxed => grids::boxed(text, columns)?,
            Format::Json => grids::json(text, columns, self.is_empty)?,
            Format::Algebraic => chess::algebraic(text, columns)?,
            Format::Fen => chess::fen(text, columns)?,
            Format::Svg => self.sheet.push(board.clone()),
            #[cfg(feature = "png")]
            Format::Png => self.sheet.push(board.clone()),
        }
        self.is_empty = false;
        text.end_board()
    }

    /// Passes on the text so far.
    pub fn flush(&mut self) -> io::Result<()> {
        self.text.flush()
    }

    /// Ends the output, flushes it, and gives the destination back.
    pub fn finish(mut self) -> io::Result<W> {
        let scene = || Scene::new(&self.sheet, self.piece);
        match self.format {
            Format::Json => grids::json_end(&mut self.text, self.is_empty),
            Format::Svg => self.text.push(svg::document(&scene()).as_bytes()),
            #[cfg(feature = "png")]
            Format::Png => self.text.push(&super::png::image(&scene())?),
            _ => {}
        }
        self.text.finish()
    }

    /// On a sheet, each board gets as much room as the largest.
    fn check_room(&self, board: &Board) -> Result<(), Error> {
        let size = self.sheet.iter().map(Board::size).fold(board.size(), usize::max);
        match self.format.capacity(size)? {
            Some(limit) if self.sheet.len() >= limit => Err(Error::SheetFull { size, limit }),
            _ => Ok(()),
        }
    }
}
