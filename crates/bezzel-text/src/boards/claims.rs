//! The counts that a text states, and that its boards do not bear out.

use std::collections::{BTreeMap, HashSet};

use bezzel_model::Board;

use super::usage::Usage;
use crate::options::Claim;
use crate::records::{Data, Records};
use crate::stated::Stated;

/// Each claim with its record. Of the counts of one size, only the last is meant as the total.
pub(super) fn find(
    records: &Records,
    usages: &[Usage],
    given: Option<usize>,
) -> Vec<(usize, Claim)> {
    let (mut boards, mut claims, mut size) = (BTreeMap::<usize, u64>::new(), BTreeMap::new(), None);
    let (mut at, mut first_size) = (0, None);
    // The last board, unless another size is named after it.
    let (mut last_board, mut is_counter) = (None, false);
    for run in usages.chunk_by(|a, b| a == b && *a == Usage::Board) {
        last_board = match (run[0], (run[0] == Usage::Stated).then(|| records.data(at))) {
            (Usage::Board, _) => Some(at),
            (_, Some(Data::Stated(Stated::Size(stated) | Stated::Mention(stated))))
                if given != Some(stated as usize) =>
            {
                None
            }
            _ => last_board,
        };
        match run[0] {
            Usage::Board => records.entries[at..at + run.len()]
                .chunk_by(|a, b| a.size() == b.size())
                .for_each(|run| *boards.entry(run[0].size()).or_default() += run.len() as u64),
            Usage::Stated => match records.data(at) {
                Data::Stated(Stated::Size(stated)) => size = Some(stated as usize),
                Data::Stated(Stated::Mention(stated))
                    if matches!(stated, 2 | 3) || size.is_none() && boards.is_empty() =>
                {
                    first_size = Some(stated as usize)
                }
                Data::Stated(Stated::Count(count)) => {
                    // A counter from 0 ends one short of the total.
                    let key = given.or(size);
                    is_counter = count == 0
                        || is_counter
                            && claims
                                .get(&key)
                                .is_some_and(|last: &(usize, u64)| last.1 + 1 == count);
                    _ = claims.insert(key, (at, count));
                }
                Data::Stated(Stated::Unsatisfiable) if boards.is_empty() => {
                    _ = claims.insert(given.or(size), (at, 0))
                }
                _ => {}
            },
            _ => {}
        }
        at += run.len();
    }
    let total: u64 = boards.values().sum();
    let claim = |(size, (at, count)): (Option<usize>, (usize, u64))| {
        let own = size.map_or((total > 0).then_some(total), |size| boards.get(&size).copied());
        let is_open = match own {
            // Between boards, or with no size to go by, "no solution" may be about another board.
            Some(_) if count == 0 => given.is_some() && last_board.is_some_and(|board| board < at),
            Some(own) => count != own && count != total && !(is_counter && count + 1 == own),
            None => count == 0,
        };
        let size = size.or(first_size.filter(|_| total == 0));
        is_open.then(|| (at, Claim { line: records.entries[at].line(), size, count }))
    };
    claims.into_iter().filter_map(claim).collect()
}

/// The last count of distinct solutions, unless the boards of a text of one size bear it out: as they
/// stand, up to symmetry, or with their images.
pub(super) fn of_distinct(
    records: &Records,
    usages: &[Usage],
    board: impl Fn(usize) -> Option<Board>,
) -> Option<Claim> {
    let (line, count) = (0..usages.len())
        .rev()
        .filter(|&at| usages[at] == Usage::Stated)
        .find_map(|at| match records.data(at) {
            Data::Stated(Stated::Distinct(count)) => Some((records.entries[at].line(), count)),
            _ => None,
        })?;
    let boards = || (0..usages.len()).filter(|&at| usages[at] == Usage::Board);
    let size = records.entries[boards().next()?].size();
    if boards().count() as u64 == count || boards().any(|at| records.entries[at].size() != size) {
        return None;
    }
    let classes: HashSet<_> =
        boards().map(|at| Some(board(at)?.canonical())).collect::<Option<_>>()?;
    let totals = [classes.len(), classes.iter().map(Board::class_size).sum()];
    (!totals.contains(&(count as usize))).then_some(Claim { line, size: Some(size), count })
}
