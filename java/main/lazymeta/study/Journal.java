package lazymeta.study;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weka.classifiers.meta.LazyMeta;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Version;

/**
 * A record of finished folds, so that an interrupted study can resume. Each fold is one line of
 * JSON. Its key covers the data and the scheme, so results are never reused after either has
 * changed.
 */
public final class Journal implements Closeable {
  private static final Gson JSON =
      new GsonBuilder().serializeSpecialFloatingPointValues().disableHtmlEscaping().create();

  private static final class Line {
    private List<String> key;
    private Map<Statistic, Double> statistics;
  }

  private final Map<List<String>, Map<Statistic, Double>> finished = new HashMap<>();
  private final Writer file;

  private Journal(Writer file) {
    this.file = file;
  }

  /** A journal in memory only. */
  public static Journal none() {
    return new Journal(Writer.nullWriter());
  }

  /** Reads a file if it is there, and appends to it. */
  public static Journal open(Path path) throws IOException {
    Journal journal =
        new Journal(
            Files.newBufferedWriter(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND));
    new String(Files.readAllBytes(path), StandardCharsets.UTF_8)
        .lines()
        .flatMap(text -> parse(text).stream())
        .forEach(line -> journal.finished.put(line.key, line.statistics));
    return journal;
  }

  /** Ignores a line that was cut short, so its fold is computed again. */
  private static Optional<Line> parse(String text) {
    try {
      return Optional.ofNullable(JSON.fromJson(text, Line.class))
          .filter(line -> line.key != null && line.statistics != null);
    } catch (JsonParseException cutShort) {
      return Optional.empty();
    }
  }

  /**
   * A hash of the data's header, class, values and weights, and of the versions of WEKA and this
   * package.
   */
  static String fingerprint(Instances data) throws Exception {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    try (DataOutputStream out =
        new DataOutputStream(
            new BufferedOutputStream(
                new DigestOutputStream(OutputStream.nullOutputStream(), digest)))) {
      out.writeChars(
          new LazyMeta().getRevision()
              + Version.VERSION
              + new Instances(data, 0)
              + data.classIndex());
      for (Instance row : data) {
        out.writeDouble(row.weight());
        for (int position = 0; position < row.numValues(); position++) {
          out.writeInt(row.index(position));
          out.writeDouble(row.valueSparse(position));
          if (row.attributeSparse(position).isString()) {
            out.writeChars(row.toString(row.index(position)));
          }
        }
      }
    }
    return Base64.getEncoder().encodeToString(digest.digest());
  }

  synchronized Optional<Map<Statistic, Double>> find(List<String> key) {
    return Optional.ofNullable(finished.get(key));
  }

  synchronized void add(List<String> key, Map<Statistic, Double> statistics) throws IOException {
    Line line = new Line();
    line.key = key;
    line.statistics = statistics;
    finished.put(key, statistics);
    // The line break comes first, so that it also ends a line that was cut short.
    file.write("\n" + JSON.toJson(line));
    file.flush();
  }

  @Override
  public synchronized void close() throws IOException {
    file.close();
  }
}
