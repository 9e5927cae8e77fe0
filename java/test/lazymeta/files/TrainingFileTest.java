package lazymeta.files;

import static lazymeta.files.Csv.table;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.core.Instances;

/** What the columns of a training file become. */
class TrainingFileTest {
  private static final Pattern ADVICE = Pattern.compile("-(nominal|numeric|notation) [\\w-]+");

  private Csv csv;

  @BeforeEach
  void makeFolder(@TempDir Path folder) {
    csv = new Csv(folder);
  }

  private static String label(int row) {
    return row % 3 == 0 ? "yes" : "no";
  }

  @Test
  void eachRowOfAnArffFileKeepsItsOwnString(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("notes.arff");
    Files.writeString(
        file, "@relation r\n@attribute s string\n@attribute y {a,b}\n@data\none,a\ntwo,b\n");
    Instances data = new DataFiles().training(file.toString(), "", true).rows();
    assertEquals("[one,a, two,b]", List.copyOf(data).toString());
  }

  @Test
  void anApostropheIsNoQuote() throws Exception {
    Instances data = csv.write("town,y\n's-Gravenhage,a\nDelft,b\n't Zand,a\n").rows();
    assertEquals(
        List.of("'s-Gravenhage", "Delft", "'t Zand"),
        Collections.list(data.attribute(0).enumerateValues()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"big,a\n2,small,b\n3,\"big,a\n", "\"big,a\n2,small,b\n"})
  void aStrayQuoteIsRefusedWithItsLine(String rest) throws Exception {
    csv.write("x,size,y\n0,\"two\nlines\",b\n1," + rest);
    String message = assertThrows(IOException.class, csv::rows).getMessage();
    assertTrue(message.contains("quote") && message.contains("line: 4"), message);
  }

  @Test
  void twoStrayQuotesThatPairUpAreTold() throws Exception {
    String summary =
        csv.write("x,size,y\n1,\"big,a\n2,small,b\n3,5\",a\n4,big,b\n").training("").summary("");
    assertTrue(summary.contains("lines 2 to 4"), summary);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Sales\n\n",
        "Sales, 2024\n",
        "Sales,,\n,,\n",
        "Exported by,Ann,\nDate,2024-01-31,\n",
        "Inputs,,Outcome\n",
        "sep=,\n"
      })
  void titlesAreSkipped(String titles) throws Exception {
    String rows = table("a,b,y", 9, row -> row + ".5,v" + row % 2 + "," + label(row));
    String clean = csv.write(rows).rows().toString();
    assertEquals(clean, csv.write(titles + rows).rows().toString());
  }

  @Test
  void readsExcelOnWindows() throws Exception {
    String text =
        "sep=;\r\n"
            + table(
                "Gewicht, kg;Größe, m;y",
                9,
                row -> "1,5;" + row + ",25;" + (row > 4 ? "hoch" : "mäßig"));
    Instances data = csv.write(text.getBytes("windows-1252")).rows();
    assertEquals(1.25, data.get(1).value(data.attribute("Größe, m")));
    assertEquals("mäßig", data.get(0).stringValue(2));
  }

  @Test
  void codesAreLabelsAndSentencesAreText() throws Exception {
    csv.write(
        table(
            "ticket,doors,remark,note,answer,y",
            60,
            row ->
                String.join(
                    ",",
                    (row % 7 == 0 ? "PC " : "") + (17599 + row % 50),
                    row % 4 == 0 ? "5more" : "" + (row % 3 + 2),
                    "the parcel came " + row + " days late",
                    "荷物は予定より" + row + "日も遅れて届きました",
                    row % 2 == 0 ? "I agree with all of it" : "I agree with none of it",
                    label(row))));
    Instances data = csv.rows();
    assertTrue(data.attribute("ticket").isNominal() && data.attribute("doors").isNominal());
    assertTrue(data.attribute("remark").isString() && data.attribute("note").isString());
    assertTrue(data.attribute("answer").isNominal());
    assertEquals("the parcel came 7 days late", data.get(7).stringValue(2));
    Instances overruled = csv.training("-nominal REMARK -text answer -ignore 1,doors").rows();
    assertEquals(4, overruled.numAttributes());
    assertTrue(
        overruled.attribute("remark").isNominal() && overruled.attribute("answer").isString());
  }

  @Test
  void aMissingLabelIsAGapUnlessItMayBeAnAbbreviation() throws Exception {
    Instances data = csv.write("region,town,y\nEU,#N/A,TRUE\nNA,York,NA\nEU,none,FALSE\n").rows();
    assertEquals("EU,?,TRUE\nNA,York,?\nEU,none,FALSE", data.toString().split("@data\n")[1]);
    assertEquals(3, csv.training("-nominal y").rows().numClasses());
  }

  @Test
  void aRowOfTotalsIsTold() throws Exception {
    String summary = csv.write("who,x,y\nAnn,1,a\nBob,2,b\nTotal,3,\n").training("").summary("");
    assertTrue(summary.contains("Line 4 looks like totals"), summary);
  }

  @Test
  void aClassOfTwoWholeValuesIsTwoLabels() throws Exception {
    Instances data = csv.write("x,y\n1,1.0\n0,0\n1,\n0,1\n").rows();
    assertEquals(List.of("0", "1"), Collections.list(data.classAttribute().enumerateValues()));
    assertArrayEquals(new double[] {1, 0, Double.NaN, 1}, data.attributeToDoubleArray(1));
    assertTrue(data.attribute("x").isNumeric());
    assertTrue(csv.training("-numeric y").rows().classAttribute().isNumeric());
    assertTrue(csv.write("x,y\n1,0.5\n0,1\n").rows().classAttribute().isNumeric());
    assertTrue(csv.write("x,y\n1,0\n0,1\n0,2\n").rows().classAttribute().isNumeric());
  }

  @ParameterizedTest
  @CsvSource({
    "'',          false, true",
    "Unnamed: 0,  false, true",
    "customer_id, false, true",
    "customer,    true,  true",
    "year,        false, false",
  })
  void aRowCounterIsLeftOut(String name, boolean sorted, boolean isLeftOut) throws Exception {
    csv.write(
        table(
            name + ",x,y",
            30,
            row -> (5000 + 7 * row) + "," + row % 4 + "," + (sorted ? row < 12 : row % 2 == 0)));
    assertEquals(isLeftOut ? 2 : 3, csv.rows().numAttributes());
    assertEquals(isLeftOut, csv.training("").summary("").contains("it counts the rows; -numeric"));
    assertEquals(3, csv.training("-numeric 1").rows().numAttributes());
  }

  @Test
  void aMeasurementThatTheFileIsSortedByIsKept() throws Exception {
    csv.write(table("amount,y", 30, row -> row * row + "," + (row < 12)));
    assertNotNull(csv.rows().attribute("amount"));
  }

  @Test
  void readsTheRowNumbersOfWriteTable() throws Exception {
    Instances data =
        csv.write(table("\"x\",\"y\"", 5, row -> "\"" + (row + 1) + "\",0.5," + label(row))).rows();
    assertEquals(2, data.numAttributes());
    assertEquals(0.5, data.get(0).value(data.attribute("x")));
  }

  @Test
  void theClassIsChosenAmongTheFilesColumns() throws Exception {
    csv.write("a,empty,b,y,other,\n1,,2,no,3.5,\n2,,1,yes,4,\n");
    assertEquals("y", csv.training("-c 4").rows().classAttribute().name());
    assertEquals("y", csv.training("-ignore other").rows().classAttribute().name());
    assertEquals("other", csv.rows().classAttribute().name());
    assertNull(csv.rows().attribute("empty"));
    assertThrows(IOException.class, () -> csv.training("-c 2"));
  }

  @Test
  void theSummaryTellsOfEachColumn() throws Exception {
    csv.write(
        "price;when;colour;nothing;y\n1.200,5 €;31/01/2024;red;;a\n3 €;01/02/2024;Red;NA;b\n");
    assertEquals(
        List.of(
            "  Numbers: price (€, decimal-comma)",
            "  Dates: when (day-first)",
            "  Labels: colour (2 labels)",
            "  Left out: nothing (empty)",
            "  Warning: 'red' and 'Red' count as different labels of 'colour'."),
        List.of(csv.training("").summary("").split("\n")).subList(1, 6));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "net price,y/1.5,a/about 3,b/2.5,a           | 'about 3' (line: 3)",
        "x,y/$1,a/€2,b/$3,a                          | '€2' (line: 3)",
        "x;y/1.5;a/2,5;b                             | '2,5' (line: 3)",
        "x,y/2024-02-28,a/2024-02-29,b/2024-02-30,a  | '2024-02-30' (line: 4)",
        "x,y/\"1,500\",a/\"2,500\",b                 | '1,500' (line: 2)",
        "x;y/8.500;a/2.100;b                         | '8.500' (line: 2)",
        "x,y/01-02-2024,a/03-04-2024,b               | '01-02-2024' (line: 2)",
        "850,852,kind/1.5,2,a/2.5,3,b                | looks like data",
      })
  void aRefusalNamesTheCellAndItsAdviceWorks(String rows, String cause) throws Exception {
    csv.write(rows.replace('/', '\n'));
    String message = assertThrows(IOException.class, csv::rows).getMessage();
    assertTrue(message.contains(cause), message);
    Matcher advice = ADVICE.matcher(message);
    assertTrue(advice.find(), message);
    do {
      Instances data = csv.training(advice.group()).rows();
      assertEquals(advice.group(1).equals("nominal"), data.attribute(0).isNominal());
      assertFalse(data.firstInstance().isMissing(0) && data.lastInstance().isMissing(0));
    } while (advice.find());
  }
}
