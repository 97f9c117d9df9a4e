//! What a source tells about how it should be run: as a program, or by calling its functions.

use crate::value::Signature;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// This is the class that holds the function on LeetCode, and in some languages on Programmers.
pub const SOLUTION_CLASS: &str = "Solution";

#[derive(Clone, Default)]
pub struct Outline {
    /// These are the top-level functions, and the constructors and methods of the classes.
    pub functions: Vec<Function>,
    /// These are the names of the classes, or of what the language has in their place.
    pub classes: Vec<String>,
    /// The source does something when it is run as a program. One that cannot be parsed counts too.
    pub has_main: bool,
    pub reads_stdin: bool,
    /// Only an interpreted language fills this in.
    pub script: ScriptFacts,
}

impl Outline {
    /// Returns the functions that an online judge might call. Beside one called `solution`, the
    /// rest are its helpers.
    pub fn candidates(&self) -> Vec<&Function> {
        let mut candidates = Vec::from_iter(&self.functions);
        candidates.retain(|function| function.is_candidate);
        if candidates.iter().any(|it| it.site() == Site::Programmers) {
            candidates.retain(|it| it.site() == Site::Programmers);
        }
        candidates
    }

    /// Returns the site whose template the source follows.
    pub fn site(&self) -> Site {
        self.candidates()
            .first()
            .map_or(Site::LeetCode, |function| function.site())
    }

    /// Says whether the source should run on standard input. A `main` that only tries the function
    /// on constants does not make a program.
    pub fn is_program(&self) -> bool {
        let has_function_with_parameters = self
            .candidates()
            .iter()
            .any(|function| !function.signature.parameters.is_empty());
        self.has_main && (self.reads_stdin || !has_function_with_parameters)
    }

    /// Finds a function of this name, in any class or in none.
    pub fn function_named(&self, name: &str) -> Option<&Function> {
        let mut named = Vec::from_iter(&self.functions);
        named.retain(|function| function.name() == name);
        named.into_iter().min_by_key(|it| it.class.is_some())
    }
}

/// The online judge whose template a function follows. The sites differ in what they supply to a
/// solution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    /// Programmers (programmers.co.kr) always calls the function `solution`, and imports nothing
    /// for it.
    Programmers,
    /// LeetCode names the function after its problem, and supplies the usual imports.
    LeetCode,
}

impl Site {
    /// Returns how far the site lets a float be from the expected one, where that is known.
    pub fn float_margin(self) -> f64 {
        match self {
            Site::Programmers => 0.0,
            Site::LeetCode => 1e-5,
        }
    }

    pub fn of_function(name: &str) -> Site {
        if name == Signature::SOLUTION_NAME {
            Site::Programmers
        } else {
            Site::LeetCode
        }
    }
}

/// A function, a method or a constructor, as far as it is known before a build.
#[derive(Clone, Debug)]
pub struct Function {
    /// A compiled language fills in the types only when it builds.
    pub signature: Signature,
    pub class: Option<String>,
    pub is_constructor: bool,
    /// An online judge might call it by itself, with a case's arguments.
    pub is_candidate: bool,
    /// These are the names of the functions that it calls.
    pub called_names: Vec<String>,
    /// Its signature names this type, which neither the source nor we define.
    pub foreign_type: Option<String>,
    /// This is what a script's annotation or comment says that it returns.
    pub stated_result: Option<String>,
    /// This is its head, for a language whose driver needs more than the compiler can tell.
    pub written: WrittenHead,
}

#[derive(Clone, Debug, Default)]
pub struct WrittenHead {
    /// This is all that stands before the name.
    pub prefix: String,
    /// These have their types and names, but no default values.
    pub parameters: Vec<String>,
}

impl Function {
    pub fn new(signature: Signature, class: Option<&str>) -> Function {
        Function {
            signature,
            class: class.map(str::to_owned),
            is_constructor: false,
            is_candidate: false,
            called_names: Vec::new(),
            foreign_type: None,
            stated_result: None,
            written: WrittenHead::default(),
        }
    }

    pub fn name(&self) -> &str {
        &self.signature.name
    }

    pub fn site(&self) -> Site {
        Site::of_function(self.name())
    }

    pub fn is_in_class(&self, class: &str) -> bool {
        self.class.as_deref() == Some(class)
    }

    /// Says whether this calls a function of another name. Recursion does not count.
    pub fn calls(&self, other: &Function) -> bool {
        self.name() != other.name() && self.called_names.iter().any(|name| name == other.name())
    }
}

/// What an inspector found out for the sake of running the source.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct ScriptFacts {
    /// These are the user's own modules that the source imports, directly or not.
    pub modules: Vec<PathBuf>,
    /// This is the path of the interpreter itself, behind any shim.
    pub interpreter: Option<PathBuf>,
    /// The source is in its language's syntax for modules, which is loaded in another way.
    pub has_module_syntax: bool,
    /// The source uses these names, and binds them nowhere.
    pub free_names: Vec<String>,
    pub bound_names: Vec<String>,
    /// These are the names of the other packages that it imports.
    pub imported_packages: Vec<String>,
    /// These are the libraries of LeetCode's that the source could import here.
    pub installed_packages: Vec<String>,
}
