//! A running implementation, and whether its system calls are watched.

use crate::suite::adapter::Connection;
use crate::suite::disk::Watcher;

pub struct Link {
    pub connection: Box<dyn Connection>,
    pub watcher: Option<Watcher>,
}

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum Watching {
    #[default]
    No,
    WithoutCloses,
    WithCloses,
}

impl Link {
    pub fn watching(&self) -> Watching {
        match &self.watcher {
            None => Watching::No,
            Some(watcher) if watcher.sees_closes() => Watching::WithCloses,
            Some(_) => Watching::WithoutCloses,
        }
    }
}

impl Watching {
    pub fn watcher(self) -> Option<Watcher> {
        if self == Self::No { None } else { Watcher::new(self == Self::WithCloses) }
    }
}
