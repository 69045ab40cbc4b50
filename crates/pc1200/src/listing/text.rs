//! From bytes to lines, less what editors and forums add.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::spelling::{half_width, printable};

/// A line that is not blank or all comment.
pub(super) struct Line {
    /// From 1.
    pub number: usize,
    /// What stands before the comment, as it was written.
    pub written: String,
    pub comment: String,
}

pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // A listing is mostly ASCII, so in UTF-16 about every other byte is zero.
    let zeros_from = |first| bytes.iter().skip(first).step_by(2).filter(|&&b| b == 0).count();
    let encoding = if zeros_from(1) > bytes.len() / 4 {
        UTF_16LE
    } else if zeros_from(0) > bytes.len() / 4 {
        UTF_16BE
    } else if bytes.utf8_chunks().any(|chunk| chunk.valid().contains(['→', '×', '÷']))
        || str::from_utf8(bytes).is_ok()
    {
        // One stray byte in the prose does not undo signs that are plainly UTF-8.
        UTF_8
    } else {
        WINDOWS_1252
    };
    // A byte-order mark overrules the guess.
    encoding.decode(bytes).0
}

/// What is left of a page's markup when its source is copied.
const MARKUP: [(&str, &str); 11] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&nbsp;", " "),
    ("&rarr;", "→"),
    ("&times;", "×"),
    ("&divide;", "÷"),
    ("[code]", ""),
    ("[/code]", ""),
    ("[CODE]", ""),
    ("[/CODE]", ""),
    ("```", ";"),
];

pub(super) fn lines(text: &str) -> Vec<Line> {
    let text = MARKUP.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    let lines = text.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']);
    lines.zip(1..).filter_map(|(line, number)| split_comment(line, number)).collect()
}

fn split_comment(line: &str, number: usize) -> Option<Line> {
    let mark = line.char_indices().find(|&(index, character)| {
        matches!(half_width(character), ';' | '#') || line[index..].starts_with("//")
    });
    let (written, comment) = match mark {
        Some((index, '/')) => (&line[..index], &line[index + 2..]),
        Some((index, mark)) => (&line[..index], &line[index + mark.len_utf8()..]),
        None => (line, ""),
    };
    // Quoted replies begin with `>`, and tables have bars between their columns.
    let written: String = printable(written).chars().map(half_width).collect();
    let written = written.replace('|', " ");
    let written = written.trim_start_matches(['>', ' ']).trim_end().to_owned();
    let comment = printable(comment).trim().to_owned();
    (!written.is_empty()).then_some(Line { number, written, comment })
}
