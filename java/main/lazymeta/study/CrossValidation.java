package lazymeta.study;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import lazymeta.report.PlainText;
import lazymeta.study.Splits.Split;
import lazymeta.work.Measures;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import lazymeta.work.Threads;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.Utils;

/** Cross-validates schemes side by side. Each core takes one fold at a time, with all schemes. */
public final class CrossValidation {
  private final Protocol protocol;
  private final Journal journal;
  private final Reporter reporter;
  private final Threads threads = new Threads(new Measures());

  /** {@code slots} is the most threads; 0 means all cores. */
  public CrossValidation(Protocol protocol, Journal journal, Reporter reporter, int slots) {
    this.protocol = protocol;
    this.journal = journal;
    this.reporter = reporter;
    threads.setSlots(slots);
  }

  /**
   * Cross-validates each of the unbuilt schemes. {@code shareDone} may be called on any thread. An
   * interrupt stops the work.
   */
  public List<Results> run(Instances data, List<Classifier> schemes, DoubleConsumer shareDone)
      throws Exception {
    protocol.check(data);
    String fingerprint = Journal.fingerprint(data);
    List<String> names = schemes.stream().map(Utils::toCommandLine).collect(Collectors.toList());
    int count = protocol.runs() * protocol.folds();
    List<List<List<String>>> keys = new ArrayList<>(Collections.nCopies(count, null));
    Splits splits = new Splits(data, protocol);
    AtomicInteger done = new AtomicInteger();
    int rows = Math.toIntExact(protocol.runs() * protocol.scoredRows(data));
    try (Progress progress =
        reporter.progress("scoring " + PlainText.line(data.relationName()), rows)) {
      threads.inParallel(
          count,
          progress,
          turn -> {
            Split split = splits.next();
            keys.set(
                split.index,
                names.stream()
                    .map(name -> List.of(fingerprint, split.name, name))
                    .collect(Collectors.toList()));
            finish(split, schemes, keys.get(split.index));
            progress.rowsDone((int) Protocol.scorable(split.test).count());
            shareDone.accept(done.incrementAndGet() / (double) count);
          });
    }
    List<Results> results = new ArrayList<>();
    for (Classifier scheme : schemes) {
      int place = results.size();
      results.add(
          new Results(
              scheme,
              keys.stream()
                  .map(ofFold -> journal.find(ofFold.get(place)).orElseThrow())
                  .collect(Collectors.toList())));
    }
    return results;
  }

  /** Scores the schemes that the journal lacks for this fold. */
  private void finish(Split split, List<Classifier> schemes, List<List<String>> keys)
      throws Exception {
    Map<Classifier, List<String>> open = new LinkedHashMap<>();
    for (int place = 0; place < schemes.size(); place++) {
      if (journal.find(keys.get(place)).isEmpty()) {
        open.put(schemes.get(place), keys.get(place));
      }
    }
    for (Map.Entry<Classifier, Map<Statistic, Double>> scored :
        new Fold(split.training, split.test, reporter).score(open.keySet()).entrySet()) {
      journal.add(open.get(scored.getKey()), scored.getValue());
    }
  }
}
