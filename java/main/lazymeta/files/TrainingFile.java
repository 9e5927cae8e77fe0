package lazymeta.files;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.Instances;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.Remove;

/** The rows of a training file, and what each of its columns is for. */
public final class TrainingFile {
  final String name;
  final Instances all;
  final List<String> notes;

  final Map<String, String> leftOut = new LinkedHashMap<>();

  private final String id;
  private final String group;

  /** {@code id} and {@code group} are names of attributes, or empty. */
  TrainingFile(String name, Instances all, String id, String group, List<String> notes) {
    this.name = name;
    this.all = all;
    this.id = id;
    this.group = group;
    this.notes = notes;
  }

  /** Leaves out some more attributes, though never the class, the ID or the group. */
  void leaveOut(Predicate<Attribute> unwanted, Function<Attribute, String> reason) {
    for (Attribute attribute : Collections.list(all.enumerateAttributes())) {
      if (isInput(attribute) && unwanted.test(attribute)) {
        leftOut.put(attribute.name(), reason.apply(attribute));
      }
    }
  }

  boolean isInput(Attribute attribute) {
    String own = attribute.name();
    return !own.equals(id) && !own.equals(group) && !leftOut.containsKey(own);
  }

  /** One attribute for each of the file's columns, with the class set. */
  public Instances all() {
    return all;
  }

  /** The rows without the columns that are left out. The ID and the group are still there. */
  public Instances rows() throws Exception {
    return rowsWith("");
  }

  /** The same, but with this column in any case. */
  public Instances rowsWith(String kept) throws Exception {
    return without(all, each -> leftOut.containsKey(each.name()) && !each.name().equals(kept));
  }

  /** A copy of the data without some attributes, though never without the class. */
  public static Instances without(Instances data, Predicate<Attribute> unwanted) throws Exception {
    int[] places =
        IntStream.range(0, data.numAttributes())
            .filter(index -> index != data.classIndex() && unwanted.test(data.attribute(index)))
            .toArray();
    if (places.length == 0) {
      return new Instances(data);
    }
    Remove remove = new Remove();
    remove.setAttributeIndicesArray(places);
    remove.setInputFormat(data);
    Instances rest = Filter.useFilter(data, remove);
    rest.setRelationName(data.relationName());
    return rest;
  }

  /** The names of the columns that are not learned from, each with the reason. */
  public Map<String, String> leftOut() {
    return Collections.unmodifiableMap(leftOut);
  }

  /** The column that names the rows, or nothing. */
  public String id() {
    return id;
  }

  /** The column that the user gave as the group, or nothing. */
  public String group() {
    return group;
  }

  /** For a CSV file, a sentence on how to read the class as labels. Otherwise nothing. */
  public String adviceForLabels() {
    String column = ColumnChoices.argument(all.classIndex(), new LoadedTable(all).names());
    return Provenance.isFromCsv(all.classAttribute())
        ? " If its numbers are labels, give -nominal " + column + "."
        : "";
  }

  /** How each column was read. {@code grouping} is the group that is used in the end, or empty. */
  public String summary(String grouping) {
    return new Summary(this, grouping).toString();
  }
}
