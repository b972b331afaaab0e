//! Records real runs, and checks the record, the exports and the explanations.

mod causes;
mod constraints;
mod exports;
mod fixtures;
mod problems;
mod steps;
mod transports;
mod verdicts;
