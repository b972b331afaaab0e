//! Sets of 256 bits, for the engines that work on many candidates or puzzles at once.
//!
//! Each operation is always inlined, so that in a caller with vector instructions enabled it
//! compiles to a single instruction.

/// 256 bits, which fill one AVX2 register.
pub type Block = [u64; 4];

/// The bits of both.
#[inline(always)]
pub fn and(a: Block, b: Block) -> Block {
    [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]]
}

/// The bits of either.
#[inline(always)]
pub fn or(a: Block, b: Block) -> Block {
    [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]]
}

/// The bits of just one.
#[inline(always)]
pub fn xor(a: Block, b: Block) -> Block {
    [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]]
}

/// The bits of `a` that are not in `b`.
#[inline(always)]
pub fn without(a: Block, b: Block) -> Block {
    [a[0] & !b[0], a[1] & !b[1], a[2] & !b[2], a[3] & !b[3]]
}

/// Whether no bit is set.
#[inline(always)]
pub fn is_empty(block: Block) -> bool {
    block[0] | block[1] | block[2] | block[3] == 0
}
