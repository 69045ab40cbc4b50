//! The `bezzel` program. Each subcommand has a file; the algorithms are in the libraries.

mod failure;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Count, list and draw solutions of the N-Queens puzzle
#[derive(Parser)]
#[command(name = "bezzel", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {}

fn main() -> ExitCode {
    let outcome: failure::Outcome = match Cli::parse().command {};
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
