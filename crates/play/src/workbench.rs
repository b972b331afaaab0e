//! Adds the workbench to a replay page.

use serde_json::Value;
use sudonet_grid::printable;
use sudonet_trace::join_modules;

const FORM: &str = include_str!("workbench/workbench.html");
const STYLE: &str = include_str!("workbench/workbench.css");
const SAMPLES: &str = include_str!("workbench/samples.json");

/// Each comes after those that it imports. They become one module, so they share one namespace.
/// As files of their own they would each cost a request, and hold up the page's first frame.
const MODULES: &[&str] = &[
    include_str!("workbench/parts.js"),
    include_str!("workbench/settings.js"),
    include_str!("workbench/draft.js"),
    include_str!("workbench/board.js"),
    include_str!("workbench/fpuzzles.js"),
    include_str!("workbench/kinds.js"),
    include_str!("workbench/choice.js"),
    include_str!("workbench/analysis.js"),
    include_str!("workbench/experiment.js"),
    include_str!("workbench/check.js"),
    include_str!("workbench/follow.js"),
    include_str!("workbench/rewrite.js"),
    include_str!("workbench/keys.js"),
    include_str!("workbench/keypad.js"),
    include_str!("workbench/clues.js"),
    include_str!("workbench/summary.js"),
    include_str!("workbench/fresh.js"),
    include_str!("workbench/steps.js"),
    include_str!("workbench/hint.js"),
    include_str!("workbench/paste.js"),
    include_str!("workbench/replay.js"),
    include_str!("workbench/main.js"),
];

/// A saved page with the workbench, which may talk to this server. `run` is the `Run` that
/// `workbench/parts.js` describes.
pub(crate) fn add_to(page: &str, run: &Value) -> String {
    let page = page.replacen("script-src ", "connect-src 'self'; script-src ", 1);
    let page = page.replacen("</head>", &format!("<style>{STYLE}</style></head>"), 1);
    // It goes before the replay's scripts, so that the replay's first frame has its buttons.
    let (markup, scripts) = page.split_at(page.find("<script").unwrap_or(page.len()));
    let run = escaped(&run.to_string());
    let data = format!(r#"{{"run":{run},"samples":{SAMPLES}}}"#);
    let data = format!(r#"<script type="application/json" id="bench-data">{data}</script>"#);
    let script = join_modules(MODULES);
    format!(r#"{markup}{FORM}{data}<script type="module">{script}</script>{scripts}"#)
}

/// The same JSON, made safe inside a script element. It escapes `<`, which could end the element,
/// and any character that is not printable.
fn escaped(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for (original, shown) in json.chars().zip(printable(json).chars()) {
        if original == '<' || original != shown {
            safe += &format!("\\u{:04x}", u32::from(original));
        } else {
            safe.push(original);
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_typed_text_is_escaped_in_the_page() {
        let page = add_to("", &json!({"text": "<\u{202e}"}));
        assert!(page.contains(r#""text":"\u003c\u202e""#));
    }

    #[test]
    fn the_script_cannot_end_its_element() {
        let script = join_modules(MODULES);
        assert!(!script.contains("</script") && !script.contains("<!--"));
    }
}
