//! The architecture: imports point one way between the folders of `src/`, and no files import each other in a circle.

mod imports;
mod outline;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use rstest::rstest;

use self::imports::{Imports, imports};

/// Each may import only from those before it.
const LAYERS: [&str; 7] = ["common/", "file/", "sink/", "connectors/", "protocol/", "suite/", "cli/"];

fn may_import(from: &str, to: &str) -> bool {
    let layer = |file: &str| LAYERS.iter().position(|folder| file.starts_with(folder));
    let is_implementation = ["file/", "sink/", "connectors/"].iter().any(|folder| to.starts_with(folder));
    if from.starts_with("suite/") && is_implementation {
        // The suite must not know the implementations that it judges. It drives Singer targets with the bridge.
        return to.starts_with("connectors/singer/");
    }
    if from.starts_with("connectors/source/") && to.starts_with("sink/") {
        return false;
    }
    matches!((layer(from), layer(to)), (Some(from), Some(to)) if to <= from)
}

/// The shortest chain of imports from `start` back to it, with the name that each step takes.
fn circle_through(imports: &Imports, start: &str) -> Option<String> {
    let mut seen = BTreeSet::new();
    let mut chains = VecDeque::from([(start, String::new())]);
    while let Some((file, chain)) = chains.pop_front() {
        for (next, name) in &imports[file] {
            let chain = format!("{chain} -> {next} ({name})");
            if next == start {
                return Some(chain);
            }
            if seen.insert(next) {
                chains.push_back((next, chain));
            }
        }
    }
    None
}

/// Each fault, with what shows it.
fn faults(imports: &Imports) -> BTreeMap<String, String> {
    let mut faults = BTreeMap::new();
    for (file, taken) in imports {
        for (other, name) in taken.iter().filter(|(other, _)| !may_import(file, other)) {
            faults.insert(format!("{file} must not import {other}"), format!(" it takes {name}"));
        }
        if let Some(circle) = circle_through(imports, file) {
            faults.insert(format!("{file} is in a circle"), circle);
        }
    }
    faults
}

fn library_sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        if name.ends_with(".rs") && name != "main.rs" {
            sources.push((name, std::fs::read_to_string(path).unwrap()));
        }
    }
    sources
}

#[test]
fn imports_point_one_way_and_make_no_circle() {
    let sources = library_sources();
    let imports = imports(sources.iter().map(|(path, source)| (path.as_str(), source.as_str())));
    assert!(imports["sink/table.rs"].contains_key("file/output.rs"), "a known import was not found");

    let report: Vec<_> = faults(&imports).iter().map(|(fault, evidence)| format!("{fault}:{evidence}")).collect();
    assert!(report.is_empty(), "\n{}", report.join("\n"));
}

/// The faults of a small crate, in which the `changed` files take the place of their namesakes.
fn faults_with(changed: &[(&str, &str)]) -> Vec<String> {
    let mut sources = BTreeMap::from([
        ("lib.rs", "mod common; mod sink; pub use sink::Sink;"),
        ("common/mod.rs", "pub struct Shared;"),
        ("sink/mod.rs", "mod a; mod b; pub use a::Sink; pub(crate) use self::b::*;"),
        ("sink/a.rs", "use super::helper; pub struct Sink;"),
        ("sink/b.rs", "pub const fn helper(_: crate::common::Shared) {}"),
        ("connectors/mod.rs", ""),
        ("connectors/singer/mod.rs", "pub struct Bridge;"),
        ("connectors/source/mod.rs", "pub struct Source;"),
    ]);
    sources.extend(changed.iter().copied());
    faults(&imports(sources)).into_keys().collect()
}

#[rstest]
#[case("use crate::sink::Sink;")]
#[case("use crate::{common::Shared, Sink as Other};")]
#[case("use super::a::{self}; fn f(_: a::Sink) {}")]
#[case("use super::*; fn f(_: Sink) {}")]
#[case("fn f() { println!(\"{}\", super::Sink::NAME); }")]
#[case("pub use super::Sink; fn f(_: Sink) {}")]
fn a_circle_is_found_however_the_import_is_spelled(#[case] import: &str) {
    let faults = faults_with(&[("sink/b.rs", &format!("{import} pub fn helper() {{}}"))]);
    assert_eq!(faults, ["sink/a.rs is in a circle", "sink/b.rs is in a circle"]);
}

#[rstest]
#[case("pub use super::Sink;")]
#[case("/// See [`crate::Sink`].\nconst NAME: &str = \"crate::Sink\";")]
#[case("#[cfg(test)] mod tests { use crate::Sink; }")]
#[case("use std::io::Sink;")]
fn some_mentions_are_no_imports(#[case] mention: &str) {
    assert_eq!(faults_with(&[("sink/b.rs", &format!("{mention} pub fn helper() {{}}"))]), [""; 0]);
}

#[test]
fn a_parent_that_uses_its_child_must_not_be_used_by_it() {
    let parent = ("sink/mod.rs", "mod a; pub use a::Sink; fn helper(_: Sink) {}");
    assert_eq!(faults_with(&[parent]), ["sink/a.rs is in a circle", "sink/mod.rs is in a circle"]);
}

#[rstest]
#[case("file/mod.rs", "crate::Sink", Some("sink/a.rs"))]
#[case("suite/mod.rs", "crate::Sink", Some("sink/a.rs"))]
#[case("suite/mod.rs", "crate::connectors::source::Source", Some("connectors/source/mod.rs"))]
#[case("connectors/source/csv.rs", "crate::Sink", Some("sink/a.rs"))]
#[case("unlisted/mod.rs", "crate::common::Shared", Some("common/mod.rs"))]
#[case("suite/mod.rs", "crate::connectors::singer::Bridge", None)]
#[case("cli/mod.rs", "crate::Sink", None)]
fn an_import_that_points_the_wrong_way_is_found(#[case] file: &str, #[case] path: &str, #[case] wrong: Option<&str>) {
    let wanted = Vec::from_iter(wrong.map(|other| format!("{file} must not import {other}")));
    assert_eq!(faults_with(&[(file, &format!("use {path};"))]), wanted);
}
