//! What a record is used as.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    Ignored,
    /// Brackets, borders and separators.
    Layout,
    /// A size, a count or a rule.
    Stated,
    /// The labels along the edge of a grid.
    Header,
    Blocked,
    /// The regions that the boards below are on.
    Puzzle,
    Board,
    /// The board before, in another notation.
    Echo,
    /// A board before the answer, where only that is asked for.
    Attempt,
    /// The place of a board, with none in it.
    Lost(Loss),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    Empty,
    Cut,
    Number,
    Unclosed,
    Remarked,
    Header,
    Separators,
}

impl Usage {
    pub(crate) fn is_judged(self) -> bool {
        matches!(self, Self::Board | Self::Lost(_))
    }

    pub(crate) fn is_passed_over(self) -> bool {
        matches!(self, Self::Ignored | Self::Layout)
    }
}

impl Loss {
    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::Empty => {
                "expected a board here, as the other boards are introduced in the same way; if none is meant, name their format with --from"
            }
            Self::Cut => {
                "this line starts as the boards do, but has no whole board; if none is meant, name their format with --from"
            }
            Self::Number => {
                "this number is not the boards' size or their count, so it may be a board that is cut short; if not, name their format with --from"
            }
            Self::Remarked => {
                "this line starts with a board's digits, but goes on unlike the boards; if it is none, name their format with --from"
            }
            Self::Header => {
                "this line could be a header of column numbers, or a board; remove a header, or give --from columns for a board"
            }
            Self::Separators => {
                "this line has only separators, so it could be a board with no queens or an empty row of a spreadsheet; remove an empty row, or give --from columns"
            }
            Self::Unclosed => "a bracket of this board is never closed; it may be cut short",
        }
    }
}
