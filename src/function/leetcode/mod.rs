//! LeetCode's special cases: linked nodes, design problems, round trips and hidden APIs.

pub mod classes;
pub mod design;
pub mod hidden_api;
pub mod markers;
pub mod node_classes;
pub mod nodes;
