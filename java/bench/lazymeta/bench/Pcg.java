package lazymeta.bench;

/** O'Neill's PCG with 128 bits of state (MCG, XSL RR), which orders a local set. */
final class Pcg {
  private static final long MULTIPLIER_HIGH = 0x2360ED051FC65DA4L;
  private static final long MULTIPLIER_LOW = 0x4385DF649FCCF645L;

  private long high;
  private long low;

  /** Spreads the seed over the state with four outputs of the 64-bit PCG. */
  Pcg(long seed) {
    long[] words = new long[4];
    long state = seed;
    for (int word = 0; word < words.length; word++) {
      state = state * 6364136223846793005L + Long.parseUnsignedLong("11634580027462260723");
      int mixed = Integer.rotateRight((int) ((state >>> 18 ^ state) >>> 27), (int) (state >>> 59));
      words[word] = Integer.toUnsignedLong(mixed);
    }
    low = words[1] << 32 | words[0] | 1;
    high = words[3] << 32 | words[2];
  }

  private static long highProduct(long a, long b) {
    return Math.multiplyHigh(a, b) + (a >> 63 & b) + (b >> 63 & a);
  }

  private long next() {
    high = high * MULTIPLIER_LOW + low * MULTIPLIER_HIGH + highProduct(low, MULTIPLIER_LOW);
    low *= MULTIPLIER_LOW;
    return Long.rotateRight(high ^ low, (int) (high >>> 58));
  }

  int[] shuffle(int[] items) {
    for (int last = items.length - 1; last > 0; last--) {
      int pick = (int) highProduct(next(), last + 1);
      int picked = items[pick];
      items[pick] = items[last];
      items[last] = picked;
    }
    return items;
  }
}
