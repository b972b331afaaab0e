//! The rules that go beside a printed picture.
//!
//! In greys, a renban looks like a whisper. So where a puzzle has several kinds of line, or several
//! of shading, each kind gets a letter, which stands on its drawings and beside its rule.

use super::arrange::{Arrangement, Drawn};
use super::colour::{Colour, Palette};
use super::drawing::{Element, Piece, Point};
use super::instruction::Instruction;
use super::svg::{self, Node};

const TAG_RADIUS: f32 = 13.0;
const TAG_TEXT_SIZE: f32 = 21.0;
/// How far right of a shaded cell's centre its tag stands, and how far below.
const TAG_OFFSET: f32 = 30.0;

/// Each rule of a puzzle once, and the letters that tie the rules to the picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Legend {
    /// The rules, in the order in which the puzzle first uses them.
    pub explanations: Vec<Explanation>,
    /// The letters, to draw over the picture.
    pub tags: Vec<Node>,
}

/// One rule of a [`Legend`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Such as `Cages`.
    pub name: &'static str,
    /// How to tell its drawings from others like them, such as `marked a`.
    pub key: Option<String>,
    /// The rule, in whole sentences.
    pub text: String,
    /// Where it applies, for just those constraints that the picture does not show fully.
    pub places: Vec<String>,
}

/// One constraint, as a legend takes it.
#[derive(Clone, Debug)]
pub(super) struct Subject {
    pub(super) instruction: Instruction,
    pub(super) place: String,
    pub(super) drawn: Option<Drawn>,
}

/// The constraints that share one explanation.
struct Family<'a> {
    instruction: &'a Instruction,
    members: Vec<&'a Subject>,
    /// Their drawings, if only colour tells those from others.
    pieces: Vec<&'a Piece>,
}

impl Family<'_> {
    fn looks_like(&self, other: &Self) -> bool {
        match (self.pieces.first(), other.pieces.first()) {
            (Some(one), Some(other)) => is_shading(one) == is_shading(other),
            _ => false,
        }
    }

    fn explanation(&self) -> Explanation {
        let mut key = None;
        let mut places = Vec::new();
        for member in &self.members {
            key = key.or(member.drawn.and_then(|drawn| drawn.key));
            let is_shown = member.drawn.is_some() && !member.instruction.needs_place;
            if !is_shown && !member.place.is_empty() {
                places.push(member.place.clone());
            }
        }
        Explanation {
            name: self.instruction.name,
            key: key.map(str::to_owned),
            text: self.instruction.text.clone(),
            places,
        }
    }
}

pub(super) fn of(side: usize, subjects: &[Subject], arrangement: &Arrangement) -> Legend {
    let families = families(subjects, &arrangement.beneath);
    let mut taken = dots(&arrangement.above);
    let mut letters = 'a'..='z';
    let mut explanations = Vec::new();
    let mut tags = Vec::new();
    for family in &families {
        let mut explanation = family.explanation();
        let alike = families.iter().filter(|other| family.looks_like(other));
        if alike.count() > 1
            && let Some(letter) = letters.next()
        {
            explanation.key = Some(format!("marked {letter}"));
            for piece in &family.pieces {
                let places = tag_places(side, piece, &taken);
                tags.push(Piece::new(piece.owner, tags_at(&places, letter)));
                taken.extend(places);
            }
        }
        explanations.push(explanation);
    }
    Legend {
        explanations,
        tags: svg::nodes(side, &tags, Palette::Print),
    }
}

fn families<'a>(subjects: &'a [Subject], pieces: &'a [Piece]) -> Vec<Family<'a>> {
    let mut families: Vec<Family<'a>> = Vec::new();
    for (position, subject) in subjects.iter().enumerate() {
        let instruction = &subject.instruction;
        let known = families
            .iter()
            .position(|family| family.instruction.says_the_same_as(instruction));
        let index = known.unwrap_or(families.len());
        if known.is_none() {
            families.push(Family {
                instruction,
                members: Vec::new(),
                pieces: Vec::new(),
            });
        }
        families[index].members.push(subject);
        if instruction.is_told_by_colour {
            let piece = pieces.iter().find(|piece| piece.owner.position == position);
            families[index].pieces.extend(piece);
        }
    }
    families
}

fn is_shading(piece: &Piece) -> bool {
    matches!(piece.elements.first(), Some(Element::Shading { .. }))
}

/// A letter in a ring at each of some places.
fn tags_at(places: &[Point], letter: char) -> Vec<Element> {
    let text = letter.to_string();
    let mut elements = Vec::new();
    for &centre in places {
        elements.push(Element::Dot {
            centre,
            radius: TAG_RADIUS,
            fill: Colour::PAPER,
            rim: Some(Colour::INK),
        });
        // A small letter sits low, so it is raised to the middle of its ring.
        let at = centre.moved(0.0, -2.0);
        elements.push(Element::label(at, &text, TAG_TEXT_SIZE, Colour::INK));
    }
    elements
}

/// The centres of the signs and circles, which no tag may cover.
fn dots(pieces: &[Piece]) -> Vec<Point> {
    let mut centres = Vec::new();
    for element in pieces.iter().flat_map(|piece| &piece.elements) {
        if let Element::Dot { centre, .. } = element {
            centres.push(*centre);
        }
    }
    centres
}

/// Near both ends of a line, or in a corner of each shaded cell.
fn tag_places(side: usize, piece: &Piece, taken: &[Point]) -> Vec<Point> {
    if let Some(Element::Line { points, .. }) = piece.elements.first() {
        return places_on_line(points, taken);
    }
    let mut places = Vec::new();
    for element in &piece.elements {
        if let Element::Shading { cells, .. } = element {
            for &cell in cells {
                let mut place = Point::centre(side, cell).moved(TAG_OFFSET, TAG_OFFSET);
                while !is_free(place, taken) {
                    place = place.moved(-2.0 * TAG_RADIUS, 0.0);
                }
                places.push(place);
            }
        }
    }
    places
}

/// The first and the last free place between two cells of a line, where no digit will be written.
fn places_on_line(points: &[Point], taken: &[Point]) -> Vec<Point> {
    let mut free = Vec::new();
    for step in points.windows(2) {
        let middle = step[0].towards(step[1], step[0].distance(step[1]) / 2.0);
        if is_free(middle, taken) {
            free.push(middle);
        }
    }
    match (&free[..], points) {
        (&[first, .., last], _) => vec![first, last],
        ([], &[end, next, ..]) => vec![end.towards(next, 2.0 * TAG_RADIUS)],
        _ => free,
    }
}

fn is_free(place: Point, taken: &[Point]) -> bool {
    let is_apart = |other: &Point| other.distance(place) >= 2.0 * TAG_RADIUS;
    taken.iter().all(is_apart)
}
