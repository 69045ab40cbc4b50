//! Vector kernels that count disjoint pairs between lists of bit masks.

mod level;

pub use level::Level;
