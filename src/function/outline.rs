//! A source's functions, classes and `main`, which decide how it is run.

use crate::value::Signature;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// Name of the class that holds the function on LeetCode, and in some languages on Programmers.
pub const SOLUTION_CLASS: &str = "Solution";

#[derive(Clone, Default)]
pub struct Outline {
    /// Top-level functions, and the classes' constructors and methods.
    pub functions: Vec<Function>,
    /// Names of the classes, or of the language's equivalent.
    pub classes: Vec<String>,
    /// Whether the source does something when run as a program. Also set if it cannot be parsed.
    pub has_main: bool,
    pub reads_stdin: bool,
    /// Empty for a compiled language.
    pub script: ScriptFacts,
}

impl Outline {
    /// Returns the functions that an online judge might call. If one is named `solution`, the rest
    /// are its helpers.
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

    /// Returns whether the source should run on standard input. A `main` that only calls the
    /// function on constants does not count.
    pub fn is_program(&self) -> bool {
        let has_function_with_parameters = self
            .candidates()
            .iter()
            .any(|function| !function.signature.parameters.is_empty());
        self.has_main && (self.reads_stdin || !has_function_with_parameters)
    }

    pub fn has_class(&self, name: &str) -> bool {
        self.classes.iter().any(|class| class == name)
    }

    /// Returns the first constructor that the source defines for `class`.
    pub fn constructor_of(&self, class: &str) -> Option<&Function> {
        let mut functions = self.functions.iter();
        functions.find(|function| function.is_constructor && function.is_in_class(class))
    }

    /// Finds a function by name, preferring a top-level one to a method.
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
    /// LeetCode names the function after its problem, and supplies common imports.
    LeetCode,
}

impl Site {
    /// Returns the site's tolerance for floats, or zero if it is unknown.
    pub fn float_tolerance(self) -> f64 {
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

/// A function, method or constructor, as known before a build.
#[derive(Clone, Debug)]
pub struct Function {
    /// In a compiled language, the types are unknown until the build.
    pub signature: Signature,
    pub class: Option<String>,
    pub is_constructor: bool,
    /// Whether an online judge might call it directly with a case's arguments.
    pub is_candidate: bool,
    /// Names of the functions that it calls.
    pub called_names: Vec<String>,
    /// A type in its signature that neither the source nor prejudge defines.
    pub foreign_type: Option<String>,
    /// Return type given by a script's annotation or doc comment.
    pub stated_result: Option<String>,
    /// Source text of its head, for drivers that need more than the compiler can report.
    pub written: WrittenHead,
}

#[derive(Clone, Debug, Default)]
pub struct WrittenHead {
    /// Everything before the name.
    pub prefix: String,
    /// Each parameter's type and name, without any default value.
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

    /// Returns whether this function calls `other`. Recursion and overloads do not count.
    pub fn calls(&self, other: &Function) -> bool {
        self.name() != other.name() && self.called_names.iter().any(|name| name == other.name())
    }
}

/// What an inspector found that is needed to run a script.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct ScriptFacts {
    /// The user's own modules that the source imports, directly or not.
    pub modules: Vec<PathBuf>,
    /// Path of the real interpreter, behind any shim.
    pub interpreter: Option<PathBuf>,
    /// Whether the interpreter limits recursion through its own native code, whatever the stack.
    pub caps_native_recursion: bool,
    /// Whether the source uses its language's module syntax, and so must be loaded differently.
    pub has_module_syntax: bool,
    /// Names that the source uses but never binds.
    pub free_names: Vec<String>,
    pub bound_names: Vec<String>,
    /// Other packages that the source imports.
    pub imported_packages: Vec<String>,
    /// LeetCode's libraries that are installed here.
    pub installed_packages: Vec<String>,
}
