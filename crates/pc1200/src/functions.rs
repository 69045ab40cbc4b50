//! The scientific functions, each rounded to the twelve digits that the machine keeps.

use dashu_float::Context;

use crate::number::KEPT;
use crate::{Fault, Key, Number};

/// The position of the DEG/RAD/GRAD slide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Angle {
    /// DEG: 360 to the turn.
    #[default]
    Degrees,
    /// RAD: 2π to the turn.
    Radians,
    /// GRAD: 400 to the turn.
    Grads,
}

impl Angle {
    /// Working in parts of a turn, and not by way of radians, makes sin 180° exactly zero.
    fn parts_of_a_turn(self) -> Option<usize> {
        match self {
            Self::Degrees => Some(360),
            Self::Radians => None,
            Self::Grads => Some(400),
        }
    }
}

/// What a key of one argument makes of `x`. Any other key leaves it alone.
pub(crate) fn apply(key: Key, x: Number, angle: Angle) -> Result<Number, Fault> {
    match key {
        Key::ChangeSign => Ok(-x),
        Key::Fraction => x.fraction(),
        Key::Square => x.times(x),
        Key::Reciprocal => Number::ONE.over(x),
        Key::Factorial => factorial(x),
        Key::PowerOfTen => power(Number::TEN, x),
        Key::PowerOfE if x.to_f64() > 240.0 => Err(Fault::Overflow),
        Key::PowerOfE if x.to_f64() < -240.0 => Ok(Number::ZERO),
        _ => irrational(key, x, angle),
    }
}

fn irrational(key: Key, number: Number, angle: Angle) -> Result<Number, Fault> {
    let x = &number.repr();
    Number::from_result(match (key, angle.parts_of_a_turn()) {
        (Key::SquareRoot, _) => KEPT.sqrt(x),
        (Key::CubeRoot, _) => KEPT.cbrt(x),
        (Key::Ln, _) => KEPT.ln(x, None),
        (Key::Log, _) => KEPT.log10(x, None),
        (Key::PowerOfE, _) => KEPT.exp(x, None),
        (Key::Sin, None) => KEPT.sin(x, None),
        (Key::Cos, None) => KEPT.cos(x, None),
        (Key::Tan, None) => KEPT.tan(x, None),
        (Key::ArcSin, None) => KEPT.asin(x, None),
        (Key::ArcCos, None) => KEPT.acos(x, None),
        (Key::ArcTan, None) => KEPT.atan(x, None),
        (Key::Sin, Some(turn)) => KEPT.sin_unit(x, turn, None),
        (Key::Cos, Some(turn)) => KEPT.cos_unit(x, turn, None),
        (Key::Tan, Some(turn)) => KEPT.tan_unit(x, turn, None),
        (Key::ArcSin, Some(turn)) => KEPT.asin_unit(x, turn, None),
        (Key::ArcCos, Some(turn)) => KEPT.acos_unit(x, turn, None),
        (Key::ArcTan, Some(turn)) => KEPT.atan_unit(x, turn, None),
        _ => return Ok(number),
    })
}

fn factorial(x: Number) -> Result<Number, Fault> {
    if x.is_negative() || !x.is_whole() {
        return Err(Fault::Undefined);
    }
    let n = x.to_i64().filter(|&n| n < 70).ok_or(Fault::Overflow)?;
    let exact = (2..=n).fold(dashu_float::DBig::ONE, |product, factor| {
        product.with_precision(100).value() * factor
    });
    Number::from_result(Ok(exact.with_precision(KEPT.precision())))
}

pub(crate) fn power(base: Number, exponent: Number) -> Result<Number, Fault> {
    if base == Number::ZERO {
        return match exponent {
            Number::ZERO => Err(Fault::Undefined),
            _ if exponent.is_negative() => Err(Fault::DivisionByZero),
            _ => Ok(Number::ZERO),
        };
    }
    if base.is_negative() {
        if !exponent.is_whole() {
            return Err(Fault::Undefined);
        }
        return power(base.abs(), exponent)
            .map(|size| if exponent.is_odd() { -size } else { size });
    }
    // An estimate keeps the library from working out a number with 1e99 digits.
    match exponent.to_f64() * base.to_f64().log10() {
        _ if base == Number::ONE => Ok(base),
        101.0.. => Err(Fault::Overflow),
        ..-101.0 => Ok(Number::ZERO),
        _ => {
            // The library cannot settle a power that lies exactly half way between two of its
            // numbers, such as 2.25^5.5 at twelve digits. At another length it does not.
            let at = |digits| Context::new(digits).powf(&base.repr(), &exponent.repr(), None);
            Number::from_result(at(24).or_else(|_| at(25)))
        }
    }
}
