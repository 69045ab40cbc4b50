//! The step on one line: a mnemonic, a key code, or the code and then the mnemonic.

use super::error::Cause;
use crate::Step;
use crate::code::StepCode;
use crate::spelling::{fold, leading_key, leading_operand};

/// The most words in a code (`F - 13 - 05`) and in a mnemonic (`x - > M s`).
const MOST_WORDS: usize = 5;

pub(super) fn read_step(written: &str) -> Result<Step, Cause> {
    let folded = fold(written);
    let words: Vec<&str> = folded.split_whitespace().take(2 * MOST_WORDS + 1).collect();
    let unknown = || Cause::UnknownKey(written.into());
    if words.is_empty() {
        return Err(Cause::NoKey);
    }
    for length in (1..=words.len().min(MOST_WORDS)).rev() {
        let Some(code) = StepCode::parse(&words[..length].join(" ")) else { continue };
        if length == words.len() {
            return code.step().ok_or_else(|| Cause::UnknownCode(written.into()));
        }
        let step = mnemonic(&words[length..]).ok_or_else(unknown)??;
        return if code.allows(step) { Ok(step) } else { Err(Cause::Contradiction { code, step }) };
    }
    mnemonic(&words).ok_or_else(unknown)?
}

/// `None` if the words name no key.
fn mnemonic(words: &[&str]) -> Option<Result<Step, Cause>> {
    let text = words.concat();
    // The shift may be spelled out, as in `F LBL 5`.
    let after_shift = || {
        let found = leading_key(text.strip_prefix('f')?.trim_start_matches('-'))?;
        found.0.code().is_none_or(|code| code.shifted).then_some(found)
    };
    let (key, rest) = leading_key(&text).or_else(after_shift)?;
    if key.operand().is_none() {
        return rest.is_empty().then(|| Step::new(key, None).ok_or(Cause::NotAStep(key)));
    }
    Some(match leading_operand(key, rest) {
        Some((step, "")) => Ok(step),
        _ => Err(Cause::BadOperand(key)),
    })
}
