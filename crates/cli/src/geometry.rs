//! The flags that say what grid, and what rules, an ordinary file is read with.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use sudonet_formats::{decoded, read_regions};
use sudonet_grid::{Constraint, Shape, Variant};
use sudonet_play::Flag;

/// Far more than a map of 25×25 cells takes.
const MOST_MAP_BYTES: u64 = 1 << 16;

#[derive(Args, Debug)]
#[command(next_help_heading = "For every command")]
pub(crate) struct Geometry {
    /// The grid's side, from 4 to 25. f-puzzles, Solo ids, killer strings and records with a `size` carry their own [default: 9]
    #[arg(long, value_name = "N", global = true, value_parser = clap::value_parser!(u8).range(4..=25))]
    size: Option<u8>,

    /// A box's height and width, such as 3x2 [default: the squarest that is no higher than wide]
    #[arg(long = "box", value_name = "HxW", global = true, value_parser = boxes)]
    boxes: Option<Shape>,

    /// Rules to add to every puzzle, separated by commas
    #[arg(
        long,
        value_name = "LIST",
        global = true,
        value_delimiter = ',',
        ignore_case = true
    )]
    variant: Vec<Kind>,

    /// Jigsaw regions in place of boxes: one character a cell, equal within a region; or a file of that
    #[arg(long, value_name = "MAP", global = true)]
    regions: Option<String>,

    /// A part of a record that sudonet does not read, and that you know is no rule; or all. May be repeated
    #[arg(long, value_name = "NAME", global = true)]
    pub(crate) ignore: Vec<String>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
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
}

impl Geometry {
    /// The shape, and the constraints that every puzzle gets.
    pub(crate) fn resolve(&self) -> Result<(Shape, Vec<Constraint>)> {
        let (mapped, regions) = self
            .regions
            .as_deref()
            .map(regions)
            .transpose()
            .context("--regions")?
            .unzip();
        let sides = [
            ("--size", self.size.map(usize::from)),
            ("--box", self.boxes.map(Shape::side)),
            ("--regions", mapped),
        ];
        let mut sides = sides
            .into_iter()
            .filter_map(|(flag, side)| Some((flag, side?)));
        let (first, side) = sides.next().unwrap_or(("", Shape::CLASSIC.side()));
        for (flag, other) in sides {
            ensure!(
                other == side,
                "{first} makes the grid {side}×{side}, but {flag} makes it {other}×{other}"
            );
        }
        let shape = self
            .boxes
            .or(Shape::with_side(side))
            .or(mapped.and(Shape::with_boxes(1, side)));
        let shape = shape.with_context(|| {
            format!("a side of {side} has no boxes; give --regions, or --box 1x{side} for a Latin square")
        })?;
        let kinds = self.variant.iter().flat_map(|kind| match kind {
            Kind::Diagonal => vec![Constraint::FallingDiagonal, Constraint::RisingDiagonal],
            Kind::Windoku => vec![Constraint::Windoku],
            Kind::Disjoint => vec![Constraint::Disjoint],
            Kind::AntiKnight => vec![Constraint::AntiKnight],
            Kind::AntiKing => vec![Constraint::AntiKing],
            Kind::NonConsecutive => vec![Constraint::NoDifference(1)],
        });
        Ok((
            shape,
            Variant::new(shape, regions.into_iter().chain(kinds))?
                .constraints()
                .to_vec(),
        ))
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
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(height, width)| height.parse().ok().zip(width.parse().ok()));
    let (height, width) = sides.ok_or("expected a height and a width, such as 2x4")?;
    Shape::with_boxes(height, width).ok_or("a box has from 4 to 25 cells")
}

fn regions(argument: &str) -> Result<(usize, Constraint)> {
    let path = Path::new(argument);
    read_regions(&map(argument)?).map_err(|cause| {
        match path.extension().is_some() || argument.contains('/') {
            _ if path.exists() => anyhow!("{argument}: {cause}"),
            true => anyhow!("{argument}: no such file"),
            false => anyhow!(cause),
        }
    })
}

/// The argument itself, unless it names a file.
fn map(argument: &str) -> Result<String> {
    if !Path::new(argument).exists() {
        return Ok(argument.to_owned());
    }
    let mut map = Vec::new();
    let text = File::open(argument).map(|file| decoded(Box::new(file), None));
    text.and_then(|text| text.take(MOST_MAP_BYTES + 1).read_to_end(&mut map))
        .with_context(|| argument.to_owned())?;
    ensure!(
        map.len() as u64 <= MOST_MAP_BYTES,
        "{argument}: the map is longer than the limit of 64 KiB"
    );
    Ok(String::from_utf8_lossy(&map).into_owned())
}
