//! What a text says about its boards in words: their size, their number and their rules.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::token::{Kind, Token};
use crate::words::{NOTHING, STATISTICS};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stated {
    /// `N = 8`, which every board after it must have.
    Size(u64),
    /// `8 queens`, which may be only the name of the puzzle.
    Mention(u64),
    /// `92 solutions`, or `No solution`.
    Count(u64),
    /// `12 distinct solutions`, which may or may not be up to symmetry.
    Distinct(u64),
    /// A solver's `UNSAT`, which it also prints after its last model.
    Unsatisfiable,
    Piece(String),
    Torus(bool),
    Base(u64),
}

const SOLUTIONS: &str = "solution solutions boards placement placements arrangement arrangements \
    configuration configurations models ways";
/// A count with one of these is of only some solutions.
pub(crate) const SOME: &str =
    "unique distinct fundamental symmetry essentially first last more far showing";

const DISTINCT: &str = "unique distinct fundamental";

pub(crate) fn find(tokens: &[Token<'_>]) -> Vec<Stated> {
    if !tokens.iter().any(|token| token.kind == Kind::Word || token.is_mark("×")) {
        return Vec::new();
    }
    let mut all = Vec::from_iter((0..tokens.len()).filter_map(|at| setting(tokens, at)));
    let tokens = &join_thousands(tokens);
    let counts = (0..tokens.len()).find_map(|at| count(tokens, at));
    let mut limits = tokens.iter().filter(|token| token.is_word(SOME)).peekable();
    all.extend(match counts {
        _ if limits.peek().is_none() => counts,
        Some(Stated::Count(count @ 1..)) if limits.all(|token| token.is_word(DISTINCT)) => {
            Some(Stated::Distinct(count))
        }
        _ => None,
    });
    all
}

/// Whether the words after a line's last list say that there is no solution.
pub(crate) fn ends_by_giving_up(tokens: &[Token<'_>]) -> bool {
    let last =
        tokens.iter().rposition(|token| token.is_mark("])")).map_or(&[][..], |end| &tokens[end..]);
    find(last).contains(&Stated::Count(0)) && !last.iter().any(|token| token.is_word("other else"))
}

/// The same tokens, with a number such as `14,200` as one.
pub(crate) fn join_thousands<'t, 'a>(tokens: &'t [Token<'a>]) -> Cow<'t, [Token<'a>]> {
    let is_group = |three: &[Token<'_>]| {
        matches!(three, [head, comma, tail] if head.number().is_some() && head.text.len() <= 3
            && comma.is_mark(",") && comma.is_tight
            && tail.number().is_some() && tail.is_tight && tail.text.len() == 3)
    };
    if !tokens.windows(3).any(is_group) {
        return tokens.into();
    }
    let mut joined = Vec::new();
    for &token in tokens {
        joined.push(token);
        if let Some(head) = joined.len().checked_sub(3).filter(|&head| is_group(&joined[head..])) {
            joined[head].value =
                joined[head].value.saturating_mul(1000).saturating_add(token.value);
            joined.truncate(head + 1);
        }
    }
    joined.into()
}

/// The number here, unless it is a part of a list or a word.
fn lone(tokens: &[Token<'_>], at: usize) -> Option<u64> {
    let mut after = tokens.get(at + 1..)?.iter().skip_while(|token| token.is_mark(",-|;>/"));
    let goes_on = after.next().is_some_and(|token| token.number().is_some());
    tokens[at].number().filter(|_| !goes_on)?.try_into().ok()
}

/// The size or the rule whose value is at this token.
fn setting(tokens: &[Token<'_>], at: usize) -> Option<Stated> {
    // The few words before it, the nearest first.
    let near = || tokens[..at].iter().rev().take(8).filter(|token| !token.is_mark("*"));
    let is_assigned =
        near().next().is_some_and(|token| token.is_mark("=:?") || token.is_word("is be"));
    let mut names = near().skip(is_assigned.into());
    let (name, owner) = (names.next(), names.next().filter(|token| token.kind == Kind::Word));
    let is_named = |words| name.is_some_and(|token| token.is_word(words));
    let value = tokens[at];
    if is_assigned && is_named("piece") && value.kind == Kind::Word && value.text.len() > 1 {
        return Some(Stated::Piece(value.text.into()));
    } else if is_assigned && is_named("torus toroidal") {
        return Some(Stated::Torus(!value.is_word("false no") && value.text != "0"));
    }
    let size = lone(tokens, at)?;
    let mut after = tokens[at + 1..].iter().skip_while(|token| token.is_mark("-"));
    let (next, then) = (after.next(), after.next());
    let is_next = |words| {
        next.is_some_and(|token| token.is_word(words) || token.is_mark("×") && words == "x")
    };
    let is_board =
        owner.is_none_or(|token| token.is_word("board chessboard grid the of for with enter"));
    let is_asked = is_named("queens") && near().any(|token| token.is_word("number many"));
    if is_assigned && is_named("base") {
        Some(Stated::Base(size))
    } else if is_named("size boardsize gridsize") && is_board
        || is_assigned && (is_named("n nqueens") || is_asked)
        || is_next("x")
            && then.zip(next).is_some_and(|(other, sign)| {
                other.number() == value.number() && other.is_tight == sign.is_tight
            })
        || is_named("for") && is_next("queens")
    {
        Some(Stated::Size(size))
    } else {
        let is_prompted = is_assigned && tokens[0].is_word("enter") && tokens[1].is_word("n");
        (is_next("queens queen") && !is_named("solution") || is_prompted)
            .then_some(Stated::Mention(size))
    }
}

/// `: None`.
fn is_nothing(rest: &[Token<'_>]) -> bool {
    matches!(rest, [sign, value] if sign.is_mark(":=") && value.is_word(NOTHING))
}

/// Whether the label that ends here names only a total: `Count: 92` or `Number of arrangements: 92`.
fn is_tally(tokens: &[Token<'_>], at: usize) -> bool {
    let is_field = at > 0 && tokens[at - 1].is_mark("{,") && tokens[0].is_mark("{");
    let is_label = |token: &Token<'_>| {
        token.is_word("total count number of found") || token.is_word(SOLUTIONS) && at > 1
    };
    tokens[at].is_word("total count found placements arrangements configurations")
        && (is_field || tokens[..=at].iter().all(is_label) && tokens.len() == at + 3)
}

/// The count that is stated from this token on.
fn count(tokens: &[Token<'_>], at: usize) -> Option<Stated> {
    let (token, before) = (tokens[at], at.checked_sub(1).map(|earlier| tokens[earlier]));
    let is_adjective = |token: &&Token<'_>| {
        token.is_word("valid possible total different such feasible") || token.is_word(DISTINCT)
    };
    let mut after = tokens[at + 1..].iter().take(8).skip_while(is_adjective);
    let names_solutions = after.clone().next().is_some_and(|token| token.is_word(SOLUTIONS));
    if token.is_word("unsat unsatisfiable") {
        Some(Stated::Unsatisfiable)
    } else if token.is_word("no zero") && names_solutions
        || token.is_word("unsolvable infeasible impossible")
        || token.is_word("solution") && after.clone().take(3).any(|token| token.is_word("not t"))
    {
        Some(Stated::Count(0))
    } else if names_solutions
        && before.is_none_or(|token| !token.is_mark("=×") && !token.is_word("x of n"))
    {
        lone(tokens, at).map(Stated::Count)
    } else if token.is_word("solution answer") && is_nothing(&tokens[at + 1..]) {
        Some(Stated::Count(0))
    } else if let [name, sign, value] = tokens
        && name.is_word("result answer ans output")
        && sign.is_mark(":=")
    {
        // 0 and 1 may be truth values, and more digits may be a board.
        let count = value
            .number()
            .filter(|count| (2..1000).contains(count) && !value.text.starts_with('0'))?;
        Some(Stated::Count(count as u64))
    } else if token.is_word("solutions numsolutions") || is_tally(tokens, at) {
        let is_measured = tokens[..at].iter().rev().take(4).any(|token| {
            token.is_word(STATISTICS) && !token.is_word("total number count solutions")
        });
        // As in `solutions for N = 3: 0`.
        let is_sized = after.clone().next().is_some_and(|token| token.is_word("for"));
        let sign = match is_sized {
            true => after.position(|token| token.number().is_some())? + 1,
            false => after.position(|token| !token.is_word("found count"))?,
        };
        tokens.get(at + 1 + sign)?;
        let is_told = tokens[at + 1 + sign].is_mark(":=") || tokens[at + 1 + sign].is_word("is");
        lone(tokens, at + 2 + sign).filter(|_| is_told && !is_measured).map(Stated::Count)
    } else {
        None
    }
}
