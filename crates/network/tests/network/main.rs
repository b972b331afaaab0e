//! The network through its public API, on tokio and in the simulator.

mod covers;
mod errors;
mod fixtures;
mod runs;
mod simulator;
mod watching;
