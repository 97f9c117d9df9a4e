//! Reads a problem statement.

pub mod constraints;
pub mod statement;
