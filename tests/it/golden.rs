//! Each scenario against the reference: the judge must pass it, and its snapshot must not have changed.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rstest::rstest;
use sinkspec::internal::adapter::Adapter;
use sinkspec::internal::adapter::Feed;
use sinkspec::internal::judge::Verdict;
use sinkspec::internal::report::Detail;
use sinkspec::internal::report::Entry;
use sinkspec::internal::runner::Runner;
use sinkspec::internal::scenario::{Role, Spec};
use sinkspec::internal::snapshot::Snapshot;

use crate::support::{SINKSPEC, in_repository};

static SPEC: LazyLock<Spec> = LazyLock::new(|| Spec::embedded().unwrap());
/// The tests share these, and so the reference's processes, as the scenarios of one `check` do.
static WITH_VALUES: LazyLock<Runner> = LazyLock::new(|| runner(Feed::Values));
static WITH_TEXT: LazyLock<Runner> = LazyLock::new(|| runner(Feed::Text));

fn runner(feed: Feed) -> Runner<'static> {
    Runner::new(Box::leak(Adapter::reference(Path::new(SINKSPEC), feed).into()))
}

#[rstest]
fn scenario(
    #[base_dir = "spec"]
    #[files("*/*.yaml")]
    path: PathBuf,
) {
    let name_of = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let (area, name) = (name_of(path.parent().unwrap()), name_of(&path));
    let scenario = SPEC.load(SPEC.source(&format!("{area}/{name}")).unwrap()).unwrap_or_else(|error| panic!("{error}"));
    let play = |runner: &Runner, feed: &str| {
        let played = runner.play(&scenario);
        let (entry, rules) = (Entry::new(&scenario, &played), Default::default());
        let detail = Detail::new(&entry, &rules);
        assert!(played.judgement.verdict == Verdict::Pass, "with the feed of {feed}: {detail}");
        played
    };
    let played = play(&WITH_VALUES, "values");
    if matches!(scenario.role, Role::Sink | Role::RollingSink | Role::Bridge) {
        play(&WITH_TEXT, "text");
    }
    insta::with_settings!({ snapshot_path => in_repository("golden").join(area), prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, Snapshot(&scenario, &played.observation));
    });
}

#[test]
fn no_snapshot_is_orphaned() {
    let golden = in_repository("golden");
    let paths = walkdir::WalkDir::new(&golden).into_iter().map(|entry| entry.unwrap().into_path());
    let snapshots = paths.filter(|path| path.extension().is_some_and(|extension| extension == "snap"));
    let ids = snapshots.map(|path| path.strip_prefix(&golden).unwrap().with_extension("").display().to_string());
    assert_eq!(ids.filter(|id| SPEC.source(id).is_none()).collect::<Vec<_>>(), [""; 0]);
}
