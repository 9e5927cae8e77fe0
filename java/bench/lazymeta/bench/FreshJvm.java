package lazymeta.bench;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Starts another JVM like this one. */
final class FreshJvm {
  private FreshJvm() {}

  /** It gets this JVM's class path and flags, but for those that size the heap. */
  static ProcessBuilder running(List<String> heapFlags, String mainClass, List<String> args) {
    List<String> command = new ArrayList<>();
    command.add(ProcessHandle.current().info().command().orElseThrow());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.removeIf(argument -> argument.startsWith("-X"));
    command.addAll(heapFlags);
    Collections.addAll(command, "-cp", System.getProperty("java.class.path"), mainClass);
    command.addAll(args);
    return new ProcessBuilder(command);
  }
}
