package lazymeta.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From CSV to CSV. */
class LazyPredictTest {
  private static final String LOANS = "-t @loans.csv -id customer ";

  private Fixture files;

  /** Loans of over 2,000 are bad. */
  private static String loans() {
    return IntStream.range(0, 60)
        .mapToObj(row ->
            "c"
                + row
                + ","
                + (row % 2 == 0 ? "York" : "Köln")
                + ","
                + (1000.5 + row * 37 % 60 * 33)
                + ","
                + (row * 37 % 60 > 30 ? "bad" : "good")
                + "\n")
        .collect(Collectors.joining("", "customer,city,amount,risk\n", ""));
  }

  @BeforeEach
  void writeFiles(@TempDir Path folder) throws Exception {
    files = new Fixture(folder);
    files.write("loans.csv", loans());
    files.write("new.csv", "amount,customer,city\n1100,=1+1,York\n900000,n2,York\n2900,n3,Oslo\n");
  }

  private String scored(String commandLine) throws Exception {
    return files.output(new LazyPredict(), commandLine);
  }

  private static List<String> column(String csv, String name) {
    List<String[]> lines = csv.lines().map(line -> line.split(",", -1)).toList();
    int place = List.of(lines.get(0)).indexOf(name);
    return lines.stream().skip(1).map(cells -> cells[place]).toList();
  }

  @Test
  void scoresRowsWithOtherColumnsAndWarnsOfStrangeOnes() throws Exception {
    String csv = scored(LOANS + "-T @new.csv");
    assertEquals(List.of("'=1+1", "n2", "n3"), column(csv, "customer"));
    assertEquals(List.of("good", "bad", "bad"), column(csv, "prediction"));
    assertEquals(List.of("", "amount", "city"), column(csv, "unusual"));
    assertTrue(column(csv, "reasons").get(0).startsWith("amount = 1100 (+"), csv);
    assertTrue(column(csv, "cases").get(0).matches("(c\\d+; ){4}c\\d+"), csv);
  }

  @Test
  void aSavedModelKeepsTheIds() throws Exception {
    String direct = scored(LOANS + "-T @new.csv -d @loans.model");
    scored("-l @loans.model -T @new.csv -o @scored.csv");
    assertEquals(direct, Files.readString(files.path("scored.csv")));
  }

  @Test
  void casesKeepTheirIdsWhereAWrapperMovesTheRows() throws Exception {
    files.write("loans.csv", loans().replace("risk\n", "risk\nnew,York,5,\n"));
    String lazy = "weka.classifiers.meta.LazyMeta -- -K 5";
    List<String> cases = column(scored(LOANS + "-T @new.csv -W \"LazyMeta -K 5\""), "cases");
    scored(
        LOANS
            + "-d @loans.model -W \"weka.classifiers.meta.FilteredClassifier -F"
            + " weka.filters.unsupervised.instance.Randomize -W "
            + lazy
            + "\"");
    assertEquals(cases.get(0), column(scored("-l @loans.model -T @new.csv"), "cases").get(0));
  }

  @Test
  void otherFormsOfTheFileGiveTheSameScores() throws Exception {
    String clean = scored(LOANS + "-T @new.csv");
    for (String form :
        List.of(
            loans().replace(',', '\t'),
            loans().replace(',', ';').replace('.', ','),
            loans().replace("\n", ",\r\n"),
            "\uFEFF" + loans(),
            loans().replace("bad\n", "bad\r").replace("risk\n", "risk\r\n"),
            loans().replaceAll(",(\\d)(\\d{3}\\.5),", ",\"$1,$2\","))) {
      files.write("loans.csv", form);
      assertEquals(clean, scored(LOANS + "-T @new.csv"));
    }
  }

  @Test
  void aFailureLeavesTheEarlierFileAndNoOther() throws Exception {
    files.write("scored.csv", "earlier");
    files.write("new.csv", "amount,customer,city\n1100,n1,York\nplenty,n2,York\n");
    Exception refusal =
        assertThrows(Exception.class, () -> scored(LOANS + "-T @new.csv -o @scored.csv"));
    assertTrue(refusal.getMessage().contains("plenty"), refusal.getMessage());
    assertThrows(IOException.class, () -> scored(LOANS + "-T @new.csv -o @loans.csv"));
    assertEquals("earlier", Files.readString(files.path("scored.csv")));
    assertEquals(loans(), Files.readString(files.path("loans.csv")));
    try (Stream<Path> all = Files.list(files.path(""))) {
      assertTrue(all.noneMatch(file -> file.toString().endsWith(".part")));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "weka.classifiers.lazy.IBk -K 3",
        "weka.classifiers.lazy.LWL -K 10",
        "FilteredClassifier -F"
            + " weka.filters.unsupervised.attribute.Standardize -W weka.classifiers.meta.LazyBlend",
        "weka.classifiers.misc.InputMappedClassifier -M -W weka.classifiers.meta.LazyMeta",
        "weka.classifiers.meta.CostSensitiveClassifier -M -cost-matrix '[0 1; 2 0]' -W"
            + " weka.classifiers.meta.LazyBlend"
      })
  void seesThroughWrappersAndExplainsWekasLazySchemes(String scheme) throws Exception {
    String options = LOANS + "-T @new.csv -W \"" + scheme.replace("'", "\\\"") + "\"";
    assertEquals(List.of("good", "bad"), column(scored(options), "prediction").subList(0, 2));
    String text = files.output(new LazyExplain(), options + " -row 2");
    assertTrue(text.contains("unusual") && text.contains("customer"), text);
  }
}
