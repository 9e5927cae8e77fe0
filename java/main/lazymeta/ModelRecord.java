package lazymeta;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.BitSet;
import lazymeta.core.Metric;
import lazymeta.data.TrainingSet;
import lazymeta.format.RecordInput;
import lazymeta.format.RecordOutput;
import lazymeta.format.RowStream;
import lazymeta.format.SaveFormat;
import lazymeta.legacy.Format1Blend;
import lazymeta.legacy.Migration;
import lazymeta.model.Basis;
import lazymeta.model.BlendModel;
import lazymeta.model.Model;
import lazymeta.model.PaperModel;
import weka.classifiers.Classifier;
import weka.core.Instances;

/**
 * A built classifier as one record: its header with the texts, base learner, options, plan and
 * fitted state, a checksum, its rows and their groups, and another checksum. It names none of this
 * package's classes.
 */
final class ModelRecord {
  private ModelRecord() {}

  /** Writes the format and the model, which is null before a build. */
  static void write(Model model, ObjectOutputStream stream) throws IOException {
    SaveFormat.write(stream);
    RecordOutput out = new RecordOutput(stream);
    out.writeBoolean(model != null);
    if (model != null) {
      Basis basis = model.basis();
      TrainingSet training = basis.training;
      out.writeWekaObject(training.headerWithTexts());
      out.writeWekaObject(basis.learner);
      out.writeBoolean(training.hasDatesAsNumbers());
      out.writeBlock(training.dropped().toByteArray());
      out.writeInt(training.groups().attribute());
      out.writeInt(basis.seed);
      basis.metric.write(out);
      model.write(out);
      out.seal();
      RowStream.write(training.rows(), out);
      for (int row = 0; training.groups().exist() && row < training.rows().size(); row++) {
        out.writeDouble(training.groups().of(row));
      }
    }
    out.seal();
  }

  /** Reads a model of any released format. */
  static Model read(ObjectInputStream stream) throws IOException, ClassNotFoundException {
    int format = SaveFormat.read(stream);
    try {
      return format == 1 ? Migration.model(stream.readObject()) : read(new RecordInput(stream));
    } catch (ClassNotFoundException e) {
      throw e;
    } catch (Exception e) {
      // If data is left unread, Java throws its own exception, which would hide ours.
      stream.skipBytes(stream.available());
      throw RecordInput.damaged(e);
    }
  }

  private static Model read(RecordInput in) throws Exception {
    if (!in.readBoolean()) {
      in.verify();
      return null;
    }
    byte[] header = in.readBlock();
    byte[] learner = in.readBlock();
    boolean datesAsNumbers = in.readBoolean();
    BitSet dropped = BitSet.valueOf(in.readBlock());
    int group = in.readInt();
    int seed = in.readInt();
    Metric metric = Metric.read(in);
    Basis.Awaited model = readOwnPart(in);
    in.verify();
    Instances attributes = (Instances) RecordInput.wekaObject(header);
    TrainingSet training = new TrainingSet(attributes, datesAsNumbers, dropped, group);
    training.restoreTexts(attributes);
    RowStream.read(in, training.rows());
    for (int row = 0; training.groups().exist() && row < training.rows().size(); row++) {
      training.groups().add(in.readDouble());
    }
    in.verify();
    return model.on(
        new Basis(training, (Classifier) RecordInput.wekaObject(learner), metric, seed));
  }

  private static Basis.Awaited readOwnPart(RecordInput in) throws IOException {
    return switch (in.readText()) {
      case PaperModel.KIND -> PaperModel.read(in);
      case BlendModel.KIND -> BlendModel.read(in);
      case Format1Blend.KIND -> Format1Blend.read(in);
      default -> throw RecordInput.damaged(null);
    };
  }
}
