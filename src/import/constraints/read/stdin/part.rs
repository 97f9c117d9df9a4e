//! The parts that the layout of a program's input is made of.

/// One part of a layout. A count is kept as it is written, such as `N-1`.
#[derive(Clone, Debug, PartialEq)]
pub enum LayoutPart {
    /// Values that share a line.
    Words(Vec<String>),
    /// A line of `count` values.
    List { name: String, count: String },
    /// `count` lines, each with these values.
    Rows { names: Vec<String>, count: String },
    /// `rows` lines of `columns` values, or of one string of that length.
    Grid {
        name: String,
        rows: String,
        columns: String,
    },
    /// Parts that are repeated for each test.
    Tests {
        count: String,
        parts: Vec<LayoutPart>,
    },
}

impl LayoutPart {
    pub fn entry_names(&self) -> Vec<String> {
        match self {
            LayoutPart::Words(names) => names.clone(),
            LayoutPart::List { name, .. } | LayoutPart::Grid { name, .. } => vec![name.clone()],
            LayoutPart::Rows { names, .. } => vec![format!("{}_rows", names.concat())],
            LayoutPart::Tests { .. } => vec!["tests".to_owned()],
        }
    }

    /// Returns whether a test holds this part as a record of its own. A record's neighbouring words
    /// share a line, so words that follow words need that.
    pub fn is_nested_after(&self, earlier: Option<&LayoutPart>) -> bool {
        matches!(
            (earlier, self),
            (Some(LayoutPart::Words(_)), LayoutPart::Words(_))
        )
    }
}
