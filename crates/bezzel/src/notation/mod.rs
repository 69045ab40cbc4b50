//! Boards written as text and drawn as pictures. Each family of formats has a file.

mod art;
mod chess;
mod format;
mod grids;
mod numbers;
#[cfg(feature = "png")]
mod png;
mod puzzle;
mod read;
mod scene;
mod svg;
mod text;
mod writer;

pub use format::Format;
pub use puzzle::parse_puzzle;
pub use read::decode;
pub use writer::BoardWriter;
