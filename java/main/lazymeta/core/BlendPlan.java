package lazymeta.core;

import java.util.Locale;
import java.util.Objects;

/** A blend's candidates, and how they did in validation. */
public final class BlendPlan {
  private final Columns.Scores scores;
  private final int rows;
  private final boolean nominal;
  private final String guestName;

  BlendPlan(Columns.Scores scores, int rows, boolean nominal, String guestName) {
    this.scores = scores;
    this.rows = rows;
    this.nominal = nominal;
    this.guestName = guestName;
  }

  /** Whether each query needs the guest's answer. */
  public boolean hasGuest() {
    int last = scores.names.length - 1;
    return last >= 0 && scores.names[last] == null && scores.shares[last] > 0;
  }

  private Score score(int candidate) {
    return new Score(rows, nominal, scores.correct[candidate], scores.losses[candidate]);
  }

  @Override
  public String toString() {
    if (rows == 0) {
      return "There are too few rows to validate, so the members have equal shares.\n";
    }
    Score blend = score(scores.names.length);
    StringBuilder text = new StringBuilder(Score.TITLE + blend.heading() + "  Share  Member\n");
    for (int candidate = 0; candidate < scores.names.length; candidate++) {
      double share = scores.shares[candidate];
      text.append(score(candidate));
      text.append(share > 0 ? String.format(Locale.ROOT, "%7.2f", share) : " ".repeat(7));
      text.append("  ").append(Objects.toString(scores.names[candidate], guestName)).append('\n');
    }
    return text + "" + blend + "         the blend\n";
  }
}
