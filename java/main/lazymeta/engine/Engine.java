package lazymeta.engine;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import lazymeta.kernel.Geometry;
import lazymeta.kernel.LocalSet;
import lazymeta.kernel.Metric;
import lazymeta.kernel.Neighbourhood;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.rules.ZeroR;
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

  /** The kernel shares a pass over the rows among this many queries, on the worker's thread. */
  private static final int LARGEST_CHUNK = 32;

  /** Bounds the local sets that a worker holds at once. */
  private static final int ENTRIES_PER_CHUNK = 1 << 20;

  private final TrainingSet training;
  private final int seed;

  @SuppressWarnings("serial") // WEKA's classifiers are serializable, though the interface is not.
  private final Classifier template;

  private transient volatile int slots;
  private transient volatile CompleteModel complete;
  private transient Measures measures;
  private transient Learner learner;
  private transient Map<Metric, Geometry> geometries;
  private transient Deque<LocalModels> idleModels;

  /** Copies the learner and the data, though not the data's values. */
  public Engine(Instances data, Classifier base, int seed) throws Exception {
    boolean oneLabel = data.classAttribute().isNominal() && data.numClasses() == 1;
    template = oneLabel ? new ZeroR() : AbstractClassifier.makeCopy(base);
    training = new TrainingSet(data, !base.getCapabilities().handles(Capability.DATE_ATTRIBUTES));
    this.seed = seed;
    start();
  }

  private void start() throws Exception {
    measures = new Measures();
    learner = new Learner(template, seed, measures);
    complete = new CompleteModel(learner, training.rows());
    geometries = new ConcurrentHashMap<>();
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

  /** The training rows in the kernel. They cross the bridge once for each metric. */
  public Geometry geometry(Metric metric) throws InterruptedException {
    Geometry geometry = geometries.get(metric);
    return geometry != null ? geometry : loadGeometry(metric);
  }

  private synchronized Geometry loadGeometry(Metric metric) throws InterruptedException {
    if (!geometries.containsKey(metric)) {
      Instances rows = training.rows();
      geometries.put(metric, Geometry.of(rows, metric.paper(rows, slots), training::nameOf));
    }
    return geometries.get(metric);
  }

  /** Adds a training row, or refuses it and changes nothing. No query runs meanwhile. */
  public synchronized void add(Instance given, Metric metric) throws InterruptedException {
    training.schema().check(given);
    // A reader of streams may fill the same array again.
    Instance row = TrainingSet.withOwnValues(given);
    if (!training.keeps(row)) {
      training.offer(row);
      return;
    }
    if (training.rows().isEmpty()) {
      // The first row shows whether the data is sparse.
      geometries.clear();
      Instances first = new Instances(training.rows(), 1);
      first.add(row);
      Geometry.of(first, metric.paper(first, slots), number -> training.nextName()).free();
      training.offer(row);
    } else {
      // While the kernel is ahead of the rows, Thread.stop() must not find it in use.
      Geometry geometry = geometry(metric);
      geometries.clear();
      try {
        geometry.add(List.of(row), number -> training.nextName());
      } catch (IllegalArgumentException refused) {
        geometries.put(metric, geometry);
        throw refused;
      }
      training.offer(row);
      geometries.put(metric, geometry);
    }
    complete = new CompleteModel(learner, training.rows());
  }

  /** Runs a loop on the workers. Its turns are no rows, so the progress only stays alive. */
  public void inParallel(int count, Progress progress, Turn turn) throws Exception {
    new Workers(count, slots, () -> 1, timed((from, to) -> turn.run(from)))
        .run(done -> progress.advance(0));
  }

  /** Has the workers answer each query for each member. {@code exclusions} may be null. */
  public void answerAll(
      List<Instance> queries, int[] exclusions, List<Member> members, Progress progress, Sink sink)
      throws Exception {
    // Until some local sets have been seen, each may hold every row twice.
    AtomicInteger largest = new AtomicInteger();
    long worstCase = 2L * Math.max(1, training.rows().size()) * members.size();
    Sink watching =
        (index, query, answers) -> {
          int entries = 1;
          for (Answer answer : answers) {
            entries += answer.set.entries();
          }
          largest.accumulateAndGet(entries, Math::max);
          sink.accept(index, query, answers);
        };
    new Workers(
            queries.size(),
            slots,
            () -> {
              long each = largest.get() > 0 ? largest.get() : worstCase;
              return (int) Math.min(LARGEST_CHUNK, ENTRIES_PER_CHUNK / each);
            },
            timed(
                (from, to) ->
                    answer(
                        queries.subList(from, to),
                        exclusions == null ? null : Arrays.copyOfRange(exclusions, from, to),
                        members,
                        number -> "Query row " + (from + number + 1),
                        (index, query, answers) -> watching.accept(from + index, query, answers))))
        .run(progress::advance);
  }

  /** Answers one query on the caller's thread. */
  void answerOne(Instance query, List<Member> members, Sink sink) throws Exception {
    timed((from, to) -> answer(List.of(query), null, members, Geometry.QUERY, sink)).run(0, 1);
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

  private void answer(
      List<Instance> queries,
      int[] exclusions,
      List<Member> members,
      IntFunction<String> queryName,
      Sink sink)
      throws Exception {
    queries.forEach(training.schema()::check);
    LocalSet[][] sets = select(queries, exclusions, members, queryName);
    // Taken out while in use, so that a thread that dies midway leaves nothing half trained.
    LocalModels idle = idleModels.poll();
    LocalModels models = idle != null ? idle : new LocalModels(learner, training);
    for (int index = 0; index < sets.length; index++) {
      Workers.checkStop();
      Instance query = training.masked(queries.get(index));
      Answer[] answers = new Answer[members.size()];
      for (int member = 0; member < answers.length; member++) {
        answers[member] = models.answer(sets[index][member], query);
      }
      sink.accept(index, query, answers);
    }
    idleModels.push(models);
  }

  private LocalSet[][] select(
      List<Instance> queries, int[] exclusions, List<Member> members, IntFunction<String> queryName)
      throws InterruptedException {
    Map<Metric, List<Integer>> byMetric = new LinkedHashMap<>();
    for (int member = 0; member < members.size(); member++) {
      byMetric.computeIfAbsent(members.get(member).metric(), key -> new ArrayList<>()).add(member);
    }
    LocalSet[][] sets = new LocalSet[queries.size()][members.size()];
    for (Map.Entry<Metric, List<Integer>> group : byMetric.entrySet()) {
      List<Neighbourhood> asked = new ArrayList<>();
      for (int member : group.getValue()) {
        Neighbourhood given = members.get(member).neighbourhood();
        asked.add(learner.shortcuts().weightsEqualCopies() ? given.weighted() : given);
      }
      LocalSet[][] found =
          geometry(group.getKey()).select(queries, exclusions, asked, seed, queryName);
      for (int query = 0; query < found.length; query++) {
        for (int place = 0; place < asked.size(); place++) {
          sets[query][group.getValue().get(place)] = found[query][place];
        }
      }
    }
    return sets;
  }
}
