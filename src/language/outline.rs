//! What a source tells about how it should be run: as a program, or by calling a function.

use super::script::ScriptFacts;
use crate::value::Signature;
use serde::Serialize;

/// This is the class that holds the function on LeetCode, and in some languages on Programmers.
pub const SOLUTION_CLASS: &str = "Solution";

#[derive(Clone, Default)]
pub struct Outline {
    /// These are the functions that an online judge might call.
    pub entry_points: Vec<EntryPoint>,
    /// These are the names of the classes, or of what the language has in their place.
    pub classes: Vec<String>,
    /// The source does something when it is run as a program. One that cannot be parsed counts too.
    pub has_main: bool,
    pub reads_stdin: bool,
    /// Only an interpreted language fills this in.
    pub(super) script: ScriptFacts,
}

impl Outline {
    /// Says whether the source should run on standard input. A `main` that only tries the function
    /// on constants does not make a program.
    pub fn is_program(&self) -> bool {
        let has_function_with_parameters = self
            .entry_points
            .iter()
            .any(|entry_point| !entry_point.signature.parameters.is_empty());
        self.has_main && (self.reads_stdin || !has_function_with_parameters)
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

/// A function that may be the one to call with a case's arguments.
#[derive(Clone, Debug)]
pub struct EntryPoint {
    /// A compiled language fills in the types only when it builds.
    pub signature: Signature,
    /// It belongs to the `Solution` class.
    pub is_method: bool,
    /// The source says what it returns, if only that it returns nothing.
    pub states_result_type: bool,
    /// These are the names of the functions that it calls.
    pub called_names: Vec<String>,
}

impl EntryPoint {
    pub fn name(&self) -> &str {
        &self.signature.name
    }

    pub fn site(&self) -> Site {
        Site::of_function(self.name())
    }

    /// Says whether this calls a function of another name. Recursion does not count.
    pub fn calls(&self, other: &EntryPoint) -> bool {
        self.name() != other.name() && self.called_names.iter().any(|name| name == other.name())
    }
}

/// Keeps only the functions called `solution`, if there is one, since the rest are its helpers.
pub fn prefer_named_solution(mut functions: Vec<EntryPoint>) -> Vec<EntryPoint> {
    if functions
        .iter()
        .any(|function| function.site() == Site::Programmers)
    {
        functions.retain(|function| function.site() == Site::Programmers);
    }
    functions
}
