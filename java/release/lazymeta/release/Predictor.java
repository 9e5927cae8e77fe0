package lazymeta.release;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lazymeta.bench.Data;
import weka.classifiers.AbstractClassifier;
import weka.core.Instances;
import weka.core.SerializationHelper;
import weka.core.WekaPackageManager;

/**
 * Runs on each platform, in a WEKA that has the package installed. Case n is line n of {@code
 * cases.txt}, with the data in {@code n.train} and {@code n.test}.
 */
public final class Predictor {
  private Predictor() {}

  /**
   * Takes the folder of the cases and the folders of other platforms, whose models it loads. With
   * none of those it builds and saves its own.
   */
  public static void main(String[] args) throws Exception {
    String os = System.getProperty("os.name").split(" ")[0];
    System.out.println(os + " " + System.getProperty("os.arch"));
    WekaPackageManager.loadPackages(false, false, false);
    Path cases = Path.of(args[0]);
    List<String> schemes = Files.readAllLines(cases.resolve("cases.txt"));
    for (int number = 0; number < schemes.size(); number++) {
      Instances queries = read(cases.resolve(number + ".test"));
      if (args.length == 1) {
        AbstractClassifier model = Data.scheme(schemes.get(number));
        model.buildClassifier(read(cases.resolve(number + ".train")));
        SerializationHelper.write(number + ".model", model);
        SerializationHelper.write(number + ".built", model.distributionsForInstances(queries));
      }
      for (String other : List.of(args).subList(1, args.length)) {
        AbstractClassifier model = read(Path.of(other, number + ".model"));
        String result = number + "." + new File(other).getName();
        SerializationHelper.write(result, model.distributionsForInstances(queries));
      }
    }
  }

  @SuppressWarnings("unchecked")
  static <T> T read(Path file) throws Exception {
    return (T) SerializationHelper.read(file.toString());
  }
}
