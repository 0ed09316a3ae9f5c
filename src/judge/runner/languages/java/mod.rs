//! Java.

mod versions;

use anyhow::{anyhow, bail};

use super::lexer::Syntax;
use super::profile::{Build, Executable, Method, OldestVersion, Pipes, Profile};
use crate::judge::runner::build::words;

pub const PROFILE: Profile = Profile {
    extension: "java",
    syntax: Syntax { long_quotes: &["\"\"\""], ..Syntax::C },
    snake_case: false,
    class: Some("Solution"),
    program_words: &["main"],
    compiler: Some("javac"),
    interpreter: Some("java"),
    oldest: OldestVersion { version: [1, 8], name: "Java 8", flag: "-version" },
    insertions: &[PRELUDE, EXIT_PACKAGE],
    solution,
    program,
};

const PRELUDE: &str = "import java.util.*; import java.util.function.*; \
    import java.util.stream.*; import java.util.concurrent.*; import java.math.*; \
    import java.util.concurrent.atomic.*; import java.io.*; import javafx.util.*; ";
/// Before `System.exit`, this makes the call end the run and not the JVM.
const EXIT_PACKAGE: &str = "boardproof_exit.";
/// A program with one of these reaches past what the launcher can renew, so it gets a JVM a board.
const NEEDS_OWN_JVM: [&str; 2] = ["FileDescriptor", "addShutdownHook"];
/// What the JVM may have resident besides its heap, which it limits itself.
const OVERHEAD: u64 = 128 << 20;

fn solution(build: &Build, method: Method) -> anyhow::Result<Executable> {
    let files =
        [("Driver.java", include_str!("Driver.java")), ("Pair.java", include_str!("Pair.java"))];
    compile(build, &with_prelude(standalone(build.text)), &files)?;
    let main = format!("boardproof.Driver {} {}", method.name, method.text_cells);
    Ok(jvm(build, Pipes::SolutionDriver, &main))
}

fn program(build: &Build) -> anyhow::Result<Executable> {
    let text = standalone(build.text);
    let (text, pipes) = if PROFILE.syntax.words(&text).iter().any(|it| NEEDS_OWN_JVM.contains(it)) {
        (text, Pipes::Standard)
    } else {
        (with_own_exit(&text), Pipes::ProgramDriver)
    };
    let files = [
        ("Launcher.java", include_str!("Launcher.java")),
        ("System.java", include_str!("System.java")),
    ];
    compile(build, &text, &files)?;
    check_start(build)?;
    Ok(jvm(build, pipes, "-Xss64m -DONLINE_JUDGE=1 -DBOJ=1 boardproof.Launcher"))
}

/// Baekjoon compiles the file as `Main.java` and runs `java Main`. The launcher takes more.
fn check_start(build: &Build) -> anyhow::Result<()> {
    let (code, file) = (PROFILE.syntax.tokens(build.text), &build.names.file);
    let outer: Vec<_> = code.iter().filter(|it| it.depth == 0).map(|it| it.text).collect();
    let is_misnamed = |heading: &[&str]| {
        let name = heading
            .iter()
            .skip_while(|it| !["class", "interface", "enum", "record"].contains(it))
            .nth(1);
        heading.contains(&"public") && name != Some(&"Main")
    };
    let probe =
        build.tool(&build.interpreter, "-XX:-UsePerfData -cp classes boardproof.Launcher -");
    let obstacle = match build.attempt(&probe)? {
        (false, output) => bail!("{file} does not load:\n{}", build.names.shown(&output)),
        (_, output) if output.ends_with("no main") => {
            bail!(
                "{file} has no class with `static void main(String[])`; Java 25's shorter forms are not supported"
            )
        }
        _ if outer.first() == Some(&"package") => "it has a `package` line",
        (_, output) if output.ends_with("other main") => {
            "it has no class `Main` with `public static void main(String[])`"
        }
        _ if outer.split(|&word| word == "{").any(is_misnamed) => {
            "a class other than `Main` is public"
        }
        _ => return Ok(()),
    };
    (build.launch.note)(&format!(
        "{file} runs here, but `java Main` could not start it on the judge: {obstacle}"
    ));
    Ok(())
}

fn compile(build: &Build, text: &str, ours: &[(&str, &str); 2]) -> anyhow::Result<()> {
    // Before Java 9, javac does not make the directory for classes.
    build.write(&[(&build.names.copy, text), ("classes/.keep", "")])?;
    build.write(&[ours[0], ours[1], ("Failures.java", include_str!("Failures.java"))])?;
    // Without -UsePerfData, a JVM that is killed leaves a file in /tmp. Without -XDstringConcat,
    // each new class loader takes milliseconds to link its first `+` of strings.
    let arguments = format!(
        "-J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -XDstringConcat=inline \
         -encoding UTF-8 -proc:none -nowarn -g -cp classes -d classes Failures.java {} {} {}",
        ours[0].0, ours[1].0, build.names.copy
    );
    build.compile(&[""], &arguments).map_err(|error| {
        let told = build.attempt(&build.tool(&build.compiler, "-version"));
        match told.ok().and_then(|(_, told)| versions::gap(&told, &error.to_string())) {
            Some(gap) => anyhow!("{} {gap}\n{error}", build.names.file),
            None => error,
        }
    })
}

fn jvm(build: &Build, pipes: Pipes, main: &str) -> Executable {
    // A heap that starts at its full size fills without pausing to grow.
    let mebibytes = build.launch.limits.memory >> 20;
    let arguments = format!(
        "-XX:-UsePerfData -XX:+UseSerialGC -XX:-OmitStackTraceInFastThrow \
         -Xms{mebibytes}m -Xmx{mebibytes}m -XX:NewRatio=15 \
         -Djava.io.tmpdir=. -Dfile.encoding=UTF-8 -cp ../classes {main}"
    );
    build.executable(pipes, &build.interpreter, words(&arguments), OVERHEAD)
}

/// Any other way to exit ends the JVM, which is as right but slower.
fn with_own_exit(text: &str) -> String {
    let mut edited = text.to_owned();
    for call in PROFILE.syntax.tokens(text).windows(4).rev() {
        if call[0].text != "." && call[1..].iter().map(|it| it.text).eq(["System", ".", "exit"]) {
            edited.insert_str(call[1].span.start, EXIT_PACKAGE);
        }
    }
    edited
}

/// Without what ties the text to a project of its own.
fn standalone(text: &str) -> String {
    PROFILE.syntax.blank(text, |words| match words {
        ["package", ..] => {
            let Some(end) = words.iter().position(|&word| word == ";") else { return 0 };
            // The JVM refuses some names, so the line stays only if the code uses it.
            let name = &words[1..end];
            let is_use = |at: &[&str]| {
                let class = at[name.len() + 1];
                at.starts_with(name) && words.windows(2).any(|pair| pair == ["class", class])
            };
            if words[end..].windows(name.len() + 2).any(is_use) { 0 } else { end + 1 }
        }
        // A public class must be in a file of its name.
        ["public", ..] => 1,
        _ => 0,
    })
}

/// The imports go after the `package` line, if that is left.
fn with_prelude(mut text: String) -> String {
    let code = PROFILE.syntax.tokens(&text);
    let package = code.first().filter(|first| first.text == "package");
    let end = package.and_then(|_| code.iter().find(|token| token.text == ";"));
    text.insert_str(end.map_or(0, |end| end.span.end), PRELUDE);
    text
}
