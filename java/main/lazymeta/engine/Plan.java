package lazymeta.engine;

import java.io.Serializable;
import java.util.List;

/** The members that predict, with their shares: given by the options, or the outcome of tuning. */
public final class Plan implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Member[] members;
  private final double[] shares;
  private final String report;

  /** The shares add up to 1. The report tells how tuning chose, and is empty without tuning. */
  public Plan(List<Member> members, double[] shares, String report) {
    this.members = members.toArray(new Member[0]);
    this.shares = shares.clone();
    this.report = report;
  }

  /** A plan of one member. */
  public static Plan of(Member member, String report) {
    return new Plan(List.of(member), new double[] {1}, report);
  }

  /** The members, in the order of their shares. */
  public List<Member> members() {
    return List.of(members);
  }

  double share(int member) {
    return shares[member];
  }

  /** Each candidate's score and the choice, or nothing where the options decided. */
  public String report() {
    return report;
  }

  double[] combine(double[][] distributions) {
    double[] combined = new double[distributions[0].length];
    for (int member = 0; member < members.length; member++) {
      for (int label = 0; label < combined.length; label++) {
        combined[label] += shares[member] * distributions[member][label];
      }
    }
    return combined;
  }
}
