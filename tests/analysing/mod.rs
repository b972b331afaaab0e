//! `sudonet analyse`, and the library behind it.

mod agreement;
mod brute_force;
mod clues;
mod drafts;
mod library;
mod records;
