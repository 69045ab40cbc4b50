//! The many ways to write a key, brought down to one.

use std::sync::LazyLock;

use crate::key::Operand;
use crate::{Key, Step};

/// Lower case, with plain spaces and dashes, and with ASCII for the signs that have such a form.
pub(crate) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for character in text.chars().filter(|&character| !is_invisible(character)) {
        match half_width(character) {
            '\u{2010}'..='\u{2015}' | '−' | '﹣' => folded.push('-'),
            '→' | '⇒' | '⟶' | '➔' | '➝' | '➞' | '\u{f0e0}' => folded.push_str("->"),
            '×' | '✕' | '✖' | '∗' | '·' | '⋅' => folded.push('*'),
            '÷' | '∕' | '⁄' => folded.push('/'),
            '±' => folded.push_str("+/-"),
            '²' => folded.push_str("^2"),
            '³' => folded.push_str("^3"),
            'ˣ' => folded.push_str("^x"),
            '⁻' => folded.push_str("^-"),
            '¹' => folded.push('1'),
            '∑' => folded.push('σ'),
            space if space.is_whitespace() => folded.push(' '),
            other => folded.extend(other.to_lowercase()),
        }
    }
    folded
}

/// The ASCII character behind one that a Japanese keyboard types at full width.
pub(crate) fn half_width(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        _ => character,
    }
}

/// Soft hyphens, zero-width spaces, direction marks, byte-order marks and DOS's end of file.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' | '\u{fe0f}' | '\u{feff}')
}

/// A user's text made safe for a terminal.
pub(crate) fn printable(text: &str) -> String {
    let visible = text.chars().filter(|&character| !is_invisible(character));
    visible
        .map(|c| {
            if c.is_whitespace() {
                ' '
            } else if c.is_control() {
                '\u{fffd}'
            } else {
                c
            }
        })
        .collect()
}

/// A user's text made safe and short, for a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let words = printable(text).split_whitespace().collect::<Vec<_>>().join(" ");
    let ellipsis = if words.chars().count() > LONGEST { "…" } else { "" };
    format!("`{}{ellipsis}`", words.chars().take(LONGEST).collect::<String>())
}

/// Every folded spelling of every key, the longest first.
static SPELLINGS: LazyLock<Vec<(String, Key)>> = LazyLock::new(|| {
    let mut spellings = Vec::new();
    for &key in Key::ALL {
        spellings.push((fold(key.mnemonic()), key));
        spellings.extend(key.other_spellings().iter().map(|&other| (other.to_owned(), key)));
    }
    spellings.sort_by_key(|(spelling, _)| std::cmp::Reverse(spelling.len()));
    spellings
});

/// The key that folded text begins with, and the text after it.
pub(crate) fn leading_key(text: &str) -> Option<(Key, &str)> {
    SPELLINGS.iter().find_map(|(spelling, key)| Some((*key, text.strip_prefix(spelling)?)))
}

/// The step that `key` makes with the operand that folded text begins with, and the text after it.
pub(crate) fn leading_operand(key: Key, text: &str) -> Option<(Step, &str)> {
    let text = match key.operand()? {
        Operand::Memory => text.strip_prefix('m').unwrap_or(text),
        Operand::Label => text,
    };
    let operand = match text.bytes().next()? {
        b's' => Key::ChangeSign,
        b't' => Key::Point,
        digit => Key::from_digit(digit.wrapping_sub(b'0'))?,
    };
    Some((Step::new(key, Some(operand))?, &text[1..]))
}

/// What must follow `key`, for a message.
pub(crate) fn operand_hint(key: Key) -> &'static str {
    match key.operand() {
        Some(Operand::Memory) => "one memory: 0 to 9, s or t",
        _ => "one label from 0 to 9",
    }
}
