//! The native methods that hold rows and find neighbours.

use jni::objects::{JClass, JDoubleArray, JIntArray, JLongArray, JObject, JString};
use jni::sys::{jboolean, jint, jlong};
use jni::{EnvUnowned, jni_mangle};

use super::batch::Batch;
use super::handles::{self, Held};
use super::{exclusions, guard, parse, read, write};
use crate::dataset::{self, Dataset};
use crate::distance::Distance;
use crate::memory;
use crate::nearest::Exclusion;
use crate::select::Neighbourhood;

#[jni_mangle("lazymeta.core.Native")]
pub fn create(env: EnvUnowned, _: JClass, settings: JString, rows: jint, values: jlong) -> jlong {
    guard(env, |env| {
        let mut dataset = Dataset::new(parse(env, &settings)?)?;
        dataset.reserve(rows as usize, values as usize)?;
        Ok(handles::insert(dataset))
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn in_format1(env: EnvUnowned, _: JClass, handle: jlong, space: JString) -> jlong {
    guard(env, |env| {
        let space = parse(env, &space)?;
        Ok(handles::insert(handles::read(handle, |dataset| dataset.in_format_1(space))?))
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn bytes(env: EnvUnowned, _: JClass, handle: jlong) -> jlong {
    guard(env, |_| Ok(handles::read(handle, |dataset| Ok(dataset.bytes() as jlong))?))
}

#[jni_mangle("lazymeta.core.Native")]
pub fn free(env: EnvUnowned, _: JClass, handle: jlong) {
    guard(env, |_| {
        handles::remove(handle);
        Ok(())
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn add(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    batch: JObject,
    weights: JDoubleArray,
    groups: JDoubleArray,
) {
    guard(env, |env| {
        let (batch, weights, groups) =
            (Batch::read(env, &batch)?, &read(env, &weights)?, &read(env, &groups)?);
        let rows =
            batch.rows(handles::read(handle, |dataset| Ok(dataset.input().rows().width))?)?;
        Ok(handles::write(handle, |held| match held {
            Held::Dataset(dataset) => dataset.add(dataset::Batch { rows, weights, groups }),
            Held::Model(model) => model.extend(dataset::Batch { rows, weights, groups }),
            _ => Err(handles::mistaken()),
        })?)
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn widen(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    attributes: JIntArray,
    values: JDoubleArray,
) {
    guard(env, |env| {
        let attributes = read(env, &attributes)?.into_iter().map(|attribute| attribute as usize);
        let pairs = memory::collect(attributes.zip(read(env, &values)?))?;
        Ok(handles::write(handle, |held| match held {
            Held::Dataset(dataset) => dataset.widen(&pairs),
            _ => Err(handles::mistaken()),
        })?)
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn nearest<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    values: JDoubleArray,
    layout: JIntArray,
    k: jint,
    skip_identical: jboolean,
) -> JLongArray<'local> {
    guard(env, |env| {
        let batch = Batch::without_texts(env, &values, &layout)?;
        let exclusion = [Exclusion { row: None, identical: skip_identical }];
        let k = k.max(0) as usize;
        let found = handles::read(handle, |dataset| {
            dataset.nearest(batch.rows(dataset.input().rows().width)?, &exclusion, k)
        })?;
        let mut packed = memory::with_capacity(2 * found[0].len())?;
        packed.extend(found[0].iter().flat_map(|n| [n.row.into(), n.sum.to_bits().cast_signed()]));
        write(env, &packed)
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn select<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    values: JDoubleArray,
    layout: JIntArray,
    excluded: JIntArray,
    neighbourhoods: JString,
) -> JIntArray<'local> {
    guard(env, |env| {
        let batch = Batch::without_texts(env, &values, &layout)?;
        let neighbourhoods = Neighbourhood::list_from_json(&neighbourhoods.try_to_string(env)?)?;
        let excluded = exclusions(env, &excluded)?;
        let sets = handles::read(handle, |dataset| {
            dataset.select(batch.rows(dataset.input().rows().width)?, &excluded, &neighbourhoods)
        })?;
        let length = sets.iter().map(|set| 2 + 2 * set.rows.len() + set.order.len()).sum();
        let mut packed = memory::with_capacity(length)?;
        for set in sets {
            let lengths = [set.rows.len() as u32, set.order.len() as u32];
            for part in [&lengths[..], &set.rows, &set.copies, &set.order] {
                packed.extend(part.iter().map(|number| number.cast_signed()));
            }
        }
        write(env, &packed)
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn relative_distances<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    values: JDoubleArray,
    layout: JIntArray,
    excluded: JIntArray,
    ranks: JIntArray,
) -> JDoubleArray<'local> {
    guard(env, |env| {
        let (batch, excluded) =
            (Batch::without_texts(env, &values, &layout)?, exclusions(env, &excluded)?);
        let ranks = memory::collect(read(env, &ranks)?.iter().map(|&rank| rank.max(0) as usize))?;
        let relative = handles::read(handle, |dataset| {
            dataset.relative_distances(batch.rows(dataset.input().rows().width)?, &excluded, &ranks)
        })?;
        write(env, &relative)
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn with_unit_length(env: EnvUnowned, _: JClass, handle: jlong) -> jlong {
    guard(env, |_| Ok(handles::insert(handles::read(handle, Dataset::with_unit_length)?)))
}

#[jni_mangle("lazymeta.core.Native")]
pub fn is_manhattan(env: EnvUnowned, _: JClass, handle: jlong) -> jboolean {
    guard(env, |_| {
        Ok(handles::read(handle, |dataset| Ok(dataset.settings.distance == Distance::Manhattan))?)
    })
}
