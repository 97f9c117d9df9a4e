import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Describes a Java source without running it: {@code PrejudgeInspector SOURCE}.
 *
 * <p>Prints one line of JSON with the classes, their constructors and their methods. A source that
 * does not parse is classed as a program, so that javac reports the error.
 */
final class PrejudgeInspector {
    /** The classes by binary name, outer classes first. */
    private final Map<String, ClassTree> classes = new LinkedHashMap<>();
    private final Map<String, String> fields = new LinkedHashMap<>();

    private PrejudgeInspector() {}

    public static void main(String[] args) throws IOException {
        Path path = Path.of(args[0]);
        String text = Files.readString(path);
        JavaFileObject file = new SimpleJavaFileObject(path.toUri(), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        };
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, diagnostics, List.of("-proc:none"), null, List.of(file));
        CompilationUnitTree unit = task.parse().iterator().next();

        PrejudgeInspector inspector = new PrejudgeInspector();
        inspector.describe(unit);
        long importsStart = 0;
        if (unit.getPackage() != null) {
            importsStart = Trees.instance(task).getSourcePositions().getEndPosition(unit, unit.getPackage());
        }
        inspector.fields.put("imports_start", Long.toString(Math.max(importsStart, 0)));
        for (Diagnostic<?> diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                inspector.fields.put("has_main", "true");
                inspector.fields.remove("functions");
            }
        }
        System.out.println(object(inspector.fields));
    }

    private void describe(CompilationUnitTree unit) {
        String packageName = unit.getPackageName() == null ? "" : unit.getPackageName().toString();
        fields.put("package", quoted(packageName));
        addClasses(packageName.isEmpty() ? "" : packageName + ".", unit.getTypeDecls());

        List<String> classNames = new ArrayList<>();
        List<String> functions = new ArrayList<>();
        Map<String, String> loadedNames = new LinkedHashMap<>();
        for (Map.Entry<String, ClassTree> entry : classes.entrySet()) {
            ClassTree type = entry.getValue();
            classNames.add(quoted(type.getSimpleName()));
            boolean isImplicit = unit.getSourceFile().getName().endsWith("/" + entry.getKey() + ".java");
            if (unit.getTypeDecls().contains(type) && (isImplicit || has(type, Modifier.PUBLIC))) {
                fields.put("public_class", quoted(type.getSimpleName()));
            }
            if (loadedNames.putIfAbsent(type.getSimpleName().toString(), quoted(entry.getKey())) == null) {
                functions.addAll(describeMethods(type));
            }
        }
        fields.put("classes", classNames.toString());
        fields.put("functions", functions.toString());
        fields.put("loaded_names", object(loadedNames));

        String mainClass = mainClass();
        if (mainClass != null) {
            fields.put("main_class", quoted(mainClass));
            fields.put("has_main", "true");
        }
        List<String> importedNames = new ArrayList<>();
        for (ImportTree line : unit.getImports()) {
            importedNames.add(quoted(nameOf(line.getQualifiedIdentifier())));
        }
        fields.put("imported_names", importedNames.toString());
        fields.put("reads_stdin", Boolean.toString(readsStdin(unit)));
    }

    private void addClasses(String prefix, List<? extends Tree> members) {
        Map<String, ClassTree> added = new LinkedHashMap<>();
        for (Tree member : members) {
            if (member instanceof ClassTree) {
                added.put(prefix + ((ClassTree) member).getSimpleName(), (ClassTree) member);
            }
        }
        classes.putAll(added);
        for (Map.Entry<String, ClassTree> entry : added.entrySet()) {
            addClasses(entry.getKey() + "$", entry.getValue().getMembers());
        }
    }

    /** Returns the class that a judge would start, since a helper may have a {@code main} too. */
    private String mainClass() {
        String best = null;
        int bestRank = -1;
        for (Map.Entry<String, ClassTree> entry : classes.entrySet()) {
            ClassTree type = entry.getValue();
            boolean isTopLevel = !entry.getKey().contains("$");
            // Criteria in order of priority.
            boolean[] merits = {
                isTopLevel && type.getSimpleName().contentEquals("Main"),
                isTopLevel && has(type, Modifier.PUBLIC),
                isTopLevel && type.getSimpleName().contentEquals("Solution"),
                readsStdin(type),
            };
            int rank = 0;
            for (boolean merit : merits) {
                rank = 2 * rank + (merit ? 1 : 0);
            }
            if (hasMain(type) && rank > bestRank) {
                best = entry.getKey();
                bestRank = rank;
            }
        }
        return best;
    }

    private static boolean has(ClassTree type, Modifier modifier) {
        return type.getModifiers().getFlags().contains(modifier);
    }

    private static List<MethodTree> methodsOf(ClassTree type) {
        List<MethodTree> methods = new ArrayList<>();
        for (Tree member : type.getMembers()) {
            if (member instanceof MethodTree) {
                methods.add((MethodTree) member);
            }
        }
        return methods;
    }

    private static boolean hasMain(ClassTree type) {
        for (MethodTree method : methodsOf(type)) {
            List<? extends VariableTree> parameters = method.getParameters();
            boolean takesStrings = parameters.isEmpty() || parameters.toString().contains("String");
            if (method.getName().contentEquals("main") && takesStrings) {
                return true;
            }
        }
        return false;
    }

    private static List<String> describeMethods(ClassTree type) {
        List<String> methods = new ArrayList<>();
        for (MethodTree method : methodsOf(type)) {
            String name = method.getName().toString();
            boolean isPublic = method.getModifiers().getFlags().contains(Modifier.PUBLIC);
            // The site Programmers calls `solution`, whether or not it is public.
            boolean isCallable = name.equals("solution") || (isPublic && !name.equals("main"));
            boolean isConstructor = method.getReturnType() == null;
            boolean isCandidate = isCallable && !isConstructor && type.getSimpleName().contentEquals("Solution");
            List<String> parameters = new ArrayList<>();
            for (VariableTree parameter : method.getParameters()) {
                parameters.add(object(Map.of("name", quoted(parameter.getName()))));
            }
            List<String> calls = new ArrayList<>();
            for (Tree node : walk(method)) {
                if (node instanceof MethodInvocationTree) {
                    calls.add(quoted(nameOf(((MethodInvocationTree) node).getMethodSelect())));
                }
            }
            methods.add(object(Map.of(
                    "name", quoted(isConstructor ? type.getSimpleName() : name),
                    "class", quoted(type.getSimpleName()),
                    "is_constructor", Boolean.toString(isConstructor),
                    "is_candidate", Boolean.toString(isCandidate),
                    "parameters", parameters.toString(),
                    "calls", calls.toString())));
        }
        return methods;
    }

    private static boolean readsStdin(Tree root) {
        for (Tree node : walk(root)) {
            if (node instanceof MemberSelectTree) {
                String member = nameOf(((MemberSelectTree) node).getExpression()) + "." + nameOf(node);
                if (List.of("System.in", "FileDescriptor.in", "IO.readln").contains(member)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Lists a node and its descendants. */
    private static List<Tree> walk(Tree root) {
        List<Tree> nodes = new ArrayList<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree node, Void unused) {
                nodes.add(node);
                return super.scan(node, unused);
            }
        }.scan(root, null);
        return nodes;
    }

    /** Returns {@code b} for both {@code b} and {@code a.b}. */
    private static String nameOf(Tree node) {
        if (node instanceof MemberSelectTree) {
            return ((MemberSelectTree) node).getIdentifier().toString();
        }
        return node instanceof IdentifierTree ? ((IdentifierTree) node).getName().toString() : node.toString();
    }

    /** Formats a JSON string in ASCII, which is safe in any encoding of standard output. */
    private static String quoted(CharSequence text) {
        StringBuilder json = new StringBuilder("\"");
        for (char symbol : text.toString().toCharArray()) {
            boolean isPlain = symbol <= 'z' && Character.isLetterOrDigit(symbol);
            json.append(isPlain ? String.valueOf(symbol) : String.format("\\u%04x", (int) symbol));
        }
        return json.append('"').toString();
    }

    /** Formats a JSON object whose values are already JSON. */
    private static String object(Map<String, String> fields) {
        List<String> pairs = new ArrayList<>();
        for (Map.Entry<String, String> field : fields.entrySet()) {
            pairs.add(quoted(field.getKey()) + ":" + field.getValue());
        }
        return "{" + String.join(",", pairs) + "}";
    }
}
