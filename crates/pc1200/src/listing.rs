//! Reads a program as people have it: typed, saved or pasted with a forum page around it.
//!
//! `text` turns bytes into lines, `line` reads the step on one, and `layout` decides which lines
//! are the program.

mod error;
mod layout;
mod line;
mod text;

use std::fmt;
use std::str::FromStr;

use error::{Cause, Doubt};
pub use error::{ListingError, ListingWarning};

use self::layout::ListedStep;
use crate::{Key, Program};

/// A program read from text. It prints as the tidy listing, with each step's comment.
///
/// ```
/// let listing: pc1200::Listing = "x->m S  ; keep it\n84".parse()?;
/// assert_eq!(listing.program().to_string(), "000  55-82    x→M s\n001  84       =\n");
/// assert_eq!(listing.comment(0), Some("keep it"));
/// # Ok::<(), pc1200::ListingError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Listing {
    program: Program,
    steps: Vec<ListedStep>,
    warnings: Vec<ListingWarning>,
}

impl Listing {
    /// The most text that is read: 4 MiB.
    pub const MAX_BYTES: usize = 4 << 20;

    /// Reads a file's contents, in UTF-8, or in UTF-16 with a byte-order mark.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ListingError> {
        check_size(bytes.len())?;
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
        Self::read(&text, false).map_err(|error| error.in_other_encoding(is_damaged))
    }

    /// Reads a program that may be unfinished: a jump that lacks its label gets only a warning.
    pub fn draft(text: &str) -> Result<Self, ListingError> {
        check_size(text.len())?;
        Self::read(text, true)
    }

    /// The program.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The comment beside a step.
    pub fn comment(&self, step: usize) -> Option<&str> {
        self.steps.get(step).map(|listed| listed.comment.as_str()).filter(|text| !text.is_empty())
    }

    /// The line of the text, from 1, on which a step stands.
    pub fn line(&self, step: usize) -> Option<usize> {
        self.steps.get(step).map(|listed| listed.line)
    }

    /// What was read in a way that the writer may not have meant.
    pub fn warnings(&self) -> &[ListingWarning] {
        &self.warnings
    }

    fn read(text: &str, is_draft: bool) -> Result<Self, ListingError> {
        let mut warnings = Vec::new();
        let steps = layout::find_steps(&text::lines(text), &mut warnings)?;
        if steps.is_empty() {
            return Err(Cause::Empty.anywhere());
        }
        let program = Program::new(steps.iter().map(|listed| listed.step).collect())
            .ok_or_else(|| Cause::TooManySteps.at(steps[Program::MAX_STEPS].line))?;
        for (index, &ListedStep { step, line, .. }) in steps.iter().enumerate() {
            if step.target().is_some_and(|label| program.position_of(label).is_none()) {
                if !is_draft {
                    return Err(Cause::MissingLabel(step).at(line));
                }
                warnings.push(Doubt::MissingLabel(step).at(line));
            }
            if step.key() == Key::Label && program.position_of(step.label()) != Some(index) {
                warnings.push(Doubt::RepeatedLabel(step).at(line));
            }
        }
        Ok(Self { program, steps, warnings })
    }
}

fn check_size(bytes: usize) -> Result<(), ListingError> {
    if bytes > Listing::MAX_BYTES { Err(Cause::TooLarge.anywhere()) } else { Ok(()) }
}

impl FromStr for Listing {
    type Err = ListingError;

    fn from_str(text: &str) -> Result<Self, ListingError> {
        check_size(text.len())?;
        Self::read(text, false)
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.program.lines().enumerate().try_for_each(|(step, line)| match self.comment(step) {
            Some(comment) => writeln!(f, "{line:<21} ; {comment}"),
            None => writeln!(f, "{line}"),
        })
    }
}
