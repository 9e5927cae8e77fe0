package lazymeta.bench;

import java.io.OutputStream;
import java.io.PrintStream;

/** Keeps the notices of WEKA and of the schemes from breaking up a table. Exceptions still show. */
final class Quiet {
  private Quiet() {}

  static void run(Stopwatch.Work work) throws Exception {
    PrintStream errors = System.err;
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    try {
      work.run();
    } finally {
      System.setErr(errors);
    }
  }
}
