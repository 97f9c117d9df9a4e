import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Recognises node classes, and holds the nodes of one request by id. */
final class PrejudgeNodes {
    static final int NO_NODE = -1;

    final List<Object> byId = new ArrayList<>();
    private final Map<Class<?>, Kind> kinds = new HashMap<>();

    /** A kind of node, with its fields in one class. */
    static final class Kind {
        final String key;
        final List<Field> fields = new ArrayList<>();
        private Constructor<?> constructor;

        private Kind(String key) {
            this.key = key;
        }
    }

    /** Returns the first kind in PREJUDGE_NODES whose fields the class has, or null. */
    Kind kindOf(Class<?> type) {
        if (!kinds.containsKey(type)) {
            kinds.put(type, findKind(type));
        }
        return kinds.get(type);
    }

    private static Kind findKind(Class<?> type) {
        // Only the JDK's own classes belong to a named module.
        if (type.getModule().isNamed()) {
            return null;
        }
        for (String description : System.getenv("PREJUDGE_NODES").split(";")) {
            String[] words = description.split(",");
            Kind kind = new Kind(words[0]);
            for (int index = 1; index < words.length; index++) {
                kind.fields.add(field(type, words[index]));
            }
            if (!kind.fields.contains(null)) {
                kind.constructor = shortestConstructor(type);
                return kind;
            }
        }
        return null;
    }

    private static Field field(Class<?> type, String name) {
        for (Field field : type.getDeclaredFields()) {
            if (field.getName().equals(name)) {
                field.setAccessible(true);
                return field;
            }
        }
        return type.getSuperclass() == null ? null : field(type.getSuperclass(), name);
    }

    private static Constructor<?> shortestConstructor(Class<?> type) {
        Constructor<?> shortest = null;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (shortest == null || constructor.getParameterCount() < shortest.getParameterCount()) {
                shortest = constructor;
                shortest.setAccessible(true);
            }
        }
        return shortest;
    }

    /** Returns the node with an id, creating a blank one if its row has not been read yet. */
    Object node(int id, Class<?> type) throws ReflectiveOperationException {
        if (id == NO_NODE) {
            return null;
        }
        while (byId.size() <= id) {
            Constructor<?> constructor = kindOf(type).constructor;
            Class<?>[] parameters = constructor.getParameterTypes();
            Object[] zeros = new Object[parameters.length];
            for (int index = 0; index < zeros.length; index++) {
                zeros[index] = Array.get(Array.newInstance(parameters[index], 1), 0);
            }
            byId.add(constructor.newInstance(zeros));
        }
        return byId.get(id);
    }
}
