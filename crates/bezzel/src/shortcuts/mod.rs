//! Counts that symmetry makes small: the boards that a turn leaves unchanged, and the torus.

mod lookahead;
pub(crate) mod torus;
pub(crate) mod turns;
