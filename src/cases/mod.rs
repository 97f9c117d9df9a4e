//! Finds, reads and saves cases.
//!
//! A *case* is an input, and usually the answer that is expected for it. `find` walks a folder and
//! pairs its files by their names, following the *layouts* of several judges and tools. A case's
//! files are read only when its turn comes, so a large folder takes little memory.

mod arguments;
mod container;
mod content;
mod example_form;
mod kattis;
mod layout;
mod part;
mod save;
mod walk;

pub use arguments::{bind, bind_in_order, order_by_names, position_by_name};
pub use content::{Answer, Content, Input};
pub use example_form::{EXAMPLE_PREFIX, ExampleForm, Quoting};
pub use kattis::package_of as kattis_package_of;
pub use save::{CaseSaver, Naming, save_unverified};
pub use walk::{files, find, find_nearby, natural_sort_key};

use crate::value::{Signature, Type, Value};
use anyhow::{Result, bail, ensure};
use container::{ContainedCase, Container};
use part::Part;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A JSON file of more bytes than this is not parsed just for a look at its result.
const LARGE_FILE: u64 = 1 << 20;

/// What a case's files are read as.
#[derive(Clone, Copy)]
pub enum ReadAs<'a> {
    /// They are a program's text, with the line ends and encoding that an online judge would have.
    Text,
    /// They are a program's text, with every byte as it is.
    ExactText,
    /// They are the arguments and the result of this function.
    Values(&'a Signature),
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    /// Given on the command line, this path selects just this case.
    pub path: PathBuf,
    /// Some layouts say which source a case is for. This is that source's stem.
    pub owner: Option<String>,
    storage: Storage,
    /// These files give the expected answer. If there are several, they must agree.
    expected_files: Vec<PathBuf>,
    /// Only a case that was imported from a statement has this.
    form: Option<Arc<ExampleForm>>,
}

/// Where a case's input is kept.
#[derive(Clone, Debug)]
enum Storage {
    /// The case's path is its input file.
    InputFile,
    /// The case's path is a JSON file of this one case, which is read again when it is needed.
    JsonFile,
    /// The case is one of several in a file, and is held in memory.
    Contained(Box<ContainedCase>),
    /// The case cannot be read, for this reason.
    Broken(String),
}

impl Case {
    fn new(name: String, path: PathBuf, storage: Storage) -> Case {
        Case {
            name,
            owner: layout::owner(&path),
            path,
            storage,
            expected_files: Vec::new(),
            form: None,
        }
    }

    /// Makes a case of any file, whatever its name.
    pub fn of_input_file(path: &Path) -> Case {
        Case::new(
            path.display().to_string(),
            path.to_owned(),
            Storage::InputFile,
        )
    }

    /// Makes a case of text that is in no file. Messages call it by this name.
    pub fn of_text(name: &str, text: String) -> Case {
        let input = Part::Lines {
            file: name.into(),
            first_line: 1,
            text,
        };
        let expected = None;
        let storage = Storage::Contained(Box::new(ContainedCase { input, expected }));
        Case::new(name.to_owned(), name.into(), storage)
    }

    /// Gives the case this form, if its name is that of an imported one.
    pub fn adopt_form(&mut self, form: &Arc<ExampleForm>) {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        if stem
            .rsplit_once('-')
            .is_some_and(|(prefix, _)| prefix == EXAMPLE_PREFIX)
        {
            self.form = Some(Arc::clone(form));
        }
    }

    /// Says whether the case is known to hold a function's arguments, and not a program's text.
    pub fn is_for_function(&self) -> bool {
        let contained = match &self.storage {
            Storage::Contained(case) => (**case).clone(),
            Storage::JsonFile => match container::read_json(&self.path) {
                Ok(Container::Single(case)) => case,
                _ => return false,
            },
            Storage::InputFile | Storage::Broken(_) => return self.form.is_some(),
        };
        match contained.input {
            Part::Lines { .. } => true,
            Part::Json { value, .. } => !value.is_scalar(),
            Part::File(_) => false,
        }
    }

    /// Says whether a number in this case may stand for text, as its statement quoted no strings.
    pub fn has_unquoted_text(&self) -> bool {
        self.form
            .as_ref()
            .is_some_and(|form| form.strings == Some(Quoting::Unquoted))
    }

    /// Reads the case's files. An error means that this is a bad case, and names the file at fault.
    pub fn read(&self, read_as: ReadAs) -> Result<Content> {
        let (input, answers) = self.parts()?;
        Ok(Content {
            input: input.into_input(read_as, self.form.as_deref())?,
            expected: agreed_answer(answers, read_as, self.form.as_deref())?,
        })
    }

    /// Reads a case whose answer is not to be checked, and so is left out if it cannot be read.
    pub fn read_leniently(&self, read_as: ReadAs) -> Result<Content> {
        let (input, answers) = self.parts()?;
        Ok(Content {
            input: input.into_input(read_as, self.form.as_deref())?,
            expected: agreed_answer(answers, read_as, self.form.as_deref()).unwrap_or_default(),
        })
    }

    /// Returns the input, and each part that gives the expected answer.
    fn parts(&self) -> Result<(Part, Vec<Part>)> {
        let ContainedCase { input, expected } = match &self.storage {
            Storage::InputFile => ContainedCase {
                input: Part::File(self.path.clone()),
                expected: None,
            },
            Storage::JsonFile => match container::read_json(&self.path)? {
                Container::Single(case) => case,
                _ => bail!("the file has changed"),
            },
            Storage::Contained(case) => (**case).clone(),
            Storage::Broken(cause) => bail!("{cause}"),
        };
        let mut answers = Vec::from_iter(expected);
        answers.extend(self.expected_files.iter().cloned().map(Part::File));
        Ok((input, answers))
    }

    /// Returns the names that the case or its statement gives to its values, if they all have one.
    pub fn argument_names(&self) -> Vec<String> {
        let Ok(arguments) = self
            .parts()
            .and_then(|(input, _)| input.into_written_arguments())
        else {
            return Vec::new();
        };
        match &self.form {
            Some(form) if form.argument_names.len() == arguments.len() => {
                form.argument_names.clone()
            }
            _ => {
                let names: Option<Vec<String>> = arguments.into_iter().map(|it| it.name).collect();
                names.unwrap_or_default()
            }
        }
    }

    /// Returns the values of the input, whatever function they may be for.
    pub fn values(&self) -> Option<Vec<Value>> {
        let arguments = self.parts().ok()?.0.into_written_arguments().ok()?;
        let mut values: Vec<Value> = arguments.into_iter().map(|it| it.value).collect();
        for value in &mut values {
            Type::Any.fit(value, "input").ok()?;
        }
        Some(values)
    }

    /// Returns the expected result, if that is no list and is quick to read.
    pub fn expected_unless_list(&self) -> Option<Value> {
        let is_large = self.path.metadata().is_ok_and(|it| it.len() > LARGE_FILE);
        if is_large && matches!(self.storage, Storage::JsonFile) {
            return None;
        }
        self.parts().ok()?.1.pop()?.into_result_unless_list()
    }

    /// Returns the file that holds the input.
    pub fn file(&self) -> &Path {
        match &self.storage {
            Storage::Contained(case) => case.input.file(),
            Storage::InputFile | Storage::JsonFile | Storage::Broken(_) => &self.path,
        }
    }

    /// Returns every file that belongs to the case. Some may not exist.
    pub fn files(&self) -> Vec<PathBuf> {
        let own = [self.file().to_owned(), save::unverified_path(&self.path)];
        [&own[..], &self.expected_files].concat()
    }

    pub fn may_have_answer(&self) -> bool {
        match self.storage {
            Storage::InputFile => !self.expected_files.is_empty(),
            Storage::JsonFile | Storage::Contained(_) => true,
            Storage::Broken(_) => false,
        }
    }

    pub fn is_imported(&self) -> bool {
        self.form.is_some()
    }

    /// Returns the case's arguments for a function, if the case fits that function.
    pub fn arguments_for(&self, signature: &Signature) -> Option<Vec<Value>> {
        match self.read(ReadAs::Values(signature)).ok()?.input {
            Input::Arguments(values) => Some(values),
            Input::Text(_) => None,
        }
    }

    /// Returns what `stress` could not be sure of when it made this case's input.
    pub fn unverified(&self) -> Vec<String> {
        save::read_unverified(&self.path)
    }

    /// Says where an expected answer for this case belongs.
    pub fn expected_path(&self) -> PathBuf {
        layout::expected_path(&self.path)
    }
}

pub fn count_fitting(signature: &Signature, cases: &[Case]) -> usize {
    let fitting = cases
        .iter()
        .flat_map(|it| it.read(ReadAs::Values(signature)));
    fitting.count()
}

/// Reads the answer that all the parts give. It is an error if they differ.
fn agreed_answer(
    parts: Vec<Part>,
    read_as: ReadAs,
    form: Option<&ExampleForm>,
) -> Result<Option<Answer>> {
    let mut parts = parts.into_iter();
    let Some(first) = parts.next() else {
        return Ok(None);
    };
    let first_file = first.file().to_owned();
    let answer = first.into_answer(read_as, form)?;
    for other in parts {
        let other_file = other.file().to_owned();
        let other = other.into_answer(read_as, form)?;
        let agrees = match read_as {
            ReadAs::Text => other.is_same_as(&answer),
            ReadAs::ExactText | ReadAs::Values(_) => other == answer,
        };
        ensure!(
            agrees,
            "{} and {} expect different answers; remove one",
            first_file.display(),
            other_file.display()
        );
    }
    Ok(Some(answer))
}
