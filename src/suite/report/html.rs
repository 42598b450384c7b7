//! Self-contained pages. Their scripts build them from JSON, and put every text in as a text node, so that
//! nothing a sink printed can become markup.

use serde_json::{Value, json};

use super::model::Report;
use super::scoreboard::Scoreboard;
use crate::common::template;
use crate::suite::judge::Verdict;

/// One report: its causes, and every result.
pub fn report(report: &Report) -> String {
    page(include_str!("page/report.html"), &json!({"report": report, "verdicts": Verdict::ALL}))
}

/// It holds only the results that it shows, which keeps a page of many reports small.
pub fn scoreboard(scoreboard: &Scoreboard<'_>) -> String {
    let sink = |report: &Report| {
        let causes = report.causes.iter().chain(&report.known_causes);
        let causes: Vec<_> = causes.map(|cause| json!({"cause": cause, "shown": report.example(cause)})).collect();
        json!({"sink": report.sink, "tally": report.tally(), "causes": causes})
    };
    let sinks: Vec<_> = scoreboard.reports.iter().map(sink).collect();
    let rules: indexmap::IndexMap<_, _> = scoreboard.reports.iter().flat_map(|report| &report.rules).collect();
    page(include_str!("page/scoreboard.html"), &json!({"tables": scoreboard.tables, "sinks": sinks, "rules": rules}))
}

fn page(html: &str, data: &Value) -> String {
    template::fill(html, |name| match name {
        "shared_style" => Some(include_str!("page/shared.css").to_owned()),
        "shared_script" => Some(include_str!("page/shared.js").to_owned()),
        // Inside a script element, only `<` can start something that ends it.
        "page_data" => Some(data.to_string().replace('<', "\\u003c")),
        _ => None,
    })
}
