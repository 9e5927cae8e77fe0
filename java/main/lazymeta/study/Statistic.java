package lazymeta.study;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weka.classifiers.Evaluation;
import weka.core.Instances;

/** What is recorded of each fold, under the names that the Experimenter gives it. */
enum Statistic {
  TRAINING_ROWS("Number_of_training_instances"),
  TEST_ROWS("Number_of_testing_instances"),
  PERCENT_CORRECT("Percent_correct"),
  KAPPA("Kappa_statistic"),
  MEAN_ABSOLUTE_ERROR("Mean_absolute_error"),
  RMSE("Root_mean_squared_error"),
  RELATIVE_RMSE("Root_relative_squared_error"),
  CORRELATION("Correlation_coefficient"),
  LOG_LOSS("SF_mean_scheme_entropy"),
  AUC_OF_FIRST_LABEL("Area_under_ROC"),
  AUC("Weighted_avg_area_under_ROC"),
  F_MEASURE("Weighted_avg_F_measure"),
  SELECTED_ROWS("measureMeanRowsSelected"),
  EAGER_SHARE("measureCompleteSetShare"),
  FAILURES("measureFailedLocalModels"),
  RADIUS("measureRadius"),
  K("measureK");

  private final String column;

  Statistic(String column) {
    this.column = column;
  }

  /** Its name in the Experimenter's results. */
  String column() {
    return column;
  }

  /** The statistics of WEKA's evaluation of a fold. */
  static Map<Statistic, Double> of(Evaluation evaluation, Instances training) throws Exception {
    Map<Statistic, Double> values = new EnumMap<>(Statistic.class);
    values.put(TRAINING_ROWS, (double) training.size());
    values.put(TEST_ROWS, evaluation.numInstances());
    values.put(MEAN_ABSOLUTE_ERROR, evaluation.meanAbsoluteError());
    values.put(RMSE, evaluation.rootMeanSquaredError());
    values.put(RELATIVE_RMSE, evaluation.rootRelativeSquaredError());
    if (training.classAttribute().isNumeric()) {
      values.put(CORRELATION, evaluation.correlationCoefficient());
      return values;
    }
    values.put(PERCENT_CORRECT, evaluation.pctCorrect());
    values.put(KAPPA, evaluation.kappa());
    values.put(LOG_LOSS, evaluation.SFMeanSchemeEntropy());
    values.put(AUC_OF_FIRST_LABEL, evaluation.areaUnderROC(0));
    values.put(AUC, evaluation.weightedAreaUnderROC());
    values.put(F_MEASURE, evaluation.weightedFMeasure());
    return values;
  }

  /** The statistics that are among a scheme's additional measures. */
  static Map<Statistic, Double> among(List<String> names, ToDoubleFunction<String> measure) {
    return Stream.of(values())
        .filter(each -> names.contains(each.column))
        .collect(Collectors.toMap(each -> each, each -> measure.applyAsDouble(each.column)));
  }
}
