//! Stands in for `watch` on systems where a sink's system calls cannot be watched.

use std::convert::Infallible;
use std::process::Command;

use super::orders::Orders;
use super::trace::Trace;

pub fn obstacle() -> Option<&'static str> {
    Some("Linux on x86-64 or ARM64, to watch its system calls")
}

/// There is none, so its methods are never called.
#[derive(Clone)]
pub struct Watcher(Infallible);

impl Watcher {
    pub fn new(_sees_closes: bool) -> Option<Self> {
        None
    }

    pub fn sees_closes(&self) -> bool {
        match self.0 {}
    }

    pub fn attach(&self, _: &mut Command) -> std::io::Result<()> {
        match self.0 {}
    }

    pub fn begin(&self, _: Orders) {
        match self.0 {}
    }

    pub fn note_reply(&self, _confirms: bool, _came_on_stdout: bool) {
        match self.0 {}
    }

    pub fn note_outside_change(&self) {
        match self.0 {}
    }

    pub fn descriptors(&self) -> usize {
        match self.0 {}
    }

    pub fn end(&self) -> Option<Trace> {
        match self.0 {}
    }
}
