//! `bezzel check`: whether boards are solutions, and if not, why.

mod all;
mod printer;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bezzel::{Problem, Verdict};

use self::printer::Printer;
use crate::args::{RuleArgs, ThreadArgs};
use crate::failure::{Failure, Outcome};
use crate::input::{Input, ReadArgs};
use crate::signals::Signals;

const EXAMPLES: &str = "\
Examples:
  echo 1 5 8 6 3 7 2 4 | bezzel check       one board
  python3 queens.py | bezzel check --all    is every solution there, just once?
  bezzel check answer.txt --problem puzzle.txt
  bezzel solve 100000000 --seed 1 | bezzel check";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file of boards in any notation, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Check against this puzzle: its size, its placed queens and its blocked squares
    #[arg(long, value_name = "FILE")]
    problem: Option<PathBuf>,

    /// With --problem, exclude only the first D diagonals of a CSPLib family [default: all]
    #[arg(long, value_name = "D", requires = "problem", value_parser = crate::problem::diagonals)]
    diagonals: Option<usize>,

    /// Also report solutions that are repeated or missing
    #[arg(long)]
    all: bool,

    /// With --all, let a solution stand for its rotations and reflections
    #[arg(long, requires = "all")]
    unique: bool,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    threads: ThreadArgs,
}

pub fn run(args: &Args) -> Outcome {
    let signals = Signals::install();
    let puzzle = args.problem.as_deref().map(|path| puzzle(args, path)).transpose()?;
    let (mut input, mut options) = (Input::open(&args.file)?, args.read.options());
    options.size = options.size.or(puzzle.as_ref().map(Problem::size));

    if puzzle.is_none()
        && !args.all
        && let Some(boards) = input.streamed(&args.rules.problem(0), &options)?
    {
        let mut printer = Printer::new(args, boards.len());
        boards.iter().for_each(|board| printer.board(board.line, &board.report, None));
        return printer.finish();
    }

    let boards = input.boards(&options)?;
    let mut printer = Printer::new(args, boards.len());
    let mut invalid = 0;
    for board in &boards {
        let free = args.rules.problem(options.size.unwrap_or(board.position.size()));
        let report = bezzel::check(&board.position, puzzle.as_ref().unwrap_or(&free));
        invalid += usize::from(report.verdict() != Verdict::Valid);
        printer.board(board.line, &report, Some(&board.position));
    }
    if args.all {
        all::report(args, &boards, puzzle.as_ref(), &signals, &mut printer)?;
    }
    let outcome = printer.finish();
    if !args.all && !args.json && boards.len() > 2 {
        let (valid, count) = (boards.len() - invalid, boards.len());
        let advice = "add --all to look for repeated and missing solutions";
        let _ = writeln!(io::stderr(), "note: {valid} of {count} boards are valid; {advice}");
    }
    outcome
}

fn puzzle(args: &Args, path: &Path) -> Result<Problem, Failure> {
    if path == Path::new("-") && args.file == path {
        return Err(Failure::refused(
            "the boards and the puzzle cannot both come from standard input; name a file",
        ));
    }
    // The other flags for reading are about the boards.
    let mut options = bezzel::ParseOptions::default();
    (options.marks, options.size) = (args.read.options().marks, args.read.options().size);
    options.diagonals = args.diagonals;
    let puzzle = crate::problem::read(path, &options)?;
    let rules = args.rules.problem(0);
    Ok(puzzle.with_piece(rules.piece()).with_topology(rules.topology()))
}
