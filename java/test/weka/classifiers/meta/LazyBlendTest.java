package weka.classifiers.meta;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import weka.classifiers.AbstractClassifierTest;
import weka.classifiers.Classifier;
import weka.classifiers.evaluation.NominalPrediction;
import weka.classifiers.evaluation.NumericPrediction;
import weka.classifiers.evaluation.Prediction;
import weka.core.Instances;

/** WEKA's conformance suite. */
public class LazyBlendTest extends AbstractClassifierTest {
  public LazyBlendTest(String name) {
    super(name);
  }

  @Override
  public Classifier getClassifier() {
    return new LazyBlend();
  }

  /** Rounded, because processors agree only to within rounding and the reference is text. */
  @Override
  protected ArrayList<Prediction> useClassifier(Instances data) throws Exception {
    MathContext digits = new MathContext(5);
    DoubleUnaryOperator round = value -> new BigDecimal(value).round(digits).doubleValue();
    ArrayList<Prediction> predictions = super.useClassifier(data);
    predictions.replaceAll(each ->
        each instanceof NominalPrediction nominal
            ? new NominalPrediction(
                each.actual(), Arrays.stream(nominal.distribution()).map(round).toArray())
            : new NumericPrediction(each.actual(), round.applyAsDouble(each.predicted())));
    return predictions;
  }
}
