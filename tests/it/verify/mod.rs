//! `verify`, and `check --records`.

mod command;
mod damage;
mod own_records;
