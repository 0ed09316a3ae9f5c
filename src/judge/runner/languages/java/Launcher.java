// Runs a Java program once a request, with its classes loaded anew, so that its static fields are
// fresh. The protocol is described in ../../executable.rs. With an argument, it only prints what
// is unusual about the program's `main`.
package boardproof;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;

public final class Launcher {
    /** How long the program's threads get to unwind after `exit`. */
    private static final long UNWIND_MILLISECONDS = 200;
    private static final Map<String, byte[]> CLASSES = new TreeMap<>();
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final OutputStream ERR = new FileOutputStream(FileDescriptor.err);
    private static final InputStream IN = new FileInputStream(FileDescriptor.in) {
        @Override
        public void close() {}
    };
    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            // As in any JVM, the program goes on, and its output decides.
            Failures.describe(error);
        }
    };

    /** The current run's exit status once it has called `exit`, and its reply if `main` threw. */
    private static volatile Integer status;
    private static volatile String failure;

    public static void main(String[] arguments) throws Throwable {
        String name = readClasses();
        if (arguments.length > 0) {
            System.out.print(name == null ? "no main" : isStartedByJavaMain() ? "" : "other main");
            return;
        }
        if (System.getenv("BOARDPROOF_BOARDS") == null) {
            callMain(name);
            return;
        }
        InputStream requests = new FileInputStream(System.getenv("BOARDPROOF_BOARDS"));
        PrintStream replies =
                new PrintStream(new FileOutputStream(System.getenv("BOARDPROOF_ANSWERS")), true, "UTF-8");
        replies.println("ready");
        Properties properties = (Properties) System.getProperties().clone();
        while (requests.read() >= 0) {
            System.setProperties((Properties) properties.clone());
            String reply = run(name);
            replies.println(reply.substring(0, Math.min(reply.length(), 500)).replace('\n', ' '));
        }
    }

    /** From here on the program is not heard, though its `finally` blocks run. */
    public static synchronized void exit(int code) {
        if (status == null) {
            status = code & 255;
        }
        throw new Error("exit");
    }

    /** Returns the name of the class to start: `Main`, or else another with a `main`. */
    private static String readClasses() throws IOException, ClassNotFoundException {
        Path root = Paths.get(System.getProperty("java.class.path"));
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.toArray(Path[]::new)) {
                String name = root.relativize(file).toString().replace('/', '.');
                if (name.endsWith(".class") && !name.matches("boardproof(_exit)?\\..*")) {
                    CLASSES.put(name.substring(0, name.lastIndexOf('.')), Files.readAllBytes(file));
                }
            }
        }
        String found = null;
        for (String name : CLASSES.keySet()) {
            if (mainOf(name) != null && (found == null || name.matches("(.*\\.)?Main"))) {
                found = name;
            }
        }
        return found;
    }

    private static boolean isStartedByJavaMain() {
        try {
            Method main = new FreshLoader().loadClass("Main").getMethod("main", String[].class);
            return Modifier.isStatic(main.getModifiers()) && main.getReturnType() == void.class;
        } catch (ReflectiveOperationException error) {
            return false;
        }
    }

    private static Method mainOf(String name) throws ClassNotFoundException {
        try {
            Method main = new FreshLoader().loadClass(name).getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            return Modifier.isStatic(main.getModifiers()) ? main : null;
        } catch (NoSuchMethodException error) {
            return null;
        }
    }

    private static void callMain(String name) throws Throwable {
        try {
            mainOf(name).invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException | ExceptionInInitializerError error) {
            throw error.getCause();
        }
    }

    private static String run(String name) throws IOException, InterruptedException {
        status = null;
        failure = null;
        System.setIn(new BufferedInputStream(IN));
        System.setOut(untilExit(OUT));
        System.setErr(untilExit(ERR));
        Runnable main = () -> {
            try {
                callMain(name);
            } catch (Throwable error) {
                failure = Failures.describe(error);
            }
        };
        new Thread(THREADS, main, "main").start();
        for (Thread thread; status == null && (thread = liveThread(false)) != null; ) {
            thread.join(10);
        }
        for (Thread thread; (thread = liveThread(true)) != null; ) {
            thread.join(UNWIND_MILLISECONDS);
            if (thread.isAlive()) {
                // Only the end of the JVM stops a thread.
                Runtime.getRuntime().halt(status != null ? status : failure != null ? 1 : 0);
            }
        }
        if (status != null) {
            return status == 0 ? "done" : "crash the process ended with exit status: " + status;
        }
        return failure == null ? "done" : failure;
    }

    private static Thread liveThread(boolean orDaemon) {
        Thread[] threads = new Thread[THREADS.activeCount() + 8];
        for (int at = THREADS.enumerate(threads) - 1; at >= 0; at--) {
            if (orDaemon || !threads[at].isDaemon()) {
                return threads[at];
            }
        }
        return null;
    }

    /** Closing the result leaves the real stream open for the next run. */
    private static PrintStream untilExit(OutputStream real) throws IOException {
        OutputStream gate = new OutputStream() {
            @Override
            public void write(int one) throws IOException {
                write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int length) throws IOException {
                if (status == null) {
                    real.write(bytes, start, length);
                }
            }
        };
        return new PrintStream(new BufferedOutputStream(gate), true, "UTF-8");
    }

    /** Defines the program's classes itself, and leaves all others to its parent. */
    private static final class FreshLoader extends ClassLoader {
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] code = CLASSES.get(name);
            if (code == null) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }
    }
}
