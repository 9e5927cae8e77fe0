package lazymeta;

import static lazymeta.Samples.assertClose;
import static lazymeta.Samples.awkward;
import static lazymeta.Samples.built;
import static lazymeta.Samples.rowByRow;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lazymeta.bench.Data;
import lazymeta.format.SaveFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.meta.LazyMeta;
import weka.core.Instances;
import weka.core.SerializationHelper;

/**
 * Saved models open, whole, in every later release. The files in {@code models} are never
 * rewritten: each is a model, then queries, then the predictions that its release made.
 */
class SavedModelTest {
  private static Object[] read(String name) throws Exception {
    return SerializationHelper.readAll("java/test-resources/models/" + name + ".model");
  }

  static Stream<String> fixtures() throws IOException {
    Path folder = Path.of("java/test-resources/models");
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> folder.relativize(file).toString().replace(".model", ""))
          .sorted()
          .toList()
          .stream();
    }
  }

  private static byte[] bytesOf(Object model) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    SerializationHelper.write(bytes, model);
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void aReleasedModelPredictsAsItDidAlsoWhenSavedAgain(String name) throws Exception {
    Object[] saved = read(name);
    AbstractClassifier model = (AbstractClassifier) saved[0];
    AbstractClassifier copy = (AbstractClassifier) AbstractClassifier.makeCopy(model);
    assertEquals(model.toString(), copy.toString());
    // A date's milliseconds are so many that their last bit is worth more than 1e-9.
    double tolerance = Math.max(1e-9, 2 * Math.ulp(((double[][]) saved[2])[0][0]));
    for (AbstractClassifier each : List.of(model, copy)) {
      assertClose(
          (double[][]) saved[2], each.distributionsForInstances((Instances) saved[1]), tolerance);
    }
    if (model instanceof LazyClassifier) {
      double[] explained =
          ((LazyClassifier) copy).explain(((Instances) saved[1]).get(0)).distribution();
      assertArrayEquals(((double[][]) saved[2])[0], explained, tolerance);
    }
  }

  @ParameterizedTest
  @MethodSource("lazymeta.Samples#allSchemes")
  void aSavedModelPredictsToTheBitAndNamesNoInnerClass(String scheme) throws Exception {
    Instances data = awkward(150, 2, false);
    AbstractClassifier model = built(scheme, data);
    byte[] bytes = bytesOf(model);
    AbstractClassifier loaded =
        (AbstractClassifier) SerializationHelper.read(new ByteArrayInputStream(bytes));
    assertArrayEquals(rowByRow(model, data), rowByRow(loaded, data));
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    assertFalse(
        Pattern.compile(
                "lazymeta[./](?!LazyClassifier|kernel.(Kernel|Distance|IndexKind|SpaceKind))")
            .matcher(text)
            .find());
  }

  @ParameterizedTest
  @ValueSource(strings = {"LazyMeta", "LazyBlend"})
  void aFlippedBitIsRefused(String scheme) throws Exception {
    byte[] bytes = bytesOf(built(scheme, Data.uniform(200, 3, 1)));
    for (int at = bytes.length / 3; at < bytes.length - 1000; at += 97) {
      byte[] damaged = bytes.clone();
      damaged[at] ^= 4;
      IOException refusal =
          assertThrows(
              IOException.class, () -> SerializationHelper.read(new ByteArrayInputStream(damaged)));
      assertTrue(refusal.getMessage().contains("damaged"), refusal::toString);
    }
  }

  @Test
  void aLoadedModelKeepsItsChoiceAndGoesOnLearning() throws Exception {
    Object[] saved = read("format-1/auto-radius");
    LazyMeta lazy = (LazyMeta) saved[0];
    assertTrue(lazy.toString().contains("<- chosen"), lazy::toString);
    assertEquals(0, lazy.getMeasure("measureCpuSeconds"), "it is not tuned again");
    lazy.updateClassifier(((Instances) saved[1]).get(0));
    assertTrue(lazy.toString().matches("(?s).*Training rows: +121\\n.*"), lazy::toString);
  }

  @ParameterizedTest
  @MethodSource("lazymeta.Samples#allSchemes")
  void aNewerFormatIsRefusedByName(String scheme) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream later =
        new ObjectOutputStream(bytes) {
          @Override
          public void writeInt(int value) throws IOException {
            boolean format =
                StackWalker.getInstance()
                    .walk(frames ->
                        frames.anyMatch(
                            frame -> frame.getClassName().equals(SaveFormat.class.getName())));
            super.writeInt(format ? 99 : value);
          }
        }) {
      later.writeObject(built(scheme, Data.uniform(20, 2, 1)));
    }
    InputStream in = new ByteArrayInputStream(bytes.toByteArray());
    String message =
        assertThrows(InvalidObjectException.class, () -> SerializationHelper.read(in)).getMessage();
    assertTrue(message.contains("format 99") && message.contains("newer version"), message);
  }
}
