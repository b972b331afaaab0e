//! The first stage: a stream of bytes becomes lines of UTF-8, in bounded memory.

pub(crate) mod input;
pub(crate) mod metered;
pub(crate) mod stop;
