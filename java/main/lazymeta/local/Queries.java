package lazymeta.local;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import lazymeta.core.Dataset;
import lazymeta.core.LocalSet;
import lazymeta.core.Neighbourhood;
import lazymeta.core.QueryRows;
import lazymeta.data.TrainingSet;

/**
 * A batch of queries, and the members that are to answer them. Workers fetch the local sets a chunk
 * at a time.
 */
public final class Queries {
  /** Bounds the local sets that a worker holds at once. */
  private static final int ENTRIES_PER_CHUNK = 1 << 20;

  private final LocalLearner local;
  private final QueryRows rows;
  private final List<Member> members;
  private final boolean fromUser;
  private final boolean asksEager;
  private final Map<Dataset, List<Integer>> membersByDataset = new LinkedHashMap<>();
  private final AtomicInteger mostEntries = new AtomicInteger();

  /** Queries in the user's format. The eager model answers where no local model does. */
  public Queries(LocalLearner local, QueryRows rows, List<Member> members) {
    this(local, rows, members, true, true);
  }

  /** Unless they are {@code fromUser}, they have been through {@link TrainingSet#inputsOf}. */
  public Queries(
      LocalLearner local,
      QueryRows rows,
      List<Member> members,
      boolean fromUser,
      boolean asksEager) {
    this.local = local;
    this.rows = rows;
    this.members = members;
    this.fromUser = fromUser;
    this.asksEager = asksEager;
    for (int member = 0; member < members.size(); member++) {
      membersByDataset
          .computeIfAbsent(members.get(member).dataset(), key -> new ArrayList<>())
          .add(member);
    }
  }

  /** Queries in the user's format. The class distribution answers where no local model does. */
  public static Queries withoutEager(LocalLearner local, QueryRows rows, List<Member> members) {
    return new Queries(local, rows, members, true, false);
  }

  /** Names the queries of a chunk in a message. */
  public static IntFunction<String> names(QueryRows all, int from) {
    return all.size() == 1 ? Dataset.QUERY : number -> "Query row " + (from + number + 1);
  }

  int size() {
    return rows.size();
  }

  /** Some of the queries, as the learner takes them. */
  public QueryRows inputs(int from, int to) {
    QueryRows chunk = rows.part(from, to);
    return fromUser ? local.training().inputsOf(chunk) : chunk;
  }

  boolean asksEager() {
    return asksEager;
  }

  /** The most queries whose local sets a worker should hold at once. */
  public int largestChunk() {
    // Until we have seen real local sets, assume the largest: two copies of every row.
    long worstCase = 1 + 2L * local.training().rows().size() * members.size();
    long entries = mostEntries.get() > 0 ? mostEntries.get() : worstCase;
    return (int) Math.min(Dataset.TILE, ENTRIES_PER_CHUNK / entries);
  }

  /** The local sets of some queries, by query and member. */
  public LocalSet[][] select(QueryRows chunk, int from) {
    IntFunction<String> name = names(rows, from);
    LocalSet[][] sets = new LocalSet[chunk.size()][members.size()];
    int[] entries = new int[chunk.size()];
    for (Map.Entry<Dataset, List<Integer>> group : membersByDataset.entrySet()) {
      List<Neighbourhood> asked = new ArrayList<>();
      for (int member : group.getValue()) {
        asked.add(members.get(member).neighbourhood());
      }
      LocalSet[][] found = group.getKey().select(chunk, asked, local.seed(), name);
      for (int query = 0; query < found.length; query++) {
        for (int place = 0; place < asked.size(); place++) {
          sets[query][group.getValue().get(place)] = found[query][place];
          entries[query] += 1 + found[query][place].entries();
        }
      }
    }
    mostEntries.accumulateAndGet(Arrays.stream(entries).max().orElseThrow(), Math::max);
    return sets;
  }
}
