//! Any exact cover, held to a brute-force count.

mod closure;
mod faults;
mod fixtures;
mod long_search;
mod plunge;
mod search;
mod variants;
