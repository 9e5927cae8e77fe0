package lazymeta.local;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import lazymeta.core.LocalSet;
import lazymeta.core.QueryRows;

/**
 * The queries of one batch whose local sets are selected, and which any worker may answer.
 *
 * <p>On small data, training the eager model can be half of a batch's work, and it cannot be split.
 * So the first worker to find a query that needs it starts on it at once. The other workers take
 * over the rest of that worker's chunk.
 */
final class Backlog {
  private final class Query {
    private final int index;
    private final QueryRows inputs;
    private final LocalSet[] sets;

    Query(int index, QueryRows inputs, LocalSet[] sets) {
      this.index = index;
      this.inputs = inputs;
      this.sets = sets;
    }

    boolean needsEager() {
      return sets.length == 1 && sets[0].selected() == 0;
    }

    void answer() throws Exception {
      sink.accept(index, local.answers(inputs, sets, queries.asksEager()));
    }
  }

  private final LocalLearner local;
  private final Queries queries;
  private final LocalLearner.Sink sink;
  private final Queue<Query> forLocalModels = new ConcurrentLinkedQueue<>();
  private final Queue<Query> forEagerModel = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean eagerStarted = new AtomicBoolean();
  private volatile boolean eagerTrained;

  Backlog(LocalLearner local, Queries queries, LocalLearner.Sink sink) {
    this.local = local;
    this.queries = queries;
    this.sink = sink;
  }

  /** Adds a chunk, and answers what it can. Once all calls have returned, no query is left. */
  void work(int from, int to) throws Exception {
    QueryRows inputs = queries.inputs(from, to);
    LocalSet[][] sets = queries.select(inputs, from);
    for (int index = from; index < to; index++) {
      Query query = new Query(index, inputs.one(index - from), sets[index - from]);
      (query.needsEager() ? forEagerModel : forLocalModels).add(query);
    }
    if (!forEagerModel.isEmpty() && !eagerStarted.getAndSet(true)) {
      forEagerModel.remove().answer();
      eagerTrained = true;
    }
    answerAll(forLocalModels);
    if (eagerTrained) {
      answerAll(forEagerModel);
    }
  }

  private static void answerAll(Queue<Query> waiting) throws Exception {
    for (Query query = waiting.poll(); query != null; query = waiting.poll()) {
      query.answer();
    }
  }
}
