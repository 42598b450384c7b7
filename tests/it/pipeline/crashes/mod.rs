//! A pipeline that is killed or loses power, and is run again, leaves every row once and in order.
//!
//! `cargo test --test it crashes -- --ignored --nocapture` tries every pair of source and sink, which takes minutes.

mod case;
mod dice;
mod disk;
mod meddling;
mod stepper;

use std::time::Instant;

use rstest::rstest;

use self::case::{Case, Sink, Source};
use self::dice::Dice;
use self::disk::Disk;

/// Returns how many steps there are.
fn kill_at_each_step(case: Case) -> usize {
    for step in 0.. {
        let folder = case.prepare();
        if !stepper::kill_before(&folder, step) {
            assert!(step > 5);
            return step;
        }
        case.assert_rerun_completes(&folder, &format!("a kill before step {step}"));
    }
    unreachable!()
}

/// The cut comes in the first run, or in the second if the first was killed before `killed_at`.
fn cut_power_at(case: Case, killed_at: Option<usize>, step: usize, dice: &mut Dice) -> bool {
    let folder = case.prepare();
    let mut disk = Disk::new(&folder);
    let mut was_cut_short = false;
    for last in killed_at.into_iter().chain([step]) {
        let mut numbers = 0..;
        was_cut_short = stepper::run_in_steps(&folder, |synced| {
            let goes_on = numbers.next() != Some(last);
            disk.look(synced.filter(|_| goes_on));
            disk.allow();
            goes_on
        });
    }
    disk.look(None);
    disk.cut_power(dice);
    case.assert_rerun_completes(&folder, &format!("a kill at {killed_at:?} and a power cut before step {step}"));
    was_cut_short
}

fn cut_power_at_each_step(case: Case, dice: &mut Dice) -> usize {
    (0..).take_while(|step| cut_power_at(case, None, *step, dice)).count() + 1
}

/// A run that recovers may be killed too.
fn kill_at_random(case: Case, kills: usize) {
    let (folder, started) = (case.prepare(), Instant::now());
    case.assert_rerun_completes(&folder, "no kill");
    let (duration, mut dice, mut killed) = (started.elapsed(), Dice(1), 0);
    while killed < kills {
        let folder = case.prepare();
        for _ in 0..=dice.below(3) {
            let mut child = folder.command("run p.yaml").spawn().unwrap();
            std::thread::sleep(duration * dice.below(1000) as u32 / 1000);
            child.kill().unwrap();
            killed += usize::from(child.wait().unwrap().code().is_none());
        }
        case.assert_rerun_completes(&folder, "kills at random");
    }
}

#[rstest]
#[case(Source::Csv, Sink::Csv)]
#[case(Source::ByName, Sink::Rolling)]
#[case(Source::ByMtime, Sink::Replacing)]
#[case(Source::DeletingWithoutState, Sink::Zstd)]
fn killed_before_each_step(#[case] source: Source, #[case] sink: Sink) {
    kill_at_each_step(Case { source, sink, rows: 4 });
}

#[rstest]
#[case(Source::ByMtime, Sink::Gzip)]
#[case(Source::Deleting, Sink::Rolling)]
fn without_power_before_each_step(#[case] source: Source, #[case] sink: Sink) {
    cut_power_at_each_step(Case { source, sink, rows: 4 }, &mut Dice(1));
}

#[test]
fn killed_at_random() {
    kill_at_random(Case { source: Source::Csv, sink: Sink::JsonLines, rows: 200 }, 15);
}

#[rstest]
#[ignore = "takes minutes"]
fn every_pair_at_every_step(
    #[values(Source::Csv, Source::ByMtime, Source::ByName, Source::Deleting, Source::DeletingWithoutState)]
    source: Source,
) {
    let mut dice = Dice(1);
    for case in source.cases(4) {
        let steps = kill_at_each_step(case);
        let mut cuts = cut_power_at_each_step(case, &mut dice);
        // Those that delete may have nothing to read in a second run.
        for killed_at in (0..steps).filter(|_| !case.deletes()) {
            cut_power_at(case, Some(killed_at), dice.below(12), &mut dice);
            cuts += 1;
        }
        println!("{case:?}: {steps} kills, {cuts} power cuts");
    }
}

#[rstest]
#[ignore = "takes minutes"]
fn every_pair_killed_500_times(
    #[values(Source::Csv, Source::ByMtime, Source::ByName, Source::Deleting, Source::DeletingWithoutState)]
    source: Source,
) {
    for case in source.cases(40) {
        kill_at_random(case, 500);
        println!("{case:?}: 500 kills");
    }
}
