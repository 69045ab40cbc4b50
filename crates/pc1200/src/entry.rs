//! A number while it is being keyed in.

use std::fmt;

use crate::number::SHOWN_DIGITS;
use crate::{Fault, Key, Number};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry {
    negative: bool,
    digits: i64,
    /// How many digits follow the point, once it has been pressed.
    decimals: Option<u32>,
    /// The exponent's last two digits, once EXP has been pressed.
    exponent: Option<u8>,
    negative_exponent: bool,
}

impl Entry {
    /// Takes a digit, the point, EXP or +/-. Digits past the tenth are dropped.
    pub(crate) fn push(&mut self, key: Key) {
        let has_room =
            self.digits < 10_i64.pow(SHOWN_DIGITS - 1) && self.decimals != Some(SHOWN_DIGITS);
        match (key, key.digit(), &mut self.exponent) {
            (_, Some(digit), Some(exponent)) => *exponent = *exponent % 10 * 10 + digit,
            (_, Some(digit), None) if has_room => {
                self.digits = self.digits * 10 + i64::from(digit);
                self.decimals = self.decimals.map(|decimals| decimals + 1);
            }
            (Key::ChangeSign, _, Some(_)) => self.negative_exponent ^= true,
            (Key::ChangeSign, _, None) => self.negative ^= true,
            (Key::Point, _, None) => self.decimals = self.decimals.or(Some(0)),
            (Key::Exponent, _, None) => self.exponent = Some(0),
            _ => {}
        }
    }

    /// The entry that `key` begins. EXP with no digits before it means 1 EXP.
    pub(crate) fn begun_by(key: Key) -> Self {
        let mut entry = Self { digits: i64::from(key == Key::Exponent), ..Self::default() };
        entry.push(key);
        entry
    }

    pub(crate) fn value(self) -> Result<Number, Fault> {
        let exponent = i32::from(self.exponent.unwrap_or(0));
        let exponent = if self.negative_exponent { -exponent } else { exponent };
        let digits = if self.negative { -self.digits } else { self.digits };
        Number::new(digits, exponent - self.decimals.unwrap_or(0) as i32)
    }
}

/// As typed so far: `2.`, `2.50`, `2.5e-03`.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |negative| if negative { "-" } else { "" };
        let decimals = self.decimals.unwrap_or(0) as usize;
        let mut digits = format!("{:0width$}", self.digits, width = decimals + 1);
        if self.decimals.is_some() {
            digits.insert(digits.len() - decimals, '.');
        }
        write!(f, "{}{digits}", sign(self.negative))?;
        match self.exponent {
            Some(exponent) => write!(f, "e{}{exponent:02}", sign(self.negative_exponent)),
            None => Ok(()),
        }
    }
}
