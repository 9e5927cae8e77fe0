package lazymeta.files;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import lazymeta.engine.Explanation.Neighbour;
import lazymeta.options.Options;
import lazymeta.report.PlainText;
import weka.core.Attribute;
import weka.core.Instances;

/** What the training rows are called: by the column that {@code -id} names, or by their numbers. */
public final class RowIds {
  public static final RowIds NUMBERS = new RowIds(new String[] {"row"});

  /** The number of a row that a filter made up. */
  public static final int NONE = 0;

  /** The column's name, and then the ID of each row. */
  private final String[] texts;

  /**
   * Each row's number in the user's data, by its number in the scheme. Empty if the scheme saw the
   * user's rows unchanged.
   */
  private final int[] origins;

  public RowIds(String[] texts) {
    this(texts, new int[0]);
  }

  private RowIds(String[] texts, int[] origins) {
    this.texts = texts;
    this.origins = origins;
  }

  public RowIds withOrigins(int[] traced) {
    return new RowIds(texts, traced);
  }

  public int[] origins() {
    return origins;
  }

  /** A case's number in the user's data, or {@link #NONE}. */
  public int numberOf(Neighbour neighbour) {
    return numberOf(neighbour.number());
  }

  /** The same for a row's number in the innermost scheme. */
  public int numberOf(int inner) {
    return inner < origins.length ? origins[inner] : inner;
  }

  public String of(Neighbour neighbour) {
    return ofInner(neighbour.number());
  }

  /** The ID of a row, by its number in the innermost scheme. */
  public String ofInner(int inner) {
    int number = numberOf(inner);
    return number == NONE ? "?" : of(number);
  }

  /** The IDs in the named column, or the rows' numbers if the name is empty. */
  public static RowIds of(Instances data, String name) {
    if (name.isEmpty()) {
      return NUMBERS;
    }
    int place = new LoadedTable(data).columnOf(name);
    if (place < 0 || place == data.classIndex()) {
      throw Options.refusal("id", "the name of a column other than the class", name);
    }
    Attribute column = data.attribute(place);
    Stream<String> ids =
        data.stream()
            .map(row -> Objects.toString(PlainText.verbatim(column, row.value(column)), ""));
    return new RowIds(Stream.concat(Stream.of(column.name()), ids).toArray(String[]::new));
  }

  /** Whether some rows share an ID, so that the IDs divide them into groups. */
  public boolean repeat() {
    List<String> ids = Stream.of(texts).skip(1).filter(id -> !id.isEmpty()).toList();
    int distinct = new HashSet<>(ids).size();
    return distinct > 1 && distinct < ids.size();
  }

  /** The column's name and the IDs, as a model file stores them. */
  public String[] texts() {
    return texts;
  }

  /** The column's name. */
  public String name() {
    return texts[0];
  }

  public boolean areNumbers() {
    return texts.length == 1;
  }

  /** The ID of the row with this number, from 1. */
  public String of(int number) {
    return number < texts.length ? texts[number] : Integer.toString(number);
  }
}
