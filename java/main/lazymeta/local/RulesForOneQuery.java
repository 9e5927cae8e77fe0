package lazymeta.local;

import java.util.Arrays;
import lazymeta.work.Workers;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.rules.PART;
import weka.classifiers.rules.part.C45PruneableDecList;
import weka.classifiers.trees.j48.C45ModelSelection;
import weka.classifiers.trees.j48.ModelSelection;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * PART with default options, for one query that is known in advance. PART learns one rule after
 * another, and never changes an earlier one. So we can stop as soon as the query is covered.
 */
final class RulesForOneQuery extends AbstractClassifier {
  private static final long serialVersionUID = 1L;
  private static final PART DEFAULTS = new PART();

  private final transient Instance query;
  private double[] distribution;

  RulesForOneQuery(Instance query) {
    this.query = query;
  }

  @Override
  public void buildClassifier(Instances rows) throws Exception {
    int leastRows = DEFAULTS.getMinNumObj();
    ModelSelection splits =
        new C45ModelSelection(
            leastRows,
            rows,
            DEFAULTS.getUseMDLcorrection(),
            DEFAULTS.getDoNotMakeSplitPointActualValue());
    distribution = new double[rows.numClasses()];
    // If the query lacks an attribute that a rule tests, the rule covers only a fraction of it.
    double open = 1;
    Instances left = rows;
    while (!left.isEmpty()) {
      Workers.checkStop();
      C45PruneableDecList rule =
          new C45PruneableDecList(splits, DEFAULTS.getConfidenceFactor(), leastRows);
      rule.buildRule(left);
      double covered = rule.weight(query);
      if (Utils.gr(covered, 0)) {
        add(open, rule.distributionForInstance(query));
        open *= 1 - covered;
      }
      left = Utils.gr(open, 0) ? notCoveredBy(rule, left) : new Instances(left, 0);
    }
  }

  private void add(double share, double[] ofRule) {
    Arrays.setAll(distribution, label -> distribution[label] + share * ofRule[label]);
  }

  private static Instances notCoveredBy(C45PruneableDecList rule, Instances rows) throws Exception {
    Instances rest = new Instances(rows, rows.size());
    for (Instance row : rows) {
      double covered = rule.weight(row);
      if (Utils.sm(covered, 1)) {
        rest.add(row);
        rest.lastInstance().setWeight(row.weight() * (1 - covered));
      }
    }
    return rest;
  }

  @Override
  public double[] distributionForInstance(Instance same) {
    return distribution;
  }
}
