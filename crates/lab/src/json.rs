//! Results as JSON Lines.

use serde_json::{Value, json};
use sudonet_grid::{Cover, Status};
use sudonet_steps::Step;

/// An object as a line of JSON, without its null fields.
pub(crate) fn json_line(object: Value) -> String {
    format!("{}\n", without_nulls(object))
}

/// A field that is null does not apply, and is left out.
pub(crate) fn without_nulls(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
}

/// An explanation as JSON: a line for each step, and then one for the ending. `ignored` names the
/// parts of the puzzle's record that were not read.
pub fn explanation_json(
    steps: &[Step],
    status: Option<Status>,
    ending: &[String],
    ignored: &[String],
    cover: &Cover,
) -> String {
    let mut lines = String::new();
    for (number, step) in (1..).zip(steps) {
        lines += &json_line(step.to_json(number, cover));
    }
    let mut last = json!({"status": status.map(Status::name), "text": ending.join("\n")});
    if !ignored.is_empty() {
        last["ignored"] = json!(ignored);
    }
    lines + &json_line(last)
}
