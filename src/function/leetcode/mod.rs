//! What only LeetCode has: linked nodes, and design problems that judge a class.

pub mod classes;
pub mod design;
pub mod hidden_api;
pub mod node_classes;
pub mod nodes;
