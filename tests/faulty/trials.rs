//! Each faulty sink must be caught, and no sound one accused.

use libtest_mimic::{Failed, Trial};

use crate::catalog::{Fault, Harm, Mistake, Mistake::*};
use crate::check::{FEATURES, check};
use crate::switch::FAULTLESS;

/// Common dialects, which keep every value.
const DIALECTS: [Mistake; 6] = [Crlf, AlwaysQuotes, QuotesStrings, SortsColumns, CapitalBooleans, IntegersWithPoint];

pub fn all() -> Vec<Trial> {
    let mut trials = vec![
        Trial::test("passes::Faultless", || only_gets(&["pass"], FAULTLESS, FEATURES, &[])),
        Trial::test("passes::Faultless::declaring_nothing", || only_gets(&["pass"], FAULTLESS, &[], &[])),
    ];
    for mistake in DIALECTS {
        let name = Fault { mistake, scope: None }.name();
        let test_name = format!("not_corrupt::{name}");
        trials.push(Trial::test(test_name, move || only_gets(&["pass", "dialect", "fail"], &name, FEATURES, &[])));
    }
    trials.extend(Fault::all().map(|fault| {
        let (name, entry) = (fault.name(), fault.entry());
        let caught = format!("caught::{}::{name}", entry.rule);
        match entry.harm {
            Harm::Allowed => Trial::test(format!("passes::{name}"), move || {
                only_gets(&["pass"], &name, FEATURES, &["--rule", entry.rule])
            }),
            Harm::Loss => Trial::test(caught, move || loss_is_caught(fault)),
            Harm::Breach => Trial::test(caught, move || is_caught(fault, &["corrupt", "fail", "refused"])),
            Harm::Spelling => Trial::test(caught, move || is_caught(fault, &["corrupt", "fail", "refused", "dialect"])),
        }
    }));
    trials
}

fn only_gets(verdicts: &[&str], name: &str, features: &[&str], options: &[&str]) -> Result<(), Failed> {
    let report = check(name, features, options)?;
    match report.other_than(verdicts) {
        _ if report.results.is_empty() => Err("nothing was judged".into()),
        others if others.is_empty() => Ok(()),
        others => Err(format!("a sound sink is accused:{others}").into()),
    }
}

/// A loss must be `corrupt` even if the sink declares only what the mistake itself needs.
fn loss_is_caught(fault: Fault) -> Result<(), Failed> {
    let needs = fault.needs();
    if is_caught_under_its_rule(fault, &needs, &["corrupt"])? {
        return Ok(());
    }
    if !gets_any(&["corrupt"], &fault.name(), &needs, &[])? {
        return Err(format!("a sink that {} hides the loss by declaring only {needs:?}", fault.description()).into());
    }
    is_caught(fault, &["corrupt"])
}

/// A scenario that pins the broken rule must catch the fault, so that the report names the right rule.
fn is_caught(fault: Fault, verdicts: &[&str]) -> Result<(), Failed> {
    if is_caught_under_its_rule(fault, FEATURES, verdicts)? {
        return Ok(());
    }
    let report = check(&fault.name(), FEATURES, &[])?;
    let finding = if report.has(verdicts) { "is caught only under other rules" } else { "survives the whole suite" };
    Err(format!("a sink that {} {finding}; wanted {verdicts:?}{}", fault.description(), report.other_than(&["pass"]))
        .into())
}

fn is_caught_under_its_rule(fault: Fault, features: &[&str], verdicts: &[&str]) -> Result<bool, Failed> {
    gets_any(verdicts, &fault.name(), features, &["--rule", fault.entry().rule])
}

fn gets_any(verdicts: &[&str], name: &str, features: &[&str], options: &[&str]) -> Result<bool, Failed> {
    // The first failure is nearly always enough, but a milder verdict may come before the one that is due.
    Ok(check(name, features, &[options, &["--fail-fast"]].concat())?.has(verdicts)
        || check(name, features, options)?.has(verdicts))
}
