package lazymeta.core;

/**
 * The core's results. It fills in these fields by name, each with one entry for each query, member
 * or fold. Rows and attributes are given by their places in the training set.
 */
public final class Columns {
  private Columns() {}

  /** Plain answers. */
  public static final class Predictions {
    public double[][] distributions;

    /** The number of rows in each local model of all queries. */
    public int[] localSizes;
  }

  /** Answers with how sure they are. Either the intervals or the sets of labels are empty. */
  public static final class Outlines {
    public double[][] distributions;
    public double[][] intervals;
    public int[][] labelSets;
    public int[][] caseRows;
    public double[][] caseWeights;
  }

  /** The members' parts in one answer, each with its cases, nearest first. */
  public static final class Parts {
    /** Null for the guest. */
    public String[] names;

    public double[] shares;
    public double[][] distributions;
    public int[][] caseRows;
    public double[][] caseDistances;
    public double[][] caseWeights;
  }

  /** How unusual rows are, from 0 to 100, and the attributes that make them so. */
  public static final class Unusualness {
    public double[] percents;
    public int[][] blamed;
  }

  /** Answers taken apart. Each query has as many effects as the others, the strongest first. */
  public static final class Effects {
    public int[] labels;
    public double[] averages;

    /** How many of a query's first effects are worth telling. */
    public int[] reasons;

    /** Of all queries' effects in turn. */
    public int[] attributes;

    public double[] sizes;

    /** The places of the effects that have telling words, ascending, and those words. */
    public int[] worded;

    public String[][] words;
  }

  /** The attributes that have effects, by the mean size of those. */
  public static final class Importance {
    public int[] attributes;
    public double[] typicalValues;
    public double[] sizes;
    public int[][] nearCopies;

    /** For a spectrum the first and the last attribute of its band, and otherwise empty. */
    public int[][] bands;
  }

  /** Validation rows in random order, each to be predicted without the fold that hides it. */
  public static final class HeldOut {
    public int[] rows;
    public double[] weights;

    /** Rows with the same number are not independent. */
    public int[] clusters;

    /** The rows that each fold hides, ascending. */
    public int[][] hidden;
  }

  /** Validation scores. A blend has one for each candidate, and last its own. */
  static final class Scores {
    /** Null for the guest. */
    String[] names;

    double[] shares;
    double[] correct;
    double[] losses;

    /** In a race, the number of rows that each candidate predicted. */
    int[] rows;
  }

  /** Where the table is in some samples of a file. It has one entry, or none without a record. */
  public static final class Layout {
    public int[] samples;
    public int[] names;
    public boolean[] lacksFirstName;
  }

  /** What the cells of a file say of each of its columns. */
  public static final class Findings {
    int[] types;

    /** The cells that spoil a column of numbers or dates, or null. */
    public String[] flaws;

    /** How many cells are no gaps, and how many of those are no numbers. */
    public int[] filled;

    public int[] nonNumbers;
    public String[] units;
    public boolean[] hasTimes;

    /** The cells that are gaps even among labels. */
    public String[][] missingLabels;
  }

  /** A column's notation if it is known, or else a cell for which it matters, if there is one. */
  static final class Settled {
    int[] known;
    String[] ambiguous;
  }
}
