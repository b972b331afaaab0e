//! A step: what it decides, on what grounds, and in what words.

use sudonet_grid::{CandidateId, GroupId, Rule};

use crate::technique::Technique;

/// One placement, one pattern or chain with all its removals, or one guess.
///
/// It displays as a paragraph. The alternate form, `{:#}`, also lists the steps within a nested
/// net.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// How it was found.
    pub source: Source,
    /// The network's rule. `None` for a guess, and for what a constraint or a custom group decides.
    pub rule: Option<Rule>,
    /// What players call it.
    pub technique: Technique,
    /// Its heading: the technique, or the name of the constraint that it rests on.
    pub title: String,
    /// Its sentences.
    pub text: String,
    /// The candidate that it makes true.
    pub placed: Option<CandidateId>,
    /// The candidates that it rules out, including the rivals of one that it places.
    pub removed: Vec<CandidateId>,
    /// The groups that it reasons from, such as a single's group or the rows of a fish. Each
    /// constraint that it uses is among them, so that a picture can outline it.
    pub bases: Vec<GroupId>,
    /// For a pattern, the groups that hold all the live candidates of the bases.
    pub hosts: Vec<GroupId>,
    /// The live candidates that its proof is made of.
    pub evidence: Vec<CandidateId>,
    /// Where to look, such as `box 2`.
    pub place: Option<String>,
    /// A net's consequences, or the variant's rules that a single depends on.
    pub lines: Vec<Line>,
    /// The links of a chain or a net, in the order in which they are read.
    pub arrows: Vec<Arrow>,
    /// A chain, in Eureka notation.
    pub eureka: Option<String>,
    /// The short form of a single, such as `r3c5=7 (box 2)`, for a list of singles.
    pub brief: Option<String>,
    /// Sentences that go under the text, such as `Uses steps 2 and 5.`
    pub remarks: Vec<String>,
}

/// The two ways to find steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// It is the easiest step that a player could take next.
    Coach,
    /// It is a message of a recorded run. Such a step has no `evidence`, `place`, `lines`,
    /// `arrows`, `eureka` or `brief`: its `text` holds its whole proof.
    Trace,
}

/// One line of a proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// How many levels it is indented by.
    pub depth: usize,
    /// Its words.
    pub text: String,
    /// The candidate that it makes true, under a supposition.
    pub makes: Option<CandidateId>,
}

/// One link of a chain or a net, for drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    /// The candidate whose value is known.
    pub from: CandidateId,
    /// The candidate whose value follows.
    pub to: CandidateId,
    /// The value that follows.
    pub truth: bool,
}

impl Step {
    /// A step that has its technique's title, and nothing else filled in yet.
    pub fn new(source: Source, rule: Option<Rule>, technique: Technique) -> Self {
        Self {
            source,
            rule,
            technique,
            title: technique.title(),
            text: String::new(),
            placed: None,
            removed: Vec::new(),
            bases: Vec::new(),
            hosts: Vec::new(),
            evidence: Vec::new(),
            place: None,
            lines: Vec::new(),
            arrows: Vec::new(),
            eureka: None,
            brief: None,
            remarks: Vec::new(),
        }
    }
}

impl Line {
    /// A line that is not indented, and makes nothing true.
    pub fn note(text: String) -> Self {
        Self {
            depth: 0,
            text,
            makes: None,
        }
    }
}
