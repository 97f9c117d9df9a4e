import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The driver that calls a Java method: {@code PrejudgeDriver CLASS METHOD PARAMETER...}.
 *
 * <p>Each line of standard input is a JSON list of arguments, which prejudge has checked. For each,
 * {@code CALL SETUP JSON} is appended to the file named by PREJUDGE_RESULTS, where the first two
 * are nanoseconds. With PREJUDGE_DISCARD set, this exits as soon as the call returns. A call uses
 * no lambda and no {@code +} on strings, since the first of either costs the JVM tens of
 * milliseconds.
 */
final class PrejudgeDriver {
    private static final int MOST_FRAMES = 20;
    private static final int EXIT_CODE_OF_UNSUPPORTED_TYPE = 2;

    private PrejudgeDriver() {}

    public static void main(String[] args) throws Exception {
        try (OutputStream results = new FileOutputStream(System.getenv("PREJUDGE_RESULTS"))) {
            if (System.getenv("PREJUDGE_DESCRIBE") != null) {
                write(results, describe(loadEntryPoint(args)));
                return;
            }
            PrejudgeReader reader = new PrejudgeReader(System.in);
            // The later inputs are still unread, and a solution's own Scanner must not take them.
            System.setIn(InputStream.nullInputStream());
            while (reader.hasMoreInput()) {
                call(loadEntryPoint(args), reader, results);
            }
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            fail(wrapper.getCause());
        } catch (RuntimeException | Error thrown) {
            fail(thrown);
        }
        // A thread that the solution left must not keep the case running.
        System.exit(0);
    }

    /** Loads the solution's classes anew, so that every input finds their static fields fresh. */
    private static final class FreshLoader extends ClassLoader {
        FreshLoader() {
            super(getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                String relative = name.replace('.', '/').concat(".class");
                Path file = Path.of(System.getProperty("java.class.path"), relative);
                byte[] bytes = Files.readAllBytes(file);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }
    }

    /** Finds the method by the names of its class, of itself and of its parameters. */
    private static Method loadEntryPoint(String[] wantedNames) throws ReflectiveOperationException {
        for (Method method : new FreshLoader().loadClass(wantedNames[0]).getDeclaredMethods()) {
            List<String> names = new ArrayList<>(List.of(wantedNames[0], method.getName()));
            for (Parameter parameter : method.getParameters()) {
                names.add(parameter.getName());
            }
            if (names.equals(List.of(wantedNames))) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new NoSuchMethodException(String.join(" ", wantedNames));
    }

    private static void call(Method method, PrejudgeReader reader, OutputStream results)
            throws ReflectiveOperationException, IOException {
        Object[] arguments = reader.readArguments(method.getGenericParameterTypes());
        long setupStart = System.nanoTime();
        Object solution = construct(method.getDeclaringClass());

        long start = System.nanoTime();
        Object result = method.invoke(solution, arguments);
        // The time is written at once, so that writing a large result is never taken for a slow
        // call.
        long time = System.nanoTime() - start;
        write(results, String.join(" ", Long.toString(time), Long.toString(start - setupStart), ""));
        if (System.getenv("PREJUDGE_DISCARD") != null) {
            System.exit(0);
        }

        int changed = changedArgument(method);
        write(results, PrejudgeWriter.toJsonLine(changed < 0 ? result : arguments[changed]));
    }

    /** An inner class needs an object of the class around it. */
    private static Object construct(Class<?> type) throws ReflectiveOperationException {
        if (type.isMemberClass() && !Modifier.isStatic(type.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor(type.getEnclosingClass());
            constructor.setAccessible(true);
            return constructor.newInstance(construct(type.getEnclosingClass()));
        }
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private static void write(OutputStream results, String text) throws IOException {
        results.write(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Returns the index of the argument that stands for a void method's result, or else -1. */
    private static int changedArgument(Method method) {
        if (method.getReturnType() != void.class) {
            return -1;
        }
        Class<?>[] types = method.getParameterTypes();
        for (int index = 0; index < types.length; index++) {
            if (!types[index].isPrimitive() && types[index] != String.class) {
                return index;
            }
        }
        return -1;
    }

    /** Prints the trace down to the solution's outermost frame, and exits. */
    private static void fail(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        int kept = frames.length;
        while (kept > 0 && !isInSolution(frames[kept - 1])) {
            kept--;
        }
        thrown.setStackTrace(Arrays.copyOf(frames, Math.min(kept, MOST_FRAMES)));
        System.err.print("Exception in thread \"main\" ");
        thrown.printStackTrace();
        System.exit(1);
    }

    /** Only the JDK's own classes belong to a module. */
    private static boolean isInSolution(StackTraceElement frame) {
        return frame.getModuleName() == null && !frame.getClassName().startsWith("Prejudge");
    }

    private static String describe(Method method) {
        List<String> parameters = new ArrayList<>();
        for (Type type : method.getGenericParameterTypes()) {
            parameters.add(describe(type));
        }
        int changed = changedArgument(method);
        String result = changed < 0 ? describe(method.getGenericReturnType()) : parameters.get(changed);
        return "{\"parameters\":[" + String.join(",", parameters) + "],\"result\":" + result + "}";
    }

    private static String describe(Type type) {
        Type item = PrejudgeReader.itemType(type);
        if (item != null) {
            return "{\"list\":" + describe(item) + "}";
        }
        String name = PrejudgeReader.classOf(type).getSimpleName();
        switch (name) {
            case "byte": case "Byte": return describeInteger(name, Byte.SIZE);
            case "short": case "Short": return describeInteger(name, Short.SIZE);
            case "int": case "Integer": return describeInteger(name, Integer.SIZE);
            case "long": case "Long": return describeInteger(name, Long.SIZE);
            case "float": case "Float": case "double": case "Double": return "{\"float\":\"" + name + "\"}";
            case "boolean": case "Boolean": return "\"bool\"";
            case "char": case "Character": return "{\"char\":" + (int) Character.MAX_VALUE + "}";
            case "String": return "{\"str\":\"String\"}";
            case "ListNode": return "\"list_node\"";
            case "TreeNode": return "\"tree_node\"";
            default:
                System.err.println(type.getTypeName());
                System.exit(EXIT_CODE_OF_UNSUPPORTED_TYPE);
                return null;
        }
    }

    private static String describeInteger(String name, int bits) {
        return "{\"int\":{\"name\":\"" + name + "\",\"signed\":true,\"bits\":" + bits + "}}";
    }
}
