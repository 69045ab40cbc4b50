//! The machine's numbers: twelve decimal digits, of which ten are shown.
//!
//! `dashu-float` does all the arithmetic that rounds. Keystroke programs mostly count and shift
//! digits, where the result is exact and fits a machine word, so that case is tried first.

use std::fmt;
use std::ops::Neg;

use dashu_float::round::mode::HalfAway;
use dashu_float::{Context, DBig, FpError, FpResult, Repr};

use crate::Fault;

const KEPT_DIGITS: u32 = 12;
pub(crate) const SHOWN_DIGITS: u32 = 10;
const MAX_EXPONENT: i32 = 99;
pub(crate) const KEPT: Context<HalfAway> = Context::new(KEPT_DIGITS as usize);
const EXACT: Context<HalfAway> = Context::new(0);
/// Twelve digits moved this far to the left still fit an `i64`.
const SPARE_DIGITS: u32 = 6;

/// A value in a register: zero, or twelve decimal digits with a size from 1e-99 to under 1e100.
///
/// It prints with all its digits, as `-2.5` or `1.5e-12`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Number {
    /// Has no trailing zero, so that equal values are equal field by field.
    significand: i64,
    exponent: i32,
}

impl Number {
    pub(crate) const ZERO: Self = Self { significand: 0, exponent: 0 };
    pub(crate) const ONE: Self = Self { significand: 1, exponent: 0 };
    pub(crate) const TEN: Self = Self { significand: 1, exponent: 1 };
    pub(crate) const PI: Self = Self { significand: 314_159_265_359, exponent: -11 };

    /// `significand × 10^exponent`, rounded to twelve digits. What is too small becomes zero.
    pub(crate) fn new(mut significand: i64, mut exponent: i32) -> Result<Self, Fault> {
        if significand == 0 {
            return Ok(Self::ZERO);
        }
        while significand % 10 == 0 {
            significand /= 10;
            exponent += 1;
        }
        let number = Self { significand, exponent };
        if number.digits() > KEPT_DIGITS {
            return Self::from_big(number.to_big(KEPT_DIGITS));
        }
        match number.magnitude() {
            magnitude if magnitude > MAX_EXPONENT => Err(Fault::Overflow),
            magnitude if magnitude < -MAX_EXPONENT => Ok(Self::ZERO),
            _ => Ok(number),
        }
    }

    /// The nearest binary float.
    pub fn to_f64(self) -> f64 {
        self.repr().to_f64().value()
    }

    /// The value, if it is a whole number that fits.
    pub fn to_i64(self) -> Option<i64> {
        self.significand.checked_mul(10_i64.checked_pow(self.exponent.try_into().ok()?)?)
    }

    pub(crate) fn is_negative(self) -> bool {
        self.significand < 0
    }

    pub(crate) fn is_whole(self) -> bool {
        self.exponent >= 0
    }

    pub(crate) fn is_odd(self) -> bool {
        self.exponent == 0 && self.significand % 2 != 0
    }

    pub(crate) fn is_less_than(self, other: Self) -> bool {
        self.repr() < other.repr()
    }

    pub(crate) fn abs(self) -> Self {
        Self { significand: self.significand.abs(), ..self }
    }

    pub(crate) fn plus(self, other: Self) -> Result<Self, Fault> {
        let (low, high) =
            if self.exponent <= other.exponent { (self, other) } else { (other, self) };
        let shift = high.exponent.abs_diff(low.exponent);
        if shift <= SPARE_DIGITS {
            return Self::new(high.significand * 10_i64.pow(shift) + low.significand, low.exponent);
        }
        // At twelve digits the library misrounds near ties, such as 5.001e14 - 1.000001e26.
        Self::from_result(EXACT.add(&self.repr(), &other.repr()))
    }

    pub(crate) fn minus(self, other: Self) -> Result<Self, Fault> {
        self.plus(-other)
    }

    pub(crate) fn times(self, other: Self) -> Result<Self, Fault> {
        match self.significand.checked_mul(other.significand) {
            Some(product) => Self::new(product, self.exponent + other.exponent),
            None => Self::from_result(KEPT.mul(&self.repr(), &other.repr())),
        }
    }

    pub(crate) fn over(self, divisor: Self) -> Result<Self, Fault> {
        if divisor == Self::ZERO {
            return Err(Fault::DivisionByZero);
        }
        for shift in [0, SPARE_DIGITS] {
            let dividend = self.significand * 10_i64.pow(shift);
            if dividend % divisor.significand == 0 {
                let exponent = self.exponent - divisor.exponent - shift as i32;
                return Self::new(dividend / divisor.significand, exponent);
            }
        }
        Self::from_result(KEPT.div(&self.repr(), &divisor.repr()))
    }

    /// The part after the point, with the number's sign.
    pub(crate) fn fraction(self) -> Result<Self, Fault> {
        match self.exponent.unsigned_abs() {
            _ if self.is_whole() => Ok(Self::ZERO),
            KEPT_DIGITS.. => Ok(self),
            decimals => Self::new(self.significand % 10_i64.pow(decimals), self.exponent),
        }
    }

    /// The number as the display has it, rounded to ten digits.
    pub(crate) fn shown(self) -> String {
        // The largest numbers would round up to an exponent that the display has no room for.
        let largest = Self { significand: self.significand.signum() * 9_999_999_999, exponent: 90 };
        Self::from_big(self.to_big(SHOWN_DIGITS)).unwrap_or(largest).written(SHOWN_DIGITS)
    }

    /// In plain form if at most `room` digits stand on either side of the point, else scientific.
    fn written(self, room: u32) -> String {
        let sign = if self.is_negative() { "-" } else { "" };
        let digits = self.significand.unsigned_abs().to_string();
        let places = self.exponent.unsigned_abs() as usize;
        if self.magnitude() >= room as i32 || self.exponent < -(room as i32) {
            let (first, rest) = digits.split_at(1);
            let point = if rest.is_empty() { "" } else { "." };
            format!("{sign}{first}{point}{rest}e{}", self.magnitude())
        } else if self.is_whole() {
            format!("{sign}{digits}{}", "0".repeat(places))
        } else {
            let padded = format!("{digits:0>width$}", width = places + 1);
            let (whole, decimals) = padded.split_at(padded.len() - places);
            format!("{sign}{whole}.{decimals}")
        }
    }

    fn digits(self) -> u32 {
        self.significand.unsigned_abs().checked_ilog10().unwrap_or(0) + 1
    }

    /// The exponent in scientific notation.
    fn magnitude(self) -> i32 {
        self.exponent + self.digits() as i32 - 1
    }

    pub(crate) fn repr(self) -> Repr<10> {
        Repr::new(self.significand.into(), self.exponent as isize)
    }

    fn to_big(self, digits: u32) -> DBig {
        let exact = DBig::from_parts(self.significand.into(), self.exponent as isize);
        exact.with_precision(digits as usize).value()
    }

    fn from_big(big: DBig) -> Result<Self, Fault> {
        if big.repr().is_infinite() {
            return Err(Fault::Undefined);
        }
        let rounded = big.with_precision(KEPT_DIGITS as usize).value();
        let (significand, exponent) = rounded.into_repr().into_parts();
        let significand = i64::try_from(significand).map_err(|_| Fault::Overflow)?;
        Self::new(significand, exponent.clamp(-1000, 1000) as i32)
    }

    pub(crate) fn from_result(result: FpResult<DBig>) -> Result<Self, Fault> {
        match result {
            Ok(rounded) => Self::from_big(rounded.value()),
            Err(FpError::Overflow(_)) => Err(Fault::Overflow),
            Err(FpError::Underflow(_)) => Ok(Self::ZERO),
            Err(_) => Err(Fault::Undefined),
        }
    }
}

impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self { significand: -self.significand, ..self }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.written(KEPT_DIGITS))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn numbers() -> impl Strategy<Value = Number> {
        let significand = (0..=12_u32).prop_flat_map(|n| 1 - 10_i64.pow(n)..10_i64.pow(n));
        let exponent = prop_oneof![3 => -8..8, 1 => -99..88];
        (significand, exponent).prop_map(|(s, e)| Number::new(s, e).unwrap())
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000,
            rng_seed: RngSeed::Fixed(1977),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn word_arithmetic_agrees_with_the_library(a in numbers(), b in numbers()) {
            // Wide enough for any sum or product to be exact before it is rounded.
            let wide = Context::<HalfAway>::new(250);
            let (x, y) = (&a.repr(), &b.repr());
            prop_assert_eq!(a.plus(b), Number::from_result(wide.add(x, y)));
            prop_assert_eq!(a.minus(b), Number::from_result(wide.sub(x, y)));
            prop_assert_eq!(a.times(b), Number::from_result(wide.mul(x, y)));
            prop_assert_eq!(a.fraction(), Number::from_big(a.to_big(12).fract()));
            prop_assert_eq!(a.is_less_than(b), a.to_f64() < b.to_f64());
            if b != Number::ZERO {
                prop_assert_eq!(a.over(b), Number::from_result(wide.div(x, y)));
            }
        }

        #[test]
        fn a_printed_number_has_its_value(a in numbers()) {
            prop_assert_eq!(a.to_string().parse::<f64>().unwrap(), a.to_f64());
            let shown: f64 = a.shown().parse().unwrap();
            prop_assert!((shown - a.to_f64()).abs() <= 5.01e-10 * shown.abs());
        }
    }
}
