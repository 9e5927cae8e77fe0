//! Cells and columns, as pandas, R, Excel and SPSS write them.

use chrono::DateTime;
use lazymeta::cells::Notation::{DayFirst, DecimalComma, DecimalPoint, MonthFirst};
use lazymeta::cells::{Identity, Kind, is_gap};

#[test]
fn reads_numbers() {
    for (text, with_point, with_comma, unit) in [
        ("12", Some(12.0), Some(12.0), ""),
        ("-.5", Some(-0.5), None, ""),
        ("8.500", Some(8.5), Some(8500.0), ""),
        ("0.500", Some(0.5), None, ""),
        ("1,500", Some(1500.0), Some(1.5), ""),
        ("7.108,50", None, Some(7108.5), ""),
        ("1,234,567.5", Some(1234567.5), None, ""),
        ("12,34,567", Some(1234567.0), None, ""),
        ("1\u{00a0}234,5", None, Some(1234.5), ""),
        ("1'234.5", Some(1234.5), None, ""),
        ("1.5E-03", Some(0.0015), None, ""),
        ("1,5e+3", None, Some(1500.0), ""),
        ("\u{2212}3", Some(-3.0), Some(-3.0), ""),
        ("\u{ff11}\u{ff12}", Some(12.0), Some(12.0), ""),
        ("$121,000.50", Some(121000.5), None, "$"),
        ("-$5", Some(-5.0), Some(-5.0), "$"),
        ("($5)", Some(-5.0), Some(-5.0), "$"),
        ("12,5 €", None, Some(12.5), "€"),
        ("EUR 12", Some(12.0), Some(12.0), "EUR"),
        ("12.5%", Some(12.5), None, "%"),
        ("80 km/h", Some(80.0), Some(80.0), "km/h"),
        ("21°C", Some(21.0), Some(21.0), "°C"),
    ] {
        let number = Kind::Number.read(text).expect(text);
        assert_eq!(number.value(DecimalPoint), with_point, "{text}");
        assert_eq!(number.value(DecimalComma), with_comma, "{text}");
        assert_eq!(number.unit, unit, "{text}");
    }
}

#[test]
fn knows_what_is_no_number() {
    for text in [
        "1.2.10",
        "1,2,3",
        "PC 17599",
        "SOC 12",
        "c12",
        "(5",
        "--5",
        "12 34",
        "1-2",
        "\u{0663}",
        "1,23,45.678,9",
        "",
    ] {
        assert_eq!(Kind::Number.read(text), None, "{text}");
    }
}

#[test]
fn knows_gaps() {
    for text in [".", "NA", "NaN", "NaT", "inf", "-Inf", "#DIV/0!", "#NULL!", "#N/A"] {
        assert!(is_gap(text), "{text}");
    }
}

#[test]
fn reads_dates() {
    for (text, order, instant) in [
        ("2024-02-29", MonthFirst, "2024-02-29T00:00:00Z"),
        ("2024/3/1 7:05", DayFirst, "2024-03-01T07:05:00Z"),
        ("2024-04-23 19:56:28.359193+00:00", DayFirst, "2024-04-23T19:56:28.359Z"),
        ("2024-04-23T19:56:28-03:30", DayFirst, "2024-04-23T23:26:28Z"),
        ("2024-04-23T19:56:28.5Z", DayFirst, "2024-04-23T19:56:28.500Z"),
        ("2024-04-23 19:56:28 UTC", DayFirst, "2024-04-23T19:56:28Z"),
        ("1/13/85", MonthFirst, "1985-01-13T00:00:00Z"),
        ("3/2/24 12:30 AM", MonthFirst, "2024-03-02T00:30:00Z"),
        ("3/2/24 1:30:15 pm", DayFirst, "2024-02-03T13:30:15Z"),
        ("01.02.10", MonthFirst, "2010-02-01T00:00:00Z"),
        ("1.2.2010", MonthFirst, "2010-02-01T00:00:00Z"),
        ("13-JAN-1985 10:00:00", MonthFirst, "1985-01-13T10:00:00Z"),
        ("31 Jan 2024", MonthFirst, "2024-01-31T00:00:00Z"),
        ("Friday, March 1, 2024", DayFirst, "2024-03-01T00:00:00Z"),
    ] {
        let expected = DateTime::parse_from_rfc3339(instant).unwrap().timestamp_millis() as f64;
        assert_eq!(Kind::Date.read(text).expect(text).value(order), Some(expected), "{text}");
    }
}

#[test]
fn knows_what_is_no_date() {
    for text in [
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
        "123-1-1",
    ] {
        assert_eq!(Kind::Date.read(text), None, "{text}");
    }
}

#[test]
fn knows_an_id_by_its_name_and_by_the_order_of_the_classes() {
    let identity = |name, rows: u32, class_of: fn(u32) -> u32| {
        let years: Vec<_> = (0..rows).map(|row| f64::from(1990 + row)).collect();
        let classes: Vec<_> = (0..rows).map(|row| f64::from(class_of(row))).collect();
        Identity::of(name, &years, false, &classes, 2).unwrap()
    };
    assert_eq!(identity("year", 30, |row| row % 2), Identity::Consecutive);
    assert_eq!(identity("year", 30, |row| row / 15), Identity::Key);
    assert_eq!(identity("order_no", 30, |row| row % 2), Identity::Key);
    assert_eq!(identity("order_no", 4, |row| row % 2), Identity::Counter);
    assert_eq!(identity("year", 4, |row| row / 2), Identity::Ordinary);
}
