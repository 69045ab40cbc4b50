//! From a file's bytes to text.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A file's bytes as text whose lines end in `\n`, however it was saved: as UTF-8 or UTF-16, with
/// or without a byte-order mark, or as Windows-1252.
///
/// ```
/// assert_eq!(bezzel::decode(b"\xff\xfeQ\0\r\0\n\0"), "Q\n");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // Boards are mostly ASCII, so in UTF-16 about every other byte is zero.
    let head = &bytes[..bytes.len().min(4096)];
    let zeros_from = |first| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let encoding = if zeros_from(1) > head.len() / 8 {
        UTF_16LE
    } else if zeros_from(0) > head.len() / 8 {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() || has_wide_character(bytes) {
        UTF_8
    } else {
        WINDOWS_1252
    };
    // A byte-order mark overrules the guess.
    let text = encoding.decode(bytes).0;
    if text.contains('\r') {
        // Windows doubles the `\r` of a program that writes its own.
        return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    text
}

/// One stray byte in the prose does not undo chess pieces that are plainly UTF-8.
fn has_wide_character(bytes: &[u8]) -> bool {
    bytes.utf8_chunks().any(|chunk| chunk.valid().chars().any(|c| c.len_utf8() > 2))
}
