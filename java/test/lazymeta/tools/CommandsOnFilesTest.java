package lazymeta.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDateTime;
import java.util.List;
import java.util.TimeZone;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lazymeta.LazyClassifier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.meta.LazyBlend;
import weka.core.Instances;
import weka.core.SerializationHelper;
import weka.core.converters.ConverterUtils.DataSource;
import weka.filters.supervised.instance.LazyClean;

/** What the commands do with the files that they read and write. */
class CommandsOnFilesTest {
  private Fixture files;

  @BeforeEach
  void writeFiles(@TempDir Path folder) throws Exception {
    files = new Fixture(folder);
  }

  private void write(String name, String head, int rows, IntFunction<String> row)
      throws IOException {
    files.write(
        name,
        IntStream.range(0, rows)
            .mapToObj(row)
            .collect(Collectors.joining("\n", head + "\n", "\n")));
  }

  private String predict(String commandLine) throws Exception {
    return files.output(new LazyPredict(), commandLine);
  }

  private LazyClassifier saved(String name) throws Exception {
    return (LazyClassifier) SerializationHelper.read(files.path(name).toString());
  }

  @Test
  void anIdThatRepeatsIsTheGroup() throws Exception {
    write(
        "visits.csv",
        "subject,site,x,y",
        60,
        row -> row / 3 + ",s" + row / 6 + "," + row % 7 + "," + row % 5);
    String scores = predict("-t @visits.csv -T @visits.csv -id subject -d @m.model");
    assertEquals("subject", saved("m.model").getGroup());
    assertEquals(3, saved("m.model").model().training().rows().numAttributes());
    assertEquals(scores, predict("-l @m.model -T @visits.csv"));
    predict("-t @visits.csv -id subject -group 2 -d @m.model");
    assertEquals("site", saved("m.model").getGroup());
    assertEquals(2, saved("m.model").model().training().rows().numAttributes());
    assertEquals(61, predict("-t @visits.csv -T @visits.csv -id subject -W IBk").lines().count());
    assertThrows(
        IllegalArgumentException.class,
        () -> predict("-t @visits.csv -group site -W IBk -d @m.model"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"IBk", "LazyMeta", "LazyMeta -group town"})
  void textIsLeftOutForASchemeThatCannotTakeIt(String scheme) throws Exception {
    write(
        "notes.csv",
        "town,remark,x,y",
        40,
        row -> "t" + row % 8 + ",it came " + row + " days late," + row % 7 + "," + row % 2);
    files.write("new.csv", "town,x\nt1,3\n");
    assertTrue(
        predict("-t @notes.csv -T @new.csv -W \"" + scheme + "\"")
            .startsWith("row,prediction,p(0),p(1),"));
  }

  @Test
  void aSavedModelTakesTheClassByItsColumn() throws Exception {
    files.write("wide.csv", "a,empty,b,y,other\n1,,2,no,3\n2,,1,yes,4\n3,,1,yes,5\n");
    String scores = predict("-t @wide.csv -c 4 -T @wide.csv -d @m.model");
    assertEquals(scores, predict("-l @m.model -c 4 -T @wide.csv"));
    assertThrows(IllegalArgumentException.class, () -> predict("-l @m.model -c 3 -T @wide.csv"));
  }

  /** The hours include 02:30 on 10 March 2024, which New York's clocks skipped. */
  @ParameterizedTest
  @ValueSource(strings = {"hours.csv", "hours.arff", "hours.csv -c when", "hours.arff -c when"})
  void scoresAreTheSameInTokyoAndNewYork(String data) throws Exception {
    IntFunction<String> row =
        hour -> LocalDateTime.of(2024, 3, 9, 0, 30).plusHours(hour) + ":00," + hour % 24;
    write("hours.csv", "when,y", 72, row);
    write("hours.arff", "@relation r\n@attribute when date\n@attribute y numeric\n@data", 72, row);
    String test = " -T @" + data.split(" ")[0];
    TimeZone own = TimeZone.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
      String scores = predict("-t @" + data + test + " -d @m.model");
      TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
      assertEquals(scores, predict("-l @m.model" + test));
      assertEquals(scores, predict("-t @" + data + test));
    } finally {
      TimeZone.setDefault(own);
    }
  }

  /** Release 0.2.0 saved the model and made the predictions, in New York. */
  @Test
  void aFileOfFormat2ScoresAsItDid() throws Exception {
    String folder = "java/test-resources/scored/";
    TimeZone own = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
    try {
      String options = "-l " + folder + "format-2.model.gz -T " + folder + "new.csv";
      List<String> scores = predict(options).lines().toList();
      List<String> before = Files.readAllLines(Path.of(folder, "predictions.csv"));
      assertEquals(before.size(), scores.size());
      for (int line = 1; line < before.size(); line++) {
        String[] expected = before.get(line).split(",");
        String[] actual = scores.get(line).split(",");
        assertEquals(expected[0], actual[0]);
        double unrounded =
            Fixture.json(files.output(new LazyExplain(), options + " -json -row " + line))
                .get("prediction")
                .getAsDouble();
        assertEquals(Double.parseDouble(expected[1]), unrounded, 1e-9);
        assertEquals(unrounded, Double.parseDouble(actual[1]), 1e-3);
      }
    } finally {
      TimeZone.setDefault(own);
    }
  }

  @Test
  void aFailedWriteToStandardOutputFailsTheRun() throws Exception {
    PrintStream out = System.out;
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    System.setOut(new PrintStream(closed));
    try {
      for (Tool tool : List.of(new LazyPredict(), new LazyExplain())) {
        String[] options = files.words("-t @fruit.csv -T @fruit.csv");
        String message =
            assertThrows(IllegalArgumentException.class, () -> tool.run(tool, options))
                .getMessage();
        assertTrue(message.contains("standard output"), message);
      }
    } finally {
      System.setOut(out);
    }
  }

  @Test
  void replacingAModelKeepsItsPermissions() throws Exception {
    Path model = files.path("m.model");
    assumeTrue(model.getFileSystem().supportedFileAttributeViews().contains("posix"));
    files.write("m.model", "earlier");
    Files.setPosixFilePermissions(model, PosixFilePermissions.fromString("rw-r-----"));
    predict("-t @fruit.csv -d @m.model");
    assertEquals(4, saved("m.model").model().training().rows().size());
    assertEquals("rw-r-----", PosixFilePermissions.toString(Files.getPosixFilePermissions(model)));
  }

  @Test
  void wekasCommandLineLearnsFromAllRowsOfACsvFile() throws Exception {
    write(
        "late.csv",
        "x,town,y",
        150,
        row -> row % 9 + (row < 120 ? ",York," : ",Bath,") + (row % 9 < 4));
    LazyBlend.main(files.words("-t @late.csv -no-cv -o -v -d @m.model"));
    assertEquals(150, saved("m.model").model().training().rows().size());
    assertEquals(151, predict("-l @m.model -T @late.csv").lines().count());
  }

  @Test
  void lazyCleanReadsAndWritesCsv() throws Exception {
    // Only c10 has the wrong label.
    write(
        "loans.csv",
        "risk;customer;amount",
        80,
        row ->
            (row < 40 == (row != 10) ? "good" : "bad")
                + ";c"
                + row
                + ";-"
                + (row < 40 ? row : row + 500)
                + ",5 €");
    String options = "-i @loans.csv -c risk -id customer -o @";
    LazyClean filter = new LazyClean();
    filter.run(filter, files.words(options + "flagged.csv"));
    List<String> lines = Files.readAllLines(files.path("flagged.csv"));
    assertEquals(81, lines.size());
    assertEquals("suspicion,suspect,risk,customer,amount", lines.get(0));
    assertTrue(lines.get(11).endsWith(",yes,bad,c10,\"-10,5 €\""), lines.get(11));

    filter.run(filter, files.words(options + "clean.csv -remove"));
    assertEquals(80, Files.readAllLines(files.path("clean.csv")).size());
    assertFalse(Files.readString(files.path("clean.csv")).contains("c10"));

    filter.run(filter, files.words(options + "flagged.arff"));
    Instances arff = DataSource.read(files.path("flagged.arff").toString());
    assertEquals("yes", arff.get(10).stringValue(1));
    assertEquals("c10", arff.get(10).stringValue(3));
    assertEquals(-10.5, arff.get(10).value(4));
  }
}
