//! Parses the shape of a form: a list, a tuple, a record, or a named form such as `sorted(...)`.

use super::bounds::FUNCTIONS;
use super::parser::Parser;
use crate::inputs::forms::{
    Alphabet, Arrangement, BinaryTreeForm, ChoiceForm, Direction, Field, GraphForm, GraphOptions,
    ItemOfForm, Key, ListForm, LiteralForm, PatternForm, PermutationForm, RecordForm, StringForm,
};
use crate::inputs::{Bounds, Form, Scope};
use crate::text::suggestion;
use crate::value::{Value, read_value};
use anyhow::Result;

const NAMED_FORMS: [&str; 11] = [
    "string",
    "one_of",
    "item_of",
    "pattern",
    "permutation",
    "tree",
    "graph",
    "binary_tree",
    "search_tree",
    "sorted",
    "distinct",
];

const TREE_OPTIONS: [&str; 4] = ["from", "weight", "directed", "ordered"];
const GRAPH_OPTIONS: [&str; 6] = [
    "from",
    "weight",
    "directed",
    "ordered",
    "connected",
    "acyclic",
];

/// Allowed first labels of a graph, which leave room for its vertices.
const FIRST_LABELS: std::ops::RangeInclusive<i128> = i64::MIN as i128..=i64::MAX as i128;

impl Parser<'_> {
    pub fn form(&mut self) -> Result<Form> {
        if self.peek() == "[" {
            self.open("[")?;
            let list = self.item_and_length()?;
            self.close("]")?;
            Ok(Form::List(Box::new(list)))
        } else if self.peek() == "{" {
            self.record(["{", "}"], Parser::named_field)
        } else if self.is_at_tuple() {
            self.record(["(", ")"], Parser::unnamed_field)
        } else if self.eat("bool") {
            Ok(Form::boolean())
        } else if self.is_at_named_form() {
            self.named_form()
        } else if let Some(word) = self.quoted_word() {
            self.advance();
            Ok(Form::Literal(LiteralForm(word)))
        } else {
            self.scalar()
        }
    }

    /// Returns a string that stands alone, such as the name in `('push', 1..=9)`. A single
    /// character is a range of one.
    fn quoted_word(&self) -> Option<Value> {
        let [only] = self.rest_of_part()[..] else {
            return None;
        };
        let word = read_value(only, 1).ok()?;
        if word.as_str()?.chars().count() > 1 {
            Some(word)
        } else {
            None
        }
    }

    /// Returns whether a tuple comes next. A parenthesis opens a tuple if it holds a comma of its
    /// own, unlike that of `(n - 1) * 2`.
    fn is_at_tuple(&mut self) -> bool {
        if !self.eat("(") {
            return false;
        }
        let after_first_part = self.remaining().nth(self.rest_of_part().len());
        self.position -= 1;
        after_first_part == Some(",")
    }

    fn is_at_named_form(&self) -> bool {
        self.peek().starts_with(char::is_alphabetic)
            && !FUNCTIONS.contains(&self.peek())
            && self.remaining().nth(1) == Some("(")
    }

    /// Reads `T; LEN`.
    fn item_and_length(&mut self) -> Result<ListForm> {
        self.open_lists.push(false);
        let item = self.form()?;
        let is_positional = self.open_lists.pop() == Some(true);
        self.expect(";")?;
        Ok(ListForm {
            is_positional,
            ..ListForm::new(item, self.length()?)
        })
    }

    fn record(
        &mut self,
        [opening, closing]: [&str; 2],
        field: fn(&mut Self) -> Result<Field>,
    ) -> Result<Form> {
        let (start, first_slot) = (self.position, self.names.next_slot());
        self.open(opening)?;
        let fields = self.comma_separated(field)?;
        self.close(closing)?;
        self.names.truncate(first_slot);
        for (index, Field { name, .. }) in fields.iter().enumerate() {
            if !name.is_empty() && fields[..index].iter().any(|other| other.name == *name) {
                return Err(self.error_at(start, &format!("this record has `{name}` twice")));
            }
        }
        Ok(Form::Record(RecordForm::new(fields, first_slot)))
    }

    fn named_field(&mut self) -> Result<Field> {
        if !self
            .peek()
            .starts_with(|it: char| it.is_alphabetic() || it == '_')
        {
            return Err(self.error_here("expected a field, such as `n: 1..=9`"));
        }
        let name = self.advance();
        self.expect(":")?;
        self.field(name)
    }

    fn unnamed_field(&mut self) -> Result<Field> {
        self.field("")
    }

    fn field(&mut self, name: &str) -> Result<Field> {
        let form = self.form()?;
        self.names.push(name, &form);
        Ok(Field::new(name, form))
    }

    fn named_form(&mut self) -> Result<Form> {
        let start = self.position;
        let name = self.advance();
        self.open("(")?;
        let form = match name {
            "string" => self.string()?,
            "one_of" => Form::Choice(ChoiceForm {
                options: self.comma_separated(Parser::option)?,
            }),
            "item_of" => self.item_of()?,
            "pattern" => self.pattern()?,
            "permutation" => Form::Permutation(PermutationForm {
                length: self.length()?,
            }),
            "tree" | "graph" => self.graph(name == "tree")?,
            "binary_tree" | "search_tree" => self.binary_tree(name == "search_tree")?,
            "sorted" | "distinct" => self.arranged(name)?,
            _ => {
                let known = NAMED_FORMS.into_iter().chain(FUNCTIONS);
                let cause = format!("there is no form `{name}`{}", suggestion(name, known));
                return Err(self.error_at(start, &cause));
            }
        };
        self.close(")")?;
        Ok(form)
    }

    fn string(&mut self) -> Result<Form> {
        let start = self.position;
        let character = self.form()?;
        if Alphabet::of_form(&character, &Scope::default()).is_none() {
            let cause = "a string is made of characters, such as 'a'..='z' or one_of('(', ')')";
            return Err(self.error_at(start, cause));
        }
        self.expect(",")?;
        Ok(Form::String(Box::new(StringForm {
            character,
            length: self.length()?,
            arrangement: Arrangement::default(),
        })))
    }

    /// Reads one option of `one_of`, which may be a literal that is not a form elsewhere.
    pub fn option(&mut self) -> Result<Form> {
        let part = self.rest_of_part();
        if matches!(part[..], [_] | ["-", _])
            && let Ok(value) = read_value(&part.concat(), 1)
            && !matches!(value, Value::Word(_))
            && self.names.slot_of(part[0]).is_none()
        {
            self.position += part.len();
            return Ok(Form::Literal(LiteralForm(value)));
        }
        self.form()
    }

    fn item_of(&mut self) -> Result<Form> {
        let slot = self.earlier_slot()?;
        let Some(item) = self.names.item_form(slot).cloned() else {
            return Err(self.error_here(&format!("`{}` is not a list", self.peek())));
        };
        self.advance();
        let list = self.names.whole(slot);
        Ok(Form::ItemOf(Box::new(ItemOfForm { list, item })))
    }

    fn pattern(&mut self) -> Result<Form> {
        // The text is taken as it is, since backslashes mean something to the expression too.
        let source = ['\'', '"']
            .into_iter()
            .find_map(|quote| self.peek().strip_prefix(quote)?.strip_suffix(quote));
        let Some(source) = source else {
            return Err(self.error_here("expected a regular expression in quotes"));
        };
        match PatternForm::new(source) {
            Ok(pattern) => {
                self.advance();
                Ok(Form::Pattern(pattern))
            }
            Err(error) => Err(self.error_here(&format!("this pattern cannot be used: {error}"))),
        }
    }

    fn graph(&mut self, is_tree: bool) -> Result<Form> {
        let vertices = self.length()?;
        let (mut edges, mut known) = (None, &TREE_OPTIONS[..]);
        if !is_tree {
            self.expect(",")?;
            (edges, known) = (Some(self.length()?), &GRAPH_OPTIONS);
        }
        let mut options = GraphOptions::default();
        while self.eat(",") && self.peek() != ")" {
            let option = self.peek();
            if !known.contains(&option) {
                let cause = format!("expected one of these options: {}", known.join(", "));
                return Err(self.error_here(&cause));
            }
            match self.advance() {
                "from" => options.first_label = self.first_label()?,
                "weight" => {
                    self.expect("=")?;
                    options.weight = Some(self.form()?);
                }
                "connected" => options.connected = true,
                "directed" => options.directed = true,
                "ordered" => options.ordered = true,
                _ => options.acyclic = true,
            }
        }
        Ok(Form::Graph(Box::new(GraphForm {
            vertices,
            edges,
            options,
        })))
    }

    fn first_label(&mut self) -> Result<i128> {
        self.expect("=")?;
        let start = self.position;
        match self.integer_expression()?.evaluate(&Scope::default()) {
            Some(label) if FIRST_LABELS.contains(&label) => Ok(label),
            _ => Err(self.error_at(start, "expected a number, such as 0")),
        }
    }

    fn binary_tree(&mut self, is_search_tree: bool) -> Result<Form> {
        let start = self.position;
        let mut values = self.item_and_length()?;
        if values.is_positional || !values.item.is_word() {
            return Err(self.error_at(start, "a node holds one plain value, such as 1..=9"));
        }
        if is_search_tree {
            values.arrangement.sorted = Some((Key::Whole, Direction::Ascending));
        }
        Ok(Form::BinaryTree(Box::new(BinaryTreeForm { values })))
    }

    /// Reads the form that `sorted` or `distinct` applies to, and the options after it.
    fn arranged(&mut self, modifier: &str) -> Result<Form> {
        let start = self.position;
        let mut form = self.form()?;
        let (mut key, mut direction) = (Key::Whole, Direction::Ascending);
        while self.eat(",") && self.peek() != ")" {
            if self.eat("by") {
                key = self.key_of(&form)?;
            } else if modifier == "sorted" && self.eat("descending") {
                direction = Direction::Descending;
            } else {
                return Err(self.error_here("expected `by = FIELD`, or for `sorted`, `descending`"));
            }
        }
        let arrangement = match &mut form {
            Form::List(list) if list.is_positional && modifier == "sorted" => {
                return Err(self.error_at(start, "a list that uses `index()` cannot be sorted"));
            }
            Form::List(list) => &mut list.arrangement,
            Form::String(string) => &mut string.arrangement,
            Form::BinaryTree(tree) if modifier == "distinct" => &mut tree.values.arrangement,
            _ => {
                return Err(self.error_at(start, &format!("`{modifier}` takes a list or a string")));
            }
        };
        if modifier == "sorted" {
            arrangement.sorted = Some((key, direction));
        } else {
            arrangement.distinct.push(key);
        }
        Ok(form)
    }

    /// Reads `= FIELD`, which is the name or the position of a field of the list's items.
    fn key_of(&mut self, list: &Form) -> Result<Key> {
        self.expect("=")?;
        let name = self.peek();
        if let Some(Form::Record(record)) = list.rules().item_form() {
            for (index, field) in record.fields.iter().enumerate() {
                if name == index.to_string() || (name == field.name && !name.is_empty()) {
                    self.advance();
                    let name = name.to_owned();
                    return Ok(Key::Field { index, name });
                }
            }
        }
        Err(self.error_here("expected a field of the list's items, or its position from 0"))
    }

    fn length(&mut self) -> Result<Bounds> {
        let start = self.position;
        let length = self.integer_bounds()?;
        if length.extent().is_some_and(|extent| extent.max < 0) {
            return Err(self.error_at(start, "a length cannot be negative"));
        }
        Ok(length)
    }
}
