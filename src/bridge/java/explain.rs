//! The native methods that explain any model's answers.

use std::sync::Arc;

use jni::objects::{JClass, JDoubleArray, JIntArray, JObject};
use jni::sys::{jint, jlong};
use jni::{Env, EnvUnowned, jni_mangle, jni_sig, jni_str};

use super::batch::Batch;
use super::columns::store;
use super::handles::{self, Held};
use super::{Outcome, guard, read, read_numbers};
use crate::explain::{Effect, Explainer, Probes};
use crate::model::Model;

#[jni_mangle("lazymeta.core.Native")]
pub fn explainer_of_blend(env: EnvUnowned, _: JClass, handle: jlong) -> jlong {
    guard(env, |_| {
        Ok(handles::insert(Held::Explainer(handles::read_model(handle, Model::explainer)?)))
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn explainer(env: EnvUnowned, _: JClass, handle: jlong, seed: jlong, asker: JObject) -> jlong {
    guard(env, |env| {
        let ask = |probes: &Probes| ask(env, &asker, probes);
        let explainer =
            handles::learn(handle, |dataset, stop| Ok(Explainer::fit(dataset, seed, stop, ask)))??;
        Ok(handles::insert(Held::Explainer(Arc::new(explainer))))
    })
}

/// Has a `lazymeta.core.Probes` answer. If it throws, that exception reaches the caller.
fn ask(env: &mut Env, asker: &JObject, probes: &Probes) -> Outcome<Vec<f64>> {
    let stored: Outcome<()> = store!(env, asker, {
        "firstRows": probes.pairs.iter().map(|pair| pair[0]),
        "secondRows": probes.pairs.iter().map(|pair| pair[1]),
        "swapped": probes.swapped.iter().cloned(),
    });
    stored?;
    let answers = env.call_method(asker, jni_str!("answer"), jni_sig!("()[D"), &[])?.l()?;
    read(env, &env.cast_local::<JDoubleArray>(answers)?)
}

#[jni_mangle("lazymeta.core.Native")]
pub fn unusualness(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    width: jint,
    batch: JObject,
    own: JIntArray,
    out: JObject,
) {
    guard(env, |env| {
        let (batch, own) = (Batch::read(env, &batch)?, read_numbers(env, &own)?);
        let found = handles::explainer(handle)?.unusualness(batch.rows(width as usize)?, &own)?;
        store!(env, &out, {
            "percents": found.iter().map(|it| it.percent),
            "blamed": found.iter().map(|it| Vec::from_iter(it.attributes.iter().map(|&it| it as u32))),
        })
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn reasons(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    width: jint,
    batch: JObject,
    answers: JDoubleArray,
    out: JObject,
) {
    guard(env, |env| {
        let (batch, answers) = (Batch::read(env, &batch)?, read(env, &answers)?);
        let found = handles::explainer(handle)?.effects(batch.rows(width as usize)?, &answers)?;
        store_effects(env, &out, &Vec::from_iter(found.iter().map(|it| it.reasons())))
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn importance(env: EnvUnowned, _: JClass, handle: jlong, out: JObject) {
    guard(env, |env| store_effects(env, &out, &[&handles::explainer(handle)?.importance()]));
}

fn store_effects(env: &mut Env, out: &JObject, lists: &[&[Effect]]) -> Outcome<()> {
    store!(env, out, {
        "attributes": lists.iter().map(|list| Vec::from_iter(list.iter().map(|it| it.attribute as u32))),
        "typicalValues": lists.iter().map(|list| Vec::from_iter(list.iter().map(|it| it.typical))),
        "sizes": lists.iter().map(|list| Vec::from_iter(list.iter().map(|it| it.size))),
    })
}
