//! A pipeline's stored progress: whose it is, where it lies, and how it is committed together with the output.
//! Start at `commit`.

mod commit;
mod identity;
mod record;
mod store;
mod version_1;

pub(super) use commit::State;
pub(super) use identity::Identity;
pub(super) use store::Home;
pub(super) use version_1::OldBookmark;
