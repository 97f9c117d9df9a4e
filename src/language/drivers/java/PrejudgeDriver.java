import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;

/**
 * Calls a Java solution: {@code PrejudgeDriver METHOD PARAMETER...}.
 *
 * <p>Each line of standard input is a JSON list of arguments, which the runner has checked. For
 * each, {@code NANOSECONDS JSON} is appended to the results file.
 */
final class PrejudgeDriver {
    private final String line;
    private int at = 1;

    private PrejudgeDriver(String line) {
        this.line = line;
    }

    /** Loads the solution's classes anew, so that every input finds their static fields fresh. */
    private static final class FreshLoader extends ClassLoader {
        FreshLoader() {
            super(getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                byte[] bytes = Files.readAllBytes(Path.of(System.getProperty("java.class.path"), name.concat(".class")));
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        try (OutputStream results = new FileOutputStream(System.getenv("PREJUDGE_RESULTS"))) {
            if (System.getenv("PREJUDGE_DESCRIBE") != null) {
                results.write(describe(entry(args)).getBytes(StandardCharsets.UTF_8));
                return;
            }
            for (String line : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
                new PrejudgeDriver(line).call(entry(args), results);
            }
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            fail(thrown.getCause());
        } catch (RuntimeException | Error thrown) {
            fail(thrown);
        }
        // A thread that the solution left must not keep the case running.
        System.exit(0);
    }

    /** Prints the trace down to the solution's outermost frame, and exits. */
    private static void fail(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        int kept = frames.length;
        while (kept > 0 && (frames[kept - 1].getModuleName() != null || frames[kept - 1].getClassName().startsWith("PrejudgeDriver"))) {
            kept--;
        }
        thrown.setStackTrace(Arrays.copyOf(frames, Math.min(kept, 20)));
        System.err.print("Exception in thread \"main\" ");
        thrown.printStackTrace();
        System.exit(1);
    }

    /** Overloads are told apart by the names of their parameters. */
    private static Method entry(String[] args) throws ReflectiveOperationException {
        for (Method method : new FreshLoader().loadClass("Solution").getDeclaredMethods()) {
            List<String> names = new ArrayList<>(List.of(method.getName()));
            for (Parameter parameter : method.getParameters()) {
                names.add(parameter.getName());
            }
            if (names.equals(List.of(args))) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new NoSuchMethodException(String.join(" ", args));
    }

    /** The first parameter that a method can change, or -1. */
    private static int changedIndex(Method method) {
        Class<?>[] types = method.getParameterTypes();
        for (int index = 0; index < types.length; index++) {
            if (!types[index].isPrimitive() && types[index] != String.class) {
                return index;
            }
        }
        return -1;
    }

    private static String describe(Method method) {
        List<String> kinds = new ArrayList<>();
        for (Type type : method.getGenericParameterTypes()) {
            kinds.add(kind(type));
        }
        boolean inPlace = method.getReturnType() == void.class && changedIndex(method) >= 0;
        String result = inPlace ? kinds.get(changedIndex(method)) : kind(method.getGenericReturnType());
        return "{\"parameters\":[" + String.join(",", kinds) + "],\"result\":" + result + "}";
    }

    private static Class<?> raw(Type type) {
        return type instanceof ParameterizedType ? raw(((ParameterizedType) type).getRawType())
                : type instanceof Class ? (Class<?>) type : Object.class;
    }

    /** What an array or a list holds, or null for any other type. */
    private static Type item(Type type) {
        boolean isList = raw(type).isAssignableFrom(ArrayList.class) || raw(type).isAssignableFrom(LinkedList.class);
        return isList && type instanceof ParameterizedType
                ? ((ParameterizedType) type).getActualTypeArguments()[0] : raw(type).getComponentType();
    }

    private static String kind(Type type) {
        if (item(type) != null) {
            return "{\"list\":" + kind(item(type)) + "}";
        }
        String name = raw(type).getSimpleName();
        switch (name) {
            case "byte": case "Byte": return integer(name, 8);
            case "short": case "Short": return integer(name, 16);
            case "int": case "Integer": return integer(name, 32);
            case "long": case "Long": return integer(name, 64);
            case "float": case "Float": case "double": case "Double": return "{\"float\":\"" + name + "\"}";
            case "boolean": case "Boolean": return "\"bool\"";
            case "char": case "Character": return "{\"char\":65535}";
            case "String": return "{\"str\":\"String\"}";
            case "ListNode": return "\"list_node\"";
            case "TreeNode": return "\"tree_node\"";
            default:
                System.err.println(type.getTypeName());
                System.exit(2);
                return null;
        }
    }

    private static String integer(String name, int bits) {
        return "{\"int\":{\"name\":\"" + name + "\",\"signed\":true,\"bits\":" + bits + "}}";
    }

    private void call(Method method, OutputStream results) throws ReflectiveOperationException, IOException {
        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            arguments[index] = read(types[index]);
        }
        Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
        constructor.setAccessible(true);
        Object solution = constructor.newInstance();
        long start = System.nanoTime();
        Object result = method.invoke(solution, arguments);
        results.write(Long.toString(System.nanoTime() - start).concat(" ").getBytes(StandardCharsets.UTF_8));
        StringBuilder out = new StringBuilder();
        write(method.getReturnType() == void.class ? arguments[changedIndex(method)] : result, out);
        results.write(out.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    }

    /** Skips a separator, and then {@code symbol} if it comes next. */
    private boolean eat(char symbol) {
        at += line.charAt(at) == ',' ? 1 : 0;
        boolean found = line.charAt(at) == symbol;
        at += found ? 1 : 0;
        return found;
    }

    private Object read(Type type) throws ReflectiveOperationException {
        if (eat('[')) {
            return readList(raw(type), item(type));
        }
        if (eat('"')) {
            String text = readString();
            return type == String.class ? text : (Object) text.charAt(0);
        }
        int start = at;
        while (line.charAt(at) != ',' && line.charAt(at) != ']') {
            at++;
        }
        if (type == int.class) {
            return Integer.parseInt(line, start, at, 10);
        }
        String word = line.substring(start, at);
        switch (word.equals("null") ? word : raw(type).getSimpleName()) {
            case "byte": case "Byte": return Byte.valueOf(word);
            case "short": case "Short": return Short.valueOf(word);
            case "Integer": return Integer.valueOf(word);
            case "long": case "Long": return Long.valueOf(word);
            case "float": case "Float": return Float.valueOf(word);
            case "double": case "Double": return Double.valueOf(word);
            case "boolean": case "Boolean": return Boolean.valueOf(word);
            default: return null;
        }
    }

    private String readString() {
        StringBuilder text = new StringBuilder();
        for (char symbol; (symbol = line.charAt(at++)) != '"'; text.append(symbol)) {
            if (symbol == '\\') {
                symbol = line.charAt(at++);
                int known = "ntrbf".indexOf(symbol);
                if (symbol == 'u') {
                    symbol = (char) Integer.parseInt(line, at, at += 4, 16);
                } else if (known >= 0) {
                    symbol = "\n\t\r\b\f".charAt(known);
                }
            }
        }
        return text.toString();
    }

    /** An array, a list, or with no item type, nodes. */
    private Object readList(Class<?> type, Type item) throws ReflectiveOperationException {
        List<Object> items = new ArrayList<>();
        while (!eat(']')) {
            items.add(read(item == null ? Integer.class : item));
        }
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int index = 0; index < items.size(); index++) {
                Array.set(array, index, items.get(index));
            }
            return array;
        }
        if (item != null) {
            return type.isInstance(items) ? items : new LinkedList<>(items);
        }
        Constructor<?> node = type.getDeclaredConstructor(int.class);
        node.setAccessible(true);
        for (int index = 0; index < items.size(); index++) {
            items.set(index, items.get(index) == null ? null : node.newInstance(items.get(index)));
        }
        List<Field> links = links(type);
        int next = 1;
        for (Object parent : items) {
            for (int link = 0; parent != null && link < links.size() && next < items.size(); link++) {
                links.get(link).set(parent, items.get(next++));
            }
        }
        return items.isEmpty() ? null : items.get(0);
    }

    private static Field field(Class<?> type, String name) throws ReflectiveOperationException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static List<Field> links(Class<?> node) throws ReflectiveOperationException {
        return node.getSimpleName().equals("ListNode") ? List.of(field(node, "next")) : List.of(field(node, "left"), field(node, "right"));
    }

    /** The runner's reader takes a trailing comma. */
    private static void write(Object value, StringBuilder out) throws ReflectiveOperationException {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof String || value instanceof Character) {
            out.append('"');
            for (char symbol : value.toString().toCharArray()) {
                boolean isPlain = symbol >= ' ' && symbol != '"' && symbol != '\\';
                out.append(isPlain ? String.valueOf(symbol) : String.format("\\u%04x", (int) symbol));
            }
            out.append('"');
        } else if (value.getClass().isArray()) {
            out.append('[');
            for (int index = 0; index < Array.getLength(value); index++) {
                write(Array.get(value, index), out);
                out.append(',');
            }
            out.append(']');
        } else if (value instanceof Iterable) {
            List<Object> items = new ArrayList<>();
            for (Object item : (Iterable<?>) value) {
                items.add(item);
            }
            write(items.toArray(), out);
        } else {
            write(flattened(value), out);
        }
    }

    /** A list or tree as LeetCode spells it. */
    private static List<Object> flattened(Object first) throws ReflectiveOperationException {
        List<Field> links = links(first.getClass());
        Field val = field(first.getClass(), "val");
        List<Object> nodes = new ArrayList<>(List.of(first));
        Map<Object, Object> seen = new IdentityHashMap<>();
        for (int index = 0; index < nodes.size(); index++) {
            Object node = nodes.get(index);
            if (node != null) {
                if (links.size() == 1 && seen.put(node, node) != null) {
                    throw new IllegalStateException("the list that was returned has a cycle");
                }
                for (Field link : links) {
                    nodes.add(link.get(node));
                }
                nodes.set(index, val.get(node));
            }
        }
        while (nodes.get(nodes.size() - 1) == null) {
            nodes.remove(nodes.size() - 1);
        }
        return nodes;
    }
}
