//! Parses the shape of a form: a list, a tuple, or a named form such as `sorted(...)`.

use super::Parser;
use crate::declaration::{Bounds, Form, ListForm, ScalarKind};
use crate::text::suggestion;
use crate::value::{Value, read_value};
use anyhow::Result;

const NAMED_FORMS: [&str; 6] = [
    "string",
    "one_of",
    "permutation",
    "tree",
    "sorted",
    "distinct",
];

impl Parser<'_> {
    pub fn form(&mut self) -> Result<Form> {
        if self.peek() == "[" {
            self.list()
        } else if self.is_at_tuple() {
            self.tuple()
        } else if self.eat("bool") {
            Ok(Form::choice(vec![Value::Bool(false), Value::Bool(true)]))
        } else if self.is_at_named_form() {
            self.named_form()
        } else {
            self.scalar()
        }
    }

    /// Says whether a tuple comes next. A parenthesis opens a tuple if it holds a comma of its own,
    /// unlike that of `(n - 1) * 2`.
    fn is_at_tuple(&self) -> bool {
        if self.peek() != "(" {
            return false;
        }
        let mut depth = 0;
        for token in self.remaining() {
            match token {
                "(" | "[" => depth += 1,
                ")" | "]" if depth == 1 => return false,
                ")" | "]" => depth -= 1,
                "," if depth == 1 => return true,
                _ => {}
            }
        }
        false
    }

    fn is_at_named_form(&self) -> bool {
        self.peek().starts_with(char::is_alphabetic) && self.remaining().nth(1) == Some("(")
    }

    fn list(&mut self) -> Result<Form> {
        self.open("[")?;
        let item = self.form()?;
        self.expect(";")?;
        let length = self.length()?;
        self.close("]")?;
        Ok(Form::List(Box::new(plain_list(item, length))))
    }

    fn tuple(&mut self) -> Result<Form> {
        self.open("(")?;
        let fields = self.comma_separated(Parser::form)?;
        self.close(")")?;
        Ok(Form::Tuple(fields))
    }

    fn named_form(&mut self) -> Result<Form> {
        let start = self.position;
        let name = self.advance();
        self.open("(")?;
        let form = match name {
            "string" => self.string()?,
            "one_of" => Form::choice(self.comma_separated(Parser::literal)?),
            "permutation" => Form::Permutation(self.integer_bounds()?),
            "tree" => Form::Tree(self.integer_bounds()?),
            "sorted" => Form::List(Box::new(ListForm {
                sorted: true,
                ..self.list_for(name)?
            })),
            "distinct" => Form::List(Box::new(ListForm {
                distinct: true,
                ..self.list_for(name)?
            })),
            _ => {
                let cause = format!("there is no form `{name}`{}", suggestion(name, NAMED_FORMS));
                return Err(self.error_at(start, &cause));
            }
        };
        self.close(")")?;
        Ok(form)
    }

    /// Reads the list that the named form `modifier` applies to.
    fn list_for(&mut self, modifier: &str) -> Result<ListForm> {
        let start = self.position;
        match self.form()? {
            Form::List(list) => Ok(*list),
            _ => Err(self.error_at(start, &format!("`{modifier}` takes a list or a string"))),
        }
    }

    fn string(&mut self) -> Result<Form> {
        let start = self.position;
        let item = self.form()?;
        if !is_character(&item) {
            let cause = "a string is made of characters, such as 'a'..='z' or one_of('(', ')')";
            return Err(self.error_at(start, cause));
        }
        self.expect(",")?;
        let list = ListForm {
            is_string: true,
            ..plain_list(item, self.length()?)
        };
        Ok(Form::List(Box::new(list)))
    }

    fn length(&mut self) -> Result<Bounds> {
        let start = self.position;
        let length = self.integer_bounds()?;
        if length
            .extent(self.earlier)
            .is_some_and(|extent| extent.most < 0)
        {
            return Err(self.error_at(start, "a length cannot be negative"));
        }
        Ok(length)
    }

    fn literal(&mut self) -> Result<Value> {
        let sign = if self.eat("-") { "-" } else { "" };
        match read_value(&format!("{sign}{}", self.peek()), 1) {
            Ok(Value::Word(_)) | Err(_) => {
                Err(self.error_here("expected a number, quoted text, true or false"))
            }
            Ok(value) => {
                self.advance();
                Ok(value)
            }
        }
    }
}

fn plain_list(item: Form, length: Bounds) -> ListForm {
    ListForm {
        item,
        length,
        is_string: false,
        sorted: false,
        distinct: false,
    }
}

fn is_character(form: &Form) -> bool {
    match form {
        Form::Scalar(_, ScalarKind::Character) => true,
        Form::Scalar(_, ScalarKind::Choice(values)) => {
            values.iter().all(|value| value.as_char().is_some())
        }
        _ => false,
    }
}
