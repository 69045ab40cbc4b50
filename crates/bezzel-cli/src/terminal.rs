//! Boards drawn for a person at a terminal.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use bezzel::{Board, Piece};

// From the 256 colours that every terminal agrees on, the nearest to those of the pictures.
const LIGHT: Ansi256Color = Ansi256Color(230);
const DARK: Ansi256Color = Ansi256Color(109);
const INK: Ansi256Color = Ansi256Color(16);
const WINE: Ansi256Color = Ansi256Color(88);

/// Draws each board as it comes, under its number and its columns.
pub fn draw(boards: impl Iterator<Item = Board>, piece: Piece) -> io::Result<()> {
    let in_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let (mut out, mut is_empty) = (anstream::stdout(), true);
    for (board, number) in boards.zip(1_u64..) {
        let (bold, gap) = (Style::new().bold(), if is_empty { "" } else { "\n" });
        let mut text = format!("{gap}{bold}Solution {number}:{bold:#}");
        text.extend(board.columns().iter().map(|column| format!(" {}", column + 1)));
        for (row, &queen) in board.columns().iter().enumerate() {
            text.push('\n');
            for column in 0..board.size() {
                let is_taken = column == queen as usize;
                if in_colour {
                    text += &square(piece, is_taken, (row + column) % 2 == 0);
                } else {
                    text += if is_taken { " Q" } else { " ." };
                }
            }
        }
        out.write_all((text + "\n").as_bytes())?;
        is_empty = false;
    }
    if is_empty {
        let _ = writeln!(io::stderr(), "No boards to show.");
    }
    out.flush()
}

/// Two characters make a square, and leave room for a font whose queen is wide.
fn square(piece: Piece, is_taken: bool, is_light: bool) -> String {
    let ink = if piece == Piece::Superqueen { WINE } else { INK };
    let style = ink.on(if is_light { LIGHT } else { DARK });
    format!("{style}{}{style:#}", if is_taken { "♛ " } else { "  " })
}
