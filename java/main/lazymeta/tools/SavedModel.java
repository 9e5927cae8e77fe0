package lazymeta.tools;

import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import lazymeta.LazyClassifier;
import weka.core.Instances;
import weka.core.SerializationHelper;

/** A model file as WEKA's {@code -d} and the Explorer write it: a classifier, then its header. */
final class SavedModel {
  private final LazyClassifier classifier;
  private final Instances header;

  SavedModel(String name) throws IOException {
    File file = DataFiles.existing(name);
    Object first;
    try (InputStream bytes = new FileInputStream(file);
        ObjectInputStream objects =
            SerializationHelper.getObjectInputStream(
                name.endsWith(".gz") ? new GZIPInputStream(bytes) : bytes)) {
      first = objects.readObject();
      header = headerFrom(objects);
    } catch (IOException | ClassNotFoundException e) {
      throw new IOException("Cannot read " + name + " as a saved model: " + PlainText.cause(e), e);
    }
    classifier = Tool.lazy(first, "-l");
  }

  private static Instances headerFrom(ObjectInputStream objects)
      throws IOException, ClassNotFoundException {
    try {
      Object next = objects.readObject();
      return next instanceof Instances ? (Instances) next : null;
    } catch (EOFException e) {
      return null;
    }
  }

  LazyClassifier classifier() {
    return classifier;
  }

  /** The training header. A program may have saved the classifier alone. */
  Optional<Instances> header() {
    return Optional.ofNullable(header);
  }
}
