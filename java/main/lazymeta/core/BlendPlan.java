package lazymeta.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A blend's candidates, and how they did in validation. The core sends one line for the whole blend
 * and one for each candidate: the two numbers of its score, then the number of validation rows, or
 * the candidate's share and name.
 */
public final class BlendPlan {
  private final List<String> names = new ArrayList<>();
  private final List<Double> shares = new ArrayList<>();
  private final List<Score> scores = new ArrayList<>();
  private final Score blend;
  private final boolean hasGuest;

  BlendPlan(String reply, boolean nominal, String guestName) {
    List<String[]> lines =
        reply.lines().map(line -> line.split(" ", 4)).collect(Collectors.toList());
    int rows = Integer.parseInt(lines.get(0)[2]);
    Function<String[], Score> score =
        words ->
            new Score(rows, nominal, Double.parseDouble(words[0]), Double.parseDouble(words[1]));
    blend = score.apply(lines.get(0));
    boolean guestHasShare = false;
    for (String[] words : lines.subList(1, lines.size())) {
      double share = Double.parseDouble(words[2]);
      scores.add(score.apply(words));
      shares.add(share);
      names.add(words[3].isEmpty() ? guestName : words[3]);
      guestHasShare |= words[3].isEmpty() && share > 0;
    }
    hasGuest = guestHasShare;
  }

  /** The name of a candidate, such as "relevance space". */
  public String name(int candidate) {
    return names.get(candidate);
  }

  /** Whether each query needs the guest's answer. */
  public boolean hasGuest() {
    return hasGuest;
  }

  @Override
  public String toString() {
    if (blend.rows() == 0) {
      return "There are too few rows to validate, so the members have equal shares.\n";
    }
    StringBuilder text = new StringBuilder(Score.TITLE + blend.heading() + "  Share  Member\n");
    for (int candidate = 0; candidate < names.size(); candidate++) {
      double share = shares.get(candidate);
      text.append(scores.get(candidate));
      text.append(share > 0 ? String.format(Locale.ROOT, "%7.2f", share) : " ".repeat(7));
      text.append("  ").append(names.get(candidate)).append('\n');
    }
    return text + "" + blend + "         the blend\n";
  }
}
