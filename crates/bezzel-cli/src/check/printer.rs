//! The verdicts, as text or as JSON.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use bezzel::{Fault, Position, Report, Square, Verdict};
use serde_json::{Value, json};

use super::Args;
use crate::failure::{Failure, Outcome};
use crate::terminal;

/// A terminal shows so many faulty boards; more would push the first off the screen.
const DRAWN_BOARDS: usize = 5;
/// Text names so many faults of a board.
const NAMED_FAULTS: usize = 5;

/// Writing goes on after an error, in vain, since the status must tell the verdict even to a
/// reader that has closed the pipe.
pub struct Printer<'a> {
    args: &'a Args,
    out: BufWriter<anstream::Stdout>,
    written: io::Result<()>,
    is_alone: bool,
    boards: usize,
    drawings_left: usize,
    is_faulty: bool,
}

impl<'a> Printer<'a> {
    pub fn new(args: &'a Args, boards: usize) -> Self {
        let drawings_left = if io::stdout().is_terminal() { DRAWN_BOARDS } else { 0 };
        let out = BufWriter::new(anstream::stdout());
        Self {
            args,
            out,
            written: Ok(()),
            is_alone: boards == 1,
            boards: 0,
            drawings_left,
            is_faulty: false,
        }
    }

    pub fn line(&mut self, text: impl Display) {
        if self.written.is_ok() {
            self.written = writeln!(self.out, "{text}");
        }
    }

    pub fn flush(&mut self) {
        if self.written.is_ok() {
            self.written = self.out.flush();
        }
    }

    /// Makes the answer no.
    pub fn fail(&mut self) {
        self.is_faulty = true;
    }

    pub fn board(&mut self, line: usize, report: &Report, position: Option<&Position>) {
        let Report { size, queens, faults, fault_count, .. } = report;
        let verdict = report.verdict();
        self.boards += 1;
        self.is_faulty |= verdict != Verdict::Valid;
        if self.args.json {
            return self.line(json!({
                "board": self.boards,
                "line": line,
                "n": size,
                "queens": queens,
                "verdict": verdict.to_string(),
                "faults": Vec::from_iter(faults.iter().map(fault_json)),
                "fault_count": fault_count.to_string(),
            }));
        }
        if self.args.all && verdict == Verdict::Valid {
            return;
        }

        let name = if self.is_alone {
            String::new()
        } else {
            format!("board {} (line {line}): ", self.boards)
        };
        let tally = if queens == size {
            String::new()
        } else {
            format!(": {queens} of {size} {}s", self.args.rules.piece)
        };
        self.line(format_args!("{name}{verdict}{tally}"));
        let named = &faults[..faults.len().min(NAMED_FAULTS)];
        named.iter().for_each(|fault| self.line(format_args!("  {fault}")));
        if *fault_count > named.len() as u64 {
            self.line(format_args!("  and {} more", fault_count - named.len() as u64));
        }
        let is_drawn =
            verdict != Verdict::Valid && self.drawings_left > 0 && *size <= terminal::widest();
        if let Some(position) = position.filter(|_| is_drawn) {
            self.drawings_left -= 1;
            self.line(
                terminal::squares(position, self.args.rules.piece, named).trim_end_matches('\n'),
            );
        }
    }

    pub fn finish(mut self) -> Outcome {
        self.flush();
        match self.written {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ if self.is_faulty => Err(Failure::no()),
            _ => Ok(()),
        }
    }
}

fn fault_json(fault: &Fault) -> Value {
    let kind = match fault {
        Fault::Attack { line, .. }
        | Fault::Attacked { line, .. }
        | Fault::SharedLine { line, .. } => line.name(),
        Fault::Blocked(_) => "blocked",
        Fault::Absent(_) => "absent",
        Fault::WrongSize { .. } => "size",
        _ => "other",
    };
    let squares = fault.squares().map(|Square { row, column }| [row + 1, column + 1]);
    json!({ "kind": kind, "squares": Vec::from_iter(squares), "message": fault.to_string() })
}
