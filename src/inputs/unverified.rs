//! A *doubt* is a reason why an input might be illegal on the judge, though it was drawn as legal.
//! A failure on such an input is not *certain*.

#[derive(Clone, Debug, Default)]
pub struct Unverified {
    /// There was no `[input]` table, so the whole of it is a guess.
    pub is_guess: bool,
    /// This is the `guessed` key: the entries whose forms come from the examples.
    pub guessed: Vec<String>,
    /// This is the `unread` key: the statement's constraints that nothing enforces.
    pub unread: Vec<String>,
}

impl Unverified {
    pub fn is_certain(&self) -> bool {
        !self.is_guess && self.guessed.is_empty() && self.unread.is_empty()
    }

    /// Lists what the user should hold a failing input against.
    pub fn things_to_check(&self) -> Vec<String> {
        let mut things = self.unread.clone();
        if self.is_guess {
            things.push("all the constraints, since [input] was guessed from the cases".to_owned());
        } else if !self.guessed.is_empty() {
            things.push(format!(
                "the constraints on {}, which were guessed from the examples",
                self.guessed.join(", ")
            ));
        }
        things
    }
}
