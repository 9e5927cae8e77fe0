package lazymeta;

import static lazymeta.Samples.assertClose;
import static lazymeta.Samples.built;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectOutputStream;
import lazymeta.bench.Data;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.meta.LazyMeta;
import weka.core.Instances;
import weka.core.SerializationHelper;

/**
 * Saved models open, whole, in every later release. The files in {@code models/format-1} are never
 * rewritten: each is a model, then queries, then the predictions that its release made.
 */
class SavedModelTest {
  private static Object[] read(String name) throws Exception {
    try (InputStream in =
        SavedModelTest.class.getResourceAsStream("/models/format-1/" + name + ".model")) {
      return SerializationHelper.readAll(in);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto-radius", "nearest-regression", "sparse", "blend", "ibk"})
  void formatOneOpensAndPredictsAsItDid(String name) throws Exception {
    Object[] saved = read(name);
    double[][] predictions =
        ((AbstractClassifier) saved[0]).distributionsForInstances((Instances) saved[1]);
    assertClose((double[][]) saved[2], predictions, 1e-9);
  }

  @Test
  void aLoadedModelKeepsItsChoiceAndGoesOnLearning() throws Exception {
    Object[] saved = read("auto-radius");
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
                    .walk(
                        frames ->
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
