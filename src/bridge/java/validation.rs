//! The native methods that validate a WEKA learner: they choose its rows, and judge its answers.

use jni::objects::{JClass, JDoubleArray, JIntArray, JObject};
use jni::sys::{jdouble, jint, jlong};
use jni::{Env, EnvUnowned, jni_mangle};

use super::columns::store;
use super::{Outcome, guard, handles, read, read_numbers};
use crate::loss::Truth;
use crate::validation::HeldOut;

#[jni_mangle("lazymeta.core.Native")]
pub fn held_out(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    folds: jint,
    hidden: jdouble,
    rows: jint,
    seed: jlong,
    out: JObject,
) {
    guard(env, |env| {
        let folds = (folds.max(0) as usize, hidden);
        let held_out = handles::read(handle, |dataset| {
            HeldOut::new(dataset, folds, rows.max(0) as usize, seed)
        })?;
        store_held_out(env, &out, held_out)
    });
}

pub fn store_held_out(env: &mut Env, out: &JObject, held_out: HeldOut) -> Outcome<()> {
    let HeldOut { rows, weights, clusters, hidden } = held_out;
    store!(env, out, { "rows": rows, "weights": weights, "clusters": clusters, "hidden": hidden })
}

fn truth(
    env: &Env,
    labels: jint,
    classes: &JDoubleArray,
    weights: &JDoubleArray,
) -> Outcome<Truth> {
    Ok(Truth::new(labels.max(0) as usize, read(env, classes)?.into_iter().zip(read(env, weights)?)))
}

#[jni_mangle("lazymeta.core.Native")]
pub fn score(
    env: EnvUnowned,
    _: JClass,
    labels: jint,
    classes: JDoubleArray,
    weights: JDoubleArray,
    answers: JDoubleArray,
    out: JObject,
) {
    guard(env, |env| {
        let score = truth(env, labels, &classes, &weights)?.score(&read(env, &answers)?);
        store!(env, &out, { "correct": [score.correct], "losses": [score.loss] })
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn gain(
    env: EnvUnowned,
    _: JClass,
    labels: jint,
    classes: JDoubleArray,
    weights: JDoubleArray,
    clusters: JIntArray,
    ours: JDoubleArray,
    theirs: JDoubleArray,
    in_standard_errors: jni::sys::jboolean,
) -> jdouble {
    guard(env, |env| {
        let (ours, theirs, clusters) =
            (read(env, &ours)?, read(env, &theirs)?, read_numbers(env, &clusters)?);
        let (absolute, relative) =
            truth(env, labels, &classes, &weights)?.gain(&ours, &theirs, &clusters);
        Ok(if in_standard_errors { relative } else { absolute })
    })
}
