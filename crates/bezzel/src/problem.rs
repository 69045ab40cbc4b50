//! What is asked: a board size and the rules of attack.

use std::fmt;

/// The piece to place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// Attacks along rows, columns and diagonals.
    #[default]
    Queen,
    /// A queen that also moves as a knight.
    Superqueen,
}

impl Piece {
    /// The name in messages and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Queen => "queen",
            Self::Superqueen => "superqueen",
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What happens at the board's edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// The ordinary board: a move stops at the edge.
    #[default]
    Plane,
    /// Opposite edges are joined, so diagonals and knight's moves wrap around.
    Torus,
}

/// N pieces to place on an N×N board, none attacking another.
///
/// ```
/// use bezzel::{Piece, Problem};
///
/// let problem = Problem::new(10).with_piece(Piece::Superqueen);
/// assert_eq!(problem.size(), 10);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    size: usize,
    piece: Piece,
    topology: Topology,
}

impl Problem {
    /// The classic puzzle: `size` queens on an ordinary board.
    pub fn new(size: usize) -> Self {
        Self { size, piece: Piece::Queen, topology: Topology::Plane }
    }

    /// The same problem for another piece.
    #[must_use]
    pub fn with_piece(self, piece: Piece) -> Self {
        Self { piece, ..self }
    }

    /// The same problem on another topology.
    #[must_use]
    pub fn with_topology(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    /// The number of rows, of columns and of pieces.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The piece to place.
    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// What happens at the board's edges.
    pub fn topology(&self) -> Topology {
        self.topology
    }
}
