package lazymeta.bench;

import java.nio.file.Path;
import java.util.stream.Stream;
import weka.classifiers.AbstractClassifier;
import weka.core.Capabilities.Capability;
import weka.core.Instances;

/**
 * Prints LazyBlend's CPU seconds for the build and for the batch, on one pair of files after
 * another. It knows only WEKA's interfaces, so it runs on any release.
 */
public final class BlendCosts {
  private BlendCosts() {}

  /** Takes the names of a training file and a test file, again and again. */
  public static void main(String[] files) throws Exception {
    for (int pair = 0; pair < files.length; pair += 2) {
      AbstractClassifier blend =
          (AbstractClassifier) AbstractClassifier.forName("weka.classifiers.meta.LazyBlend", null);
      Instances training = Data.read(Path.of(files[pair]));
      Instances test = Data.read(Path.of(files[pair + 1]));
      if (!blend.getCapabilities().handles(Capability.STRING_ATTRIBUTES)) {
        Stream.of(training, test).forEach(Instances::deleteStringAttributes);
      }
      double build = Stopwatch.cpu(() -> blend.buildClassifier(training));
      System.out.println(build + " " + Stopwatch.cpu(() -> blend.distributionsForInstances(test)));
    }
  }
}
