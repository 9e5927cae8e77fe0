package lazymeta.study;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import lazymeta.LazyClassifier;
import lazymeta.model.Wrappers;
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
final class CrossValidation {
  private final Protocol protocol;
  private final Journal journal;
  private final Reporter reporter;
  private final boolean areWhole;
  private final Threads threads = new Threads(new Measures());

  /**
   * {@code slots} is the most threads; 0 means all cores. Schemes that {@code areWhole} share no
   * work, and none may fail.
   */
  CrossValidation(
      Protocol protocol, Journal journal, Reporter reporter, int slots, boolean areWhole) {
    this.areWhole = areWhole;
    this.protocol = protocol;
    this.journal = journal;
    this.reporter = reporter;
    threads.setSlots(slots);
  }

  /**
   * Cross-validates each of the unbuilt schemes. {@code shareDone} may be called on any thread. An
   * interrupt stops the work.
   */
  List<Results> run(StudyData set, List<Classifier> schemes, DoubleConsumer shareDone)
      throws Exception {
    return run(set, schemes, protocol.runs() * protocol.folds(), shareDone);
  }

  /** Puts the first folds into the journal, one for each thread, to see that the schemes work. */
  void begin(StudyData set, List<Classifier> schemes) throws Exception {
    run(set, schemes, Math.min(threads.count(), protocol.folds()), share -> {});
  }

  private List<Results> run(
      StudyData set, List<Classifier> schemes, int count, DoubleConsumer shareDone)
      throws Exception {
    Instances data = set.rows;
    protocol.check(data);
    String fingerprint = Journal.fingerprint(data);
    List<String> names = schemes.stream().map(Utils::toCommandLine).toList();
    List<Classifier> prepared = new ArrayList<>();
    for (Classifier scheme : schemes) {
      Classifier copy = set.told(scheme);
      // The folds use up the slots, so the core may add no threads of its own.
      if (threads.slots() > 0 && Wrappers.innermost(copy) instanceof LazyClassifier lazy) {
        lazy.setNumSlots(1);
      }
      prepared.add(copy);
    }
    List<List<List<String>>> keys = new ArrayList<>(Collections.nCopies(count, null));
    Splits splits = new Splits(set, protocol);
    AtomicInteger done = new AtomicInteger();
    int rows = Math.toIntExact(count * protocol.scoredRows(data) / protocol.folds());
    try (Progress progress =
        reporter.progress("scoring " + PlainText.line(data.relationName()), rows)) {
      threads.inParallel(
          count,
          progress,
          turn -> {
            Split split = splits.next();
            keys.set(
                split.index,
                names.stream().map(name -> List.of(fingerprint, split.name, name)).toList());
            finish(set, split, prepared, keys.get(split.index));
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
              keys.stream().map(ofFold -> journal.find(ofFold.get(place)).orElseThrow()).toList()));
    }
    return results;
  }

  /** Scores the schemes that the journal lacks for this fold. */
  private void finish(StudyData set, Split split, List<Classifier> schemes, List<List<String>> keys)
      throws Exception {
    Fold fold = new Fold(set, split, reporter);
    Map<Classifier, List<String>> open = new LinkedHashMap<>();
    for (int place = 0; place < schemes.size(); place++) {
      Optional<Map<Statistic, Double>> known = journal.find(keys.get(place));
      // A study of radii records a failure as a fold without statistics.
      if (areWhole && known.orElse(Map.of()).isEmpty()) {
        journal.add(keys.get(place), fold.scoreWhole(schemes.get(place)));
      } else if (known.isEmpty()) {
        open.put(schemes.get(place), keys.get(place));
      }
    }
    for (Map.Entry<Classifier, Map<Statistic, Double>> scored :
        fold.score(open.keySet()).entrySet()) {
      journal.add(open.get(scored.getKey()), scored.getValue());
    }
  }
}
