package lazymeta.render;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import lazymeta.engine.Assessment;
import lazymeta.engine.Explanation;
import lazymeta.engine.Explanation.Neighbour;
import lazymeta.engine.Explanation.Part;
import lazymeta.report.PlainText;
import lazymeta.workbench.ExplainedRow;
import lazymeta.workbench.ListedRow;
import weka.core.Attribute;

/** An explanation as one JSON object. Every field is always there, and null where unknown. */
public final class ExplanationJson {
  private static final JsonSerializer<Double> FINITE_OR_NULL =
      (value, type, context) ->
          Double.isFinite(value) ? new JsonPrimitive(value) : JsonNull.INSTANCE;

  private static final Gson GSON =
      new GsonBuilder()
          .registerTypeAdapter(Double.class, FINITE_OR_NULL)
          .serializeNulls()
          .disableHtmlEscaping()
          .setPrettyPrinting()
          .create();

  private final ExplainedRow row;
  private final Attribute classAttribute;

  public ExplanationJson(ExplainedRow row) {
    this.row = row;
    classAttribute = row.classAttribute();
  }

  @Override
  public String toString() {
    Explanation explanation = row.explanation();
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("row", row.listed().number());
    json.put("id", row.listed().id());
    json.put("leftOut", row.listed().origin == ListedRow.Origin.LEFT_OUT);
    json.put("scheme", row.model().scheme());
    json.put("classAttribute", classAttribute.name());
    json.put("actual", row.listed().actual());
    json.putAll(prediction(explanation.distribution()));
    json.put("prediction", PlainText.decode(classAttribute, row.decision()));
    json.putAll(assessment(row.assessment()));
    json.put("eager", prediction(explanation.eagerDistribution()));
    json.putAll(evidence(explanation.parts().get(0)));
    json.put("members", explanation.parts().stream().map(this::member).toArray());
    return GSON.toJson(json);
  }

  private Map<String, Object> assessment(Assessment assessment) {
    Map<String, Object> json = new LinkedHashMap<>();
    DoubleFunction<Object> end =
        value -> Double.isFinite(value) ? PlainText.decode(classAttribute, value) : null;
    json.put(
        "interval",
        assessment
            .interval()
            .map(ends -> Arrays.stream(ends).mapToObj(end).toArray())
            .orElse(null));
    json.put("possibleLabels", assessment.possibleLabels().orElse(null));
    json.put("unusualness", assessment.unusualness());
    json.put(
        "unusualAttributes",
        assessment.unusualAttributes().stream().map(Attribute::name).toArray());
    json.put(
        "reasonsFor", classAttribute.isNominal() ? classAttribute.value(assessment.label()) : null);
    json.put("average", assessment.average());
    json.put("effects", assessment.effects().stream().map(ExplanationJson::reason).toArray());
    json.put("reasons", assessment.reasons().stream().map(ExplanationJson::reason).toArray());
    json.put("cases", assessment.cases().stream().map(this::neighbour).toArray());
    return json;
  }

  private static Map<String, Object> reason(Assessment.Reason reason) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("attribute", reason.attribute().name());
    json.put("value", PlainText.decode(reason.attribute(), reason.value()));
    json.put("contrast", PlainText.decode(reason.attribute(), reason.contrast()));
    json.put("effect", reason.effect());
    json.put("band", reason.band().stream().map(Attribute::name).toArray());
    json.put("words", reason.words());
    json.put("nearCopies", reason.nearCopies().stream().map(Attribute::name).toArray());
    return json;
  }

  private Map<String, Object> member(Part part) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("name", part.name());
    json.put("share", part.share());
    json.putAll(prediction(part.distribution()));
    json.putAll(evidence(part));
    return json;
  }

  private Map<String, Object> prediction(double[] distribution) {
    Map<String, Double> byLabel = new LinkedHashMap<>();
    for (int label = 0; label < classAttribute.numValues(); label++) {
      byLabel.put(classAttribute.value(label), distribution[label]);
    }
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("prediction", PlainText.decode(classAttribute, row.predicted(distribution)));
    json.put("distribution", classAttribute.isNominal() ? byLabel : null);
    return json;
  }

  private Map<String, Object> evidence(Part part) {
    List<Map<String, Object>> neighbours = part.neighbours().stream().map(this::neighbour).toList();
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("local", part.isLocal());
    json.put("failure", part.failure().map(PlainText::cause).orElse(null));
    json.put("smallestRadius", part.smallestRadius());
    json.put("neighbours", neighbours);
    json.put("model", part.model().toString());
    return json;
  }

  private Map<String, Object> neighbour(Neighbour neighbour) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("row", row.numberOf(neighbour));
    json.put("id", row.ids().areNumbers() ? null : row.ids().of(neighbour));
    json.put("distance", neighbour.distance());
    json.put("copies", neighbour.copies());
    json.put("weight", neighbour.weight());
    json.put("class", PlainText.decode(classAttribute, neighbour.row().classValue()));
    return json;
  }
}
