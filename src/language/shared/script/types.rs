//! Finds the node types in a script's signatures. Everything else stays [`Type::Any`].

use crate::function::{Function, NodeClass, Site};
use crate::language::BuildRequest;
use crate::language::shared::inspection::{InspectedFunction, InspectedParameter, Inspection};
use crate::text::{is_among, regex};
use crate::value::{NodeKind, Parameter, Signature, Type};

/// Types that an annotation may use without the source defining them.
const STANDARD_TYPES: &str = "\
    Annotated Any Array BigInt Boolean Callable Character Collection Counter DefaultDict Deque Dict \
    False Final FrozenSet Function Generator Int32Array Integer Iterable Iterator List Literal Map \
    Mapping MutableSequence None Number Object Optional OrderedDict ReadonlyArray Record Sequence \
    Set String True Tuple Union";

pub fn to_function(
    written: &InspectedFunction,
    inspection: &Inspection,
    request: &BuildRequest,
) -> Function {
    let resolver = TypeResolver {
        function: &written.name,
        inspection,
        classes: &request.node_classes,
        is_for_leetcode: Site::of_function(&written.name) == Site::LeetCode,
    };
    let mut signature = Signature::variadic_any(&written.name);
    // A method with unknown parameters may take none.
    signature.parameters[0].optional = written.class.is_some();
    let mut declared_types = Vec::from_iter(&written.result);
    if let Some(parameters) = &written.parameters {
        signature = Signature::new(&written.name, Vec::new(), Type::Any);
        for parameter in parameters {
            declared_types.extend(&parameter.declared);
            signature.variadic = parameter.is_variadic;
            signature.parameters.push(Parameter {
                optional: parameter.has_default || parameter.is_variadic,
                ..Parameter::required(&parameter.name, resolver.type_of(parameter))
            });
        }
    }
    // Programmers looks only at the result, even if there is none.
    signature.returns_nothing = resolver.is_for_leetcode && written.returns_nothing;
    signature.result = resolver.result_type(&signature, written.result.as_deref());
    let text = &request.source.text;
    Function {
        stated_result: written.result.clone(),
        foreign_type: declared_types
            .into_iter()
            .find_map(|declared| resolver.foreign_type(declared, text))
            .or_else(|| resolver.undeclared_foreign_node(written, text)),
        ..written.with_signature(signature)
    }
}

struct TypeResolver<'a> {
    function: &'a str,
    inspection: &'a Inspection,
    classes: &'a [NodeClass],
    is_for_leetcode: bool,
}

impl TypeResolver<'_> {
    fn type_of(&self, parameter: &InspectedParameter) -> Type {
        match &parameter.declared {
            Some(declared) => self.declared_type(declared),
            None if self.is_for_leetcode => self.type_by_name(&parameter.name),
            None => Type::Any,
        }
    }

    fn class_named(&self, name: &str) -> Option<&NodeClass> {
        self.classes.iter().find(|class| class.name == name)
    }

    /// Parses a type from an annotation or doc comment.
    fn declared_type(&self, declared: &str) -> Type {
        let mut words = regex!(r"\w+").find_iter(declared);
        let Some(class) = words.find_map(|word| self.class_named(word.as_str())) else {
            return Type::Any;
        };
        let mut kind = Type::Node(class.kind);
        let bare_brackets = declared.len() - declared.trim_start_matches('[').len();
        let lists = regex!(r"[Ll]ist\[|\[\]|Array<").find_iter(declared);
        for _ in 0..lists.count() + bare_brackets {
            kind = Type::list_of(kind);
        }
        kind
    }

    /// Returns a class in a declared type that nothing defines, or a node that we cannot build.
    fn foreign_type(&self, declared: &str, text: &str) -> Option<String> {
        if !self.is_for_leetcode || text.contains("@typedef") {
            return None;
        }
        // A docstring may go on in prose after the type.
        let declared = declared.split_whitespace().next()?;
        for class in regex!(r"\b_?[A-Z]\w+").find_iter(declared) {
            let class = class.as_str().to_owned();
            let is_known = is_among(STANDARD_TYPES, &class)
                || self.class_named(&class).is_some()
                || (self.inspection.script.bound_names.contains(&class)
                    && !class.ends_with("Node"));
            if !is_known {
                return Some(class);
            }
        }
        None
    }

    /// Returns a node class that the site's template defines and we cannot build, if a parameter
    /// with no type is named like a node.
    fn undeclared_foreign_node(&self, function: &InspectedFunction, text: &str) -> Option<String> {
        let is_node = |it: &InspectedParameter| {
            it.declared.is_none() && regex!(r"^(root|head|node|poly)\d?$").is_match(&it.name)
        };
        if !function.parameters.iter().flatten().any(is_node) {
            return None;
        }
        let definition = regex!(r"(?s)Definition for.*?\b(?:class|function) (?<class>\w*Node)\b");
        self.foreign_type(&definition.captures(text)?["class"], text)
    }

    /// Guesses the type of an unannotated LeetCode parameter. Heuristic: it has one of the site's
    /// conventional names, and the code follows that kind of node's links.
    fn type_by_name(&self, name: &str) -> Type {
        let is_own_node = self.inspection.classes.iter().any(|class| class == "Node");
        if let Some(class) = self.class_named("Node")
            && !is_own_node
            && matches!(name, "root" | "head" | "node")
        {
            return Type::Node(class.kind);
        }
        let links_followed = self.inspection.links_followed.join(" ");
        let uses_next = links_followed.contains(".next");
        if uses_next && name == "lists" {
            return Type::list_of(Type::Node(NodeKind::List));
        }
        let is_list = match name {
            "node" => links_followed.contains("node.next"),
            _ => uses_next && regex!(r"^(head\w?|l\d|list\d)$").is_match(name),
        };
        let is_tree = match name {
            // These names are too common for `.left` on anything else to count.
            "p" | "q" | "t1" | "t2" => {
                self.function.starts_with("lowestCommonAncestor")
                    || links_followed.contains(&format!("{name}.left"))
                    || links_followed.contains(&format!("{name}.val"))
            }
            _ => links_followed.contains(".left") && regex!(r"^(root\d?|subRoot)$").is_match(name),
        };
        match (is_list, is_tree) {
            (true, _) => Type::Node(NodeKind::List),
            (_, true) => Type::Node(NodeKind::Tree),
            _ => Type::Any,
        }
    }

    /// Returns the type of a function's result, once the rest of its signature is known.
    fn result_type(&self, signature: &Signature, declared: Option<&str>) -> Type {
        let takes_nodes = signature.parameters.iter().any(|it| it.kind != Type::Any);
        match declared {
            Some(declared) if !signature.returns_nothing => self.declared_type(declared),
            _ if takes_nodes => Type::AnyOrNode,
            _ => Type::Any,
        }
    }
}
