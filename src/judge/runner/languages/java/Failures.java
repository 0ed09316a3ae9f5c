// What the driver and the launcher say about code that throws.
package boardproof;

import java.util.Arrays;

final class Failures {
    /** Prints the user's part of the stack trace, and returns the reply. */
    static String describe(Throwable error) {
        if (error instanceof OutOfMemoryError) {
            return "memory";
        }
        System.out.flush();
        System.err.println(error);
        Arrays.stream(error.getStackTrace())
                .filter(frame -> "boardproof_solution.java".equals(frame.getFileName()))
                .limit(8)
                .forEach(frame -> System.err.println("    at " + frame));
        return "crash " + error;
    }
}
