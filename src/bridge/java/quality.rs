//! The native methods that judge answers and new rows. Their results cross as JSON, since they are
//! small and nested.

use jni::objects::{JClass, JDoubleArray, JObject, JString};
use jni::sys::{jdouble, jint, jlong};
use jni::{Env, EnvUnowned, jni_mangle};
use serde::Serialize;

use super::batch::Batch;
use super::{guard, handles, read};
use crate::error::Error;
use crate::memory;
use crate::quality::{Outcome, Quality, Yardstick};

/// The numbers that come before each answer in `lazymeta.core.Outcomes`.
const FIELDS: usize = 5;

#[jni_mangle("lazymeta.core.Native")]
pub fn quality<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    outcomes: JDoubleArray,
    trivial: JDoubleArray,
    positive: jint,
    threshold: jdouble,
) -> JString<'local> {
    guard(env, |env| {
        let (numbers, trivial) = (read(env, &outcomes)?, &read(env, &trivial)?);
        let rows = numbers.chunks_exact(FIELDS + trivial.len());
        let outcomes = memory::collect(rows.map(|row| Outcome {
            class: row[0],
            decision: row[1],
            weight: row[2],
            cluster: (row[3] as i32).cast_unsigned(),
            covered: (!row[4].is_nan()).then_some(row[4] > 0.0),
            answer: &row[FIELDS..],
        }))?;
        let threshold = (!threshold.is_nan()).then_some(threshold);
        let yardstick = Yardstick { trivial, positive: positive.try_into().ok(), threshold };
        as_json(env, &Quality::of(&outcomes, yardstick)?)
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn drift<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    width: jint,
    training: JObject,
    new: JObject,
) -> JString<'local> {
    guard(env, |env| {
        let (training, new) = (Batch::read(env, &training)?, Batch::read(env, &new)?);
        let (training, new) = (training.rows(width as usize)?, new.rows(width as usize)?);
        as_json(env, &handles::explainer(handle)?.drift(training, new)?)
    })
}

fn as_json<'local>(
    env: &mut Env<'local>,
    value: &impl Serialize,
) -> super::Outcome<JString<'local>> {
    Ok(env.new_string(serde_json::to_string(value).map_err(Error::from)?)?)
}
