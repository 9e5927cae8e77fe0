package lazymeta.local;

import java.util.Arrays;
import weka.classifiers.bayes.NaiveBayesMultinomial;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * NaiveBayesMultinomial for one query that is known in advance. WEKA computes a logarithm for every
 * class and word, but a query uses only its own words. This class counts only those, in WEKA's
 * order, so the answer is identical.
 */
final class BayesForOneQuery extends NaiveBayesMultinomial {
  private static final long serialVersionUID = 1L;

  private final transient Instance query;

  /** By class: the count of each value that the query stores, and that of all words. */
  private double[][] counts;

  private double[] totals;

  BayesForOneQuery(Instance query) {
    this.query = query;
  }

  @Override
  public void buildClassifier(Instances rows) {
    m_numClasses = rows.numClasses();
    m_probOfClass = new double[m_numClasses];
    totals = new double[m_numClasses];
    counts = new double[m_numClasses][query.numValues()];
    Arrays.fill(m_probOfClass, 1);
    for (double[] ofClass : counts) {
      Arrays.fill(ofClass, 1);
    }
    rows.forEach(this::count);
    Utils.normalize(m_probOfClass);
  }

  private void count(Instance row) {
    int label = (int) row.classValue();
    m_probOfClass[label] += row.weight();
    int asked = 0;
    for (int position = 0; position < row.numValues(); position++) {
      int word = row.index(position);
      if (word != row.classIndex()) {
        double count = row.valueSparse(position) * row.weight();
        if (!(count >= 0)) {
          throw new IllegalArgumentException("A word count is negative or missing.");
        }
        totals[label] += count;
        while (asked < query.numValues() && query.index(asked) < word) {
          asked++;
        }
        if (asked < query.numValues() && query.index(asked) == word) {
          counts[label][asked] += count;
        }
      }
    }
  }

  @Override
  protected double probOfDocGivenClass(Instance same, int label) {
    double allWords = Math.log(totals[label] + query.numAttributes() - 1);
    double sum = 0;
    for (int position = 0; position < query.numValues(); position++) {
      if (query.index(position) != query.classIndex()) {
        sum += query.valueSparse(position) * (Math.log(counts[label][position]) - allWords);
      }
    }
    return sum;
  }
}
