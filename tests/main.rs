//! End-to-end tests of the `sudonet` binary.
