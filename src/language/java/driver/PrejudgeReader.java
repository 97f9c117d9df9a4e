import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;

/**
 * Reads a method's arguments from lines of JSON.
 *
 * <p>prejudge writes compact JSON that fits the types, so nothing here checks its input. The text
 * is never held whole and integers are never boxed, since our garbage would count as the solution's
 * memory.
 */
final class PrejudgeReader {
    private static final int BUFFER_SIZE = 1 << 14;
    private static final int FIRST_CAPACITY = 4;

    private final Reader source;
    private final char[] buffer = new char[BUFFER_SIZE];
    private final Map<Class<?>, Object> spareArrays = new HashMap<>();
    private int at;
    private int end;

    PrejudgeReader(InputStream stream) {
        source = new InputStreamReader(stream, StandardCharsets.UTF_8);
    }

    boolean hasMoreInput() throws IOException {
        if (at == end) {
            at = 0;
            end = Math.max(source.read(buffer), 0);
        }
        return at < end;
    }

    Object[] readArguments(Type[] types) throws ReflectiveOperationException, IOException {
        eat('[');
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            arguments[index] = read(types[index]);
        }
        eat(']');
        eat('\n');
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

    private char peek() throws IOException {
        hasMoreInput();
        return buffer[at];
    }

    private char next() throws IOException {
        char symbol = peek();
        at++;
        return symbol;
    }

    /** Moves past any comma, and then past the symbol if it comes next. Says whether it did. */
    private boolean eat(char symbol) throws IOException {
        if (peek() == ',') {
            at++;
        }
        if (peek() != symbol) {
            return false;
        }
        at++;
        return true;
    }

    private Object read(Type type) throws ReflectiveOperationException, IOException {
        if (eat('[')) {
            Type item = itemType(type);
            Class<?> container = classOf(type);
            if (item == null) {
                return toNodes(readItems(Integer.class), container);
            }
            if (container.isArray()) {
                return readArray(container.getComponentType());
            }
            List<Object> items = readItems(item);
            return container.isInstance(items) ? items : new LinkedList<>(items);
        }
        if (eat('"')) {
            String text = readString();
            return type == String.class ? text : (Object) text.charAt(0);
        }
        return readScalar(type);
    }

    private Object readScalar(Type type) throws IOException {
        if (type == Integer.class && peek() != 'n') {
            return (int) readInteger();
        }
        StringBuilder letters = new StringBuilder();
        while (peek() != ',' && peek() != ']') {
            letters.append(next());
        }
        String word = letters.toString();
        if (word.equals("null")) {
            return null;
        }
        switch (classOf(type).getSimpleName()) {
            case "byte": case "Byte": return Byte.valueOf(word);
            case "short": case "Short": return Short.valueOf(word);
            case "int": return Integer.valueOf(word);
            case "long": case "Long": return Long.valueOf(word);
            case "float": case "Float": return Float.valueOf(word);
            case "double": case "Double": return Double.valueOf(word);
            default: return Boolean.valueOf(word);
        }
    }

    private long readInteger() throws IOException {
        long sign = eat('-') ? -1 : 1;
        long number = 0;
        while (Character.isDigit(peek())) {
            number = 10 * number + sign * (next() - '0');
        }
        return number;
    }

    private String readString() throws IOException {
        StringBuilder text = new StringBuilder();
        for (char symbol = next(); symbol != '"'; symbol = next()) {
            text.append(symbol == '\\' ? readEscape() : symbol);
        }
        return text.toString();
    }

    private char readEscape() throws IOException {
        char letter = next();
        switch (letter) {
            case 'n': return '\n';
            case 't': return '\t';
            case 'r': return '\r';
            case 'b': return '\b';
            case 'f': return '\f';
            case 'u': return (char) Integer.parseInt(new String(new char[] {next(), next(), next(), next()}), 16);
            default: return letter;
        }
    }

    private List<Object> readItems(Type item) throws ReflectiveOperationException, IOException {
        List<Object> items = new ArrayList<>();
        while (!eat(']')) {
            items.add(read(item));
        }
        return items;
    }

    private Object readArray(Class<?> item) throws ReflectiveOperationException, IOException {
        // The rows of a grid are all read into one spare array, and only their copies are kept.
        Object array = spareArrays.remove(item);
        if (array == null) {
            array = Array.newInstance(item, FIRST_CAPACITY);
        }
        int length = 0;
        for (; !eat(']'); length++) {
            if (length == Array.getLength(array)) {
                array = resized(array, length, 2 * length);
            }
            if (item == int.class) {
                ((int[]) array)[length] = (int) readInteger();
            } else if (item == long.class) {
                ((long[]) array)[length] = readInteger();
            } else {
                Array.set(array, length, read(item));
            }
        }
        if (item.isPrimitive() && length < BUFFER_SIZE) {
            spareArrays.put(item, array);
        }
        return resized(array, length, length);
    }

    private static Object resized(Object array, int used, int length) {
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, used);
        return copy;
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
