import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the results of one request as a JSON list.
 *
 * <p>prejudge's parser accepts trailing commas, so every item is written with one.
 */
final class PrejudgeWriter {
    private final StringBuilder out = new StringBuilder("[");
    private final PrejudgeNodes nodes;

    PrejudgeWriter(PrejudgeNodes nodes) {
        this.nodes = nodes;
    }

    void add(Object value) throws ReflectiveOperationException {
        write(value);
        out.append(',');
    }

    String toLine() {
        return out.append("]\n").toString();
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
            writeTable(value);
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
            add(Array.get(array, index));
        }
        out.append(']');
    }

    private void writeItems(Iterable<?> items) throws ReflectiveOperationException {
        out.append('[');
        for (Object item : items) {
            add(item);
        }
        out.append(']');
    }

    private void writeTable(Object root) throws ReflectiveOperationException {
        PrejudgeNodes.Kind kind = nodes.kindOf(root.getClass());
        Numbering numbering = new Numbering(nodes.byId);
        out.append("{\"$").append(kind.key).append("\":[");
        add(numbering.idOf(root));
        for (int next = 0; next < numbering.reached.size(); next++) {
            Object node = numbering.reached.get(next);
            out.append('[');
            add(numbering.idOf(node));
            for (Field field : kind.fields) {
                add(withIds(field, field.get(node), numbering));
            }
            out.append("],");
        }
        out.append("]}");
    }

    private static Object withIds(Field field, Object value, Numbering numbering) {
        if (field.getType() == field.getDeclaringClass()) {
            return numbering.idOf(value);
        }
        if (value == null || PrejudgeReader.itemType(field.getGenericType()) != field.getDeclaringClass()) {
            return value;
        }
        List<Integer> ids = new ArrayList<>();
        for (Object node : (Iterable<?>) value) {
            ids.add(numbering.idOf(node));
        }
        return ids;
    }

    /** Assigns ids to nodes. A node from the input keeps its id. */
    private static final class Numbering {
        final List<Object> reached = new ArrayList<>();
        private final Map<Object, Integer> givenIds = new IdentityHashMap<>();
        private final Map<Object, Integer> ids = new IdentityHashMap<>();

        Numbering(List<Object> given) {
            for (Object node : given) {
                givenIds.put(node, givenIds.size());
            }
        }

        int idOf(Object node) {
            if (node == null) {
                return PrejudgeNodes.NO_NODE;
            }
            if (!ids.containsKey(node)) {
                ids.put(node, givenIds.getOrDefault(node, givenIds.size() + reached.size()));
                reached.add(node);
            }
            return ids.get(node);
        }
    }
}
