package lazymeta.engine;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import lazymeta.kernel.LocalSet;
import lazymeta.kernel.Metric;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Capabilities.Capability;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Training rows and a base learner, which together answer queries for any members. Only the rows,
 * the learner's options and the seed are saved. Queries may come from many threads at once.
 */
public final class Engine implements Serializable {
  /** Receives the members' answers to each query, on any thread. */
  public interface Sink {
    /** The query has the learner's header and no class. */
    void accept(int index, Instance query, Answer[] answers) throws Exception;
  }

  /** One turn of a loop that runs on the workers. */
  public interface Turn {
    /** Does the work for one index. */
    void run(int index) throws Exception;
  }

  private static final long serialVersionUID = 1L;

  private final TrainingSet training;
  private final int seed;

  @SuppressWarnings("serial") // WEKA's classifiers are serializable, though the interface is not.
  private final Classifier template;

  private transient volatile int slots;
  private transient volatile CompleteModel complete;
  private transient Measures measures;
  private transient Learner learner;
  private transient Geometries geometries;
  private transient Deque<LocalModels> idleModels;

  /** Copies the learner and the data, though not the data's values. */
  public Engine(Instances data, Classifier base, int seed) throws Exception {
    boolean oneLabel = data.classAttribute().isNominal() && data.numClasses() == 1;
    template = oneLabel ? Learner.zeroR() : AbstractClassifier.makeCopy(base);
    training = new TrainingSet(data, !base.getCapabilities().handles(Capability.DATE_ATTRIBUTES));
    this.seed = seed;
    start();
  }

  private void start() throws Exception {
    measures = new Measures();
    learner = new Learner(template, seed, measures);
    complete = new CompleteModel(learner, training.rows());
    geometries = new Geometries(training, () -> slots);
    idleModels = new ConcurrentLinkedDeque<>();
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    try {
      start();
    } catch (Exception e) {
      throw (IOException) new InvalidObjectException("The base learner is damaged.").initCause(e);
    }
  }

  /** The training rows. */
  public TrainingSet training() {
    return training;
  }

  /** The base learner. */
  public Learner learner() {
    return learner;
  }

  /** The seed of every random choice. */
  public int seed() {
    return seed;
  }

  /** What has been done since the build. */
  public Measures measures() {
    return measures;
  }

  /** Sets the most threads for one batch; 0 means all cores. */
  public void setSlots(int slots) {
    this.slots = slots;
  }

  /** The most threads that one batch gets. */
  public int threads() {
    return Workers.threadsFor(slots);
  }

  CompleteModel complete() {
    return complete;
  }

  /** The training rows in the kernel. */
  public Geometries geometries() {
    return geometries;
  }

  /** Adds a training row, or refuses it and changes nothing. No query runs meanwhile. */
  public void add(Instance given, Metric metric) throws InterruptedException {
    training.schema().check(given);
    // A reader of streams may fill the same array again.
    Instance row = TrainingSet.withOwnValues(given);
    if (training.keeps(row)) {
      complete = new CompleteModel(learner, training.rows());
      geometries.add(row, metric);
    } else {
      training.offer(row);
    }
  }

  /** Runs a loop on the workers. Its turns do not count as rows. */
  public void inParallel(int count, Progress progress, Turn turn) throws Exception {
    new Workers(count, slots, () -> 1, timed((from, to) -> turn.run(from)))
        .run(progress::showPreparing);
  }

  /** Has the workers answer each query for each member. */
  public void answerAll(Queries queries, Progress progress, Sink sink) throws Exception {
    Sink counting =
        (index, query, answers) -> {
          sink.accept(index, query, answers);
          progress.rowDone();
        };
    Workers.Chunk chunk = timed((from, to) -> answer(queries, from, to, counting));
    new Workers(queries.size(), slots, queries::largestChunk, chunk).run(progress::show);
  }

  /** Answers one query on the caller's thread. */
  void answerOne(Instance query, List<Member> members, Sink sink) throws Exception {
    Queries one = new Queries(this, List.of(query), members);
    timed((from, to) -> answer(one, from, to, sink)).run(0, 1);
  }

  /** Each member's distribution, from the complete-set model where it has none of its own. */
  double[][] distributions(Answer[] answers, Instance query) throws Exception {
    double[][] distributions = new double[answers.length][];
    double[] eager = null;
    for (int member = 0; member < answers.length; member++) {
      distributions[member] = answers[member].distribution();
      if (distributions[member] == null) {
        eager = eager != null ? eager : complete.predict(query);
        distributions[member] = eager;
      }
    }
    return distributions;
  }

  private Workers.Chunk timed(Workers.Chunk chunk) {
    return (from, to) -> {
      long start = Measures.threadCpu();
      try {
        chunk.run(from, to);
      } finally {
        measures.addCpu(start);
      }
    };
  }

  private void answer(Queries queries, int from, int to, Sink sink) throws Exception {
    LocalSet[][] sets = queries.select(from, to);
    // Taken out while in use, so that a thread that dies midway leaves nothing half trained.
    LocalModels idle = idleModels.poll();
    LocalModels models = idle != null ? idle : new LocalModels(learner, training);
    for (int index = from; index < to; index++) {
      Workers.checkStop();
      Instance query = training.masked(queries.row(index));
      Answer[] answers = new Answer[queries.members().size()];
      for (int member = 0; member < answers.length; member++) {
        answers[member] =
            models.answer(queries.members().get(member), sets[index - from][member], query);
      }
      sink.accept(index, query, answers);
    }
    idleModels.push(models);
  }
}
