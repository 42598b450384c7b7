//! Which mistake this process makes, and whether it applies at this moment.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::catalog::{Fault, Mistake, Scope};
use crate::sink::Result;

/// The name under which the sink makes no mistake.
pub const FAULTLESS: &str = "Faultless";

static SELECTED: OnceLock<Vec<Fault>> = OnceLock::new();
static CURRENT_SCOPES: AtomicU32 = AtomicU32::new(0);

/// Takes `Mistake` or `Mistake@Scope`, or several with `+` between. Any pair works, listed in the catalog or not.
pub fn select(names: &str) -> Result<()> {
    let named = |name| Fault::named(name).ok_or_else(|| format!("no fault is named {name}"));
    let faults =
        names.split('+').filter(|name| *name != FAULTLESS).map(named).collect::<std::result::Result<_, _>>()?;
    SELECTED.get_or_init(|| faults);
    Ok(())
}

/// The tests run unoptimised and ask this for every cell, so it is a plain loop.
fn find(is_wanted: impl Fn(Mistake) -> bool) -> Option<Mistake> {
    let mut rest = SELECTED.get()?.as_slice();
    while let [fault, later @ ..] = rest {
        match fault.scope {
            _ if !is_wanted(fault.mistake) => {}
            Some(scope) if CURRENT_SCOPES.load(Relaxed) & (1 << scope as u32) == 0 => {}
            _ => return Some(fault.mistake),
        }
        rest = later;
    }
    None
}

/// The mistake to make now, if any. Of several, this sees only the first, and `on` sees all.
pub fn mistake() -> Option<Mistake> {
    find(|_| true)
}

pub fn on(candidate: Mistake) -> bool {
    find(|selected| selected as u32 == candidate as u32).is_some()
}

pub fn set_scope(scope: Scope, inside: bool) {
    if inside {
        CURRENT_SCOPES.fetch_or(1 << scope as u32, Relaxed);
    } else {
        CURRENT_SCOPES.fetch_and(!(1 << scope as u32), Relaxed);
    }
}

pub fn leave_all_scopes() {
    CURRENT_SCOPES.store(0, Relaxed);
}
