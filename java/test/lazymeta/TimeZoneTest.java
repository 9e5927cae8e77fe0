package lazymeta;

import static lazymeta.Samples.built;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.TimeZone;
import lazymeta.data.WallClock;
import lazymeta.engine.Assessment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SerializationHelper;

/** No answer depends on the zone of the machine that read, saved or loaded. */
class TimeZoneTest {
  private static final String TOKYO = "Asia/Tokyo";
  private static final String NEW_YORK = "America/New_York";

  private final TimeZone own = TimeZone.getDefault();

  @AfterEach
  void comeHome() {
    TimeZone.setDefault(own);
  }

  /** Every third hour around New York's change to summer time. The shop is open by day. */
  private static Instances readIn(String zone, String target) throws IOException {
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    StringBuilder arff =
        new StringBuilder("@relation r\n@attribute when date yyyy-MM-dd'T'HH:mm\n")
            .append("@attribute open {no,yes}\n@data\n");
    for (int step = 0; step < 80; step++) {
      LocalDateTime time = LocalDateTime.of(2024, 3, 5, 0, 0).plusHours(3 * step);
      arff.append(time).append(time.getHour() >= 9 && time.getHour() <= 18 ? ",yes\n" : ",no\n");
    }
    Instances data =
        new Instances(
            new StringReader(
                arff.toString().replace("yyyy-MM-dd'T'HH:mm", "\"yyyy-MM-dd'T'HH:mm\"")));
    data.setClass(data.attribute(target));
    return data;
  }

  @ParameterizedTest
  @ValueSource(strings = {"LazyBlend", "LazyMeta -K 3" + Samples.BAYES, "LazyMeta -K 3"})
  void aModelFromTokyoAnswersAlikeInNewYork(String scheme) throws Exception {
    Instances tokyo = readIn(TOKYO, "open");
    AbstractClassifier model = built(scheme, tokyo);
    double[][] expected = model.distributionsForInstances(tokyo);

    Instances newYork = readIn(NEW_YORK, "open");
    LazyClassifier loaded = (LazyClassifier) AbstractClassifier.makeCopy(model);
    assertArrayEquals(expected, loaded.distributionsForInstances(newYork));
    assertArrayEquals(expected, Samples.rowByRow(built(scheme, newYork), newYork));

    loaded.updateClassifier(newYork.lastInstance());
    Instances rows = loaded.model().training().rows();
    assertEquals(Instant.parse("2024-03-05T00:00:00Z").toEpochMilli(), rows.get(0).value(0));
    assertEquals(Instant.parse("2024-03-14T21:00:00Z").toEpochMilli(), rows.get(80).value(0));
  }

  @Test
  void casesShowTheirDatesAsWritten() throws Exception {
    LazyClassifier model =
        (LazyClassifier) built("LazyMeta -K 1" + Samples.BAYES, readIn(TOKYO, "open"));
    Instance query = readIn(NEW_YORK, "open").get(60);
    Assessment assessment = model.assess(List.of(query)).get(0);
    assertEquals("2024-03-12T12:00", assessment.cases().get(0).row().stringValue(0));
  }

  @Test
  void aDateIsPredictedInTheZoneOfTheQuery() throws Exception {
    AbstractClassifier model =
        built("LazyMeta -W .rules.ZeroR -K 1", new Instances(readIn(TOKYO, "when"), 60, 1));
    Instances newYork = readIn(NEW_YORK, "when");
    assertEquals(newYork.get(60).classValue(), model.classifyInstance(newYork.get(60)));
    assertEquals(newYork.get(60).classValue(), model.distributionsForInstances(newYork)[60][0]);
  }

  @Test
  void aTimeThatTheClocksSkipCountsAsTheHourAfter() throws Exception {
    double skipped = Instant.parse("2024-03-10T02:30:00Z").toEpochMilli();
    Attribute when = readIn(NEW_YORK, "open").attribute("when");
    assertEquals("2024-03-10T03:30", when.formatDate(WallClock.write(when, skipped)));
  }

  @Test
  void aModelOfFormat2TakesDatesAsItDid() throws Exception {
    TimeZone.setDefault(TimeZone.getTimeZone(TOKYO));
    Object[] saved =
        SerializationHelper.readAll("java/test-resources/models/format-2/blend-dates.model");
    Instances queries = WallClock.inLocalZone((Instances) saved[1]);
    queries.addAll((Instances) saved[1]);
    AbstractClassifier copy =
        (AbstractClassifier) AbstractClassifier.makeCopy((AbstractClassifier) saved[0]);
    Samples.assertClose((double[][]) saved[2], copy.distributionsForInstances(queries), 1e-9);
  }
}
