package lazymeta.local;

import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import lazymeta.core.Columns;
import lazymeta.core.Dataset;
import lazymeta.core.Explainer;
import lazymeta.core.LearnedSpace;
import lazymeta.core.LocalSet;
import lazymeta.core.Metric;
import lazymeta.core.Neighbourhood;
import lazymeta.core.QueryRows;
import lazymeta.data.LocalClasses;
import lazymeta.data.TrainingSet;
import lazymeta.kernel.SpaceKind;
import lazymeta.local.Answer.Source;
import lazymeta.work.Measures;
import lazymeta.work.Progress;
import lazymeta.work.Threads;
import lazymeta.work.Workers;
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
  private final Measures measures;
  private final Threads threads;
  private final Learner learner;
  private final Deque<LocalModels> idleModels = new ConcurrentLinkedDeque<>();
  private volatile EagerModels eager;
  private volatile Dataset dataset;
  private LearnedSpace spaceForPlots;
  private boolean validates;

  /** Null where distances are measured on the attributes. */
  private volatile LearnedSpace space;

  /** Copies the learner. */
  public LocalLearner(TrainingSet training, Classifier base, Metric metric, int seed)
      throws Exception {
    this.training = training;
    this.metric = metric;
    this.seed = seed;
    measures = new Measures();
    threads = new Threads(measures);
    learner = new Learner(base, seed, measures);
    eager = new EagerModels(learner, training.rows());
  }

  private LocalLearner(LocalLearner whole, TrainingSet part) {
    training = part;
    validates = true;
    metric = whole.metric;
    seed = whole.seed;
    measures = whole.measures;
    threads = whole.threads;
    learner = whole.learner;
    eager = new EagerModels(learner, part.rows());
  }

  /** Copies the learner and the data, though not the data's values. */
  public static LocalLearner of(Instances data, int group, Classifier base, Metric metric, int seed)
      throws Exception {
    boolean takesDates = base.getCapabilities().handles(Capability.DATE_ATTRIBUTES);
    TrainingSet training = TrainingSet.of(data, !takesDates, group);
    boolean trivial =
        training.rows().numAttributes() == 1 || data.classAttribute().numValues() == 1;
    return new LocalLearner(training, trivial ? Learner.zeroR() : base, metric, seed);
  }

  /** A learner for validation, without the hidden rows or a learned space. It shares measures. */
  public LocalLearner without(BitSet hidden) {
    return new LocalLearner(this, training.without(hidden));
  }

  /** The learned space in which it searches, if any. */
  public Optional<LearnedSpace> space() {
    return Optional.ofNullable(space);
  }

  /** Searches in this space from now on. */
  public synchronized void setSpace(LearnedSpace space) {
    this.space = space;
    dataset = null;
  }

  /** Learns a space from its rows. */
  public Optional<LearnedSpace> learnSpace(SpaceKind kind) throws InterruptedException {
    return onPlainDataset(plain -> LearnedSpace.of(plain, kind, seed));
  }

  /** If the other learner searches in a learned space, learns that kind from these rows. */
  public void learnSpaceLike(LocalLearner other) throws InterruptedException {
    if (other.space != null) {
      learnSpace(other.space.kind()).ifPresent(this::setSpace);
    }
  }

  /** {@link Dataset#heldOut} of its rows. */
  public Columns.HeldOut heldOut(int folds, double hidden, int rows) throws InterruptedException {
    Function<Dataset, Columns.HeldOut> deal = plain -> plain.heldOut(folds, hidden, rows, seed);
    return space == null && !metric.isCosine() ? deal.apply(dataset()) : onPlainDataset(deal);
  }

  /** An explainer of the model that answers the probes from these rows. */
  public Explainer explainer(Explainer.Probes probes) throws Exception {
    Dataset plain = plainDataset();
    try {
      return Explainer.of(plain, seed, probes);
    } finally {
      plain.free();
    }
  }

  /**
   * {@link Dataset#plane} in this learner's space, or else in a projection learned for plots. There
   * must be a training row.
   */
  public synchronized double[] plane(List<Instance> rows, int basis) throws InterruptedException {
    if (space == null && spaceForPlots == null) {
      spaceForPlots = learnSpace(SpaceKind.PROJECTION).orElseThrow();
    }
    LearnedSpace shown = space != null ? space : spaceForPlots;
    return onPlainDataset(plain -> plain.plane(shown, training.inputsOf(rows), basis));
  }

  private <T> T onPlainDataset(Function<Dataset, T> work) throws InterruptedException {
    Dataset plain = plainDataset();
    try {
      return work.apply(plain);
    } finally {
      plain.free();
    }
  }

  /** A member for each neighbourhood. In validation, weights may stand in for copies. */
  public List<Member> members(List<Neighbourhood> neighbourhoods) throws InterruptedException {
    Dataset searched = dataset();
    boolean weights = validates && learner.shortcuts().weighsLikeCopies();
    return neighbourhoods.stream()
        .map(each -> new Member(searched, weights ? each.withWeights() : each))
        .toList();
  }

  /** Frees the core's copy of the rows now, and stops any fit that is using it. */
  public void unload() {
    Dataset loaded = dataset;
    dataset = null;
    if (loaded != null) {
      loaded.free();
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
    return eager.forQuery(QueryRows.NEW);
  }

  /** From now on, the eager model learns from a random one in so many rows. */
  public void thinEager(int thinning) {
    Random random = new Random(seed);
    Instances sample = EagerModels.some(training.rows(), row -> random.nextInt(thinning) == 0);
    eager = new EagerModels(learner, sample);
  }

  /** The eager model for a query that may be a training row. */
  EagerModel eagerFor(int place) {
    return eager.forQuery(place);
  }

  /** The training rows in the core, where they are searched. They go there when first needed. */
  public Dataset dataset() throws InterruptedException {
    Dataset loaded = dataset;
    return loaded != null ? loaded : load();
  }

  private synchronized Dataset load() throws InterruptedException {
    if (dataset == null) {
      Dataset plain = plainDataset();
      Dataset searched =
          space != null ? plain.inSpace(space) : metric.isCosine() ? plain.withUnitLength() : plain;
      if (searched != plain) {
        plain.free();
      }
      dataset = searched;
    }
    return dataset;
  }

  private Dataset plainDataset() throws InterruptedException {
    return training.inCore(metric.paper(training.rows(), threads.slots()));
  }

  /** Adds a training row, or refuses it and changes nothing. No query runs meanwhile. */
  public synchronized void add(Instance given) throws InterruptedException {
    // An incremental loader may reuse the row's array, so copy it.
    Instance row = TrainingSet.withOwnValues(given);
    Instance inputs = training.inputsOf(row);
    if (!training.keeps(row)) {
      training.offer(row);
      return;
    }
    dataset().add(List.of(inputs), _ -> training.nextName());
    eager = new EagerModels(learner, training.rows());
    spaceForPlots = null;
    training.offer(row);
    // Whether the data is sparse shows only with its first row, so the core's copy is then made
    // again.
    if (training.rows().size() == 1) {
      dataset = null;
    }
  }

  /** Has the workers answer each query for each member. */
  public void answerAll(Queries queries, Progress progress, Sink sink) throws Exception {
    Sink counting =
        (index, answers) -> {
          sink.accept(index, answers);
          progress.rowsDone(1);
        };
    boolean brief = learner.shortcuts().isBriefOn(training.rows());
    // A backlog grows while the eager model is trained, so that must be brief.
    Workers.Chunk chunk =
        brief
            ? new Backlog(this, queries, counting)::work
            : (from, to) -> answer(queries, from, to, counting);
    threads.overRows(queries.size(), queries::largestChunk, brief, progress, chunk);
  }

  /** The members' answers to one query, worked out on the caller's thread. */
  public Answer[] answerOne(QueryRows query, List<Member> members) throws Exception {
    Answer[][] result = new Answer[1][];
    Queries one = new Queries(this, query, members);
    threads.here(() -> answer(one, 0, 1, (index, answers) -> result[0] = answers));
    return result[0];
  }

  /** Answers some of the queries on the caller's thread. */
  public void answer(Queries queries, int from, int to, Sink sink) throws Exception {
    QueryRows inputs = queries.inputs(from, to);
    LocalSet[][] sets = queries.select(inputs, from);
    for (int index = from; index < to; index++) {
      sink.accept(
          index, answers(inputs.one(index - from), sets[index - from], queries.asksEager()));
    }
  }

  /**
   * The answers to one query from its local sets, which may have been selected by another learner
   * on the same rows. All fallbacks for a missing or failed local model are decided here.
   */
  public Answer[] answers(QueryRows inputs, LocalSet[] sets, boolean asksEager) throws Exception {
    Workers.checkStop();
    Instance query = training.masked(inputs.get(0));
    // Taken out while in use, so that a thread that dies midway leaves nothing half trained.
    LocalModels idle = idleModels.poll();
    LocalModels models = idle != null ? idle : new LocalModels(learner, training);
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
      if (fallback == null && asksEager) {
        fallback = eagerFor(inputs.place(0)).predict(query);
      }
      answers[member] =
          fallback != null
              ? new Answer(set, fallback, Source.EAGER_MODEL, failure)
              : new Answer(set, classesOf(set), Source.CLASSES, failure);
    }
    idleModels.push(models);
    return answers;
  }

  private double[] classesOf(LocalSet set) {
    return set.selected() > 0 ? new LocalClasses(training.rows(), set).mean() : training.prior();
  }
}
