package lazymeta.tools;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lazymeta.Jvm;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import weka.core.Utils;

/** Small files in a scratch folder, and command lines in which "@name" stands for one of them. */
final class Fixture {
  /** Row 2 has no class, so the numbers of later rows differ from their places in training. */
  static final String FRUIT =
      "size,colour,kind\n0,red,apple\n1,red,?\n2,red,apple\n8,green,pear\n10,green,pear\n";

  private final Path folder;

  Fixture(Path folder) throws IOException {
    this.folder = folder;
    write("fruit.csv", FRUIT);
    Files.copy(Path.of(Jvm.dataset("glass")), path("glass.arff"));
  }

  Path path(String name) {
    return folder.resolve(name);
  }

  void write(String name, String text) throws IOException {
    Files.writeString(path(name), text);
  }

  String[] words(String commandLine) throws Exception {
    return Arrays.stream(Utils.splitOptions(commandLine))
        .map(word -> word.startsWith("@") ? path(word.substring(1)).toString() : word)
        .toArray(String[]::new);
  }

  /** What a tool prints when it runs in this JVM. */
  String output(Tool tool, String commandLine) throws Exception {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream out = System.out;
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    try {
      tool.execute(words(commandLine));
    } finally {
      System.setOut(out);
    }
    return printed.toString(StandardCharsets.UTF_8);
  }

  /** What it prints to standard error. */
  String messages(Tool tool, String commandLine) throws Exception {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream err = System.err;
    System.setErr(new PrintStream(printed, true, StandardCharsets.UTF_8));
    try {
      output(tool, commandLine);
    } finally {
      System.setErr(err);
    }
    return printed.toString(StandardCharsets.UTF_8);
  }

  /** Writes a line of names, and then so many rows. */
  void write(String name, String names, int rows, IntFunction<String> row) throws IOException {
    write(
        name,
        IntStream.range(0, rows)
            .mapToObj(row)
            .collect(Collectors.joining("\n", names + "\n", "\n")));
  }

  /** A CSV file's cells under one name. */
  List<String> column(String name, String column) throws IOException {
    CSVFormat format = CSVFormat.RFC4180.builder().setHeader().get();
    return CSVParser.parse(Files.readString(path(name)), format).stream()
        .map(line -> line.get(column))
        .toList();
  }

  /** Parses by the standard, which has no NaN and allows nothing after the object. */
  static JsonObject json(String text) {
    return new GsonBuilder()
        .setStrictness(Strictness.STRICT)
        .create()
        .fromJson(text, JsonObject.class);
  }
}
