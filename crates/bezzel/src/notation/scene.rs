//! A picture as plain data, which SVG and PNG both draw: a few figures, stamped many times.

use std::collections::BTreeMap;

use super::art::{self, BORDER};
use crate::{Board, Piece};

/// The side of a square. Every edge in a scene lies on a quarter of it.
pub(super) const SQUARE: u32 = 100;

/// `0xRRGGBB`.
pub(super) type Colour = u32;

/// A filled shape. Where it overlaps itself it has a hole (the even-odd rule).
pub(super) struct Layer {
    /// In the syntax of SVG.
    pub path: String,
    pub fill: Colour,
    pub outline: Option<Outline>,
}

#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub colour: Colour,
    pub width: f32,
}

/// Where a figure is drawn.
pub(super) struct Stamp {
    /// Equal names mean equal figures in every scene, so that pictures can share a web page.
    pub figure: String,
    pub x: u32,
    pub y: u32,
}

pub(super) struct Scene {
    /// For those who cannot see it.
    pub title: String,
    pub width: u32,
    pub height: u32,
    pub figures: BTreeMap<String, Vec<Layer>>,
    pub stamps: Vec<Stamp>,
}

impl Scene {
    /// The boards in rows, to be read like text. They must be within a picture's capacity.
    pub(super) fn new(boards: &[Board], piece: Piece) -> Self {
        let largest = boards.iter().map(Board::size).max().unwrap_or(0) as u32;
        let gap = BORDER * (largest / 3).max(2);
        let pitch = largest * SQUARE + 2 * BORDER + gap;
        let count = boards.len().max(1) as u32;
        let across = boards_across(count);

        let mut figures = BTreeMap::from([(piece.name().to_owned(), art::piece(piece))]);
        let mut stamps = Vec::new();
        for (board, index) in boards.iter().zip(0..) {
            let size = board.size() as u32;
            let inset = BORDER + (largest - size) * SQUARE / 2;
            let (x, y) = (index % across * pitch + inset, index / across * pitch + inset);
            let figure = format!("board-{size}");
            figures.entry(figure.clone()).or_insert_with(|| art::board(size));
            stamps.push(Stamp { figure, x, y });
            stamps.extend(board.columns().iter().zip(0..).map(|(column, row)| Stamp {
                figure: piece.name().into(),
                x: x + column * SQUARE,
                y: y + row * SQUARE,
            }));
        }
        let (width, height) = (across * pitch - gap, count.div_ceil(across) * pitch - gap);
        Self { title: title(boards, piece), width, height, figures, stamps }
    }

    /// The width and height on screen: about `side` pixels at most, and `square` to a square,
    /// unless the pieces would be too small to see. Every edge falls between pixels.
    pub(super) fn pixels(&self, side: u32, square: u32) -> (u32, u32) {
        const SMALLEST_SQUARE: u32 = 12;
        let quarters = [self.width, self.height].map(|length| length / (SQUARE / 4));
        let quarter = (side / quarters[0]).clamp(SMALLEST_SQUARE / 4, square / 4);
        (quarters[0] * quarter, quarters[1] * quarter)
    }
}

/// A sheet is as wide as it is high or up to about twice that, with the fewest empty places.
fn boards_across(count: u32) -> u32 {
    let square = (count - 1).isqrt() + 1;
    let widths = square..=(square * 3 / 2).min(count);
    widths.min_by_key(|&across| count.next_multiple_of(across)).unwrap_or(square)
}

fn title(boards: &[Board], piece: Piece) -> String {
    match boards {
        [] => "No boards".into(),
        [board] => {
            let columns = board.columns().iter().map(|column| format!(" {}", column + 1));
            format!("A board with a {piece} in each row, in columns{}", String::from_iter(columns))
        }
        _ => format!("{} boards with a {piece} in each row", boards.len()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn sheets_fill_their_last_row_where_they_can() {
        let across = [1, 2, 3, 4, 6, 10, 12, 40, 92].map(super::boards_across);
        assert_eq!(across, [1, 2, 3, 2, 3, 5, 4, 8, 12]);
    }
}
