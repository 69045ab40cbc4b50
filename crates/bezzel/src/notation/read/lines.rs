//! From a text to its lines, less what terminals, editors and web pages add.

use std::borrow::Cow;

/// A line that is not blank. The items of a list that a pretty-printer has spread out are one line.
pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
    pub follows_blank: bool,
    /// A reader has used it, so no other may.
    pub is_taken: bool,
}

/// The text without colour codes and invisible characters, and with plain spaces and signs.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
        return text.into();
    }
    let (mut plain, mut characters) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(character) = characters.next() {
        match character {
            '\u{1b}' if characters.next_if_eq(&'[').is_some() => {
                while characters.next_if(|c| matches!(c, ' '..='?')).is_some() {}
                characters.next_if(|c| matches!(c, '@'..='~'));
            }
            '\r' if characters.peek() == Some(&'\n') => {}
            '\n' | '\r' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\t' => plain.push('\t'),
            '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' => {}
            '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => {}
            '\u{2010}'..='\u{2015}' | '\u{2212}' => plain.push('-'),
            '\u{2018}' | '\u{2019}' => plain.push('\''),
            '\u{201c}' | '\u{201d}' => plain.push('"'),
            '\u{2026}' => plain.push_str("..."),
            '\u{3001}' => plain.push(','),
            '│' | '┃' | '║' | '┆' | '┊' | '¦' => plain.push('|'),
            '\u{ff01}'..='\u{ff5e}' => plain.push(char::from((character as u32 - 0xfee0) as u8)),
            _ if character.is_whitespace() => plain.push(' '),
            _ if character.is_control() => {}
            _ => plain.push(character),
        }
    }
    plain.into()
}

pub(super) fn split(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut follows_blank) = (Vec::<Line<'_>>::new(), false);
    // Where the list that is still open began: its line's index, and its offset in the text.
    let (mut open, mut start) = (None::<(usize, usize)>, 0);
    for (line, number) in text.split('\n').zip(1..) {
        let (from, to) = (start, start + line.len());
        start = to + 1;
        if line.trim_matches(' ').is_empty() {
            (follows_blank, open) = (true, None);
            continue;
        }
        let continues = lines.last().is_some_and(|last| {
            last.text.trim_end().ends_with([',', '[', '{'])
                || line.trim_start().starts_with([']', '}'])
        });
        lines.push(Line { number, text: line, follows_blank, is_taken: false });
        follows_blank = false;

        let mut brackets = line.bytes().filter(|byte| b"[]{}".contains(byte));
        let (first, last) = (brackets.next(), brackets.next_back());
        open = open.filter(|_| continues);
        let this = match (open, first) {
            (Some((index, from)), Some(b']' | b'}')) => {
                lines.truncate(index + 1);
                lines[index].text = &text[from..to];
                (index, from)
            }
            _ => (lines.len() - 1, from),
        };
        if let Some(bracket) = last.or(first) {
            open = matches!(bracket, b'[' | b'{').then_some(this);
        }
    }
    lines
}
