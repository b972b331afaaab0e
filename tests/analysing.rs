//! `sudonet analyse`.
