//! Runs in which a field comes late, and no policy is set. Any sink can be given these.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::choices::{path, sometimes};
use crate::suite::scenario::{Feature, Features};

/// A batch's number of rows, whether its last record has the late field, and whether a flush follows.
type Batch = (usize, bool, bool);

pub fn scenarios(features: &Features) -> BoxedStrategy<String> {
    let rows = || prop_oneof![6 => 1..4_usize, 2 => select(vec![100, 1000, 1025]), 1 => 1..25_000_usize];
    let flushes = || sometimes(features.contains(&Feature::Flush), 0.3);
    let later = vec((rows(), sometimes(true, 0.5), flushes()), 0..3);
    let batches = (rows(), flushes(), later, rows()).prop_map(|(first, flush, later, last)| {
        [vec![(first, false, flush)], later, vec![(last, true, false)]].concat()
    });
    let value = select(vec!["1", "\"gold\"", "0", "false", "[1]"]);
    (path(features), batches, value).prop_map(|(path, batches, value)| scenario(path, &batches, value)).boxed()
}

fn scenario(path: &str, batches: &[Batch], value: &str) -> String {
    let mut steps = Vec::new();
    let mut next_id = 1;
    for (rows, has_late_field, then_flush) in batches {
        let late = if *has_late_field { format!(r#","late_field":{value}"#) } else { String::new() };
        let last = format!(r#"'{{"id":{}{late}}}'"#, next_id + rows - 1);
        let others = format!(r#"{{ repeat: {}, from: {next_id}, text: '{{"id":{{n}}}}' }}, "#, rows - 1);
        steps.push(format!("write_json: [{}{last}]", if *rows > 1 { &others } else { "" }));
        if *then_flush {
            steps.push("flush".to_owned());
        }
        next_id += rows;
    }
    format!(
        "title: A generated late field\nrules: [LATE-6]\nconfig: {{ path: {path} }}\nmay_fail: true\nsteps:\n  - {}\n  \
         - close\nexpect:\n  {path}: {{ acknowledged: true }}\n",
        steps.join("\n  - "),
    )
}
