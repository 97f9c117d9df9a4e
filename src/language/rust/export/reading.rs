//! Writes the Rust statements that read an exported function's arguments from standard input.

use super::stdin_reader::{Method, ReaderMethods};
use crate::inputs::forms::RecordForm;
use crate::inputs::{Declaration, Expression, Form, InputFormat, Operator};
use crate::language::rust::call::{CallSite, Passing};
use crate::text::regex;
use crate::value::{NodeKind, Signature, Type};
use anyhow::{Result, bail};

/// Maximum width of a statement. A longer one is broken after its `=`.
const LINE_LIMIT: usize = 100;

/// Names that the exported `main` uses itself.
const RESERVED_NAMES: [&str; 4] = ["input", "stdin", "solution", INDEX_VARIABLE];
const INDEX_VARIABLE: &str = "_position";

/// The statements of `main` that read the arguments.
#[derive(Default)]
pub struct Statements {
    pub text: String,
    pub methods: ReaderMethods,
    /// Whether the current item depends on its index in its list.
    uses_index: bool,
}

impl Statements {
    /// Adds a statement for each argument, and returns the variables that hold them.
    pub fn read_arguments(&mut self, call: &CallSite, format: InputFormat) -> Result<Vec<String>> {
        match format.declaration {
            Some(declaration) => self.read_declared(call, format.signature, declaration),
            None => self.read_in_order(call, format.signature),
        }
    }

    /// Returns `expression`, and records the reader methods that it calls.
    fn calling(&mut self, methods: &[Method], expression: &str) -> String {
        for &method in methods {
            self.methods.add(method);
        }
        expression.to_owned()
    }

    fn read_in_order(&mut self, call: &CallSite, signature: &Signature) -> Result<Vec<String>> {
        let mut variables = Vec::new();
        for (parameter, &passing) in signature.parameters.iter().zip(&call.passing) {
            let variable = variable_name(&parameter.name);
            let value = match &parameter.kind {
                Type::Str(name) => self.read_whole_line(name),
                kind => self.read_value(kind, None, &[])?,
            };
            self.text += &let_statement(&variable, passing, &parameter.kind, &value)?;
            variables.push(variable);
        }
        Ok(variables)
    }

    fn read_declared(
        &mut self,
        call: &CallSite,
        signature: &Signature,
        declaration: &Declaration,
    ) -> Result<Vec<String>> {
        let names: Vec<String> = declaration
            .entries()
            .iter()
            .map(|entry| variable_name(&entry.name))
            .collect();
        let parameter_entries = declaration.entries_for(signature)?;
        let listed_entries = declaration.lines.concat();
        for (index, entry) in declaration.entries().iter().enumerate() {
            if (entry.is_size || parameter_entries.contains(&index))
                && !listed_entries.contains(&index)
            {
                bail!(
                    "`text` leaves out `{}`, which the program has to read",
                    entry.name
                );
            }
        }

        for line in &declaration.lines {
            for &index in line {
                let (entry, name) = (&declaration.entries()[index], &names[index]);
                if let Some(position) = parameter_entries.iter().position(|&other| other == index) {
                    let kind = &signature.parameters[position].kind;
                    let value = match kind {
                        Type::Str(name) if line.len() == 1 => self.read_whole_line(name),
                        _ => self.read_value(kind, Some(&entry.form), &names[..index])?,
                    };
                    self.text += &let_statement(name, call.passing[position], kind, &value)?;
                } else if entry.is_size {
                    self.methods.add(Method::Read);
                    self.text += &format!("    let {name}: usize = input.read();\n");
                } else if entry.form.is_word() {
                    self.methods.add(Method::Word);
                    self.text += &format!("    input.word(); // {name}\n");
                } else {
                    bail!(
                        "`{}` is a list but no parameter, so the program cannot skip it",
                        entry.name
                    );
                }
            }
        }
        let variables = parameter_entries
            .iter()
            .map(|&index| names[index].clone())
            .collect();
        Ok(variables)
    }

    /// Writes the expression that reads a line as the string type of this name. A string that has a
    /// line to itself is read whole, since it may hold spaces.
    fn read_whole_line(&mut self, type_name: &str) -> String {
        let conversion = if type_name == "String" {
            ".to_string()"
        } else {
            ""
        };
        self.calling(&[Method::Line], &format!("input.line(){conversion}"))
    }

    /// Writes the expression that reads one value. `names` has the variable in each slot of the
    /// scope.
    fn read_value(&mut self, kind: &Type, form: Option<&Form>, names: &[String]) -> Result<String> {
        if let Some(Form::ItemOf(item_of)) = form {
            return self.read_value(kind, Some(&item_of.item), names);
        }
        if let Some(Form::Record(record)) = form {
            return self.read_record(kind, record, names);
        }
        let item_form = form.and_then(|form| form.rules().item_form());
        match kind {
            Type::Str(name) if name == "&str" => Ok(self.calling(&[Method::Word], "input.word()")),
            Type::Option(_) => Ok(self.calling(&[Method::Word], "input.word().parse().ok()")),
            Type::Node(NodeKind::Tree) => Ok(self.calling(
                &[Method::Line, Method::Tree],
                "StdinReader(input.line()).tree()",
            )),
            Type::Tuple(kinds) => {
                let mut fields = Vec::new();
                for kind in kinds {
                    fields.push(self.read_value(kind, item_form.as_ref(), names)?);
                }
                Ok(tuple(fields))
            }
            Type::Array(item, length) => {
                let read_item = self.read_value(item, item_form.as_ref(), names)?;
                Ok(format!("[(); {length}].map(|()| {read_item})"))
            }
            Type::List(item)
                if matches!(**item, Type::Char(_)) && form.is_some_and(Form::is_string) =>
            {
                Ok(self.calling(&[Method::Word], "input.word().chars().collect()"))
            }
            Type::List(item) => {
                let outer_uses_index = std::mem::take(&mut self.uses_index);
                let read_item = self.read_value(item, item_form.as_ref(), names)?;
                let uses_index = std::mem::replace(&mut self.uses_index, outer_uses_index);
                let index = if uses_index { INDEX_VARIABLE } else { "_" };
                Ok(self.read_list(&read_item, index, form, names))
            }
            _ => Ok(self.calling(&[Method::Read], "input.read()")),
        }
    }

    /// Reads a record or a tuple, which may be a tuple or a list in the signature. A field that a
    /// later one's length depends on needs a variable.
    fn read_record(
        &mut self,
        kind: &Type,
        record: &RecordForm,
        names: &[String],
    ) -> Result<String> {
        let has_variables = !record.is_tuple() && record.fields.iter().any(|it| !it.form.is_word());
        let mut names = names.to_vec();
        let mut statements = String::new();
        let mut values = Vec::new();
        for (index, field) in record.fields.iter().enumerate() {
            let field_kind = match kind {
                Type::Tuple(kinds) if kinds.len() == record.fields.len() => &kinds[index],
                Type::List(item) | Type::Array(item, _) => item,
                other => bail!("the form {record} does not fit {other}"),
            };
            let value = self.read_value(field_kind, Some(&field.form), &names)?;
            let name = variable_name(&field.name);
            if has_variables {
                statements += &format!("let {name}: {} = {value}; ", variable_type(field_kind)?);
                values.push(name.clone());
            } else {
                values.push(value);
            }
            names.push(name);
        }
        let whole = match kind {
            Type::Tuple(_) => tuple(values),
            Type::Array(..) => format!("[{}]", values.join(", ")),
            _ => format!("vec![{}]", values.join(", ")),
        };
        if has_variables {
            Ok(format!("{{ {statements}{whole} }}"))
        } else {
            Ok(whole)
        }
    }

    fn read_list(
        &mut self,
        read_item: &str,
        index: &str,
        form: Option<&Form>,
        names: &[String],
    ) -> String {
        let count = match form {
            None => self.calling(&[Method::Read], "input.read::<usize>()"),
            Some(list) => match list.rules().item_count() {
                Some(Expression::Integer(size)) => names[size.slot].clone(),
                Some(count) => self.arithmetic(&count, names),
                // With no count, rows run to the end of the input, and words to the end of their
                // line.
                None if list.has_rows() => {
                    return self
                        .calling(&[Method::All], &format!("input.all(|input| {read_item})"));
                }
                None => {
                    let expression = format!("StdinReader(input.line()).all(|input| {read_item})");
                    return self.calling(&[Method::Line, Method::All], &expression);
                }
            },
        };

        format!("(0..{count}).map(|{index}| {read_item}).collect()")
    }

    /// Writes an expression in Rust. It is all in `i64`, since its variables may differ in type.
    fn arithmetic(&mut self, expression: &Expression, names: &[String]) -> String {
        match expression {
            Expression::Number(number) => number.to_string(),
            Expression::Integer(name) => format!("({} as i64)", names[name.slot]),
            Expression::Length(name) => format!("({}.len() as i64)", names[name.slot]),
            Expression::Index => {
                self.uses_index = true;
                format!("({INDEX_VARIABLE} as i64)")
            }
            // Only a condition has a total, and an exported program does not check conditions.
            Expression::Total(total) => total.text.clone(),
            Expression::Operation(left, operator, right) => {
                let (left, right) = (self.arithmetic(left, names), self.arithmetic(right, names));
                match operator {
                    Operator::Min | Operator::Max => {
                        format!("i64::{}({left}, {right})", operator.symbol())
                    }
                    Operator::Power => format!("i64::pow({left}, {right} as u32)"),
                    Operator::Divide => format!("i64::div_euclid({left}, {right})"),
                    Operator::Remainder => format!("i64::rem_euclid({left}, {right})"),
                    _ => format!("({left} {} {right})", operator.symbol()),
                }
            }
        }
    }
}

/// Makes a name that is safe in `main`, whatever `problem.toml` calls the entry.
fn variable_name(name: &str) -> String {
    let plain = regex!(r"\W").replace_all(name, "_").into_owned();
    let is_keyword_or_malformed = syn::parse_str::<syn::Ident>(&plain).is_err();
    if is_keyword_or_malformed || RESERVED_NAMES.contains(&plain.as_str()) {
        format!("the_{plain}")
    } else {
        plain
    }
}

fn let_statement(variable: &str, passing: Passing, kind: &Type, value: &str) -> Result<String> {
    let keyword = if passing == Passing::Mutable {
        "let mut"
    } else {
        "let"
    };
    let head = format!("    {keyword} {variable}: {} =", variable_type(kind)?);
    let on_one_line = format!("{head} {value};\n");
    if on_one_line.len() <= LINE_LIMIT {
        Ok(on_one_line)
    } else {
        Ok(format!("{head}\n        {value};\n"))
    }
}

fn variable_type(kind: &Type) -> Result<String> {
    Ok(match kind {
        Type::Bool => "bool".to_owned(),
        Type::Char(_) => "char".to_owned(),
        Type::Int { name, .. } | Type::Float(name) | Type::Str(name) => name.clone(),
        Type::List(item) => format!("Vec<{}>", variable_type(item)?),
        Type::Array(item, length) => format!("[{}; {length}]", variable_type(item)?),
        Type::Tuple(fields) => tuple(fields.iter().map(variable_type).collect::<Result<_>>()?),
        Type::Option(inner) => format!("Option<{}>", variable_type(inner)?),
        Type::Node(NodeKind::Tree) => {
            "Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>".to_owned()
        }
        other => bail!("stdin has no form for {other}"),
    })
}

fn tuple(fields: Vec<String>) -> String {
    match &fields[..] {
        [only] => format!("({only},)"),
        _ => format!("({})", fields.join(", ")),
    }
}
