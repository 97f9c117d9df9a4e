import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Writes a method's result as JSON.
 *
 * <p>prejudge's reader takes a trailing comma, so every item is simply followed by one.
 */
final class PrejudgeWriter {
    private final StringBuilder out = new StringBuilder();

    private PrejudgeWriter() {}

    static String toJsonLine(Object value) throws ReflectiveOperationException {
        PrejudgeWriter writer = new PrejudgeWriter();
        writer.write(value);
        return writer.out.append('\n').toString();
    }

    private void write(Object value) throws ReflectiveOperationException {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof String || value instanceof Character) {
            writeString(value.toString());
        } else if (value.getClass().isArray()) {
            writeArray(value);
        } else if (value instanceof Iterable) {
            writeItems((Iterable<?>) value);
        } else {
            writeItems(valuesOfNodes(value));
        }
    }

    private void writeString(String text) {
        out.append('"');
        for (char symbol : text.toCharArray()) {
            if (symbol < ' ' || symbol == '"' || symbol == '\\') {
                out.append(String.format("\\u%04x", (int) symbol));
            } else {
                out.append(symbol);
            }
        }
        out.append('"');
    }

    private void writeArray(Object array) throws ReflectiveOperationException {
        out.append('[');
        for (int index = 0; index < Array.getLength(array); index++) {
            write(Array.get(array, index));
            out.append(',');
        }
        out.append(']');
    }

    private void writeItems(Iterable<?> items) throws ReflectiveOperationException {
        out.append('[');
        for (Object item : items) {
            write(item);
            out.append(',');
        }
        out.append(']');
    }

    /** Lists the values of a linked list, or of a tree level by level with nulls for the gaps. */
    private static List<Object> valuesOfNodes(Object first) throws ReflectiveOperationException {
        List<Field> links = PrejudgeReader.links(first.getClass());
        Field val = PrejudgeReader.field(first.getClass(), "val");
        boolean isLinkedList = links.size() == 1;
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Object> nodes = new ArrayList<>(List.of(first));
        List<Object> values = new ArrayList<>();
        for (int index = 0; index < nodes.size(); index++) {
            Object node = nodes.get(index);
            if (node == null) {
                values.add(null);
                continue;
            }
            if (isLinkedList && !seen.add(node)) {
                throw new IllegalStateException("the list that was returned has a cycle");
            }
            values.add(val.get(node));
            for (Field link : links) {
                nodes.add(link.get(node));
            }
        }
        while (values.get(values.size() - 1) == null) {
            values.remove(values.size() - 1);
        }
        return values;
    }
}
