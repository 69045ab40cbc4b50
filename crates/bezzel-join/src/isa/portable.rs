//! Plain Rust, which the compiler turns into whatever vectors the target always has.

use std::array;

use super::Isa;
use crate::bits::Bits;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Isa for Portable {
    type Vector = Bits;

    /// The compiler gives up on vectorising their longer code.
    const HAS_TWINS: bool = false;

    #[inline(never)]
    fn vectorize<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }

    #[inline(always)]
    fn load(self, bits: &Bits) -> Bits {
        *bits
    }

    #[inline(always)]
    fn store(self, bits: &mut Bits, vector: Bits) {
        *bits = vector;
    }

    #[inline(always)]
    fn and(self, a: Bits, b: Bits) -> Bits {
        a & b
    }

    #[inline(always)]
    fn or(self, a: Bits, b: Bits) -> Bits {
        a | b
    }

    #[inline(always)]
    fn xor(self, a: Bits, b: Bits) -> Bits {
        Bits(array::from_fn(|i| a.0[i] ^ b.0[i]))
    }

    #[inline(always)]
    fn word_flags(self, vector: Bits) -> u8 {
        vector.0.iter().rfold(0, |mask, &word| mask << 1 | u8::from(word != 0))
    }

    #[inline(always)]
    fn is_zero(self, vector: Bits) -> bool {
        vector.is_empty()
    }
}
