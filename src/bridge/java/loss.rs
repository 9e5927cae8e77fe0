//! The native methods that judge a WEKA learner's predictions.

use jni::objects::{JClass, JDoubleArray, JIntArray};
use jni::sys::jint;
use jni::{Env, EnvUnowned, jni_mangle};

use super::{Outcome, guard, read, write};
use crate::Truth;
use crate::bridge::unsigned;

fn truth(env: &Env, labels: jint, cases: &JDoubleArray) -> Outcome<Truth> {
    let cases = read(env, cases)?;
    Ok(Truth::new(
        labels.max(0) as usize,
        cases.as_chunks().0.iter().map(|&[class, weight]| (class, weight)),
    ))
}

#[jni_mangle("lazymeta.core.Native")]
pub fn score<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    labels: jint,
    cases: JDoubleArray,
    answers: JDoubleArray,
) -> JDoubleArray<'local> {
    guard(env, |env| {
        let score = truth(env, labels, &cases)?.score(&read(env, &answers)?);
        write(env, &[score.correct, score.loss])
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn compare<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    labels: jint,
    cases: JDoubleArray,
    ours: JDoubleArray,
    theirs: JDoubleArray,
    clusters: JIntArray,
) -> JDoubleArray<'local> {
    guard(env, |env| {
        let gain = truth(env, labels, &cases)?.gain(
            &read(env, &ours)?,
            &read(env, &theirs)?,
            &unsigned(read(env, &clusters)?),
        );
        write(env, &<[f64; 2]>::from(gain))
    })
}
