package consumer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.Random;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.lazy.IBk;
import weka.classifiers.meta.LazyMeta;
import weka.core.Instances;
import weka.core.converters.ConverterUtils.DataSource;
import weka.core.neighboursearch.NativeNNSearch;

/** Uses the published jar with nothing but what its POM brings. */
class ConsumerTest {
  @Test
  void lazyNaiveBayesBeatsEagerOnGlass() throws Exception {
    LazyMeta lazy = new LazyMeta();
    lazy.setClassifier(new NaiveBayes());
    lazy.setRadius(0.2);
    assertTrue(crossValidate(lazy).pctCorrect() > crossValidate(new NaiveBayes()).pctCorrect());
  }

  @Test
  void nativeSearchIsADropIn() throws Exception {
    IBk fast = new IBk(3);
    fast.setNearestNeighbourSearchAlgorithm(new NativeNNSearch());
    assertEquals(crossValidate(new IBk(3)).toMatrixString(), crossValidate(fast).toMatrixString());
  }

  @Test
  void pomNamesTheLicenceAndNeedsOnlyWeka() throws Exception {
    Path jar = Path.of(LazyMeta.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path file = Path.of(jar.toString().replaceFirst("jar$", "pom"));
    InputSource pom = new InputSource(file.toUri().toString());
    XPath query = XPathFactory.newInstance().newXPath();
    assertEquals("GPL-3.0-or-later", query.evaluate("//*[name()='license']/*[1]", pom));
    assertEquals("1", query.evaluate("count(//*[name()='dependency'])", pom));
    assertEquals("weka-stable", query.evaluate("//*[name()='dependency']/*[2]", pom));
  }

  private static Evaluation crossValidate(Classifier classifier) throws Exception {
    Instances glass = DataSource.read("../../datasets/glass.arff");
    glass.setClassIndex(glass.numAttributes() - 1);
    Evaluation evaluation = new Evaluation(glass);
    evaluation.crossValidateModel(classifier, glass, 10, new Random(1));
    return evaluation;
  }
}
