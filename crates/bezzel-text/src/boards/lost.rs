//! The places where a board should be, and little or nothing is.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::usage::{Loss, Usage};
use crate::records::{Data, Notation, Records, SMALLEST, Shape};
use crate::stated::Stated;
use crate::symbols::{BLANK, may_separate};
use crate::words::{self, Intent, NOTHING, STATISTICS};

/// Q(N) from N = 0, to tell a total below a few boards from a board that is cut short.
const TOTALS: [u64; 17] =
    [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512];

/// A question is asked again after the last board.
const PROMPTS: &str = "enter choice choose select press quit exit";

pub(super) fn find(records: &Records, usages: &mut [Usage]) {
    let boards = Vec::from_iter(
        (0..usages.len()).filter(|&at| usages[at] == Usage::Board).map(|at| at as u32),
    );
    if boards.is_empty() {
        return;
    }
    numbers(records, &boards, usages);
    stumps(records, &boards, usages);
    remarked(records, &boards, usages);
    table_lines(records, &boards, usages);
    markers(records, usages);
    unclosed(records, usages);
    // Sizes 2 and 3 have no board to print.
    let mut size = 0;
    for (at, usage) in usages.iter_mut().enumerate() {
        match *usage {
            Usage::Stated => {
                if let Data::Stated(Stated::Size(stated) | Stated::Mention(stated)) =
                    records.data(at)
                {
                    size = stated
                }
            }
            Usage::Lost(_) | Usage::Board
                if records.entries[at].size() == 0 && matches!(size, 2 | 3) =>
            {
                *usage = Usage::Ignored
            }
            _ => {}
        }
    }
}

/// Whether the record before this one is on its line, and is used so.
fn follows_on_line(records: &Records, usages: &[Usage], at: usize, usage: Usage) -> bool {
    at > 0
        && usages[at - 1] == usage
        && records.entries[at - 1].line() == records.entries[at].line()
}

/// Lines with a bracket that is never closed, which have a board or start as one does.
fn unclosed(records: &Records, usages: &mut [Usage]) {
    let opening = |at: usize| {
        let start = &records.frames[records.entries[at].frame as usize].1;
        start.find(['[', '(', '{']).map(|end| &start[..=end])
    };
    let boards =
        (0..usages.len()).filter(|&at| !records.unclosed.is_empty() && usages[at] == Usage::Board);
    let openings = HashSet::<&str>::from_iter(boards.filter_map(opening));
    for &line in &records.unclosed {
        let first = records.entries.partition_point(|entry| entry.line() < line);
        let own = (first..usages.len()).take_while(|&at| records.entries[at].line() == line);
        let is_lost = |&at: &usize| match usages[at] {
            Usage::Ignored => {
                records.entries[at].size() > 1 && records.frame(at).unit == "["
                    || opening(at).is_some_and(|bracket| openings.contains(bracket))
            }
            usage => matches!(usage, Usage::Board | Usage::Echo | Usage::Layout),
        };
        if let Some(at) = own.filter(is_lost).last() {
            usages[at] = Usage::Lost(Loss::Unclosed);
        }
    }
}

/// A number on a line of its own is a size, a count, a counter, or what is left of a board.
fn numbers(records: &Records, boards: &[u32], usages: &mut [Usage]) {
    let is_lone = |&at: &usize| {
        let frame = records.frame(at);
        usages[at] == Usage::Ignored
            && frame.notation == Notation::Digits
            && frame.label.is_empty()
            && !frame.has_suffix
    };
    let value = |at: usize| {
        if let Data::Number(digits) = records.data(at) {
            digits
                .parse::<u64>()
                .ok()
                .filter(|number| number.to_string() == digits && records.frame(at).unit.is_empty())
        } else {
            None
        }
    };
    let lone = Vec::from_iter((0..usages.len()).filter(is_lone).map(|at| (at, value(at))));
    if lone.is_empty() {
        return;
    }
    let size =
        |board: usize| boards.get(board).map(|&at| records.entries[at as usize].size() as u64);
    let mut counts = HashMap::<u64, u64>::new();
    (0..boards.len()).filter_map(size).for_each(|size| *counts.entry(size).or_default() += 1);
    let next = |at: usize| boards.partition_point(|&board| (board as usize) < at);
    let heads_each = |wanted: &dyn Fn(usize) -> Option<u64>| {
        lone.len() >= boards.len()
            && (0..boards.len())
                .all(|board| next(lone[board].0) == board && lone[board].1 == wanted(board))
    };
    let are_headings = heads_each(&|place| Some(place as u64 + 1))
        || boards.len() > 1 && heads_each(&|place| Some(place as u64))
        || heads_each(&size);
    let may_be_cut = boards.iter().any(|&at| {
        let (frame, start) = &records.frames[records.entries[at as usize].frame as usize];
        start.starts_with('0') || frame.notation == Notation::Fen && frame.is_bare()
    });
    for (index, &(at, value)) in lone.iter().enumerate() {
        let (before, after) = (next(at).checked_sub(1).and_then(size), size(next(at)));
        let is_count = |size: u64| {
            value == Some(counts[&size])
                || value.is_some() && value == TOTALS.get(size as usize).copied()
        };
        let is_between_sizes = before != after
            && (value == after && after.is_some() || before.into_iter().chain(after).any(is_count));
        // Only the size may be followed by another number.
        let is_followed = lone
            .get(index + 1)
            .is_some_and(|following| next(following.0) == next(at) && following.1 != after)
            && value != after;
        let is_second = index > 0
            && next(lone[index - 1].0) == next(at)
            && before.is_none()
            && lone[index - 1].1 != after;
        usages[at] = match () {
            () if is_between_sizes && !is_followed && !is_second
                || are_headings && index < boards.len() =>
            {
                Usage::Stated
            }
            () if may_be_cut => Usage::Lost(Loss::Number),
            () => Usage::Ignored,
        };
    }
}

/// Lines around lists that a saved table has, and a faulty program may print too.
fn table_lines(records: &Records, boards: &[u32], usages: &mut [Usage]) {
    let start = |at: usize| &records.frames[records.entries[at].frame as usize].1;
    if records.frame(boards[0] as usize).notation != Notation::List
        || !start(boards[0] as usize).starts_with("0,0")
    {
        return;
    }
    // pandas names the columns so.
    let counts_up = records.entries[0].shape.counts_up
        && matches!(records.data(0), Data::List(columns) if columns[0] == 0);
    if counts_up && boards.len() > 1 && boards[0] == 0 {
        usages[0] = Usage::Lost(Loss::Header);
    }
    for (at, usage) in usages.iter_mut().enumerate() {
        if records.frame(at).notation != Notation::List
            && start(at).len() > 1
            && start(at).bytes().all(|byte| byte == b',')
        {
            *usage = Usage::Lost(Loss::Separators);
        }
    }
}

/// Among bare boards of digits, those with words after them, as in `1234 (invalid)`.
fn remarked(records: &Records, boards: &[u32], usages: &mut [Usage]) {
    let (frame, size) =
        (records.frame(boards[0] as usize), records.entries[boards[0] as usize].size());
    if frame.notation != Notation::Digits || !frame.is_bare() || size < SMALLEST {
        return;
    }
    for at in 0..usages.len() {
        let (own, start) = &records.frames[records.entries[at].frame as usize];
        let is_stating = follows_on_line(records, usages, at, Usage::Stated);
        if usages[at] != Usage::Ignored
            || is_stating
            || !start.starts_with('0')
            || words::has(start, STATISTICS)
        {
            continue;
        }
        let is_board = match records.data(at) {
            Data::Number(_) => {
                own.has_suffix
                    && records.entries[at].shape.is_whole
                    && records.entries[at].size() == size
            }
            // Its first number has lost any leading zero.
            Data::Text(number) => {
                let shape = Shape::of_list(&Data::of_digits(&format!("{number:0size$}")));
                start.starts_with("0 ")
                    && shape.size as usize == size
                    && (shape.is_permutation || shape.is_whole && number.to_string().len() == size)
            }
            _ => false,
        };
        usages[at] = if is_board { Usage::Lost(Loss::Remarked) } else { usages[at] };
    }
}

/// Lines that have a board's label and no board, or only the start of one.
fn stumps(records: &Records, boards: &[u32], usages: &mut [Usage]) {
    let numbers = HashSet::<u32>::from_iter(
        boards
            .chunk_by(|&a, &b| {
                records.entries[a as usize].frame == records.entries[b as usize].frame
            })
            .map(|run| records.entries[run[0] as usize].frame),
    );
    let frames = || numbers.iter().map(|&number| &records.frames[number as usize]);
    let labels = HashSet::<&str>::from_iter(
        frames().map(|frame| &*frame.0.label).filter(|label| !label.is_empty()),
    );
    let starts = BTreeSet::<&str>::from_iter(
        frames()
            .filter(|frame| {
                frame.0.notation != Notation::Grid
                    || !frame.0.is_bare()
                    || frame.1.contains(['+', '┌', '╔'])
            })
            .map(|frame| &*frame.1),
    );
    let has = |notation| frames().any(|frame| frame.0.notation == notation && frame.0.is_bare());
    let (has_letters, has_bare) =
        (has(Notation::Letters) || has(Notation::Chess), frames().any(|frame| frame.0.is_bare()));
    let has_chess = has(Notation::Chess) || has(Notation::Fen);
    let grids = boards
        .iter()
        .filter(|&&at| records.frame(at as usize).notation == Notation::Grid)
        .take(100);
    let spellings = Vec::from_iter(grids.filter_map(|&at| {
        if let Data::Placed(placed) = records.data(at as usize) {
            Some((placed.symbols, placed.size))
        } else {
            None
        }
    }));

    let has_label = |line: &str| {
        let ends = line
            .match_indices([':', '=', ' '])
            .flat_map(|gap| [gap.0, gap.0 + 1])
            .chain([line.len()]);
        ends.into_iter().any(|end| {
            let (label, rest) = (
                words::label(&line[..end]),
                words::words(&line[end..]).filter(|word| word.len() > 1).count(),
            );
            let is_closed = label.ends_with([':', '=']);
            labels.contains(&*label)
                && (is_closed && words::has_letters(&label)
                    || rest <= usize::from(!words::has_letters(&label)))
        })
    };
    let is_start = |line: &str| {
        starts.range(line..).next().is_some_and(|start| start.starts_with(line))
            && !line.chars().all(|c| may_separate(c) || c == '>')
    };
    let is_stump = |line: &str| {
        let is_open = line.ends_with(['[', '{']) && line.matches(['[', '{', '(']).count() == 1
            || line.chars().all(|c| "[({".contains(c));
        let line =
            if line.chars().all(|c| "| ".contains(c)) { &line[..line.len().min(1)] } else { line };
        let is_square = has_chess
            && line.contains('Q')
            && words::words(line).all(|word| word.len() < 3)
            && !line.contains(['=', '(']);
        // As `24?3`.
        let is_smudged = has(Notation::Digits)
            && line.len() > 2
            && line.starts_with('0')
            && line.ends_with('0')
            && line.contains(['?', '_', '*', '#'])
            && !line.contains(' ');
        let is_junk = is_smudged
            || has_bare
                && !words::has_letters(line)
                && line.matches(['?', '@', '$', '%', '^', '&', '!', '\u{fffd}']).count() > 1;
        !line.is_empty() && !is_open && (is_start(line) || is_junk || is_square || has_label(line))
    };
    let mut verdicts = vec![None; records.frames.len()];
    let mut counts = vec![0; records.frames.len()];
    records.entries.iter().for_each(|entry| counts[entry.frame as usize] += 1);
    for at in 0..usages.len() {
        if !usages[at].is_passed_over() {
            continue;
        }
        let number = records.entries[at].frame as usize;
        let (frame, start) = &records.frames[number];
        let is_cut = match records.data(at) {
            Data::Scrap { symbols, gap }
                if !*verdicts[number].get_or_insert_with(|| is_stump(start)) =>
            {
                let is_separator = symbols.iter().all(|&symbol| may_separate(symbol))
                    && !symbols.is_empty()
                    && counts[number] >= (boards.len() - 1).max(2);
                let fits = |&([empty, mark, own], size): &([char; 3], usize)| {
                    symbols.iter().all(|symbol| [empty, mark, BLANK].contains(symbol))
                        && (gap == own || symbols.len() < 2)
                        && symbols.len() <= size
                };
                !is_separator
                    && spellings.iter().any(fits)
                    && words::words(start).all(|word| word.len() <= symbols.len())
                    || has_letters
                        && !symbols.is_empty()
                        && symbols.iter().all(char::is_ascii_alphanumeric)
                        && symbols.iter().any(char::is_ascii_alphabetic)
            }
            _ if frame.notation == Notation::Digits && start == "0" && frame.unit.is_empty()
                || frame.is_table =>
            {
                false
            }
            _ if frame.notation.is_squares()
                && frame.label.is_empty()
                && records.entries[at].size() > 1 =>
            {
                false
            }
            _ if frame.notation == Notation::List && frame.label.is_empty() => is_start(start),
            // A further field of a line has that line's start, and a label of its own.
            _ if frame.notation == Notation::List
                && words::has_letters(&frame.label)
                && !labels.contains(&*frame.label)
                && follows_on_line(records, usages, at, Usage::Board) =>
            {
                false
            }
            _ => *verdicts[number].get_or_insert_with(|| is_stump(start)),
        };
        // The same words may head a grid.
        let heads = start.ends_with(':')
            && records.entries.get(at + 1).is_some_and(|entry| entry.lines[0] < entry.lines[1])
            && records.frame(at + 1).label.is_empty();
        let is_stating = follows_on_line(records, usages, at, Usage::Stated) && !has_label(start);
        // Python prints `None` last where a function's result is printed.
        let is_nothing =
            has_bare && words::is(start, NOTHING) && at < boards[boards.len() - 1] as usize;
        if (is_cut || is_nothing) && !heads && !is_stating {
            usages[at] = Usage::Lost(Loss::Cut);
        }
    }
}

/// How the lines of one mask lie among the boards.
#[derive(Default)]
struct Marker {
    /// Each line, with the number of boards before it.
    lines: Vec<(usize, usize)>,
    heads_a_board: bool,
}

/// A line that is printed once for each board, and has none.
fn markers(records: &Records, usages: &mut [Usage]) {
    let (mut markers, mut before, mut last) = (HashMap::<u32, Marker>::new(), 0, None);
    for (at, entry) in records.entries.iter().enumerate() {
        if usages[at].is_judged() {
            before += 1;
            last.take()
                .and_then(|frame| markers.get_mut(&frame))
                .into_iter()
                .for_each(|marker| marker.heads_a_board = true);
        } else if usages[at].is_passed_over()
            && !records.frames[entry.frame as usize].1.chars().all(|c| "[](){},; ".contains(c))
        {
            markers.entry(entry.frame).or_default().lines.push((at, before));
            last = if usages[at] == Usage::Ignored { Some(entry.frame) } else { last };
        }
    }
    for (frame, Marker { lines, heads_a_board }) in markers {
        let (frame, text) = &records.frames[frame as usize];
        // Before the first board and after the last is one place, since a line may lead or trail.
        let mut places = HashMap::<usize, usize>::new();
        lines.iter().for_each(|line| *places.entry(line.1 % before).or_default() += 1);
        let twice = places.values().filter(|&&count| count > 1).count();
        let number = |index: usize| {
            if let Data::Text(number) = records.data(lines[index].0) { number } else { 0 }
        };
        let is_stating = lines[0].0 > 0 && usages[lines[0].0 - 1] == Usage::Stated;
        let is_counter = lines.len() > 1
            && number(0).checked_add(1) == Some(number(1))
            && number(0) < 2
            && !is_stating;
        let is_regular = places.len() == before
            && lines.len() <= before + twice
            && (2 * twice <= before || before == 1 && is_counter);
        let is_numbered =
            text.contains('0') && !words::has_letters(text) && frame.notation == Notation::Text;
        let is_told =
            frame.intent == Intent::Answer && (text.contains('0') || before > 1) && !is_stating
                || text.ends_with(':');
        let is_heading = heads_a_board && (is_told || is_numbered);
        if text.contains('?') || words::has(text, PROMPTS) || !is_heading && !is_regular {
            continue;
        }
        let is_rule = !text.contains(char::is_alphanumeric);
        let is_last_empty =
            lines[lines.len() - 1].1 == before && (is_heading || lines[0].1 == 0 && is_counter);
        for (index, &(at, place)) in lines.iter().enumerate() {
            let is_empty = match lines.get(index + 1) {
                next if is_rule => {
                    is_regular && next.is_some_and(|following| following.0 == at + 1)
                }
                next => next.map_or(is_last_empty, |following| following.1 == place),
            };
            usages[at] = if is_empty { Usage::Lost(Loss::Empty) } else { usages[at] };
        }
    }
}
