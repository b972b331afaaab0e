//! What is believed of each candidate.

use crate::{CandidateId, Cover};

/// For each candidate of a cover: true, false (ruled out) or still open.
///
/// A candidate is *live* unless it is ruled out. Methods that take an id panic if the cover has
/// no such id.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Marks(Box<[Option<bool>]>);

impl Marks {
    /// Every candidate open.
    pub fn open(cover: &Cover) -> Self {
        Self(vec![None; cover.candidates().len()].into())
    }

    /// A candidate's truth, if it is decided.
    #[inline]
    pub fn belief(&self, candidate: CandidateId) -> Option<bool> {
        self.0[candidate.index()]
    }

    /// Whether a candidate is not ruled out.
    #[inline]
    pub fn is_live(&self, candidate: CandidateId) -> bool {
        self.belief(candidate) != Some(false)
    }

    /// Decides one candidate, and deduces nothing from it.
    #[inline]
    pub fn set(&mut self, candidate: CandidateId, truth: bool) {
        self.0[candidate.index()] = Some(truth);
    }

    /// Every candidate, with its truth if it is decided.
    pub fn beliefs(&self) -> impl ExactSizeIterator<Item = (CandidateId, Option<bool>)> + Clone {
        self.0
            .iter()
            .enumerate()
            .map(|(index, &belief)| (CandidateId::new(index), belief))
    }

    /// Every candidate's belief, at its [index](CandidateId::index).
    #[inline]
    pub fn as_slice(&self) -> &[Option<bool>] {
        &self.0
    }

    /// The decided candidates, with their truth.
    pub fn decided(&self) -> impl Iterator<Item = (CandidateId, bool)> + Clone {
        self.beliefs()
            .filter_map(|(candidate, belief)| Some((candidate, belief?)))
    }

    /// The candidates that are not ruled out.
    pub fn live(&self) -> impl Iterator<Item = CandidateId> + Clone {
        self.beliefs()
            .filter(|&(_, belief)| belief != Some(false))
            .map(|(candidate, _)| candidate)
    }

    /// The candidates that have this belief. `None` gives those that are still open.
    pub fn with(&self, wanted: Option<bool>) -> impl Iterator<Item = CandidateId> + Clone {
        self.beliefs()
            .filter(move |&(_, belief)| belief == wanted)
            .map(|(candidate, _)| candidate)
    }

    /// The marks of just the first `count` candidates. In a variant, those of the grid come first,
    /// and those that its constraints add come after.
    #[must_use]
    pub fn first(&self, count: usize) -> Self {
        Self(self.0[..count].into())
    }

    /// Whether every candidate is decided.
    pub fn is_complete(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }
}

impl FromIterator<Option<bool>> for Marks {
    /// Collects one belief per candidate, in order.
    fn from_iter<I: IntoIterator<Item = Option<bool>>>(beliefs: I) -> Self {
        Self(beliefs.into_iter().collect())
    }
}
