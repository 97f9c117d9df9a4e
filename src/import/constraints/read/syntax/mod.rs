//! Turns the text of a sentence into trees, by the templates of each language.
//!
//! `lexer` gives TeX, Unicode and ASCII the same tokens. `grammar` loads the files in `templates/`,
//! and `parser` finds the ways in which a rule matches. Nothing here knows the problem's inputs,
//! apart from which words may be names.

mod exponents;
mod grammar;
mod lexer;
mod lexicon;
mod node;
mod parser;
mod sentence;

pub use exponents::restore_exponents;
pub use lexicon::{Lexicon, similarity};
pub use node::{Node, Tag};
pub use parser::Parser;
pub use sentence::{Sentence, names_in};
