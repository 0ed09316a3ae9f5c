// Answers boards with a Java solution. The protocol is described in ../../executable.rs.
// The driver has a package of its own, so the solution's classes may have any name.
package boardproof;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

public final class Driver {
    private static final long STACK_BYTES = 64L << 20;
    private static final Path CLASSES = Paths.get(System.getProperty("java.class.path"));

    private static String methodName;
    private static boolean textCells;
    private static Class<?> solution;
    private static Method method;

    public static void main(String[] arguments) {
        methodName = arguments[0];
        textCells = Boolean.parseBoolean(arguments[1]);
        new Thread(null, Driver::serve, "solution", STACK_BYTES).start();
    }

    private static void serve() {
        try (BufferedReader boards = new BufferedReader(new FileReader(System.getenv("BOARDPROOF_BOARDS")));
                FileOutputStream file = new FileOutputStream(System.getenv("BOARDPROOF_ANSWERS"))) {
            PrintStream answers = new PrintStream(file, true, "UTF-8");
            send(answers, load());
            for (String line; (line = boards.readLine()) != null; ) {
                send(answers, answer(line));
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static void send(PrintStream answers, String reply) {
        System.out.flush();
        answers.println(reply.substring(0, Math.min(reply.length(), 500)).replace('\n', ' '));
    }

    private static String load() {
        try {
            solution = Class.forName(solutionName());
            constructorOf(solution);
            method = solution.getDeclaredMethod(methodName, textCells ? List.class : int[][].class);
            method.setAccessible(true);
            return "ready";
        } catch (ReflectiveOperationException | IOException error) {
            String signature = methodName + (textCells ? "(List<List<String>>)" : "(int[][])");
            return "refuse boardproof_solution.java has no class `Solution` with a method `"
                    + signature + "` and a constructor without arguments";
        } catch (Error error) {
            return Failures.describe(error.getCause() == null ? error : error.getCause());
        }
    }

    /** The class may be in a package, or inside another as editors' plug-ins write it. */
    private static String solutionName() throws IOException {
        try (Stream<Path> files = Files.walk(CLASSES)) {
            return files.map(file -> CLASSES.relativize(file).toString().replace('/', '.'))
                    .filter(name -> name.matches("(.*[.$])?Solution\\.class"))
                    .map(name -> name.substring(0, name.lastIndexOf('.')))
                    .min(Comparator.comparing(String::length))
                    .orElse("Solution");
        }
    }

    private static Constructor<?> constructorOf(Class<?> type) throws NoSuchMethodException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Constructor<?> constructor = isInner
                ? type.getDeclaredConstructor(type.getEnclosingClass())
                : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor;
    }

    private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = constructorOf(type);
        return constructor.getParameterCount() == 0
                ? constructor.newInstance()
                : constructor.newInstance(instanceOf(type.getEnclosingClass()));
    }

    private static String answer(String line) {
        try {
            Object got = method.invoke(instanceOf(solution), parse(line));
            if (got instanceof Integer || got instanceof Long || got instanceof Short) {
                return "integer " + got;
            }
            return "other " + (got instanceof String ? "\"" + got + "\"" : got);
        } catch (InvocationTargetException error) {
            return Failures.describe(error.getCause());
        } catch (ReflectiveOperationException | Error error) {
            return Failures.describe(error);
        }
    }

    private static Object parse(String line) {
        List<List<String>> rows = new ArrayList<>();
        for (String row : line.substring(2, line.length() - 2).replace("\"", "").split("\\],\\[")) {
            rows.add(new ArrayList<>(Arrays.asList(row.split(","))));
        }
        if (textCells) {
            return rows;
        }
        return rows.stream()
                .map(row -> row.stream().mapToInt(Integer::parseInt).toArray())
                .toArray(int[][]::new);
    }
}
