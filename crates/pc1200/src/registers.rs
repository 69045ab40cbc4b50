//! The calculator proper: the registers, and what each calculating key does to them.

use crate::entry::Entry;
use crate::functions::{self, Angle};
use crate::{Fault, Key, Memory, Number, Step};

const BRACKET_REGISTERS: usize = 4;

/// An operator with one of its operands: the left while it is pending, the right as the constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Half {
    operator: Key,
    operand: Number,
}

fn operate(left: Number, operator: Key, right: Number) -> Result<Number, Fault> {
    match operator {
        Key::Add => left.plus(right),
        Key::Subtract => left.minus(right),
        Key::Multiply => left.times(right),
        Key::Divide => left.over(right),
        _ => functions::power(left, right),
    }
}

/// The three statistics registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// n
    pub count: Number,
    /// Σx
    pub sum: Number,
    /// Σx²
    pub sum_of_squares: Number,
}

impl Statistics {
    fn with(self, x: Number) -> Result<Self, Fault> {
        Ok(Self {
            count: self.count.plus(Number::ONE)?,
            sum: self.sum.plus(x)?,
            sum_of_squares: self.sum_of_squares.plus(x.times(x)?)?,
        })
    }

    fn mean(self) -> Result<Number, Fault> {
        self.sum.over(self.count)
    }

    fn sample_deviation(self) -> Result<Number, Fault> {
        let spread = self.sum_of_squares.minus(self.mean()?.times(self.sum)?)?;
        let variance = spread.over(self.count.minus(Number::ONE)?)?;
        // Rounding can take the variance of equal values just below zero.
        let variance = if variance.is_negative() { Number::ZERO } else { variance };
        functions::apply(Key::SquareRoot, variance, Angle::default())
    }
}

/// Every register that holds a number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    x: Number,
    /// Stands in for x until a key ends it.
    entry: Option<Entry>,
    /// The y register and its operator.
    pending: Option<Half>,
    /// Nothing has supplied an operand since the last operator, so another replaces that one.
    awaits_operand: bool,
    constant: Option<Half>,
    /// What was pending at each open bracket.
    brackets: Vec<Option<Half>>,
    memories: [Number; 12],
    statistics: Statistics,
}

impl Registers {
    /// The number on the display, with its two hidden digits.
    pub fn x(&self) -> Number {
        self.entry.and_then(|entry| entry.value().ok()).unwrap_or(self.x)
    }

    /// The left operand and its operator, while an operation is pending.
    pub fn y(&self) -> Option<(Number, Key)> {
        self.pending.map(|half| (half.operand, half.operator))
    }

    /// The operator and right operand that another `=` would apply.
    pub fn constant(&self) -> Option<(Key, Number)> {
        self.constant.map(|half| (half.operator, half.operand))
    }

    /// For each open bracket, from the outermost, the operation that waits for it to close.
    pub fn brackets(&self) -> impl ExactSizeIterator<Item = Option<(Number, Key)>> {
        self.brackets.iter().map(|outer| outer.map(|half| (half.operand, half.operator)))
    }

    /// What a memory holds.
    pub fn memory(&self, memory: Memory) -> Number {
        self.memories[usize::from(memory.0)]
    }

    /// n, Σx and Σx².
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    pub(crate) fn shown(&self) -> String {
        self.entry.map_or_else(|| self.x.shown(), |entry| entry.to_string())
    }

    /// CA: everything but the memories.
    pub(crate) fn clear(&mut self) {
        *self = Self { memories: self.memories, ..Self::default() };
    }

    /// Ends the number being keyed in, if any, and returns x.
    pub(crate) fn settle(&mut self) -> Result<Number, Fault> {
        if let Some(entry) = self.entry.take() {
            self.supply(entry.value()?);
        }
        Ok(self.x)
    }

    /// Carries out any step but those that steer a program.
    pub(crate) fn execute(&mut self, step: Step, angle: Angle) -> Result<(), Fault> {
        let key = step.key();
        let begins_number = key.digit().is_some() || matches!(key, Key::Point | Key::Exponent);
        match (&mut self.entry, key) {
            (Some(entry), _) if begins_number || key == Key::ChangeSign => entry.push(key),
            (None, _) if begins_number => self.entry = Some(Entry::begun_by(key)),
            (_, Key::ClearAll) => self.clear(),
            (_, Key::ClearEntry) => {
                self.entry = None;
                self.supply(Number::ZERO);
            }
            _ => return self.calculate(step, angle),
        }
        Ok(())
    }

    fn calculate(&mut self, step: Step, angle: Angle) -> Result<(), Fault> {
        let x = self.settle()?;
        let memory = usize::from(step.memory().0);
        match step.key() {
            key @ (Key::Add | Key::Subtract | Key::Multiply | Key::Divide | Key::Power) => {
                if !self.awaits_operand {
                    self.finish_pending()?;
                }
                self.pending = Some(Half { operator: key, operand: self.x });
                self.awaits_operand = true;
                self.constant = None;
            }
            Key::Equals => self.equals()?,
            Key::OpenBracket if self.brackets.len() == BRACKET_REGISTERS => {
                return Err(Fault::TooManyBrackets);
            }
            Key::OpenBracket => self.brackets.push(self.pending.take()),
            Key::CloseBracket => self.close_bracket()?,

            Key::Store => self.memories[memory] = x,
            Key::Recall => self.supply(self.memories[memory]),
            Key::AddToMemory => self.memories[memory] = self.memories[memory].plus(x)?,
            Key::ClearMemories => self.memories = Default::default(),
            Key::Pi => self.supply(Number::PI),

            Key::Data => {
                self.statistics = self.statistics.with(x)?;
                self.supply(self.statistics.count);
            }
            Key::Count => self.supply(self.statistics.count),
            Key::Sum => self.supply(self.statistics.sum),
            Key::SumOfSquares => self.supply(self.statistics.sum_of_squares),
            Key::Mean => self.supply(self.statistics.mean()?),
            Key::Deviation => self.supply(self.statistics.sample_deviation()?),

            function => self.supply(functions::apply(function, x, angle)?),
        }
        Ok(())
    }

    fn supply(&mut self, operand: Number) {
        self.x = operand;
        self.awaits_operand = false;
    }

    fn finish_pending(&mut self) -> Result<(), Fault> {
        if let Some(Half { operator, operand }) = self.pending.take() {
            self.supply(operate(operand, operator, self.x)?);
        }
        Ok(())
    }

    fn close_bracket(&mut self) -> Result<(), Fault> {
        if let Some(outer) = self.brackets.pop() {
            self.finish_pending()?;
            self.pending = outer;
            self.awaits_operand = false;
        }
        Ok(())
    }

    fn equals(&mut self) -> Result<(), Fault> {
        while !self.brackets.is_empty() {
            self.close_bracket()?;
        }
        match (self.pending, self.constant) {
            (Some(Half { operator, .. }), _) => {
                self.constant = Some(Half { operator, operand: self.x });
                self.finish_pending()?;
            }
            (None, Some(Half { operator, operand })) => {
                self.supply(operate(self.x, operator, operand)?);
            }
            (None, None) => {}
        }
        Ok(())
    }
}
