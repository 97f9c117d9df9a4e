import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;

/**
 * Reads a method's arguments from one line of JSON.
 *
 * <p>prejudge writes compact JSON that fits the types, so nothing here checks its input.
 */
final class PrejudgeReader {
    private final String line;
    private int at;

    PrejudgeReader(String line) {
        this.line = line;
    }

    Object[] readArguments(Type[] types) throws ReflectiveOperationException {
        eat('[');
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            arguments[index] = read(types[index]);
        }
        return arguments;
    }

    /** Returns a type without its type arguments. */
    static Class<?> classOf(Type type) {
        if (type instanceof ParameterizedType) {
            return classOf(((ParameterizedType) type).getRawType());
        }
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    /** Returns what an array or a list holds, or null for any other type. */
    static Type itemType(Type type) {
        Class<?> container = classOf(type);
        boolean isList =
                container.isAssignableFrom(ArrayList.class) || container.isAssignableFrom(LinkedList.class);
        if (isList && type instanceof ParameterizedType) {
            return ((ParameterizedType) type).getActualTypeArguments()[0];
        }
        return container.getComponentType();
    }

    static Field field(Class<?> node, String name) throws ReflectiveOperationException {
        Field field = node.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** Returns the fields by which a node points to others. */
    static List<Field> links(Class<?> node) throws ReflectiveOperationException {
        if (node.getSimpleName().equals("ListNode")) {
            return List.of(field(node, "next"));
        }
        return List.of(field(node, "left"), field(node, "right"));
    }

    /** Moves past any comma, and then past the symbol if it comes next. Says whether it did. */
    private boolean eat(char symbol) {
        if (line.charAt(at) == ',') {
            at++;
        }
        if (line.charAt(at) != symbol) {
            return false;
        }
        at++;
        return true;
    }

    private Object read(Type type) throws ReflectiveOperationException {
        if (eat('[')) {
            Type item = itemType(type);
            if (item == null) {
                return toNodes(readItems(Integer.class), classOf(type));
            }
            return toContainer(readItems(item), classOf(type));
        }
        if (eat('"')) {
            String text = readString();
            return type == String.class ? text : (Object) text.charAt(0);
        }
        return readScalar(type);
    }

    private Object readScalar(Type type) {
        int start = at;
        while (line.charAt(at) != ',' && line.charAt(at) != ']') {
            at++;
        }
        // Large cases are mostly made of these, so they are parsed where they stand.
        if (type == int.class) {
            return Integer.parseInt(line, start, at, 10);
        }
        String word = line.substring(start, at);
        if (word.equals("null")) {
            return null;
        }
        switch (classOf(type).getSimpleName()) {
            case "byte": case "Byte": return Byte.valueOf(word);
            case "short": case "Short": return Short.valueOf(word);
            case "Integer": return Integer.valueOf(word);
            case "long": case "Long": return Long.valueOf(word);
            case "float": case "Float": return Float.valueOf(word);
            case "double": case "Double": return Double.valueOf(word);
            default: return Boolean.valueOf(word);
        }
    }

    private String readString() {
        StringBuilder text = new StringBuilder();
        while (true) {
            char symbol = line.charAt(at++);
            if (symbol == '"') {
                return text.toString();
            }
            text.append(symbol == '\\' ? readEscape() : symbol);
        }
    }

    private char readEscape() {
        char letter = line.charAt(at++);
        switch (letter) {
            case 'n': return '\n';
            case 't': return '\t';
            case 'r': return '\r';
            case 'b': return '\b';
            case 'f': return '\f';
            case 'u':
                at += 4;
                return (char) Integer.parseInt(line, at - 4, at, 16);
            default: return letter;
        }
    }

    private List<Object> readItems(Type item) throws ReflectiveOperationException {
        List<Object> items = new ArrayList<>();
        while (!eat(']')) {
            items.add(read(item));
        }
        return items;
    }

    private static Object toContainer(List<Object> items, Class<?> container) {
        if (!container.isArray()) {
            return container.isInstance(items) ? items : new LinkedList<>(items);
        }
        Object array = Array.newInstance(container.getComponentType(), items.size());
        for (int index = 0; index < items.size(); index++) {
            Array.set(array, index, items.get(index));
        }
        return array;
    }

    /** Makes a linked list or a tree. Each node in turn takes the next values as its links. */
    private static Object toNodes(List<Object> values, Class<?> node) throws ReflectiveOperationException {
        Constructor<?> constructor = node.getDeclaredConstructor(int.class);
        constructor.setAccessible(true);
        List<Object> nodes = new ArrayList<>();
        for (Object value : values) {
            nodes.add(value == null ? null : constructor.newInstance(value));
        }
        List<Field> links = links(node);
        int next = 1;
        for (Object parent : nodes) {
            for (Field link : links) {
                if (parent != null && next < nodes.size()) {
                    link.set(parent, nodes.get(next++));
                }
            }
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }
}
