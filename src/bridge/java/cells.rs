//! The native methods that work out what the cells of a file hold.

use jni::objects::{JClass, JDoubleArray, JIntArray, JObject, JObjectArray, JString};
use jni::refs::Reference;
use jni::sys::{jboolean, jchar, jint, jlong};
use jni::{Env, EnvUnowned, jni_mangle};

use super::columns::store;
use super::handles::{self, Held};
use super::{Outcome, guard, read};
use crate::cells::{self, Column, Identity, Kind, Layout, Notation, Settled, Survey};
use crate::memory;

/// In the order of `lazymeta.kernel.Notation`. `ColumnType` and `Identity` also cross as ordinals.
const NOTATIONS: [Notation; 4] =
    [Notation::DecimalPoint, Notation::DecimalComma, Notation::DayFirst, Notation::MonthFirst];

type Strings<'local> = JObjectArray<'local, JString<'local>>;

fn notation(ordinal: jint) -> Option<Notation> {
    NOTATIONS.get(ordinal as usize).copied()
}

fn kind(dates: jboolean) -> Kind {
    if dates { Kind::Date } else { Kind::Number }
}

fn optional(env: &Env, text: &JString) -> Outcome<Option<String>> {
    Ok(if text.is_null() { None } else { Some(text.try_to_string(env)?) })
}

/// Converts an array of objects. Only one local reference to them is alive at a time.
fn each<'local, E: Reference + 'local, T>(
    env: &mut Env<'local>,
    array: &JObjectArray<'local, E>,
    mut convert: impl FnMut(&mut Env<'local>, &E::Kind<'local>) -> Outcome<T>,
) -> Outcome<Vec<T>> {
    let len = array.len(env)?;
    let mut converted = memory::with_capacity(len)?;
    for index in 0..len {
        let element = array.get_element(env, index)?;
        converted.push(convert(env, &element)?);
        env.delete_local_ref(element);
    }
    Ok(converted)
}

/// Splits a row that Java has joined, since one string crosses much faster than many.
fn split<'a>(row: &'a str, lengths: &'a [jint]) -> impl Iterator<Item = &'a str> {
    let mut rest = row.chars();
    lengths.iter().map(move |&utf16_length| {
        let (start, mut units) = (rest.as_str(), 0);
        while units < utf16_length as usize
            && let Some(next) = rest.next()
        {
            units += next.len_utf16();
        }
        &start[..start.len() - rest.as_str().len()]
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn layout<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    samples: JObjectArray<'local, JObjectArray<'local, Strings<'local>>>,
    out: JObject,
) {
    guard(env, |env| {
        let samples = each(env, &samples, |env, records| {
            each(env, records, |env, cells| each(env, cells, |env, it| Ok(it.try_to_string(env)?)))
        })?;
        let layout = Layout::of(&samples);
        store!(env, &out, {
            "samples": layout.map(|it| it.sample as u32),
            "names": layout.map(|it| it.names as u32),
            "lacksFirstName": layout.map(|it| it.lacks_first_name),
        })
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn survey(
    env: EnvUnowned,
    _: JClass,
    width: jint,
    separator: jchar,
    named: JIntArray,
) -> jlong {
    guard(env, |env| {
        let named = read(env, &named)?.into_iter().filter_map(notation).collect();
        let separator = char::from_u32(separator.into()).unwrap_or_default();
        Ok(handles::insert(Held::Survey(Survey::new(width as usize, separator, named)?.into())))
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn see(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    row: JString,
    lengths: JIntArray,
    line: jlong,
) {
    guard(env, |env| {
        let (row, lengths) = (row.try_to_string(env)?, read(env, &lengths)?);
        let mut filled = split(&row, &lengths).enumerate().filter(|(_, text)| !text.is_empty());
        Ok(handles::survey(handle, |survey| {
            filled.try_for_each(|(column, text)| {
                survey.see(column, text, format_args!("line: {line}"))
            })
        })?)
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn findings(env: EnvUnowned, _: JClass, handle: jlong, out: JObject) {
    guard(env, |env| {
        let all = handles::survey(handle, |it| memory::collect(it.columns().iter().cloned()))?;
        let columns = || all.iter();
        store!(env, &out, {
            "types": columns().map(|it| it.column_type() as u32),
            "flaws": columns().map(Column::flaw),
            "filled": columns().map(|it| it.filled() as u32),
            "nonNumbers": columns().map(|it| it.non_numbers() as u32),
            "units": columns().map(|it| Some(it.unit().to_owned())),
            "hasTimes": columns().map(Column::has_times),
            "missingLabels": columns().map(|it| Vec::from_iter(it.missing_labels().map(String::from))),
        })
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn compare(env: EnvUnowned, _: JClass, handle: jlong, column: jint, trained: jint) {
    guard(env, |_| {
        let Some(trained) = notation(trained) else { return Ok(()) };
        Ok(handles::survey(handle, |survey| survey.compare(column as usize, trained))?)
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn settle(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    column: jint,
    dates: jboolean,
    trained: jint,
    unit: JString,
    out: JObject,
) {
    guard(env, |env| {
        let unit = optional(env, &unit)?;
        let settled = handles::survey(handle, |survey| {
            survey.settle(column as usize, kind(dates), notation(trained), unit.as_deref())
        })?;
        let (known, ambiguous) = match settled {
            Settled::Known(known) => (NOTATIONS.iter().position(|&it| it == known), None),
            Settled::Irrelevant => (None, None),
            Settled::Ambiguous(cell) => (None, Some(cell)),
        };
        store!(env, &out, { "known": known.map(|it| it as u32), "ambiguous": ambiguous.map(Some) })
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn quantities<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    row: JString,
    lengths: JIntArray,
) -> JDoubleArray<'local> {
    guard(env, |env| {
        let (row, lengths) = (row.try_to_string(env)?, read(env, &lengths)?);
        let values = handles::survey(handle, |survey| {
            let cells = split(&row, &lengths).enumerate();
            let mut values = memory::with_capacity(lengths.len())?;
            values.extend(cells.map(|(column, it)| survey.value(column, it).unwrap_or(f64::NAN)));
            Ok(values)
        })?;
        super::write(env, &values)
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn is_gap(env: EnvUnowned, _: JClass, cell: JString) -> jboolean {
    guard(env, |env| Ok(cells::is_gap(&cell.try_to_string(env)?)))
}

#[jni_mangle("lazymeta.core.Native")]
pub fn is_bare(env: EnvUnowned, _: JClass, cell: JString, date: jboolean) -> jboolean {
    guard(env, |env| {
        Ok(kind(date).read(&cell.try_to_string(env)?).is_some_and(|it| it.unit.is_empty()))
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn identity(
    env: EnvUnowned,
    _: JClass,
    name: JString,
    values: JDoubleArray,
    is_nominal: jboolean,
    classes: JDoubleArray,
    labels: jint,
) -> jint {
    guard(env, |env| {
        let (values, classes) = (read(env, &values)?, read(env, &classes)?);
        let name = name.try_to_string(env)?;
        Ok(Identity::of(&name, &values, is_nominal, &classes, labels.max(0) as usize)? as jint)
    })
}
