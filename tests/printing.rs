//! Booklets, from `print` and `generate`.
