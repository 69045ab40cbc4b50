//! Which records are boards. A program prints all its boards with one statement, so every record of
//! a frame that holds a whole board is judged, whatever it holds.

use std::collections::HashSet;

use super::usage::Usage;
use crate::options::ParseOptions;
use crate::records::{Data, Frame, Notation, Records, SMALLEST};
use crate::settle;
use crate::stated::Stated;
use crate::words::{self, Intent, STATISTICS};

/// A label with one of these is a step of a search.
const STEPS: &str = "placing try trying remove removed removing backtrack backtracking undo";

#[derive(Clone, Copy, Default)]
struct Tally {
    records: usize,
    whole: usize,
    permutations: usize,
}

/// What the frames that hold whole boards have in common.
#[derive(Default)]
struct Sure<'a> {
    boards: usize,
    sizes: HashSet<usize>,
    notations: HashSet<Notation>,
    units: HashSet<&'a str>,
    /// The notation and the unit of those with no words.
    bare: HashSet<(Notation, &'a str)>,
}

pub(super) fn judge(records: &Records, options: &ParseOptions) -> Vec<Usage> {
    let mut usages = Vec::from_iter((0..records.entries.len()).map(|at| plain_usage(records, at)));
    let mut tallies = vec![Tally::default(); records.frames.len()];
    let allows_one = allows_size_one(records, &usages, options);
    for (at, entry) in
        records.entries.iter().enumerate().filter(|entry| usages[entry.0] == Usage::Ignored)
    {
        let is_whole = entry.shape.is_whole
            && (entry.size() >= SMALLEST || entry.size() == 1 && allows_one(at));
        let tally = &mut tallies[entry.frame as usize];
        tally.records += 1;
        tally.whole += usize::from(is_whole);
        tally.permutations += usize::from(is_whole && entry.shape.is_permutation);
    }
    let frames = || records.frames.iter().map(|framed| &framed.0).zip(&tallies);
    let is_wanted = |frame: &Frame| options.from.is_none_or(|format| frame.notation.is_of(format));
    let holds =
        |(frame, tally): (&Frame, &Tally)| is_wanted(frame) && holds_boards(frame, tally, options);
    // A search may print its steps, and some of them are whole boards.
    let undoes =
        frames().any(|frame| frame.0.notation.is_squares() && words::has(&frame.0.label, STEPS));
    let is_log = |(frame, tally): (&Frame, &Tally)| {
        let is_step = undoes
            && frame.notation.is_squares()
            && (words::has(&frame.label, STEPS) || words::has(&frame.label, "place placed"));
        let is_mostly_partial = 2 * tally.whole < tally.records
            && (frame.intent != Intent::Answer || frame.notation == Notation::Digits);
        !frame.is_bare() && (is_step || is_mostly_partial)
    };
    let has_others = frames().any(|frame| holds(frame) && !is_log(frame));
    let is_board_frame =
        Vec::from_iter(frames().map(|frame| holds(frame) && !(has_others && is_log(frame))));

    let mut sure = Sure::default();
    for ((frame, tally), _) in frames().zip(&is_board_frame).filter(|flagged| *flagged.1) {
        sure.boards += tally.records;
        sure.notations.insert(frame.notation);
        sure.units.insert(&frame.unit);
        sure.bare.extend(frame.is_bare().then_some((frame.notation, &*frame.unit)));
    }
    let mut last = 0;
    for entry in records
        .entries
        .iter()
        .filter(|entry| is_board_frame[entry.frame as usize] && entry.shape.is_whole)
    {
        sure.sizes.extend((std::mem::replace(&mut last, entry.size()) != last).then_some(last));
    }
    for (at, entry) in records.entries.iter().enumerate() {
        let (frame, number) = (records.frame(at), entry.frame as usize);
        // A short bare number may be a size or a count, which is decided with the boards known.
        let is_number = frame.notation == Notation::Digits
            && frame.is_bare()
            && frame.label.is_empty()
            && !(entry.shape.is_whole && sure.sizes.contains(&entry.size()));
        let is_board = match is_board_frame[number] {
            _ if usages[at] != Usage::Ignored => false,
            true => !is_number,
            false
                if sure.boards > 0
                    && undoes
                    && frame.notation.is_squares()
                    && is_log((frame, &Tally::default())) =>
            {
                false
            }
            false if options.from.is_some() && sure.boards > 0 && !frame.is_bare() => false,
            false if sure.boards == 0 && entry.shape.is_whole && entry.size() == 1 => false,
            false => is_wanted(frame) && is_unexplained(records, at, &tallies[number], &sure),
        };
        usages[at] = if is_board { Usage::Board } else { usages[at] };
    }
    usages
}

/// The usage of a record that needs no look at the frames.
pub(crate) fn plain_usage(records: &Records, at: usize) -> Usage {
    let (entry, frame) = (&records.entries[at], records.frame(at));
    let is_layout = |label: &str| {
        label.chars().all(|c| "[](){},;+-=|_`: ".contains(c) || ('─'..='╿').contains(&c))
    };
    // The labels along the edge of a grid, or the names above a table's columns.
    let heads = |others: &mut dyn Iterator<Item = usize>| {
        let mut others = others.take(3).filter(|&other| {
            records.frame(other).notation != Notation::Text
                || !is_layout(&records.frame(other).label)
        });
        others.next().is_some_and(|other| {
            let notation = records.frame(other).notation;
            let is_below = notation == Notation::Grid
                || notation == Notation::List && frame.notation == Notation::Letters;
            is_below && records.entries[other].size() == entry.size()
        })
    };
    match frame.notation {
        Notation::Text if frame.label.is_empty() => Usage::Stated,
        Notation::Text if is_layout(&frame.label) => Usage::Layout,
        _ if frame.intent == Intent::Blocked && frame.notation.is_squares() => Usage::Blocked,
        _ if entry.shape.counts_up
            && entry.size() > 1
            && frame.label.is_empty()
            && frame.unit.is_empty()
            && (heads(&mut (at + 1..records.entries.len())) || heads(&mut (0..at).rev())) =>
        {
            Usage::Header
        }
        _ => Usage::Ignored,
    }
}

/// A `1`, a `Q` or a `[0]` is a board only with evidence: the size, a label, or nothing else.
fn allows_size_one<'a>(
    records: &'a Records,
    usages: &[Usage],
    options: &ParseOptions,
) -> impl Fn(usize) -> bool + use<'a> {
    let stated =
        (0..usages.len()).filter(|&at| usages[at] == Usage::Stated).map(|at| records.data(at));
    let is_stated = options.size == Some(1)
        || stated.into_iter().any(|data| matches!(data, Data::Stated(Stated::Size(1))));
    let is_alone = usages.iter().filter(|&&usage| usage == Usage::Ignored).count() == 1;
    let is_named = options.from.is_some();
    move |at| {
        let frame = records.frame(at);
        let is_told = matches!(frame.intent, Intent::Answer | Intent::Queens) && !frame.has_suffix;
        match frame.notation {
            Notation::Digits => {
                frame.is_bare()
                    && (is_alone || is_stated)
                    && (is_named || records.entries[at].shape.base == Some(1))
            }
            Notation::Fen | Notation::Model | Notation::Modulo => true,
            Notation::Grid if !frame.unit.is_empty() => true,
            Notation::List if frame.intent == Intent::Answer => is_told,
            _ => (frame.is_bare() || is_told) && (is_alone || is_stated),
        }
    }
}

fn holds_boards(frame: &Frame, tally: &Tally, options: &ParseOptions) -> bool {
    let is_statistic = words::has(&frame.label, STATISTICS);
    match frame.notation {
        // A number among words is a board only if they say so, or if many such are permutations.
        Notation::Digits if !frame.is_bare() && options.from.is_none() => {
            let is_named = frame.intent == Intent::Answer
                || words::has(&frame.label, "board queens position")
                || frame.label.replace('.', "").starts_with("No 0");
            !is_statistic
                && (tally.permutations > 1 || is_named && tally.whole > 0 && !frame.has_suffix)
        }
        Notation::List if is_statistic && frame.intent != Intent::Answer => tally.permutations > 0,
        _ => tally.whole > 0,
    }
}

/// Whether a record of no board frame could be a damaged board. It is then judged too.
fn is_unexplained(records: &Records, at: usize, tally: &Tally, sure: &Sure<'_>) -> bool {
    let (frame, size) = (records.frame(at), records.entries[at].size());
    let is_told = matches!(frame.intent, Intent::Answer | Intent::Queens);
    let is_log = sure.boards > 0 && tally.records > sure.boards;
    let has_twin = sure.bare.contains(&(frame.notation, &*frame.unit));
    match frame.notation {
        Notation::Text => false,
        Notation::Null => sure.boards > 0,
        Notation::Fen | Notation::Model | Notation::Modulo | Notation::Regions => true,
        Notation::Digits => {
            frame.is_bare() && size >= SMALLEST && (sure.boards == 0 || !frame.label.is_empty())
        }
        Notation::Grid => size > 1 || frame.is_bare() && sure.notations.contains(&Notation::Grid),
        Notation::List if frame.is_bare() && size < 2 => {
            has_twin || size == 0 && sure.boards > 0 && frame.label.is_empty()
        }
        Notation::Letters if frame.is_bare() => size >= SMALLEST || has_twin,
        Notation::Chess if frame.is_bare() => {
            size > 1 || has_twin || sure.boards == 0 || sure.notations.contains(&Notation::Fen)
        }
        // A table of sizes and counts has the form `8: 92` too.
        Notation::Variables if frame.is_bare() && size >= SMALLEST && !has_twin => {
            matches!(records.data(at), Data::Squares(it) if settle::extent(&it) <= 2 * size as i64)
        }
        _ if frame.is_bare() => true,
        _ if sure.boards == 0 && is_told => size > 1 || frame.notation.is_squares(),
        // A list of two is read as one square.
        Notation::List | Notation::Pairs
            if frame.intent == Intent::Answer
                && frame.unit.starts_with('[')
                && size < 3
                && !is_log =>
        {
            sure.boards > 0
        }
        Notation::List => {
            let fits = |columns: &[i64]| {
                sure.sizes.iter().any(|&size| columns.iter().all(|&column| column <= size as i64))
            };
            let could_be = || match records.data(at) {
                _ if sure.boards == 0 => size >= SMALLEST,
                _ if sure.sizes.contains(&size) || is_told => true,
                Data::List(columns) => fits(&columns),
                _ => false,
            };
            let is_statistic = words::has(&frame.label, STATISTICS) && !is_told
                || frame.is_table && tally.records > 1;
            size > 2 && !is_log && !is_statistic && could_be() && !is_helper(records, at)
        }
        _ => {
            size > 1
                && !is_log
                && (sure.units.contains(&*frame.unit)
                    || sure.boards == 0 && frame.intent != Intent::Other)
        }
    }
}

/// Whether a list has the diagonals of a board just above it, as models print their variables.
fn is_helper(records: &Records, at: usize) -> bool {
    let list = |at: usize| if let Data::List(list) = records.data(at) { list } else { Vec::new() };
    let (own, boards) = (
        list(at),
        (at.saturating_sub(2)..at).filter(|&earlier| records.entries[earlier].shape.is_whole),
    );
    boards.map(list).filter(|other| other.len() == own.len()).any(|board| {
        [[1, 1], [1, -1], [-1, 1]].into_iter().any(|[across, down]| {
            let shift = |row: usize| own[row].wrapping_sub(across * board[row] + down * row as i64);
            (1..own.len()).all(|row| shift(row) == shift(0))
        })
    })
}
