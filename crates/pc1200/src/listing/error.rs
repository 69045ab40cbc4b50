//! What can be wrong with a listing.

use std::fmt;

use crate::code::StepCode;
use crate::spelling::{operand_hint, quoted};
use crate::{Key, Step};

/// Why a listing does not load. It prints as the line, the cause and the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListingError {
    line: Option<usize>,
    cause: Cause,
    is_in_other_encoding: bool,
}

impl ListingError {
    pub(super) fn in_other_encoding(self, is_in_other_encoding: bool) -> Self {
        Self { is_in_other_encoding, ..self }
    }

    /// The line at fault, from 1, unless it is the text as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for ListingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause)?,
            None => self.cause.fmt(f)?,
        }
        let advice = ". The file is not UTF-8, so first save it as UTF-8";
        f.write_str(if self.is_in_other_encoding { advice } else { "" })
    }
}

impl std::error::Error for ListingError {}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("the listing has no steps; write one key a line, such as `RM 1`")]
    Empty,
    #[error(
        "the text is over 4 MiB, too much for a listing of 128 steps; cut it down to the program"
    )]
    TooLarge,
    #[error("unknown key {}; a step is one key, such as `RM 1`, and a comment begins with `;`", quoted(.0))]
    UnknownKey(String),
    #[error("no key is known to have the code {}; write the step's mnemonic, and a number one digit a step", quoted(.0))]
    UnknownCode(String),
    #[error("{} must be followed by {}, and a comment begins with `;`", .0, operand_hint(*.0))]
    BadOperand(Key),
    #[error("{0} edits a program and cannot be a step of one; take it out")]
    NotAStep(Key),
    #[error("the code {code} contradicts `{step}`, whose code is {}; correct one of them", step.code())]
    Contradiction { code: StepCode, step: Step },
    #[error("the step has a number but no key; add the key, or take the line out")]
    NoKey,
    #[error(
        "step {found:03} stands where {expected:03} should; number the steps from 000, with no gap or repeat"
    )]
    OutOfSequence { expected: usize, found: usize },
    #[error("this is the 129th step, and the machine holds 128; shorten the program")]
    TooManySteps,
    #[error("`{}` has no label to jump to; add a step `LBL {}`", .0, .0.label())]
    MissingLabel(Step),
    #[error(
        "this copy of the program differs at step {step:03} from the one that begins on line {first_line}; keep only one of them"
    )]
    CopiesDiffer { step: usize, first_line: usize },
}

impl Cause {
    pub(super) fn at(self, line: usize) -> ListingError {
        ListingError { line: Some(line), cause: self, is_in_other_encoding: false }
    }

    pub(super) fn anywhere(self) -> ListingError {
        ListingError { line: None, cause: self, is_in_other_encoding: false }
    }
}

/// A line that was read in a way that its writer may not have meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListingWarning {
    line: usize,
    doubt: Doubt,
}

impl ListingWarning {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl fmt::Display for ListingWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.doubt)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Doubt {
    #[error("`{0}` has no step number, so it is taken as prose; number it to make it a step")]
    Unnumbered(Step),
    #[error("`{0}` appears a second time; jumps go to the first")]
    RepeatedLabel(Step),
    #[error("{}", Cause::MissingLabel(*.0))]
    MissingLabel(Step),
}

impl Doubt {
    pub(super) fn at(self, line: usize) -> ListingWarning {
        ListingWarning { line, doubt: self }
    }
}
