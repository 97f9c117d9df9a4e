//! Spots files that look like cases but are in no known layout, so that the user can be told.

use crate::text::is_among;
use std::path::{Path, PathBuf};

const INPUT_WORDS: &str = "in inp input inputs dat";
const OUTPUT_WORDS: &str = "out output outputs ans answer answers exp expected ok res result sol";

/// Extensions that a case's file may have, besides a number or one of the words above.
const DATA_EXTENSIONS: &str = "txt text data csv";

/// Returns the files that are named like inputs or outputs, if there are some of each.
pub fn among(root: &Path, files: Vec<PathBuf>) -> Vec<PathBuf> {
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    for file in files {
        let name = file.strip_prefix(root).unwrap_or(&file);
        if !may_hold_data(name) {
            continue;
        }
        if has_word_of(INPUT_WORDS, name) {
            inputs.push(file);
        } else if has_word_of(OUTPUT_WORDS, name) {
            outputs.push(file);
        }
    }
    if inputs.is_empty() || outputs.is_empty() {
        return Vec::new();
    }
    inputs.sort();
    outputs.sort();
    [inputs, outputs].concat()
}

fn may_hold_data(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    let word = extension.trim_matches(|ch: char| ch.is_ascii_digit());
    let word = word.to_lowercase();
    let lists = [INPUT_WORDS, OUTPUT_WORDS, DATA_EXTENSIONS];
    word.is_empty() || lists.iter().any(|list| is_among(list, &word))
}

fn has_word_of(list: &str, file: &Path) -> bool {
    let name = file.to_string_lossy().to_lowercase();
    let mut words = name.split(|ch: char| !ch.is_alphabetic());
    words.any(|word| !word.is_empty() && is_among(list, word))
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    fn strays(names: &str) -> String {
        let files = Vec::from_iter(names.split(' ').map(PathBuf::from));
        let strays = among(Path::new(""), files);
        Vec::from_iter(strays.iter().map(|it| it.to_string_lossy())).join(" ")
    }

    #[test]
    fn only_inputs_with_outputs_look_like_cases() {
        for pair in [
            "input2 output2",
            "s.in.3 s.out.3",
            "in.txt out.txt",
            "1.dat 1.sol",
        ] {
            assert_eq!(strays(&format!("notes.txt {pair} a.py")), pair);
        }
        assert_eq!(strays("in.txt notes.txt"), "");
        assert_eq!(strays("read_input.py print_output.py"), "");
    }
}
