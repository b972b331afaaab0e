//! The flags that say what grid, and what rules, an ordinary file is read with.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum, value_parser};
use sudonet_formats::{decoded, read_regions};
use sudonet_grid::{Constraint, Shape, Variant};
use sudonet_play::{Failure, Flag, ImpliedSide};

/// Far more than a map of 25×25 cells takes.
const MOST_MAP_BYTES: u64 = 1 << 16;

#[derive(Args, Debug)]
#[command(next_help_heading = "For every command")]
pub(crate) struct Geometry {
    /// The grid's side, from 4 to 25. f-puzzles, Solo ids, killer strings and records with a `size`
    /// carry their own [default: 9]
    #[arg(long, value_name = "N", global = true, value_parser = value_parser!(u8).range(4..=25))]
    size: Option<u8>,

    /// A box's height and width, such as 3x2 [default: the squarest that is no higher than wide]
    #[arg(long = "box", value_name = "HxW", global = true, value_parser = boxes)]
    boxes: Option<Shape>,

    /// Rules to add to every puzzle, separated by commas. killer is only for `generate`, since a
    /// killer brings its own cages
    #[arg(
        long,
        value_name = "LIST",
        global = true,
        value_delimiter = ',',
        ignore_case = true
    )]
    variant: Vec<Kind>,

    /// Jigsaw regions in place of boxes: one character a cell, equal within a region; or a file of
    /// that
    #[arg(long, value_name = "MAP", global = true)]
    regions: Option<String>,

    /// A part of a record that sudonet does not read, and that you know is no rule; or all. May be
    /// repeated
    #[arg(long, value_name = "NAME", global = true)]
    pub(crate) ignore: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Kind {
    #[value(alias = "x")]
    Diagonal,
    #[value(alias = "hyper")]
    Windoku,
    Disjoint,
    #[value(alias = "antiknight")]
    AntiKnight,
    #[value(alias = "antiking")]
    AntiKing,
    #[value(alias = "nonconsecutive")]
    NonConsecutive,
    Killer,
}

impl Kind {
    fn constraints(self) -> Vec<Constraint> {
        match self {
            Self::Diagonal => vec![Constraint::FallingDiagonal, Constraint::RisingDiagonal],
            Self::Windoku => vec![Constraint::Windoku],
            Self::Disjoint => vec![Constraint::Disjoint],
            Self::AntiKnight => vec![Constraint::AntiKnight],
            Self::AntiKing => vec![Constraint::AntiKing],
            Self::NonConsecutive => vec![Constraint::NoDifference(1)],
            // Each killer has cages of its own.
            Self::Killer => Vec::new(),
        }
    }
}

impl Geometry {
    /// The shape, and the constraints that every puzzle gets.
    pub(crate) fn resolve(&self) -> Result<(Shape, Vec<Constraint>)> {
        let mut constraints = Vec::new();
        let mut side_of_map = None;
        if let Some(argument) = &self.regions {
            let (side, constraint) =
                regions(argument).map_err(|cause| Failure::BadRegions(format!("{cause:#}")))?;
            side_of_map = Some(side);
            constraints.push(constraint);
        }
        for kind in &self.variant {
            constraints.extend(kind.constraints());
        }
        let shape = self.shape(side_of_map)?;
        let variant = Variant::new(shape, constraints)?;
        Ok((shape, variant.constraints().to_vec()))
    }

    /// Whether `--variant` names killer.
    pub(crate) fn is_killer(&self) -> bool {
        self.variant.contains(&Kind::Killer)
    }

    fn shape(&self, side_of_map: Option<usize>) -> Result<Shape> {
        let side = self.side(side_of_map)?;
        let mut shape = self.boxes.or(Shape::with_side(side));
        if shape.is_none() && side_of_map.is_some() {
            // Regions replace the boxes, so a side that has no boxes will do.
            shape = Shape::with_boxes(1, side);
        }
        Ok(shape.ok_or(Failure::NoBoxes(side))?)
    }

    /// Three flags imply a side, and those that are given must agree.
    fn side(&self, side_of_map: Option<usize>) -> Result<usize> {
        let implied = |flag: &str, side| ImpliedSide {
            flag: flag.to_owned(),
            side,
        };
        let mut given = Vec::new();
        if let Some(side) = self.size {
            given.push(implied("size", usize::from(side)));
        }
        if let Some(shape) = self.boxes {
            given.push(implied("box", shape.side()));
        }
        if let Some(side) = side_of_map {
            given.push(implied("regions", side));
        }
        let Some(first) = given.first() else {
            return Ok(Shape::CLASSIC.side());
        };
        for other in &given {
            if other.side != first.side {
                bail!(Failure::SidesDiffer(first.clone(), other.clone()));
            }
        }
        Ok(first.side)
    }

    /// The flags by their long names, with a map of regions in place of its file.
    pub(crate) fn flags(&self) -> Result<Vec<Flag>> {
        let mut flags = Vec::new();
        if let Some(side) = self.size {
            flags.push(Flag::new("size", side.to_string()));
        }
        if let Some(shape) = self.boxes {
            let sides = format!("{}x{}", shape.box_height(), shape.box_width());
            flags.push(Flag::new("box", sides));
        }
        if let Some(argument) = &self.regions {
            flags.push(Flag::new("regions", map(argument)?));
        }
        for kind in self.variant.iter().filter_map(Kind::to_possible_value) {
            flags.push(Flag::new("variant", kind.get_name()));
        }
        for name in &self.ignore {
            flags.push(Flag::new("ignore", name));
        }
        Ok(flags)
    }
}

fn boxes(text: &str) -> Result<Shape, &'static str> {
    const EXPECTED: &str = "expected a height and a width, such as 2x4";
    let (height, width) = text.split_once(['x', 'X', '×']).ok_or(EXPECTED)?;
    let height = height.parse().map_err(|_| EXPECTED)?;
    let width = width.parse().map_err(|_| EXPECTED)?;
    Shape::with_boxes(height, width).ok_or("a box has from 4 to 25 cells")
}

/// The side and the constraint of a map of regions.
fn regions(argument: &str) -> Result<(usize, Constraint)> {
    let path = Path::new(argument);
    let has_path_signs = path.extension().is_some() || argument.contains('/');
    let looks_like_path = has_path_signs && !argument.contains('\n');
    read_regions(&map(argument)?).map_err(|cause| {
        if path.exists() {
            anyhow!("{argument}: {cause}")
        } else if looks_like_path {
            anyhow!("{argument}: no such file")
        } else {
            anyhow!(cause)
        }
    })
}

/// The text of a map: that of the file which the argument names, or else the argument itself.
fn map(argument: &str) -> Result<String> {
    if !Path::new(argument).exists() {
        return Ok(argument.to_owned());
    }
    let file = File::open(argument).with_context(|| argument.to_owned())?;
    let mut map = Vec::new();
    decoded(Box::new(file), None)
        .take(MOST_MAP_BYTES + 1)
        .read_to_end(&mut map)
        .with_context(|| argument.to_owned())?;
    ensure!(
        map.len() as u64 <= MOST_MAP_BYTES,
        "{argument}: the map is longer than the limit of 64 KiB"
    );
    Ok(String::from_utf8_lossy(&map).into_owned())
}
