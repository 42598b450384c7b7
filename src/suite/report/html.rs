//! One self-contained page for any number of reports. Its script builds the page from JSON, and puts
//! every text in through `textContent`, so that nothing a sink printed can become markup.

use super::model::Report;
use crate::suite::judge::Verdict;

pub fn render(reports: &[Report]) -> String {
    let data =
        serde_json::json!({"reports": reports, "areas": super::markdown::areas(reports), "verdicts": Verdict::ALL});
    // Inside a script element, only `<` can start something that ends it.
    include_str!("page.html").replace("{data}", &data.to_string().replace('<', "\\u003c"))
}
