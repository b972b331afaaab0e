//! The puzzle and the flags that a visitor has chosen.

use serde::{Deserialize, Serialize};

/// The longest text that a server can start with. The page sends it back in each request, which
/// needs as much room again for the flags and for JSON's quoting.
pub const MOST_TEXT_BYTES: usize = 1_000_000;

/// A puzzle, and how to read and solve it.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Settings {
    /// The puzzle as it was typed.
    pub text: String,
    /// The flags of the command line that apply to it.
    pub flags: Vec<Flag>,
}

/// A flag of the command line. In JSON it is the pair `[name, value]`.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(from = "[String; 2]", into = "[String; 2]")]
pub struct Flag {
    pub(crate) name: String,
    pub(crate) value: String,
}

impl Flag {
    /// A flag by its long name, without the dashes.
    pub fn new(name: &str, value: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            value: value.into(),
        }
    }
}

impl From<[String; 2]> for Flag {
    fn from([name, value]: [String; 2]) -> Self {
        Self { name, value }
    }
}

impl From<Flag> for [String; 2] {
    fn from(flag: Flag) -> Self {
        [flag.name, flag.value]
    }
}
