//! Writes the Rust statements that read an exported function's arguments from standard input.

use crate::declaration::{Declaration, Form, InputFormat};
use crate::language::rust::call::{Call, Passing};
use crate::text::regex;
use crate::value::{Signature, Type};
use anyhow::{Result, bail};

/// A longer statement is broken after its `=`.
const LINE_LIMIT: usize = 100;

/// The exported `main` uses these names itself.
const RESERVED_NAMES: [&str; 3] = ["input", "stdin", "solution"];

const WORD_METHOD: &str = r#"    /// Also moves past the end of the line, if this word is its last.
    fn word(&mut self) -> &'a str {
        let text = self.0.trim_start();
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        let rest = rest.trim_start_matches(&[' ', '\r'][..]);
        self.0 = rest.strip_prefix('\n').unwrap_or(rest);
        word
    }
"#;

const READ_METHOD: &str = r#"    fn read<T: std::str::FromStr>(&mut self) -> T {
        self.word().parse().ok().expect("the input is not in the expected format")
    }
"#;

const LINE_METHOD: &str = r#"    fn line(&mut self) -> &'a str {
        let (line, rest) = self.0.split_once('\n').unwrap_or((self.0, ""));
        self.0 = rest;
        line.trim_end_matches('\r')
    }
"#;

const ALL_METHOD: &str = r#"    fn all<T>(&mut self, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        std::iter::from_fn(|| (!self.0.trim_start().is_empty()).then(|| item(self))).collect()
    }
"#;

/// Writes the reader, with only the methods that `code` calls, since any other would be warned of.
pub fn reader_for(code: &str) -> String {
    let mut methods = Vec::new();
    if code.contains(".word(") || code.contains(".read") {
        methods.push(WORD_METHOD);
    }
    if code.contains(".read") {
        methods.push(READ_METHOD);
    }
    if code.contains(".line(") {
        methods.push(LINE_METHOD);
    }
    if code.contains(".all(") {
        methods.push(ALL_METHOD);
    }
    format!(
        "struct StdinReader<'a>(&'a str);\n\nimpl<'a> StdinReader<'a> {{\n{}}}\n",
        methods.join("\n")
    )
}

pub struct Statements {
    pub text: String,
    /// This has the variable that holds each argument.
    pub variables: Vec<String>,
}

pub fn read_arguments(call: &Call, format: InputFormat) -> Result<Statements> {
    match format.declaration {
        Some(declaration) => read_declared(call, format.signature, declaration),
        None => read_in_order(call, format.signature),
    }
}

fn read_in_order(call: &Call, signature: &Signature) -> Result<Statements> {
    let mut text = String::new();
    let mut variables = Vec::new();
    for (parameter, &passing) in signature.parameters.iter().zip(&call.passing) {
        let variable = variable_name(&parameter.name);
        let value = match read_whole_line(&parameter.kind) {
            Some(value) => value,
            None => read_value(&parameter.kind, None, &[])?,
        };
        text += &let_statement(&variable, passing, &parameter.kind, &value)?;
        variables.push(variable);
    }
    Ok(Statements { text, variables })
}

fn read_declared(
    call: &Call,
    signature: &Signature,
    declaration: &Declaration,
) -> Result<Statements> {
    let names: Vec<String> = declaration
        .entries
        .iter()
        .map(|entry| variable_name(&entry.name))
        .collect();
    let parameter_entries = declaration.entries_for(signature)?;
    let listed_entries = declaration.lines.concat();
    for (index, entry) in declaration.entries.iter().enumerate() {
        if (entry.is_size || parameter_entries.contains(&index)) && !listed_entries.contains(&index)
        {
            bail!(
                "`text` leaves out `{}`, which the program has to read",
                entry.name
            );
        }
    }

    let mut text = String::new();
    for line in &declaration.lines {
        for &index in line {
            let (entry, name) = (&declaration.entries[index], &names[index]);
            if let Some(position) = parameter_entries.iter().position(|&other| other == index) {
                let kind = &signature.parameters[position].kind;
                let value = match read_whole_line(kind) {
                    Some(value) if line.len() == 1 => value,
                    _ => read_value(kind, Some(&entry.form), &names)?,
                };
                text += &let_statement(name, call.passing[position], kind, &value)?;
            } else if entry.is_size {
                text += &format!("    let {name}: usize = input.read();\n");
            } else if entry.form.is_word() {
                text += &format!("    input.word(); // {name}\n");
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
    Ok(Statements { text, variables })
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
        other => bail!("stdin has no form for {other}"),
    })
}

fn tuple(fields: Vec<String>) -> String {
    match &fields[..] {
        [only] => format!("({only},)"),
        _ => format!("({})", fields.join(", ")),
    }
}

/// Writes the expression that reads a line, if the type is a string. A string that has a line to
/// itself is read whole, since it may hold spaces.
fn read_whole_line(kind: &Type) -> Option<String> {
    match kind {
        Type::Str(name) if name == "String" => Some("input.line().to_string()".to_owned()),
        Type::Str(_) => Some("input.line()".to_owned()),
        _ => None,
    }
}

/// Writes the expression that reads one value. `names` has the variable of each declared entry.
fn read_value(kind: &Type, form: Option<&Form>, names: &[String]) -> Result<String> {
    match kind {
        Type::Str(name) if name == "&str" => Ok("input.word()".to_owned()),
        Type::Tuple(kinds) => {
            let mut fields = Vec::new();
            for (index, kind) in kinds.iter().enumerate() {
                fields.push(read_value(kind, form_of_item(form, index).as_ref(), names)?);
            }
            Ok(tuple(fields))
        }
        Type::Array(item, length) => {
            let read_item = read_value(item, form_of_item(form, 0).as_ref(), names)?;
            Ok(format!("[(); {length}].map(|()| {read_item})"))
        }
        Type::List(item) => {
            let read_item = read_value(item, form_of_item(form, 0).as_ref(), names)?;
            Ok(read_list(&read_item, form, names))
        }
        _ => Ok("input.read()".to_owned()),
    }
}

/// Returns the form of one item of a list or a tuple. A declared tuple may be a list in the
/// signature, and the other way round.
fn form_of_item(form: Option<&Form>, index: usize) -> Option<Form> {
    match form? {
        Form::Tuple(fields) => fields.get(index).cloned(),
        list => list.item_shape(),
    }
}

fn read_list(read_item: &str, form: Option<&Form>, names: &[String]) -> String {
    let count = match form {
        None => "input.read::<usize>()".to_owned(),
        Some(Form::Tuple(fields)) => fields.len().to_string(),
        Some(list) => match list.item_count() {
            Some(count) => count.to_text(names),
            // With no count, rows run to the end of the input, and words to the end of their line.
            None if list.has_rows() => return format!("input.all(|input| {read_item})"),
            None => return format!("StdinReader(input.line()).all(|input| {read_item})"),
        },
    };
    format!("(0..{count}).map(|_| {read_item}).collect()")
}
