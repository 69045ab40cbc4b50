//! Boards read from text, however it is written.

mod decode;

pub use decode::decode;
