package lazymeta.spark;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import lazymeta.LazyClassifier;
import weka.core.Instances;
import weka.core.SerializationHelper;

/**
 * A model file as it is broadcast. Bytes pass through any of Spark's serializers, whereas Kryo
 * would skip the model's own way of saving itself. Each JVM reads them once, for all of its tasks.
 */
final class SharedModel implements Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] file;
  private transient LazyClassifier classifier;
  private transient Instances header;

  SharedModel(byte[] file) {
    this.file = file;
  }

  LazyClassifier classifier() {
    readOnce();
    return classifier;
  }

  Instances header() {
    readOnce();
    return header;
  }

  private synchronized void readOnce() {
    if (header != null) {
      return;
    }
    try (ObjectInputStream in =
        SerializationHelper.getObjectInputStream(new ByteArrayInputStream(file))) {
      // Tasks share the model, and some of WEKA's own classifiers then answer wrongly.
      classifier =
          next(in, LazyClassifier.class, "Its outer scheme must be LazyMeta or LazyBlend.");
      header =
          next(
              in,
              Instances.class,
              "The data's header must follow the model. Save it with WEKA's -d option, or write"
                  + " both with SerializationHelper.writeAll.");
    } catch (IOException | ClassNotFoundException e) {
      throw refusal(e.toString(), e);
    }
  }

  private static <T> T next(ObjectInputStream in, Class<T> type, String rule)
      throws IOException, ClassNotFoundException {
    try {
      Object object = in.readObject();
      if (!type.isInstance(object)) {
        throw refusal(rule, null);
      }
      return type.cast(object);
    } catch (EOFException e) {
      throw refusal("It ends too early. " + rule, e);
    }
  }

  private static IllegalArgumentException refusal(String reason, Exception cause) {
    return new IllegalArgumentException("The model file cannot be used. " + reason, cause);
  }
}
