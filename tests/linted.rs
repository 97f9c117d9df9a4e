//! Shows rustfmt and clippy the Rust files that are otherwise only built at run time.
#![allow(dead_code)]

#[path = "../src/language/drivers/rust/driver.rs"]
#[clippy::msrv = "1.75"]
mod __driver;
#[path = "../src/language/drivers/rust/leetcode.rs"]
mod leetcode;
#[path = "../src/language/drivers/rust/list_node.rs"]
mod list_node;
#[path = "cli/mistaken.rs"]
mod mistaken;
#[path = "../scripts/puzzle/cases.rs"]
mod puzzle_cases;
#[path = "../scripts/spawn_loop.rs"]
mod spawn_loop;
#[path = "../src/language/drivers/rust/tree_node.rs"]
mod tree_node;

use leetcode::{ListNode, TreeNode};
