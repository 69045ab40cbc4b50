//! The methods that visit every solution.
//!
//! Each but `mrv` finds the solutions in lexicographic order, and tells a [`Listener`] of every step on the
//! way. Counting, listing and watching are just three listeners. A method is compiled afresh for
//! each of them, so a step that the listener ignores leaves no trace in the machine code.

use std::ops::ControlFlow;

use super::listener::Listener;
use super::{
    backtracking, bitmask, chopping_block, forward_checking, modulo, mrv, open_rows, permutations,
    recursive,
};
use crate::model::piece::Leaping;
use crate::model::rules::{MAX_SIZE, Rules};
use crate::model::{Error, Method, Problem};

/// With this share of a puzzle's remaining squares open, looking ahead no longer pays.
const ROOMY: f64 = 0.7;

/// A method that visits each solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Classic {
    Permutations,
    Backtracking,
    ForwardChecking,
    Mrv,
    Modulo,
    ChoppingBlock,
    Recursive,
    Bitmask,
}

impl Classic {
    /// The method, if it is a classic one and the rules are within its range.
    pub(crate) fn new(method: Method, rules: &Rules) -> Result<Self, Error> {
        let size = rules.size;
        let past = |limit, why| match rules.is_remainder {
            false => format!("stops at a board of {limit}, {why}"),
            true => format!("stops at {limit} open rows, {why}"),
        };
        let reason = match method {
            Method::Permutations | Method::Modulo | Method::ChoppingBlock | Method::Recursive
                if rules.regions.is_some() =>
            {
                "knows no regions".to_owned()
            }
            Method::Modulo if !rules.piece.has_diagonals() => {
                "takes only pieces that move along diagonals".to_owned()
            }
            Method::Permutations if size > permutations::MAX_SIZE => {
                past(permutations::MAX_SIZE, "which already takes it centuries")
            }
            Method::ChoppingBlock if size > chopping_block::MAX_SIZE => {
                past(chopping_block::MAX_SIZE, "the last whose digits fit a 128-bit number")
            }
            Method::Modulo if rules.board > modulo::MAX_BOARD => {
                format!("stops at a board of {}, the last it can number", modulo::MAX_BOARD)
            }
            Method::Recursive if !rules.is_plain() => "takes only queens on the plane".to_owned(),
            Method::Recursive if rules.is_remainder => format!("stops at a board of {MAX_SIZE}"),
            Method::Recursive => return Ok(Self::Recursive),
            _ if !method.visits_boards() => "only counts, and never sees a board".to_owned(),
            Method::Permutations => return Ok(Self::Permutations),
            Method::Backtracking => return Ok(Self::Backtracking),
            Method::ForwardChecking => return Ok(Self::ForwardChecking),
            Method::Mrv => return Ok(Self::Mrv),
            Method::Modulo => return Ok(Self::Modulo),
            Method::ChoppingBlock => return Ok(Self::ChoppingBlock),
            _ => return Ok(Self::Bitmask),
        };
        Err(Error::UnsuitableMethod { method, reason, alternative: Method::Bitmask })
    }

    /// The method, and the problem in the form that suits it best.
    pub(crate) fn prepare(method: Method, problem: &Problem) -> Result<(Self, Rules), Error> {
        let rules = match problem.is_free() || problem.regions().is_some() {
            true => Rules::new(problem)?,
            false => match Rules::of_remainder(problem)? {
                rest if method == Method::Recursive => Rules::new(problem).unwrap_or(rest),
                rest if method != Method::Bitmask || rest.density() < ROOMY => rest,
                rest => Rules::new(problem).unwrap_or(rest),
            },
        };
        Ok((Self::new(method, &rules)?, rules))
    }

    /// Searches the open squares, to the end or until the listener breaks off.
    pub(crate) fn search(self, rules: &Rules, listener: &mut impl Listener) -> ControlFlow<()> {
        match self {
            Self::Permutations => permutations::search(rules, listener),
            Self::Backtracking => backtracking::search(rules, listener),
            Self::ForwardChecking => forward_checking::search(rules, listener),
            Self::Mrv => mrv::search(rules, listener),
            Self::Modulo => modulo::search(rules, listener),
            Self::ChoppingBlock => chopping_block::search(rules, listener),
            Self::Recursive => recursive::search(rules, listener),
            Self::Bitmask
                if rules.is_remainder
                    || rules.regions.is_some()
                    || rules.piece.leaping() == Leaping::Otherwise =>
            {
                open_rows::search(rules, listener)
            }
            Self::Bitmask => bitmask::search(rules, listener),
        }
    }
}
