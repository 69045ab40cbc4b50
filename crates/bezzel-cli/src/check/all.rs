//! `check --all`: the solutions that are repeated, and those that are missing.

use std::collections::BTreeMap;

use bezzel::{Board, Count, CountOptions, Coverage, ListOptions, ParsedBoard, Problem};
use serde_json::json;

use super::Args;
use super::printer::Printer;
use crate::failure::{Failure, Outcome};
use crate::progress;
use crate::signals::Signals;

const NAMED_REPEATS: usize = 5;
/// A check should be quick, so a total that would take longer than this is not counted.
const LONGEST_COUNT: std::time::Duration = std::time::Duration::from_secs(60);

/// Each size is reported by itself.
pub fn report(
    args: &Args,
    boards: &[ParsedBoard],
    puzzle: Option<&Problem>,
    signals: &Signals,
    printer: &mut Printer<'_>,
) -> Outcome {
    let mut by_size = BTreeMap::<_, Vec<_>>::new();
    for (index, board) in boards.iter().enumerate() {
        by_size.entry(puzzle.map_or(board.position.size(), Problem::size)).or_default().push(index);
    }
    for (size, members) in by_size {
        printer.flush();
        let problem = puzzle.cloned().unwrap_or_else(|| args.rules.problem(size));
        let mut options = ListOptions::default();
        (options.unique, options.threads) = (args.unique, args.threads.threads);
        let positions = || members.iter().map(|&index| &boards[index].position);
        let coverage = Coverage::new(positions(), &problem, &options).map_err(|error| {
            Failure::refused(format!("--all must list the solutions, but {error}"))
        })?;
        let Coverage { distinct, repeats, first_missing, .. } = &coverage;
        let total = match first_missing {
            Some(_) => total(args, &problem, signals)?,
            None => Some(*distinct as u128),
        };
        let missing = total.map(|total| total - *distinct as u128);
        if first_missing.is_some() || !repeats.is_empty() {
            printer.fail();
        }

        let repeats = repeats.iter().map(|&(again, first)| [members[again], members[first]]);
        if args.json {
            printer.line(json!({
                "n": size,
                "boards": members.len(),
                "distinct": distinct,
                "duplicates": Vec::from_iter(repeats.map(|pair| pair.map(|index| index + 1))),
                "count": total.map(|total| total.to_string()),
                "missing": missing.map(|missing| missing.to_string()),
                "first_missing": first_missing.as_ref().map(columns),
            }));
            continue;
        }
        let name = |index: usize| format!("board {} (line {})", index + 1, boards[index].line);
        for [again, first] in repeats.clone().take(NAMED_REPEATS) {
            printer.line(format_args!("{} is a duplicate of {}", name(again), name(first)));
        }
        let noun = if args.unique { "unique solutions" } else { "solutions" };
        let of = total.map_or_else(String::new, |total| format!(" of {total}"));
        let duplicates =
            format!("{} duplicate{}", repeats.len(), if repeats.len() == 1 { "" } else { "s" });
        let gaps = match (first_missing, missing) {
            (None, _) => "none missing".into(),
            (Some(board), missing) => {
                let how_many = missing
                    .map_or("some (too slow to count)".into(), |missing| missing.to_string());
                let example = Vec::from_iter(columns(board).iter().map(u32::to_string)).join(" ");
                format!("{how_many} missing, such as {example}")
            }
        };
        printer.line(format_args!("N = {size}: {distinct}{of} {noun}, {duplicates}, {gaps}"));

        options.unique = true;
        if first_missing.is_some()
            && !args.unique
            && Coverage::new(positions(), &problem, &options)
                .is_ok_and(|unique| unique.first_missing.is_none() && unique.repeats.is_empty())
        {
            printer.line("These are all the solutions but for rotations and reflections; --unique accepts that.");
        }
    }
    Ok(())
}

fn total(args: &Args, problem: &Problem, signals: &Signals) -> Result<Option<u128>, Failure> {
    let mut options = CountOptions::default();
    (options.unique, options.threads) = (args.unique, args.threads.threads);
    let count =
        Count::new(problem, &options).ok().filter(|count| count.rough_duration() <= LONGEST_COUNT);
    let Some(count) = count else { return Ok(None) };
    let counts =
        progress::watch(problem.size(), signals, |on_progress| count.run_with(on_progress))?;
    Ok(Some(counts.unique.unwrap_or(counts.total)))
}

fn columns(board: &Board) -> Vec<u32> {
    board.columns().iter().map(|column| column + 1).collect()
}
