package lazymeta.files;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Single cells, as pandas, R, Excel and SPSS write them. */
class CellsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "12            | 12        | 12      |",
        "-.5           | -0.5      | NaN     |",
        "8.500         | 8.5       | 8500    |",
        "0.500         | 0.5       | NaN     |",
        "1,500         | 1500      | 1.5     |",
        "7.108,50      | NaN       | 7108.5  |",
        "1,234,567.5   | 1234567.5 | NaN     |",
        "12,34,567     | 1234567   | NaN     |",
        "1\u00a0234,5  | NaN       | 1234.5  |",
        "1'234.5       | 1234.5    | NaN     |",
        "1.5E-03       | 0.0015    | NaN     |",
        "1,5e+3        | NaN       | 1500    |",
        "\u22123       | -3        | -3      |",
        "\uff11\uff12  | 12        | 12      |",
        "$121,000.50   | 121000.5  | NaN     | $",
        "-$5           | -5        | -5      | $",
        "($5)          | -5        | -5      | $",
        "12,5 €        | NaN       | 12.5    | €",
        "EUR 12        | 12        | 12      | EUR",
        "12.5%         | 12.5      | NaN     | %",
        "80 km/h       | 80        | 80      | km/h",
        "21°C          | 21        | 21      | °C",
      })
  void readsNumbers(String text, double withPoint, double withComma, String unit) {
    Quantity number = Numerals.read(text);
    assertEquals(withPoint, number.in(Notation.DECIMAL_POINT));
    assertEquals(withComma, number.in(Notation.DECIMAL_COMMA));
    assertEquals(unit == null ? "" : unit, number.unit);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.2.10",
        "1,2,3",
        "PC 17599",
        "SOC 12",
        "c12",
        "(5",
        "--5",
        "12 34",
        "1-2",
        "\u0663"
      })
  void knowsWhatIsNoNumber(String text) {
    assertNull(Numerals.read(text));
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "NA", "NaN", "NaT", "inf", "-Inf", "#DIV/0!", "#NULL!", "#N/A"})
  void knowsGaps(String text) {
    assertTrue(Numerals.isGap(text));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2024-02-29                       | MONTH_FIRST | 2024-02-29T00:00:00Z",
        "2024/3/1 7:05                    | DAY_FIRST   | 2024-03-01T07:05:00Z",
        "2024-04-23 19:56:28.359193+00:00 | DAY_FIRST   | 2024-04-23T19:56:28.359Z",
        "2024-04-23T19:56:28-03:30        | DAY_FIRST   | 2024-04-23T23:26:28Z",
        "2024-04-23T19:56:28.5Z           | DAY_FIRST   | 2024-04-23T19:56:28.500Z",
        "2024-04-23 19:56:28 UTC          | DAY_FIRST   | 2024-04-23T19:56:28Z",
        "1/13/85                          | MONTH_FIRST | 1985-01-13T00:00:00Z",
        "3/2/24 12:30 AM                  | MONTH_FIRST | 2024-03-02T00:30:00Z",
        "3/2/24 1:30:15 pm                | DAY_FIRST   | 2024-02-03T13:30:15Z",
        "01.02.10                         | MONTH_FIRST | 2010-02-01T00:00:00Z",
        "1.2.2010                         | MONTH_FIRST | 2010-02-01T00:00:00Z",
        "13-JAN-1985 10:00:00             | MONTH_FIRST | 1985-01-13T10:00:00Z",
        "31 Jan 2024                      | MONTH_FIRST | 2024-01-31T00:00:00Z",
        "Friday, March 1, 2024            | DAY_FIRST   | 2024-03-01T00:00:00Z",
      })
  void readsDates(String text, Notation order, Instant expected) {
    assertEquals(expected.toEpochMilli(), Timestamps.read(text).in(order));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-02-30",
        "2023-02-29",
        "30/02/2024",
        "1.2.10",
        "1.10.12",
        "13/13/2024",
        "1 2 24",
        "2024-01-01 24:30",
        "2024-01-01 13:00 PM",
        "Box 1 2024",
        "123-1-1"
      })
  void knowsWhatIsNoDate(String text) {
    assertNull(Timestamps.read(text));
  }
}
