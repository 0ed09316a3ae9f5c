// A program's calls of `System.exit` are redirected here, so that the JVM outlives them.
package boardproof_exit;

public final class System {
    public static void exit(int status) {
        boardproof.Launcher.exit(status);
    }
}
