//! Every kind of constraint is written twice: as actors in a cover, and as the checker's test.
//! These tests hold the two to each other, and to the rule as setters state it.

mod brute_force;
mod examples;
mod grids;
mod limits;
mod random;
