//! The yardstick for listing: the usual bitmask search, which visits every solution on one thread
//! and prints only how many there were.
//!
//! ```text
//! cargo run --release -p bezzel --example plain_enumeration -- 15
//! ```

use std::process::ExitCode;

fn visit(all: u32, columns: u32, leftward: u32, rightward: u32) -> u64 {
    if columns == all {
        return 1;
    }
    let (mut free, mut solutions) = (all & !(columns | leftward | rightward), 0);
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        solutions += visit(all, columns | queen, (leftward | queen) >> 1, (rightward | queen) << 1);
    }
    solutions
}

fn main() -> ExitCode {
    let Some(size @ 1..=32) = std::env::args().nth(1).and_then(|text| text.parse::<u32>().ok())
    else {
        eprintln!("error: give a board size from 1 to 32");
        return ExitCode::from(2);
    };
    println!("{}", visit(u32::MAX >> (32 - size), 0, 0, 0));
    ExitCode::SUCCESS
}
