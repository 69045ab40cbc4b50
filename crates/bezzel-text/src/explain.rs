//! An account of what each line was read as.

use crate::boards::{Boards, Usage};
use crate::records::{Data, Notation};
use crate::stated::Stated;

/// What one line of a text was read as.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Its number, from 1.
    pub line: usize,
    /// The line, without markup and control characters.
    pub text: String,
    /// What it was read as, or why it was ignored.
    pub reading: String,
    /// Whether it is no part of any board, and has more than brackets and rules.
    pub is_ignored: bool,
}

/// With no boards, the whole text is a puzzle.
pub(crate) fn lines(text: String, boards: Option<&Boards>) -> impl Iterator<Item = Explanation> {
    // The readings that reach the current line, each with its last line.
    let (mut open, mut next, mut count) = (Vec::<(usize, String, Usage)>::new(), 0, 0);
    let (mut start, mut line) = (0, 0);
    std::iter::from_fn(move || {
        let own = loop {
            let own = text.get(start..).filter(|rest| !rest.is_empty())?.split('\n').next()?;
            (start, line) = (start + own.len() + 1, line + 1);
            if !own.trim().is_empty() {
                break own.to_owned();
            }
        };
        let Some(boards) = boards else {
            return Some(Explanation {
                line,
                text: own,
                reading: "a puzzle".into(),
                is_ignored: false,
            });
        };
        open.retain(|span| span.0 >= line);
        while let Some(entry) =
            boards.records.entries.get(next).filter(|entry| entry.line() <= line)
        {
            let usage = boards.usages[next];
            count += usize::from(usage.is_judged());
            // Of many boards on one line, the first and the last are named.
            open.truncate(2);
            open.push((entry.lines[1] as usize, describe(boards, next, count), usage));
            next += 1;
        }
        let used = Vec::from_iter(
            open.iter().filter(|span| !span.2.is_passed_over()).map(|span| &*span.1),
        );
        let is_ignored = used.is_empty() && open.iter().any(|span| span.2 == Usage::Ignored);
        let reading = if is_ignored {
            "ignored".into()
        } else if used.is_empty() {
            "layout".into()
        } else {
            used.join("; ")
        };
        Some(Explanation { line, text: own, reading, is_ignored })
    })
}

fn describe(boards: &Boards, at: usize, number: usize) -> String {
    let name = match boards.records.frame(at).notation {
        Notation::List => "columns",
        Notation::Digits => "digits",
        Notation::Letters => "letters",
        Notation::Pairs | Notation::Variables => "pairs",
        Notation::Chess => "chess squares",
        Notation::Grid => "a grid",
        Notation::Fen => "a FEN",
        Notation::Model => "a SAT model",
        Notation::Modulo => "square numbers",
        Notation::Regions | Notation::Text | Notation::Null => "queens on regions",
    };
    match boards.usages[at] {
        Usage::Board if boards.board(at).is_ok() => {
            let base = boards.base(at).map(|base| format!(" from {base}")).unwrap_or_default();
            return format!("board {number}, {name}{base}");
        }
        Usage::Board | Usage::Lost(_) => return format!("board {number}, unreadable"),
        Usage::Stated => match boards.records.data(at) {
            Data::Stated(Stated::Size(_) | Stated::Mention(_)) => "the size",
            Data::Stated(Stated::Count(_) | Stated::Distinct(_) | Stated::Unsatisfiable) => {
                "the count"
            }
            Data::Stated(_) => "a rule",
            _ => "the size, the count or a counter",
        },
        Usage::Header => "the names of the columns",
        Usage::Blocked => "blocked squares",
        Usage::Puzzle => "the regions",
        Usage::Echo => "the last board again",
        Usage::Attempt => "a board that is not the answer",
        Usage::Ignored | Usage::Layout => "",
    }
    .into()
}
