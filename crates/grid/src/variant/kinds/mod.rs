//! A file for each kind of constraint. `thermometer.rs` is a short one to start from.

mod anti_king;
mod anti_knight;
mod black_dot;
mod cage;
mod diagonal;
mod disjoint;
mod extra_region;
mod no_difference;
mod no_ratio;
mod no_xv;
mod palindrome;
mod parity;
mod regions;
mod thermometer;
mod whisper;
mod white_dot;
mod windoku;
mod xv;

pub(super) use self::anti_king::AntiKing;
pub(super) use self::anti_knight::AntiKnight;
pub(super) use self::black_dot::BlackDot;
pub(super) use self::cage::Cage;
pub(super) use self::diagonal::Diagonal;
pub(super) use self::disjoint::Disjoint;
pub(super) use self::extra_region::ExtraRegion;
pub(super) use self::no_difference::NoDifference;
pub(super) use self::no_ratio::NoRatio;
pub(super) use self::no_xv::NoXv;
pub(super) use self::palindrome::Palindrome;
pub(super) use self::parity::Parity;
pub(super) use self::regions::Regions;
pub(super) use self::thermometer::Thermometer;
pub(super) use self::whisper::Whisper;
pub(super) use self::white_dot::WhiteDot;
pub(super) use self::windoku::Windoku;
pub(super) use self::xv::Xv;
