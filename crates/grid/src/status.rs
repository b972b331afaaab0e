//! The one word that says how a solve ended.

/// How a solve ended, without the details that a [`Verdict`](crate::Verdict) carries.
///
/// It displays as its name in output, parses from that name, and can be compared with it.
///
/// ```
/// use sudonet_grid::Status;
///
/// assert_eq!(Status::Stalled.to_string(), "stalled");
/// assert_eq!("limit".parse(), Ok(Status::Limit));
/// assert!(Status::Solved == "solved");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Status {
    /// A solution was found and checked.
    Solved,
    /// The rules ran out, and search is off.
    Stalled,
    /// There is no solution.
    Unsolvable,
    /// There are at least two solutions.
    Multiple,
    /// A budget of guesses or time ran out.
    Limit,
    /// A duplicated message may have caused the contradiction, so it proves nothing.
    Faulted,
    /// The input could not be read, so nothing was solved. No verdict has this status.
    Invalid,
}

impl Status {
    /// Its name in output, such as `solved`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A program may compare a status with its name, as the embedding guide does.
impl PartialEq<&str> for Status {
    fn eq(&self, name: &&str) -> bool {
        self.name() == *name
    }
}
