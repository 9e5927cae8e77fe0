package lazymeta.local;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import lazymeta.core.Dataset;
import lazymeta.core.LocalSet;
import lazymeta.core.Neighbourhood;
import weka.core.Instance;

/** Some queries for some members. Workers fetch their local sets a chunk at a time. */
public final class Queries {
  /** Answers where no local model does. */
  public interface Fallback {
    /** The distribution for a query without a class, or null to let the rows' classes answer. */
    double[] predict(int index, Instance query) throws Exception;
  }

  /** Leaves the answer to the rows' classes. */
  public static final Fallback NO_FALLBACK = (index, query) -> null;

  /** Bounds the local sets that a worker holds at once. */
  private static final int ENTRIES_PER_CHUNK = 1 << 20;

  private final LocalLearner local;
  private final List<Instance> rows;
  private final List<Member> members;
  private final int[] exclusions;
  private final Fallback fallback;
  private final Map<Dataset, List<Integer>> membersByDataset = new LinkedHashMap<>();
  private final AtomicInteger mostEntries = new AtomicInteger();

  /** Rows from outside the training set, with the eager model to fall back on. */
  public Queries(LocalLearner local, List<Instance> rows, List<Member> members) {
    this(local, rows, members, null, (index, query) -> local.eager().predict(query));
  }

  private Queries(
      LocalLearner local,
      List<Instance> rows,
      List<Member> members,
      int[] exclusions,
      Fallback fallback) {
    this.local = local;
    this.rows = rows;
    this.members = members;
    this.exclusions = exclusions;
    this.fallback = fallback;
    for (int member = 0; member < members.size(); member++) {
      membersByDataset
          .computeIfAbsent(members.get(member).dataset(), key -> new ArrayList<>())
          .add(member);
    }
  }

  /**
   * Training rows as queries, by their {@link Dataset#exclusion}. They have nothing to fall back
   * on, since the eager model has seen them.
   */
  public static Queries leftOut(LocalLearner local, int[] exclusions, List<Member> members) {
    List<Instance> rows =
        Arrays.stream(exclusions)
            .map(Dataset::rowOf)
            .mapToObj(local.training().rows()::get)
            .collect(Collectors.toList());
    return new Queries(local, rows, members, exclusions, NO_FALLBACK);
  }

  /** The same queries with another fallback. */
  public Queries fallingBackOn(Fallback other) {
    return new Queries(local, rows, members, exclusions, other);
  }

  /** Names the queries of a chunk in a message. */
  public static IntFunction<String> names(List<Instance> all, int from) {
    return all.size() == 1 ? Dataset.QUERY : number -> "Query row " + (from + number + 1);
  }

  int size() {
    return rows.size();
  }

  Instance row(int index) {
    return rows.get(index);
  }

  Fallback fallback() {
    return fallback;
  }

  int largestChunk() {
    // Until some local sets have been seen, each may hold every row twice.
    long worstCase = 1 + 2L * local.training().rows().size() * members.size();
    long entries = mostEntries.get() > 0 ? mostEntries.get() : worstCase;
    return (int) Math.min(Dataset.TILE, ENTRIES_PER_CHUNK / entries);
  }

  /** The local sets of some queries, by query and member. */
  LocalSet[][] select(int from, int to) {
    List<Instance> chunk = rows.subList(from, to);
    if (exclusions == null) {
      chunk.forEach(local.training().schema()::check);
    }
    int[] excluded = exclusions == null ? null : Arrays.copyOfRange(exclusions, from, to);
    IntFunction<String> name = names(rows, from);
    LocalSet[][] sets = new LocalSet[chunk.size()][members.size()];
    int[] entries = new int[chunk.size()];
    for (Map.Entry<Dataset, List<Integer>> group : membersByDataset.entrySet()) {
      List<Neighbourhood> asked = new ArrayList<>();
      for (int member : group.getValue()) {
        asked.add(members.get(member).neighbourhood());
      }
      LocalSet[][] found = group.getKey().select(chunk, excluded, asked, local.seed(), name);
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
