package lazymeta.local;

import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import lazymeta.core.Dataset;
import lazymeta.core.LocalSet;
import lazymeta.core.Metric;
import lazymeta.data.LocalClasses;
import lazymeta.data.TrainingSet;
import lazymeta.local.Answer.Source;
import lazymeta.work.Measures;
import lazymeta.work.Progress;
import lazymeta.work.Threads;
import lazymeta.work.Workers;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Capabilities.Capability;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Training rows and a base learner, which together answer queries for any members. Queries may come
 * from many threads at once.
 */
public final class LocalLearner {
  /** Receives the members' answers to each query, on any thread. */
  public interface Sink {
    /** The answers are in the order of the members. */
    void accept(int index, Answer[] answers) throws Exception;
  }

  private final TrainingSet training;
  private final Metric metric;
  private final int seed;
  private final Measures measures = new Measures();
  private final Threads threads = new Threads(measures);
  private final Learner learner;
  private final Deque<LocalModels> idleModels = new ConcurrentLinkedDeque<>();
  private volatile EagerModel eager;
  private volatile Dataset dataset;

  /** The learner is this object's from now on. */
  public LocalLearner(TrainingSet training, Classifier base, Metric metric, int seed)
      throws Exception {
    this.training = training;
    this.metric = metric;
    this.seed = seed;
    learner = new Learner(base, seed, measures);
    eager = new EagerModel(learner, training.rows());
  }

  /** Copies the learner and the data, though not the data's values. */
  public static LocalLearner of(Instances data, Classifier base, Metric metric, int seed)
      throws Exception {
    boolean oneLabel = data.classAttribute().isNominal() && data.numClasses() == 1;
    boolean takesDates = base.getCapabilities().handles(Capability.DATE_ATTRIBUTES);
    return new LocalLearner(
        TrainingSet.of(data, !takesDates),
        oneLabel ? Learner.zeroR() : AbstractClassifier.makeCopy(base),
        metric,
        seed);
  }

  /** The training rows. */
  public TrainingSet training() {
    return training;
  }

  /** The base learner. */
  public Learner learner() {
    return learner;
  }

  /** How distances between the rows themselves are measured. */
  public Metric metric() {
    return metric;
  }

  /** The seed of every random choice. */
  public int seed() {
    return seed;
  }

  /** What has been done since the build. */
  public Measures measures() {
    return measures;
  }

  /** The threads that work for it. */
  public Threads threads() {
    return threads;
  }

  /** The learner trained on all rows. */
  public EagerModel eager() {
    return eager;
  }

  /** The training rows in the core. They cross the bridge when they are first needed. */
  public Dataset dataset() throws InterruptedException {
    Dataset loaded = dataset;
    return loaded != null ? loaded : load();
  }

  private synchronized Dataset load() throws InterruptedException {
    Workers.checkStop();
    if (dataset == null) {
      Instances rows = training.rows();
      dataset = Dataset.of(rows, metric.paper(rows, threads.slots()), training::nameOf);
    }
    return dataset;
  }

  /** Adds a training row, or refuses it and changes nothing. No query runs meanwhile. */
  public synchronized void add(Instance given) throws InterruptedException {
    training.schema().check(given);
    // A reader of streams may fill the same array again.
    Instance row = TrainingSet.withOwnValues(given);
    if (!training.keeps(row)) {
      training.offer(row);
      return;
    }
    Dataset loaded = dataset();
    // While the core is ahead of the rows, Thread.stop() must not leave it in use.
    dataset = null;
    try {
      loaded.add(List.of(row), number -> training.nextName());
    } catch (IllegalArgumentException refused) {
      dataset = loaded;
      throw refused;
    }
    eager = new EagerModel(learner, training.rows());
    training.offer(row);
    // Without a row, it could not be known whether the data is sparse.
    dataset = training.rows().size() > 1 ? loaded : null;
  }

  /** Has the workers answer each query for each member. */
  public void answerAll(Queries queries, Progress progress, Sink sink) throws Exception {
    Sink counting =
        (index, answers) -> {
          sink.accept(index, answers);
          progress.rowsDone(1);
        };
    threads.overRows(
        queries.size(),
        queries::largestChunk,
        progress,
        (from, to) -> answer(queries, from, to, counting));
  }

  /** The members' answers to one query, worked out on the caller's thread. */
  public Answer[] answerOne(Instance query, List<Member> members) throws Exception {
    Answer[][] result = new Answer[1][];
    Queries one = new Queries(this, List.of(query), members);
    threads.here(() -> answer(one, 0, 1, (index, answers) -> result[0] = answers));
    return result[0];
  }

  /** Answers some of the queries on the caller's thread. */
  public void answer(Queries queries, int from, int to, Sink sink) throws Exception {
    LocalSet[][] sets = queries.select(from, to);
    // Taken out while in use, so that a thread that dies midway leaves nothing half trained.
    LocalModels idle = idleModels.poll();
    LocalModels models = idle != null ? idle : new LocalModels(learner, training);
    for (int index = from; index < to; index++) {
      Workers.checkStop();
      sink.accept(index, answers(models, sets[index - from], queries, index));
    }
    idleModels.push(models);
  }

  /** The one place that decides who answers where a local model does not. */
  private Answer[] answers(LocalModels models, LocalSet[] sets, Queries queries, int index)
      throws Exception {
    Instance query = training.masked(queries.row(index));
    Answer[] answers = new Answer[sets.length];
    double[] fallback = null;
    for (int member = 0; member < sets.length; member++) {
      LocalSet set = sets[member];
      Exception failure = null;
      if (set.selected() > 0) {
        try {
          answers[member] = new Answer(set, models.predict(set, query), Source.LOCAL_MODEL, null);
          continue;
        } catch (Exception e) {
          Workers.rethrowIfStop(e);
          failure = e;
        }
      }
      fallback = fallback != null ? fallback : queries.fallback().predict(index, query);
      answers[member] =
          fallback != null
              ? new Answer(set, fallback, Source.EAGER_MODEL, failure)
              : new Answer(set, classesOf(set), Source.CLASSES, failure);
    }
    return answers;
  }

  private double[] classesOf(LocalSet set) {
    return set.selected() > 0 ? new LocalClasses(training.rows(), set).mean() : training.prior();
  }
}
