//! The verdict on an output, and its diagnosis.

use std::collections::HashMap;
use std::time::Duration;

use bezzel_text::Claim;

use super::patterns::grouped;
use super::{Marked, Rubric};
use crate::count::{Count, CountOptions};
use crate::model::{Error, Problem};
use crate::runtime::progress::OnProgress;
use crate::solve::{SolveOptions, solve_with};

/// A check should be quick, so a total that would take longer than this is not counted.
pub const LONGEST_COUNT: Duration = Duration::from_secs(60);
/// Unless all are asked for, missing solutions are a courtesy that nobody should wait for.
const SHORT_COUNT: Duration = Duration::from_secs(1);

/// One row of a table of grades.
#[derive(Debug, Default)]
pub struct Score {
    /// Boards, valid ones, others and duplicates. An output that cannot be read has none.
    pub counts: Option<[usize; 4]>,
    pub missing: Option<u128>,
    /// Why it could not be read, in whole or in part.
    pub error: Option<String>,
    pub passes: bool,
    pub diagnosis: String,
}

impl Score {
    pub fn unreadable(reason: String) -> Self {
        Self {
            diagnosis: format!("cannot be read: {reason}"),
            error: Some(reason),
            ..Self::default()
        }
    }

    pub fn verdict(&self) -> &'static str {
        if self.passes { "pass" } else { "fail" }
    }
}

pub struct Judged {
    pub claim: Claim,
    /// Why it is false, if it is.
    pub fault: Option<String>,
}

/// Does the searches that a rubric needs, and keeps each total for the next output.
pub struct Examiner<'a> {
    pub rubric: &'a Rubric<'a>,
    totals: HashMap<Problem, u128>,
}

impl<'a> Examiner<'a> {
    pub fn new(rubric: &'a Rubric<'a>) -> Self {
        Self { rubric, totals: HashMap::new() }
    }

    /// The number of solutions, unless counting them would take too long.
    pub fn total(
        &mut self,
        problem: &Problem,
        longest: Duration,
        on_progress: OnProgress<'_>,
    ) -> Result<Option<u128>, Error> {
        if !self.totals.contains_key(problem) {
            let options = CountOptions {
                unique: self.rubric.list.unique,
                threads: self.rubric.list.threads,
                ..Default::default()
            };
            let count = Count::new(problem, &options)
                .ok()
                .filter(|count| count.rough_duration() <= longest);
            // A later call may allow more time, so only a finished count is kept.
            let Some(count) = count else { return Ok(None) };
            self.totals.insert(problem.clone(), count.run_with(on_progress)?.answer());
        }
        Ok(Some(self.totals[problem]))
    }

    /// "No solution" is always judged. Another count matters only where all solutions are asked for.
    pub fn claims(
        &self,
        marked: &Marked,
        on_progress: OnProgress<'_>,
    ) -> Result<Vec<Judged>, Error> {
        let rubric = self.rubric;
        let judged = |&claim: &Claim| {
            let Claim { line, count, .. } = claim;
            if count > 0 {
                let fault = format!(
                    "line {line} says that there are {count} solutions, but the text has another number of boards"
                );
                return Ok(Judged { claim, fault: Some(fault) });
            }
            let problem = self.problem_of(&claim, "says that there is no solution")?;
            let options = SolveOptions { threads: rubric.list.threads, ..Default::default() };
            let fault = solve_with(&problem, &options, &mut *on_progress)?.map(|_| {
                format!(
                    "line {line} says that there is no solution, but there is one for N = {}",
                    problem.size()
                )
            });
            Ok(Judged { claim, fault })
        };
        let claims = marked.reading.iter().flat_map(|reading| reading.claims());
        claims
            .filter(|claim| claim.count == 0 || rubric.wants_all && !rubric.list.unique)
            .map(judged)
            .collect()
    }

    fn problem_of(&self, claim: &Claim, says: &str) -> Result<Problem, Error> {
        let unknown = || {
            Error::unreadable(
                claim.line,
                format!("the text {says}, but not for what size; give --size"),
            )
        };
        self.rubric.problem(claim.size.ok_or_else(unknown)?)
    }

    /// The score of a text that is only a count above 0, if it is one.
    pub fn score_of_count(
        &mut self,
        bytes: &[u8],
        on_progress: OnProgress<'_>,
    ) -> Result<Option<Score>, Error> {
        let Some(claim) = bezzel_text::lone_count(bytes, &self.rubric.options)? else {
            return Ok(None);
        };
        let total =
            self.total(&self.problem_of(&claim, "gives a count")?, LONGEST_COUNT, on_progress)?;
        let is_right = total == Some(claim.count.into());
        let diagnosis = match total {
            _ if is_right => "prints only a count, which is right".into(),
            Some(total) => {
                format!("prints only a count, which is wrong: {} for {total}", claim.count)
            }
            None => "prints only a count, which would take too long to check".into(),
        };
        let passes = is_right && self.rubric.accepts_count;
        Ok(Some(Score { counts: Some([0; 4]), missing: total, error: None, passes, diagnosis }))
    }

    pub fn score(&mut self, marked: &Marked, on_progress: OnProgress<'_>) -> Result<Score, Error> {
        let (claims, wants_all) = (self.claims(marked, on_progress)?, self.rubric.wants_all);
        let untrue = claims.iter().filter(|judged| judged.fault.is_some()).count();
        let mut missing =
            (!marked.sizes.is_empty() || !claims.is_empty() && untrue == 0).then_some(0);
        for size in marked.sizes.values() {
            let total = self.total(
                &size.problem,
                if wants_all { LONGEST_COUNT } else { SHORT_COUNT },
                on_progress,
            )?;
            missing = missing
                .zip(total)
                .map(|(missing, total)| missing + total - size.solutions.distinct() as u128);
        }
        let (invalid, repeats) = (
            marked.boards - marked.valid,
            marked.sizes.values().map(|size| size.repeats.len()).sum(),
        );
        let passes = invalid + untrue == 0 && (!wants_all || repeats == 0 && missing == Some(0));
        let mut findings = faults(marked);
        findings.extend(marked.reading.iter().flat_map(|reading| reading.claims()).map(|claim| {
            match claim.count {
                0 if claims
                    .iter()
                    .any(|judged| judged.claim == *claim && judged.fault.is_some()) =>
                {
                    "says that there is no solution, but there is one".into()
                }
                0 => "says that there is no solution, which is right".into(),
                count => format!(
                    "says {count}, prints {}",
                    grouped(
                        claim
                            .size
                            .and_then(|size| marked.sizes.get(&size))
                            .map_or(marked.boards, |size| size.boards)
                    )
                ),
            }
        }));
        findings.extend((repeats > 0).then(|| format!("repeats {}", counted(repeats, "solution"))));
        findings.extend(self.gaps(marked, missing));
        if findings.is_empty() {
            let whole = if missing == Some(0) { ", which are all the solutions" } else { "" };
            findings.push(format!(
                "prints {}{}",
                counted(marked.valid, "valid board"),
                if marked.valid > 1 { whole } else { "" }
            ));
        }
        let error = marked.unreadable.as_ref().map(|unreadable| unreadable.1.to_string());
        Ok(Score {
            counts: Some([marked.boards, marked.valid, invalid, repeats]),
            missing,
            error,
            passes,
            diagnosis: findings.join("; "),
        })
    }

    fn gaps(&self, marked: &Marked, missing: Option<u128>) -> Vec<String> {
        let lack = match missing {
            _ if !self.rubric.wants_all || marked.sizes.is_empty() => return Vec::new(),
            Some(0) => return Vec::new(),
            Some(missing) => {
                format!("lacks {}", counted(missing.try_into().unwrap_or(usize::MAX), "solution"))
            }
            None => return vec!["the solutions would take too long to count".into()],
        };
        let sizes = marked.sizes.values().filter(|_| !self.rubric.list.unique);
        [lack].into_iter().chain(sizes.filter_map(|size| marked.pattern_of_missing(size))).collect()
    }
}

/// What the faulty boards have in common or, failing that, the first fault.
fn faults(marked: &Marked) -> Vec<String> {
    let (mut findings, unreadable) = (
        marked.patterns.describe(),
        marked.unreadable.as_ref().map_or(0, |unreadable| unreadable.0),
    );
    let first = marked.first_fault.as_ref().filter(|_| findings.is_empty());
    findings.extend(first.map(|(number, fault)| match marked.boards - marked.valid - unreadable {
        _ if marked.boards == 1 => format!("the board is not valid: {fault}"),
        1 => format!("board {number} is not valid: {fault}"),
        count => {
            format!("{} boards are not valid, such as board {number}: {fault}", grouped(count))
        }
    }));
    findings.extend(
        marked
            .unreadable
            .as_ref()
            .map(|(count, first)| format!("{} cannot be read: {first}", counted(*count, "board"))),
    );
    findings
}

fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;

    #[test]
    fn a_count_that_was_once_too_long_is_made_when_there_is_time() {
        let rubric = Rubric {
            options: Default::default(),
            adapt: &Ok,
            has_puzzle: false,
            wants_all: false,
            accepts_count: false,
            keeps_boards: false,
            list: Default::default(),
        };
        let mut examiner = Examiner::new(&rubric);
        let totals = [Duration::ZERO, LONGEST_COUNT].map(|longest| {
            examiner.total(&Problem::new(12), longest, &mut |_| ControlFlow::Continue(()))
        });
        assert_eq!(totals, [Ok(None), Ok(Some(14_200))]);
    }
}
