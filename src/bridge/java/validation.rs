//! The native methods that validate a WEKA learner: they choose its rows, and judge its answers.

use jni::objects::{JClass, JDoubleArray, JIntArray, JObject};
use jni::sys::{jboolean, jdouble, jint, jlong};
use jni::{Env, EnvUnowned, JValue, jni_mangle, jni_sig, jni_str};

use super::columns::store;
use super::{Outcome, guard, handles, read, read_numbers, write};
use crate::loss::Truth;
use crate::race::{Budget, Race, Standings};
use crate::ranks::Ranks;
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

#[jni_mangle("lazymeta.core.Native")]
pub fn ranks(
    env: EnvUnowned,
    _: JClass,
    scores: JDoubleArray,
    schemes: jint,
    lower_is_better: jboolean,
    level: jdouble,
    out: JObject,
) {
    guard(env, |env| {
        let ranks =
            Ranks::new(&read(env, &scores)?, schemes.max(0) as usize, lower_is_better, level)?;
        store!(env, &out, {
            "means": ranks.means,
            "friedman": [ranks.friedman],
            "criticalDifference": [ranks.critical_difference],
        })
    });
}

/// `learner` is a `lazymeta.core.Race`, whose exceptions are passed on.
#[jni_mangle("lazymeta.core.Native")]
pub fn race(
    env: EnvUnowned,
    _: JClass,
    labels: jint,
    classes: JDoubleArray,
    weights: JDoubleArray,
    clusters: JIntArray,
    total: jdouble,
    search: jdouble,
    candidates: JDoubleArray,
    training_rows: jint,
    learner: JObject,
    out: JObject,
) -> jint {
    guard(env, |env| {
        let rows = read(env, &classes)?.into_iter().zip(read(env, &weights)?);
        let truth = Truth::new(labels.max(0) as usize, rows);
        let (candidates, training_rows) = (read(env, &candidates)?, training_rows.max(0) as usize);
        let budget = Budget { total, search, candidates, training_rows };
        let race = Race::new(truth, read_numbers(env, &clusters)?, budget);
        let Standings { winner, scores } = race.run(|asked, rows, thinning| {
            let asked = write(env, &Vec::from_iter(asked.iter().map(|&it| it as jint)))?;
            let (from, to) = (JValue::Int(rows.start as jint), JValue::Int(rows.end as jint));
            let arguments = [(&asked).into(), from, to, JValue::Int(thinning as jint)];
            let answers =
                env.call_method(&learner, jni_str!("answer"), jni_sig!("([IIII)[D"), &arguments)?;
            let answers = env.cast_local::<JDoubleArray>(answers.l()?)?;
            read(env, &answers)
        })?;
        let stored: Outcome<()> = store!(env, &out, {
            "rows": scores.iter().map(|(rows, _)| *rows as u32),
            "correct": scores.iter().map(|(_, score)| score.correct),
            "losses": scores.iter().map(|(_, score)| score.loss),
        });
        stored.map(|()| winner as jint)
    })
}
