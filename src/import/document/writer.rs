//! Writes a document as Markdown.

use super::{Document, Line, LineKind};

impl Document {
    pub fn to_markdown(&self) -> String {
        let mut blocks = Vec::new();
        for run in self.lines.chunk_by(are_in_one_block) {
            let texts = Vec::from_iter(run.iter().map(|line| line.markdown.as_str()));
            match run[0].kind {
                LineKind::Text if run[0].prose().is_empty() => {}
                LineKind::Text => blocks.push(texts.join("\n")),
                LineKind::Code => blocks.push(code_block(run)),
                LineKind::Row(_) => blocks.push(table(run)),
                LineKind::Boundary => {}
            }
        }
        let mut text = blocks.join("\n\n") + "\n";
        // The file may well be shown in a terminal.
        text.retain(|ch| !ch.is_control() || ch == '\n' || ch == '\t');
        text
    }
}

fn are_in_one_block(above: &Line, line: &Line) -> bool {
    match (&above.kind, &line.kind) {
        (LineKind::Text, LineKind::Text) => above.is_item() && line.is_item(),
        (LineKind::Code, LineKind::Code) | (LineKind::Row(_), LineKind::Row(_)) => true,
        _ => false,
    }
}

fn code_block(lines: &[Line]) -> String {
    let code = Vec::from_iter(lines.iter().map(|line| line.text.as_str())).join("\n");
    let fence = if code.contains("```") { "~~~" } else { "```" };
    format!("{fence}\n{}\n{fence}", code.trim_end())
}

fn table(lines: &[Line]) -> String {
    let mut rows = Vec::new();
    for line in lines {
        if let LineKind::Row(cells) = &line.kind {
            let escaped = cells
                .iter()
                .map(|it| it.replace('|', r"\|").replace('\n', " "));
            rows.push(format!("| {} |", Vec::from_iter(escaped).join(" | ")));
            if rows.len() == 1 {
                rows.push(format!("|{}", "---|".repeat(cells.len())));
            }
        }
    }
    rows.join("\n")
}
