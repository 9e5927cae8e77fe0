package lazymeta.files;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weka.core.Instances;
import weka.core.SerializedObject;

/** New files are read as the training file has settled. */
class NewRowsTest {
  private Csv csv;

  @BeforeEach
  void makeFolder(@TempDir Path folder) {
    csv = new Csv(folder);
  }

  /** As a saved model would hold it. */
  private Instances trained(String text) throws Exception {
    return (Instances) new SerializedObject(csv.write(text).rows()).getObject();
  }

  @Test
  void trainingSettlesTheDecimalMark() throws Exception {
    Instances german = trained("amount;rate;y\n7.108,50;0,5;a\n12;1;b\n");
    assertArrayEquals(
        new double[] {8500}, csv.write("amount;rate\n8.500;1\n").newValues(german, 0));
    // The other column shows that this file comes from elsewhere.
    assertArrayEquals(
        new double[] {8.5}, csv.write("amount,rate\n8.500,0.5\n").newValues(german, 0));
  }

  @Test
  void columnsKeepTheirOwnMarks() throws Exception {
    Instances mixed = trained("amount;rate;y\n7.5;0,5;a\n12;1;b\n");
    assertArrayEquals(
        new double[] {8.5}, csv.write("amount;rate\n8.500;0,5\n").newValues(mixed, 0));
  }

  @ParameterizedTest
  @CsvSource({"26/12/2023, 2024-02-03T00:00:00Z", "12/26/2023, 2024-03-02T00:00:00Z"})
  void trainingSettlesTheOrderOfDates(String known, Instant expected) throws Exception {
    Instances data = trained("when,y\n" + known + ",a\n01/01/2023,b\n");
    assertArrayEquals(
        new double[] {expected.toEpochMilli()}, csv.write("when\n03/02/2024\n").newValues(data, 0));
  }

  @Test
  void namesAndLabelsMatchHoweverTheyAreSpelled() throws Exception {
    Instances data = trained("Café,y\nTrue,a\nmäßig,b\n07,a\n");
    csv.write("CAFE\u0301 \nTRUE\n MÄSSIG\nma\u0308ßig\n7\n");
    assertArrayEquals(new double[] {0, 1, 1, 2}, csv.newValues(data, 0));
  }

  @Test
  void spellingsThatTrainingTellsApartStayApart() throws Exception {
    Instances data = trained("gene,GENE,y\nAa,1,a\naa,2,b\n");
    List<NewRows.Row> rows = csv.write("GENE,gene\n1,aa\n2,AA\n").asNew(data, new ArrayList<>());
    assertEquals(1, rows.get(0).query.value(0));
    assertEquals(Map.of("gene", "AA"), rows.get(1).unseen);
    assertThrows(IllegalArgumentException.class, () -> csv.write("GENE\n1\n").newValues(data, 0));
  }

  @Test
  void eachRowIsOneRowAndPoorColumnsAreNamed() throws Exception {
    Instances data = trained("x,colour,y\n1,red,a\n2,green,b\n");
    List<String> notes = new ArrayList<>();
    List<NewRows.Row> rows =
        csv.write("x,colour\n1,rot\n,\n\n2,grün\n3,red\n,\n").asNew(data, notes);
    assertEquals(4, rows.size());
    assertEquals(
        List.of(
            "Empty rows at the end, which are left out: 1.",
            "Warning: 'colour' is unknown or empty in 3 of 4 rows."),
        notes);
    Instances single = trained("x,y\n1,a\n2,b\n");
    assertArrayEquals(
        new double[] {1, Double.NaN, 2}, csv.write("x\n1\n\n2\n\n").newValues(single, 0));
  }

  @ParameterizedTest
  @CsvSource({"$5, €7", "5, 7%", "5, seven", "2024-01-01, 2024-02-30"})
  void aCellThatDoesNotFitIsRefusedWithItsLine(String known, String cell) throws Exception {
    Instances data = trained("x,y\n" + known + ",a\n" + known + ",b\n");
    csv.write("x\nNA\n" + cell + "\n");
    String message =
        assertThrows(IllegalArgumentException.class, () -> csv.newValues(data, 0)).getMessage();
    assertTrue(message.contains("'" + cell + "' for 'x' (line: 3)"), message);
  }

  @Test
  void aColumnThatWasDeclaredNumericTakesOtherCellsAsGaps() throws Exception {
    Instances data = csv.write("x,y\n1,a\nmany,b\n").training("-numeric x").rows();
    assertArrayEquals(new double[] {Double.NaN, 2}, csv.write("x\nfew\n2\n").newValues(data, 0));
  }

  @Test
  void cellsOfAnyCharactersLeaveTheirNeighboursAlone() throws Exception {
    csv.write("mood,size,y\n\ud83d\ude00é,12,a\nx\0y,34.5,b\n");
    Instances training = csv.rows();
    assertArrayEquals(new double[] {12, 34.5}, training.attributeToDoubleArray(1));
    assertArrayEquals(new double[] {12, 34.5}, csv.newValues(training, 1));
  }
}
