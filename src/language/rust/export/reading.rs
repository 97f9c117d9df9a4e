//! Writes the Rust statements that read an exported function's arguments from standard input.

use crate::inputs::forms::RecordForm;
use crate::inputs::{Declaration, Expression, Form, InputFormat, Operator};
use crate::language::rust::call::{CallSite, Passing};
use crate::text::regex;
use crate::value::{NodeKind, Signature, Type};
use anyhow::{Result, bail};

/// A longer statement is broken after its `=`.
const LINE_LIMIT: usize = 100;

/// The exported `main` uses these names itself.
const RESERVED_NAMES: [&str; 4] = ["input", "stdin", "solution", INDEX_VARIABLE];
const INDEX_VARIABLE: &str = "_position";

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

const TREE_METHOD: &str = r#"    /// Reads a tree level by level, with `null` for a missing child.
    fn tree(&mut self) -> Option<std::rc::Rc<std::cell::RefCell<TreeNode>>> {
        let mut next = || {
            let node = TreeNode::new(self.word().parse().ok()?);
            Some(std::rc::Rc::new(std::cell::RefCell::new(node)))
        };
        let root = next();
        let mut parents: std::collections::VecDeque<_> = root.iter().cloned().collect();
        while let Some(parent) = parents.pop_front() {
            let parent = &mut *parent.borrow_mut();
            for child in [&mut parent.left, &mut parent.right] {
                *child = next();
                parents.extend(child.clone());
            }
        }
        root
    }
"#;

/// Writes the reader, with only the methods that `code` calls, since any other would be warned of.
pub fn reader_for(code: &str) -> String {
    let mut methods = Vec::new();
    if code.contains(".word(") || code.contains(".tree(") || code.contains(".read") {
        methods.push(WORD_METHOD);
    }
    if code.contains(".read") {
        methods.push(READ_METHOD);
    }
    if code.contains(".line(") {
        methods.push(LINE_METHOD);
    }
    if code.contains(".tree(") {
        methods.push(TREE_METHOD);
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

pub fn read_arguments(call: &CallSite, format: InputFormat) -> Result<Statements> {
    match format.declaration {
        Some(declaration) => read_declared(call, format.signature, declaration),
        None => read_in_order(call, format.signature),
    }
}

fn read_in_order(call: &CallSite, signature: &Signature) -> Result<Statements> {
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
    call: &CallSite,
    signature: &Signature,
    declaration: &Declaration,
) -> Result<Statements> {
    let names: Vec<String> = declaration
        .entries()
        .iter()
        .map(|entry| variable_name(&entry.name))
        .collect();
    let parameter_entries = declaration.entries_for(signature)?;
    let listed_entries = declaration.lines.concat();
    for (index, entry) in declaration.entries().iter().enumerate() {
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
            let (entry, name) = (&declaration.entries()[index], &names[index]);
            if let Some(position) = parameter_entries.iter().position(|&other| other == index) {
                let kind = &signature.parameters[position].kind;
                let value = match read_whole_line(kind) {
                    Some(value) if line.len() == 1 => value,
                    _ => read_value(kind, Some(&entry.form), &names[..index])?,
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

/// Writes the expression that reads a line, if the type is a string. A string that has a line to
/// itself is read whole, since it may hold spaces.
fn read_whole_line(kind: &Type) -> Option<String> {
    match kind {
        Type::Str(name) if name == "String" => Some("input.line().to_string()".to_owned()),
        Type::Str(_) => Some("input.line()".to_owned()),
        _ => None,
    }
}

/// Writes the expression that reads one value. `names` has the variable in each slot of the scope.
fn read_value(kind: &Type, form: Option<&Form>, names: &[String]) -> Result<String> {
    if let Some(Form::ItemOf(item_of)) = form {
        return read_value(kind, Some(&item_of.item), names);
    }
    if let Some(Form::Record(record)) = form {
        return read_record(kind, record, names);
    }
    let item_form = form.and_then(|form| form.rules().item_form());
    match kind {
        Type::Str(name) if name == "&str" => Ok("input.word()".to_owned()),
        Type::Option(_) => Ok("input.word().parse().ok()".to_owned()),
        Type::Node(NodeKind::Tree) => Ok("StdinReader(input.line()).tree()".to_owned()),
        Type::Tuple(kinds) => {
            let mut fields = Vec::new();
            for kind in kinds {
                fields.push(read_value(kind, item_form.as_ref(), names)?);
            }
            Ok(tuple(fields))
        }
        Type::Array(item, length) => {
            let read_item = read_value(item, item_form.as_ref(), names)?;
            Ok(format!("[(); {length}].map(|()| {read_item})"))
        }
        Type::List(item)
            if matches!(**item, Type::Char(_)) && form.is_some_and(Form::is_string) =>
        {
            Ok("input.word().chars().collect()".to_owned())
        }
        Type::List(item) => {
            let read_item = read_value(item, item_form.as_ref(), names)?;
            Ok(read_list(&read_item, form, names))
        }
        _ => Ok("input.read()".to_owned()),
    }
}

/// Reads a record or a tuple, which may be a tuple or a list in the signature. A field that a later
/// one's length depends on needs a variable.
fn read_record(kind: &Type, record: &RecordForm, names: &[String]) -> Result<String> {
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
        let value = read_value(field_kind, Some(&field.form), &names)?;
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

fn read_list(read_item: &str, form: Option<&Form>, names: &[String]) -> String {
    let count = match form {
        None => "input.read::<usize>()".to_owned(),
        Some(list) => match list.rules().item_count() {
            Some(Expression::Integer(size)) => names[size.slot].clone(),
            Some(count) => arithmetic(&count, names),
            // With no count, rows run to the end of the input, and words to the end of their line.
            None if list.has_rows() => return format!("input.all(|input| {read_item})"),
            None => return format!("StdinReader(input.line()).all(|input| {read_item})"),
        },
    };
    let index = if read_item.contains(INDEX_VARIABLE) {
        INDEX_VARIABLE
    } else {
        "_"
    };
    format!("(0..{count}).map(|{index}| {read_item}).collect()")
}

/// Writes an expression in Rust. It is all in `i64`, since its variables may differ in type.
fn arithmetic(expression: &Expression, names: &[String]) -> String {
    match expression {
        Expression::Number(number) => number.to_string(),
        Expression::Integer(name) => format!("({} as i64)", names[name.slot]),
        Expression::Length(name) => format!("({}.len() as i64)", names[name.slot]),
        Expression::Index => format!("({INDEX_VARIABLE} as i64)"),
        // Only a condition has a total, and a program has no need to check those.
        Expression::Total(total) => total.text.clone(),
        Expression::Operation(left, operator, right) => {
            let (left, right) = (arithmetic(left, names), arithmetic(right, names));
            match operator {
                Operator::Min | Operator::Max => {
                    format!("i64::{}({left}, {right})", operator.sign())
                }
                Operator::Power => format!("i64::pow({left}, {right} as u32)"),
                Operator::Divide => format!("i64::div_euclid({left}, {right})"),
                Operator::Remainder => format!("i64::rem_euclid({left}, {right})"),
                _ => format!("({left} {} {right})", operator.sign()),
            }
        }
    }
}
