//! A line as its whole numbers and the text between them, which tells how they belong together.

/// The value of `-1`, and of a sign such as `_` that stands for no queen.
pub(super) const EMPTY: i64 = -1;

const PLACEHOLDERS: [&str; 8] = ["_", ".", "?", "None", "null", "nil", "NA", "NaN"];

#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    pub value: i64,
    /// As written. A placeholder has none.
    pub digits: &'a str,
    /// Everything since the number before.
    pub gap: &'a str,
}

impl<'a> Number<'a> {
    /// The letters that it is written up against, as in `b4`, or paired with, as in `(b, 4)`.
    pub(super) fn name(&self) -> &'a str {
        let before = self.gap.trim_end_matches(' ').strip_suffix(',').unwrap_or("");
        let before = before.trim_end_matches(['\'', '"']);
        let opening = before.strip_suffix(|c: char| c.is_ascii_alphabetic()).unwrap_or("");
        if opening.trim_end_matches(['\'', '"']).ends_with(['(', '[']) {
            return &before[opening.len()..];
        }
        &self.gap[self.gap.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..]
    }

    /// The last word before it, as in `row = 4`.
    pub(super) fn label(&self) -> &'a str {
        self.gap.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or("")
    }

    /// Too large for any board where it does not fit.
    pub(super) fn coordinate(&self) -> u32 {
        u32::try_from(self.value).unwrap_or(u32::MAX)
    }
}

#[derive(Default)]
pub(super) struct Numbers<'a> {
    pub all: Vec<Number<'a>>,
    /// Everything after the last number.
    pub tail: &'a str,
}

impl<'a> Numbers<'a> {
    /// Fractions, ranges, times and dates are part of the text between the numbers.
    pub(super) fn read(&mut self, line: &'a str) {
        self.all.clear();
        let (bytes, mut at, mut gap_start) = (line.as_bytes(), 0, 0);
        let is_edge = |at: usize| bytes.get(at).is_none_or(|byte| b" \t\n,;[]()'\"".contains(byte));
        while at < bytes.len() {
            let mut start = at;
            let (mut value, mut digits) = (EMPTY, "");
            if bytes[at].is_ascii_digit() {
                digits = leading_digits(&line[at..]);
                let (length, whole) = measure(&line[at..], digits);
                at += length;
                let Some(whole) = whole else { continue };
                value = whole;
                if start > 0 && bytes[start - 1] == b'-' && is_edge(start.wrapping_sub(2)) {
                    (value, start) = (-value, start - 1);
                }
            } else if b"_.?Nn".contains(&bytes[at])
                && is_edge(at.wrapping_sub(1))
                && !matches!(bytes.get(at.wrapping_sub(1)), Some(b']' | b')'))
                && let Some(sign) = PLACEHOLDERS.iter().find(|sign| line[at..].starts_with(**sign))
                && is_edge(at + sign.len())
            {
                at += sign.len();
            } else {
                at += 1;
                continue;
            }
            self.all.push(Number { value, digits, gap: &line[gap_start..start] });
            gap_start = at;
        }
        self.tail = &line[gap_start..];
    }

    /// The text after a number.
    pub(super) fn after(&self, index: usize) -> &'a str {
        self.all.get(index + 1).map_or(self.tail, |next| next.gap)
    }

    pub(super) fn has_words(&self) -> bool {
        has_letters(self.tail) || self.all.iter().any(|number| has_letters(number.gap))
    }
}

pub(super) fn has_letters(text: &str) -> bool {
    text.chars().any(char::is_alphabetic)
}

fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

/// The length of the figure that starts with these digits, and its value if it is a whole number.
fn measure(text: &str, digits: &str) -> (usize, Option<i64>) {
    let rest = &text[digits.len()..];
    if !rest.starts_with(['.', ':', '-', '/']) {
        return (digits.len(), Some(digits.parse().unwrap_or(i64::MAX)));
    }
    if let Some(end) = rest.strip_prefix("..").map(leading_digits).filter(|end| !end.is_empty()) {
        return (digits.len() + 2 + end.len(), None);
    }
    if let Some(fraction) =
        rest.strip_prefix('.').map(leading_digits).filter(|part| !part.is_empty())
    {
        let mut length = digits.len() + 1 + fraction.len();
        if matches!(text.as_bytes()[length..], [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..]) {
            length += 2 + leading_digits(&text[length + 2..]).len();
        }
        let value = text[..length].parse::<f64>().ok().filter(|value| value.fract() == 0.0);
        return (length, value.map(|value| value as i64));
    }
    let fits = |shape: &&&str| {
        let is_like = |(a, b): (u8, u8)| if a == b'0' { b.is_ascii_digit() } else { a == b };
        let ends = |&byte: &u8| !byte.is_ascii_digit() && !b"-/".contains(&byte);
        text.len() >= shape.len()
            && shape.bytes().zip(text.bytes()).all(is_like)
            && text.as_bytes().get(shape.len()).is_none_or(ends)
    };
    let stamps =
        ["00:00:00,000", "00:00:00.000", "00:00:00", "0:00:00", "0000-00-00", "00/00/0000"];
    match stamps.iter().find(fits) {
        Some(shape) => (shape.len(), None),
        None => (digits.len(), Some(digits.parse().unwrap_or(i64::MAX))),
    }
}
