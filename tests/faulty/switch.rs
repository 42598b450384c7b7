//! Which mistake this process makes, and whether it applies at this moment.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::catalog::{Fault, Mistake, Scope};
use crate::sink::Result;

/// The name under which the sink makes no mistake.
pub const FAULTLESS: &str = "Faultless";

static SELECTED: OnceLock<Fault> = OnceLock::new();
static CURRENT_SCOPES: AtomicU32 = AtomicU32::new(0);

/// Takes `Mistake` or `Mistake@Scope`. Any pair works, listed in the catalog or not.
pub fn select(name: &str) -> Result<()> {
    if name != FAULTLESS {
        let fault = Fault::named(name).ok_or_else(|| format!("no fault is named {name}"))?;
        SELECTED.get_or_init(|| fault);
    }
    Ok(())
}

/// The mistake to make now, if any.
pub fn mistake() -> Option<Mistake> {
    let fault = SELECTED.get()?;
    match fault.scope {
        Some(scope) if CURRENT_SCOPES.load(Relaxed) & (1 << scope as u32) == 0 => None,
        _ => Some(fault.mistake),
    }
}

pub fn on(candidate: Mistake) -> bool {
    matches!(mistake(), Some(selected) if selected as u32 == candidate as u32)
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
