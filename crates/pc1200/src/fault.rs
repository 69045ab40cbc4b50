//! Why the machine is in its error state.

/// The cause of the error state. The display shows only `E`; CA clears it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A division by zero, by whichever key.
    #[error("division by zero")]
    DivisionByZero,
    /// A result of 1e100 or more in size.
    #[error("overflow: numbers must stay below 1e100")]
    Overflow,
    /// An argument such as that of √-1, ln 0 or tan 90°.
    #[error("the function is not defined for this number")]
    Undefined,
    /// A fifth open bracket.
    #[error("more than four open brackets")]
    TooManyBrackets,
    /// A fourth nested subroutine call.
    #[error("more than three nested subroutine calls")]
    TooManyCalls,
    /// A jump to a label that the program lacks.
    #[error("the program has no LBL {0}")]
    MissingLabel(u8),
}
