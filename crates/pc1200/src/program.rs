//! The program memory.

use std::fmt;

use crate::{Key, Step};

/// Up to 128 steps. It prints as a tidy listing with key codes, which loads again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    steps: Vec<Step>,
    /// Where each label first stands. Found at each edit, so that a jump never searches.
    labels: [Option<u8>; 10],
}

impl Program {
    /// The size of the program memory.
    pub const MAX_STEPS: usize = 128;

    /// A program of these steps, or `None` if there are too many.
    pub fn new(steps: Vec<Step>) -> Option<Self> {
        if steps.len() > Self::MAX_STEPS {
            return None;
        }
        let mut labels = [None; 10];
        for (index, step) in steps.iter().enumerate() {
            if step.key() == Key::Label {
                labels[usize::from(step.label())].get_or_insert(index as u8);
            }
        }
        Some(Self { steps, labels })
    }

    /// The steps, from 000.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(crate) fn position_of(&self, label: u8) -> Option<usize> {
        self.labels[usize::from(label)].map(usize::from)
    }

    /// Applies `change`, unless the result would not fit. Says whether it did.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Vec<Step>)) -> bool {
        let mut steps = self.steps.clone();
        change(&mut steps);
        Self::new(steps).map(|edited| *self = edited).is_some()
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = String> {
        let line =
            |(index, step): (usize, &Step)| format!("{index:03}  {:<7}  {step}", step.code());
        self.steps.iter().enumerate().map(line)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines().try_for_each(|line| writeln!(f, "{line}"))
    }
}
