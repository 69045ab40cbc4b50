//! The data on one line. Each number, square and bracket gets one owner.

use bezzel_model::Format;

use super::lists;
use super::rows::{self, Row};
use super::squares::{self, Unit};
use crate::options::{ParseOptions, Purpose};
use crate::records::{Data, Notation};
use crate::symbols::is_queen;
use crate::token::{Kind, Token};
use crate::words::NOTHING;

pub(super) const OPENERS: &str = "([{";
pub(super) const CLOSERS: &str = ")]}";

pub(super) enum Item<'a> {
    Square(Unit),
    List(Notation, Data),
    Number(&'a str),
    Row(Row),
}

pub(super) struct Found<'a> {
    pub item: Item<'a>,
    /// Its bytes.
    pub span: [usize; 2],
    pub is_bracketed: bool,
}

pub(super) struct Finder<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token<'a>],
    pub line: usize,
    pub options: &'a ParseOptions,
    pub purpose: Purpose,
    /// The last bracket that is open above the line is `[`.
    pub is_in_array: bool,
}

impl<'a> Finder<'a> {
    /// `before` is the last square above, and how many there are.
    pub(super) fn find(&self, mut before: Option<(Unit, usize)>) -> Vec<Found<'a>> {
        let (tokens, mut all, mut at) = (self.tokens, Vec::<Found<'a>>::new(), 0);
        let mut rows = self.loose_rows().into_iter().peekable();
        let takes_squares = !matches!(self.options.from, Some(Format::Modulo | Format::Digits));
        while let Some(token) = tokens.get(at) {
            let end = all.last().map_or(0, |last| last.span[1]);
            if let Some(found) = rows.next_if(|row| row.span[0] <= token.start) {
                at += tokens[at..].iter().take_while(|token| token.start < found.span[1]).count()
                    * usize::from(found.span[0] >= end);
                all.extend((found.span[0] >= end).then_some(found));
                continue;
            }
            // `7x7` is a size, and holds no square.
            if matches!(tokens[at..], [rows, by, columns, ..] if by.is_word("x") && by.is_tight && columns.is_tight && rows.number().and(columns.number()).is_some())
            {
                at += 3;
                continue;
            }
            let is_large =
                self.options.size > Some(26) || before.is_some_and(|previous| previous.1 > 3);
            let is_first = at == 0 || tokens[at - 1].is_mark(":=");
            let plain = |item, length| (vec![item], length, false);
            let list = |notation| move |(data, length)| plain(Item::List(notation, data), length);
            let square = squares::read(&tokens[at..], before.map(|previous| previous.0), is_large)
                .filter(|_| takes_squares);
            before = square
                .map(|spelled| (spelled, before.map_or(1, |previous| previous.1 + 1)))
                .or(before);
            let (items, length, is_bracketed) = square
                .map(|spelled| plain(Item::Square(spelled), spelled.length))
                .or_else(|| self.group(at).map(|(items, length)| (items, length, true)))
                .or_else(|| {
                    self.is_null_list(at).then(|| {
                        let reason = format!("expected a board, found {}", token.text);
                        plain(Item::List(Notation::Null, Data::faulty(self.line, 0, reason)), 1)
                    })
                })
                .or_else(|| {
                    lists::bare(self.text, &tokens[at..], self.line, is_first)
                        .map(list(Notation::List))
                })
                .or_else(|| lists::letters(&tokens[at..]).map(list(Notation::Letters)))
                .or_else(|| self.is_lone(at).then(|| plain(Item::Number(token.text), 1)))
                .unwrap_or((Vec::new(), self.passed_over(at), false));
            let span = [token.start, tokens[at + length - 1].end()];
            all.extend(items.into_iter().map(|item| Found { item, span, is_bracketed }));
            at += length;
        }
        // A number beside other data is a label or a statistic.
        if all.iter().any(|found| !matches!(found.item, Item::Number(_))) {
            all.retain(|found| !matches!(found.item, Item::Number(_)));
        }
        all
    }

    /// A run of holes is passed over at once, so that it is not tried from each.
    fn passed_over(&self, at: usize) -> usize {
        let is_filler = |token: &&Token<'_>| {
            token.is_mark("._?,;|") || token.column().is_some() && token.number().is_none()
        };
        let fillers = self.tokens[at..].iter().take_while(is_filler).zip(at..);
        fillers.take_while(|filler| !self.is_null_list(filler.1)).count().max(1)
    }

    fn takes_rows(&self) -> bool {
        self.options.from.is_none_or(|format| Notation::Grid.is_of(format))
    }

    /// Rows outside brackets: in a string with escaped line breaks, or after a label.
    fn loose_rows(&self) -> Vec<Found<'a>> {
        let (text, mut start) = (self.text, 0);
        let found = |span: [usize; 2]| {
            let row = rows::read(&text[span[0]..span[1]])
                .filter(|row| row.cells().count() > 3 && self.takes_rows())?;
            Some(Found { item: Item::Row(row), span, is_bracketed: false })
        };
        let strings = text.split_inclusive('"').enumerate().filter_map(|(index, part)| {
            start += part.len();
            let has_rows = index % 2 == 1
                && (part.contains("\\n") || part.contains('/'))
                && part.ends_with('"');
            has_rows.then(|| found([start - part.len(), start - 1]))?
        });
        let strings = Vec::from_iter(strings);
        let counter = self
            .tokens
            .iter()
            .take(4)
            .position(|token| token.kind != Kind::Word)
            .filter(|&at| at > 0 && self.tokens[at].number().is_some());
        let label =
            text.rfind([':', '=']).map(|at| at + 1).or(counter.map(|at| self.tokens[at].end()));
        match strings.is_empty() {
            true => {
                Vec::from_iter(label.and_then(|at| {
                    found([at, text.trim_end_matches([',', ';', ' ']).len().max(at)])
                }))
            }
            false => strings,
        }
    }

    /// What is in brackets that have no others between them, and how many tokens they have.
    fn group(&self, at: usize) -> Option<(Vec<Item<'a>>, usize)> {
        let (opener, rest) =
            self.tokens[at..].split_first().filter(|split| split.0.is_mark(OPENERS))?;
        let length = rest
            .iter()
            .take_while(|token| !token.is_mark(OPENERS) && !token.is_mark(CLOSERS))
            .count();
        let (inner, closer) = (&rest[..length], rest.get(length));
        let text = &self.text[opener.end()..closer.map_or(self.text.len(), |closer| closer.start)];
        let is_index = opener.is_tight && at > 0 && self.tokens[at - 1].kind == Kind::Word;
        let is_label = rest.get(length + 1).is_some_and(|token| !token.is_mark(",;.)]}"));
        if closer.is_some_and(|closer| closer.is_mark(OPENERS))
            || length < 2 && text.trim().len() < 4 && (is_index || is_label)
            || closer.is_none() && length == 0
        {
            return None;
        }
        let row = rows::read(text)
            .filter(|_| closer.is_some() && self.takes_rows() && !text.trim().is_empty());
        let row = row.filter(|row| row.cells().count() > 2 || row.cells().any(is_queen));
        let items = match row {
            Some(row) => vec![Item::Row(row)],
            None if self.is_square(inner) => return None,
            None => match lists::letters(inner).filter(|letters| letters.1 == length) {
                Some((data, _)) => vec![Item::List(Notation::Letters, data)],
                None => lists::bracketed(self.text, inner, self.line)?
                    .into_iter()
                    .map(|list| Item::List(Notation::List, list))
                    .collect(),
            },
        };
        Some((items, 1 + length + usize::from(closer.is_some())))
    }

    /// Whether `null` stands for one of an array's lists, as in `[[1,3,0,2], null]`.
    fn is_null_list(&self, at: usize) -> bool {
        self.purpose == Purpose::Boards
            && self.tokens[at].is_word(NOTHING)
            && match (&self.tokens[..at], &self.tokens[at + 1..]) {
                ([], [] | [_]) => self.is_in_array,
                ([.., list, comma], [end, ..])
                    if list.is_mark("]") && comma.is_mark(",") && end.is_mark("]") =>
                {
                    true
                }
                ([.., list, _], [_, next, ..]) if list.is_mark("]") && next.is_word(NOTHING) => {
                    true
                }
                ([.., start], [comma, list, ..]) => {
                    start.is_mark("[,") && comma.is_mark(",") && list.is_mark("[")
                }
                _ => false,
            }
    }

    fn is_square(&self, tokens: &[Token<'_>]) -> bool {
        squares::read(tokens, None, false).is_some()
    }

    /// Whether a number stands by itself at the start of the line, or after a label.
    fn is_lone(&self, at: usize) -> bool {
        let (token, before) =
            (self.tokens[at], at.checked_sub(1).map(|earlier| self.tokens[earlier]));
        let is_set_apart = before.is_none_or(|token| token.is_mark(":="));
        let is_glued = token.is_tight && before.is_some_and(|token| !token.is_mark(":="));
        let is_last = match self.tokens[at + 1..] {
            [] => true,
            [end] if end.is_mark(".") => before.is_some(),
            [next, ..] => next.is_mark(",;#(") && is_set_apart,
        };
        token.number().is_some() && !is_glued && is_last
    }
}
