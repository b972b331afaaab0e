//! f-puzzles' JSON: a grid of cells, and a key for each kind of constraint.

use std::collections::BTreeSet;

use regex::regex;
use serde_json::{Map, Value};
use sudonet_grid::{Constraint, Puzzle, Shape, list};

use super::super::draft::counted;
use super::super::fields;
use super::super::parsed::{self, Cell};
use super::{Fault, Parsed, cells_by_key, digit_fault, size_fault};

type Object = Map<String, Value>;

const DRAWINGS: &[&str] = &[
    "text",
    "line",
    "circle",
    "rectangle",
    "cage",
    "fogofwar",
    "foglight",
];
/// The puzzle itself, and the settings of editors.
const NOT_RULES: &[&str] = &[
    "grid",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightconflicts",
    "metadata",
    "tags",
];

/// Whether a key is one that f-puzzles or its extensions keep a rule under, and is not switched off.
pub(in super::super) fn is_rule(key: &str, value: &str) -> bool {
    let rule = regex!(
        "(?i-u)^(?:diagonal[+-]|antiknight|antiking|disjointgroups|nonconsecutive|negative|extraregion|odd|even|xv\
         |killercage|thermometer|palindrome|whispers|difference|ratio|arrow|sandwichsum|littlekillersum|quadruple\
         |betweenline|clone|renban|regionsumline|entropicline|slowthermometer)$"
    );
    rule.is_match(key)
        && !matches!(
            value.trim_matches('"'),
            "" | "0" | "false" | "null" | "[]" | "{}"
        )
}

/// Whether an object has a size, and rules or a grid of cells in f-puzzles' own keys.
pub(in super::super) fn is_puzzle(object: &Object) -> bool {
    let cells = items(object.get("grid"))
        .filter_map(Value::as_array)
        .flatten();
    let mut keys = cells
        .clone()
        .filter_map(Value::as_object)
        .flat_map(Map::keys);
    let has_rules = || {
        object
            .iter()
            .any(|(key, value)| is_rule(key, &value.to_string()))
    };
    let has_no_cells = || fields::named(object, fields::PUZZLE).next().is_none();
    let is_foreign = |key: &String| {
        let is_in = |names| fields::is_among(key.trim_start_matches("is"), names);
        key != "value"
            && key != "given"
            && [fields::DIGIT, fields::GIVEN, fields::EDITABLE]
                .into_iter()
                .any(is_in)
    };
    object.contains_key("size")
        && (cells.clone().any(Value::is_object)
            || ((cells.clone().next().is_some() || has_no_cells()) && has_rules()))
        && !keys.any(is_foreign)
}

pub(in super::super) fn read(object: &Object) -> Result<Parsed, Fault> {
    let side = object
        .get("size")
        .and_then(number)
        .ok_or_else(|| Fault::new("the puzzle's \"size\" is not a whole number"))?
        as usize;
    let shape = Shape::with_side(side)
        .or(Shape::with_boxes(1, side))
        .ok_or_else(|| size_fault(1, side))?;
    let cells = cells(object, shape)?;
    let (mut constraints, mut lacking, mut drawn) =
        (regions(&cells, shape)?, Vec::new(), Vec::new());
    for (key, value) in object
        .iter()
        .filter(|(key, value)| is_set(value) || is_rule(key, &value.to_string()))
    {
        match key.to_ascii_lowercase().as_str() {
            name if NOT_RULES.contains(&name) => {}
            name if DRAWINGS.contains(&name) => {
                drawn.extend((!only_shows_whispers(value, object)).then(|| format!("{key:?}")))
            }
            name => {
                match of_key(name, value, object, shape)
                    .map_err(|cause| Fault::new(format!("in {key:?}, {cause}")))?
                {
                    Some(more) => constraints.extend(more),
                    None => lacking.push(format!("{key:?}")),
                }
            }
        }
    }
    if !lacking.is_empty() {
        let plural = if lacking.len() == 1 { "" } else { "s" };
        return Err(Fault::new(format!(
            "the puzzle has the constraint{plural} {}, which sudonet lacks",
            list(&lacking, "and")
        )));
    }
    // A plain grid that marks nothing as given was written by a script, not saved from a game.
    let is_bare = constraints.is_empty() && !cells.iter().any(|cell| cell["given"] == true);
    let mut parsed = digits(&cells, shape, is_bare)?.under(constraints)?;
    parsed.title = fields::named(object, fields::LABEL)
        .find_map(Value::as_str)
        .map(str::to_owned);
    if !drawn.is_empty() {
        parsed.warnings.push(format!(
            "{} only draws on the grid; any rule that it stands for is not applied",
            list(&drawn, "or")
        ));
    }
    let rule_word =
        regex!("(?i-u)knight|king's|arrow|sandwich|renban|cage|thermo|whisper|palindrom");
    let (ruleset, kinds) = (
        object.get("ruleset").and_then(Value::as_str),
        parsed.variant_names().join(" "),
    );
    let is_applied = |word: &str| kinds.contains(&word.replace("cage", "killer").replace("'s", ""));
    let mut worded = rule_word
        .find_iter(ruleset.unwrap_or_default())
        .map(|word| word.as_str().to_lowercase());
    if let Some(word) = worded.find(|word| !is_applied(word)) {
        parsed.warnings.push(format!(
            "the ruleset says '{word}', but no constraint does; rules in words are not applied"
        ));
    }
    Ok(parsed)
}

fn is_set(value: &Value) -> bool {
    *value == true
        || value.as_array().is_some_and(|items| !items.is_empty())
        || value.as_object().is_some_and(|fields| !fields.is_empty())
}

/// An editor draws each whisper as a line too.
fn only_shows_whispers(drawings: &Value, object: &Object) -> bool {
    let is_whisper = |line: &Value| {
        items(object.get("whispers")).any(|whisper| whisper["lines"] == line["lines"])
    };
    drawings.is_array() && items(Some(drawings)).all(is_whisper)
}

fn items(list: Option<&Value>) -> impl Iterator<Item = &Value> + Clone {
    list.and_then(Value::as_array).into_iter().flatten()
}

fn number(value: &Value) -> Option<u32> {
    // Some writers of JSON give every number a point.
    let number = value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())?;
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

fn cells(object: &Object, shape: Shape) -> Result<Vec<&Value>, Fault> {
    let (rows, side) = (items(object.get("grid")), shape.side());
    if !object.contains_key("grid") {
        return Ok(vec![&Value::Null; shape.cells()]);
    }
    let misfit = |what: &str, count: usize, noun: &str| {
        Err(Fault::new(format!(
            "{what} has {}, but the size is {side}",
            counted(count, noun)
        )))
    };
    let mut widths = (1..).zip(rows.clone().map(|row| items(Some(row)).count()));
    match (
        widths.find(|&(_, width)| width != side),
        rows.clone().count(),
    ) {
        (Some((row, width)), _) => misfit(&format!("row {row}"), width, "cell"),
        (None, height) if height != side => misfit("the grid", height, "row"),
        _ => Ok(rows.flat_map(|row| items(Some(row))).collect()),
    }
}

/// The clues and given marks, with the player's own digits and marks kept apart.
fn digits(cells: &[&Value], shape: Shape, is_bare: bool) -> Result<Parsed, Fault> {
    let digit = |cell: usize, value: &Value| {
        let digit = number(value).filter(|&digit| (1..=shape.side()).contains(&(digit as usize)));
        digit
            .map(|digit| digit as u8)
            .ok_or_else(|| digit_fault(cell, &value.to_string(), shape))
    };
    let marks = |cell: usize, key: &str| {
        items(cells[cell].get(key)).try_fold(0u32, |set, mark| {
            digit(cell, mark).map(|digit| set | 1 << digit)
        })
    };
    let (mut played, mut given_marks) = (Vec::new(), Vec::new());
    for (index, &cell) in cells.iter().enumerate() {
        let value = if cell.is_object() {
            &cell["value"]
        } else {
            cell
        };
        let is_given =
            cell["given"] == true || !cell.is_object() || (is_bare && cell["given"] != false);
        played.push(match marks(index, "centerPencilMarks")? {
            0 if is_blank(value) || number(value) == Some(0) => Cell::Open,
            set if is_blank(value) => Cell::Marks(set),
            _ if is_given => Cell::Given(digit(index, value)?),
            _ => Cell::Entry(digit(index, value)?),
        });
        given_marks.push(marks(index, "givenPencilMarks")?);
    }
    let position = parsed::position(&played, shape)?;
    let mut parsed = Parsed::from(Puzzle::from(position.givens.clone()));
    if given_marks.iter().any(|&set| set != 0) {
        parsed.keep_marks(|cell, digit| {
            given_marks[cell] == 0 || given_marks[cell] >> digit & 1 == 1
        });
    }
    let entries = position.entries.filled().count();
    if entries > 0 {
        parsed.warnings.push(format!(
            "{} not marked \"given\", so taken for a player's and left out",
            counted(entries, "digit")
        ));
    }
    parsed.position = (entries > 0 || position.marks.is_some()).then_some(position);
    Ok(parsed)
}

/// A cell is in its box unless it names a region, or `null` for none.
fn regions(cells: &[&Value], shape: Shape) -> Result<Vec<Constraint>, Fault> {
    let usual = |cell: usize| Some(shape.houses_of(cell)[2]);
    let region = |(cell, fields): (usize, &&Value)| match fields.get("region") {
        None => Ok(usual(cell)),
        Some(Value::Null) => Ok(None),
        Some(named) => number(named)
            .map(|region| Some(region as usize))
            .ok_or_else(|| {
                Fault::new(format!(
                    "the region of {} is not a number",
                    shape.cell_name(cell)
                ))
            }),
    };
    let regions = cells
        .iter()
        .enumerate()
        .map(region)
        .collect::<Result<Vec<_>, _>>()?;
    let (regions, boxes) = (
        cells_by_key(regions),
        cells_by_key((0..shape.cells()).map(usual)),
    );
    Ok(Vec::from_iter(
        (regions != boxes).then_some(Constraint::Regions(regions)),
    ))
}

/// The constraints under one key; `None` if sudonet lacks them.
fn of_key(
    key: &str,
    value: &Value,
    object: &Object,
    shape: Shape,
) -> Result<Option<Vec<Constraint>>, String> {
    let each = |make: &dyn Fn(&Value) -> Result<Vec<Constraint>, String>| match value.as_array() {
        Some(list) => Ok(Some(
            list.iter()
                .map(make)
                .collect::<Result<Vec<_>, _>>()?
                .concat(),
        )),
        None => Err("a list is expected".to_owned()),
    };
    let cells = |names: &Value| match names.as_array().filter(|names| !names.is_empty()) {
        Some(names) => names
            .iter()
            .map(|name| cell(name, shape))
            .collect::<Result<Vec<_>, _>>(),
        None => Err("an item has no cells".to_owned()),
    };
    let lines =
        |item: &Value, make: &dyn Fn(Vec<usize>) -> Constraint| match item["lines"].as_array() {
            Some(lines) => lines.iter().map(|line| cells(line).map(make)).collect(),
            None => Err("an item has no \"lines\"".to_owned()),
        };
    let both = |item: &Value| {
        <[usize; 2]>::try_from(cells(&item["cells"])?)
            .map_err(|cells| format!("an item has {}, not 2", counted(cells.len(), "cell")))
    };
    let amount = |item: &Value| match item.get("sum").unwrap_or(&item["value"]) {
        blank if is_blank(blank) => Ok(None),
        given => number(given)
            .map(Some)
            .ok_or_else(|| format!("the value {:.20} is not a number", given.to_string())),
    };
    let small = |item: &Value, usual: usize| {
        Ok::<_, String>(
            amount(item)?
                .unwrap_or(usual as u32)
                .try_into()
                .unwrap_or(u8::MAX),
        )
    };
    // A negative dot covers each value that the puzzle's dots of that colour have.
    let values = |colour: &str, usual: usize| {
        let used = items(object.get(colour))
            .map(|dot| small(dot, usual))
            .collect::<Result<BTreeSet<u8>, _>>()?;
        Ok::<_, String>(if used.is_empty() {
            [usual as u8].into()
        } else {
            used
        })
    };
    let one = |constraint: Constraint| Ok(Some(vec![constraint]));
    match key {
        "diagonal+" => one(Constraint::RisingDiagonal),
        "diagonal-" => one(Constraint::FallingDiagonal),
        "antiknight" => one(Constraint::AntiKnight),
        "antiking" => one(Constraint::AntiKing),
        "disjointgroups" => one(Constraint::Disjoint),
        "nonconsecutive" => one(Constraint::NoDifference(1)),
        "extraregion" => each(&|item| Ok(vec![Constraint::ExtraRegion(cells(&item["cells"])?)])),
        "killercage" => each(&|item| {
            Ok(vec![Constraint::Cage(
                cells(&item["cells"])?,
                amount(item)?,
            )])
        }),
        "thermometer" => each(&|item| lines(item, &Constraint::Thermometer)),
        "palindrome" => each(&|item| lines(item, &Constraint::Palindrome)),
        "whispers" => each(&|item| {
            small(item, shape.side().div_ceil(2))
                .and_then(|gap| lines(item, &|line| Constraint::Whisper(line, gap)))
        }),
        "difference" => each(&|item| Ok(vec![Constraint::WhiteDot(both(item)?, small(item, 1)?)])),
        "ratio" => each(&|item| Ok(vec![Constraint::BlackDot(both(item)?, small(item, 2)?)])),
        "odd" => each(&|item| Ok(vec![Constraint::Odd(cell(&item["cell"], shape)?)])),
        "even" => each(&|item| Ok(vec![Constraint::Even(cell(&item["cell"], shape)?)])),
        "xv" => each(&|item| match item["value"].as_str() {
            Some("X" | "x") => Ok(vec![Constraint::X(both(item)?)]),
            Some("V" | "v") => Ok(vec![Constraint::V(both(item)?)]),
            _ => Err(format!(
                "the value {:.20} is neither X nor V",
                item["value"].to_string()
            )),
        }),
        "negative" => each(&|item| match item.as_str() {
            Some("xv") => Ok(vec![Constraint::NoXv]),
            Some("ratio") => Ok(values("ratio", 2)?
                .into_iter()
                .map(Constraint::NoRatio)
                .collect()),
            Some("difference") => Ok(values("difference", 1)?
                .into_iter()
                .map(Constraint::NoDifference)
                .collect()),
            _ => Err(format!(
                "{:.30} is a constraint that sudonet lacks",
                item.to_string()
            )),
        }),
        _ => Ok(None),
    }
}

fn cell(name: &Value, shape: Shape) -> Result<usize, String> {
    let (side, shown) = (shape.side(), name.to_string());
    let found = name
        .as_str()
        .and_then(|name| regex!("^ *[rR]([0-9]+)[cC]([0-9]+) *$").captures(name))
        .ok_or_else(|| format!("{shown:.20} is not a cell such as R1C1"))?;
    match found
        .extract()
        .1
        .map(|line| line.parse().ok().filter(|line| (1..=side).contains(line)))
    {
        [Some(row), Some(column)] => Ok((row - 1) * side + column - 1),
        _ => Err(format!(
            "the cell {shown:.20} is off the {side}×{side} grid"
        )),
    }
}
