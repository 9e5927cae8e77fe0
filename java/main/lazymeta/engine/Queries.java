package lazymeta.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import lazymeta.kernel.Geometry;
import lazymeta.kernel.LocalSet;
import lazymeta.kernel.Metric;
import lazymeta.kernel.Neighbourhood;
import weka.core.Instance;

/** Some queries for some members. Workers fetch their local sets a chunk at a time. */
public final class Queries {
  /** The kernel shares a pass over the rows among this many queries, on the worker's thread. */
  private static final int LARGEST_CHUNK = 64;

  /** Bounds the local sets that a worker holds at once. */
  private static final int ENTRIES_PER_CHUNK = 1 << 20;

  private final Engine engine;
  private final List<Instance> rows;
  private final List<Member> members;
  private final Geometries geometries;
  private final int[] exclusions;
  private final Map<Metric, List<Integer>> membersByMetric = new LinkedHashMap<>();
  private final AtomicInteger mostEntries = new AtomicInteger();

  /** Rows from outside the training set. */
  public Queries(Engine engine, List<Instance> rows, List<Member> members) {
    this(engine, rows, members, engine.geometries(), null);
  }

  /** Training rows as queries, each with its {@link Geometry#exclusion}. */
  public Queries(
      Engine engine,
      List<Instance> rows,
      List<Member> members,
      Geometries geometries,
      int[] exclusions) {
    this.engine = engine;
    this.rows = rows;
    this.members = members;
    this.geometries = geometries;
    this.exclusions = exclusions;
    for (int member = 0; member < members.size(); member++) {
      membersByMetric
          .computeIfAbsent(members.get(member).metric(), key -> new ArrayList<>())
          .add(member);
    }
  }

  int size() {
    return rows.size();
  }

  Instance row(int index) {
    return rows.get(index);
  }

  List<Member> members() {
    return members;
  }

  int largestChunk() {
    // Until some local sets have been seen, each may hold every row twice.
    long worstCase = 1 + 2L * engine.training().rows().size() * members.size();
    long entries = mostEntries.get() > 0 ? mostEntries.get() : worstCase;
    return (int) Math.min(LARGEST_CHUNK, ENTRIES_PER_CHUNK / entries);
  }

  /** The local sets of some queries, by query and member. */
  LocalSet[][] select(int from, int to) throws InterruptedException {
    List<Instance> chunk = rows.subList(from, to);
    if (exclusions == null) {
      chunk.forEach(engine.training().schema()::check);
    }
    int[] excluded = exclusions == null ? null : Arrays.copyOfRange(exclusions, from, to);
    IntFunction<String> name =
        rows.size() == 1 ? Geometry.QUERY : number -> "Query row " + (from + number + 1);
    LocalSet[][] sets = new LocalSet[chunk.size()][members.size()];
    int[] entries = new int[chunk.size()];
    for (Map.Entry<Metric, List<Integer>> group : membersByMetric.entrySet()) {
      List<Neighbourhood> asked = new ArrayList<>();
      for (int member : group.getValue()) {
        asked.add(members.get(member).neighbourhood());
      }
      LocalSet[][] found =
          geometries.of(group.getKey()).select(chunk, excluded, asked, engine.seed(), name);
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
