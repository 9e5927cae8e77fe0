//! The native methods that explain any model's answers.

use std::sync::Arc;

use jni::objects::{JClass, JDoubleArray, JIntArray, JObject};
use jni::sys::{jint, jlong};
use jni::{Env, EnvUnowned, jni_mangle, jni_sig, jni_str};

use super::batch::Batch;
use super::columns::store;
use super::handles::{self, Held};
use super::{Outcome, guard, read, read_numbers};
use crate::explain::{Explainer, Probes};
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
        let explainer = handles::learn(handle, |dataset, stop| {
            Ok(Explainer::fit(dataset, (seed, Explainer::FEW_PROBES), stop, ask))
        })??;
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

/// A negative label stands for none.
#[jni_mangle("lazymeta.core.Native")]
pub fn effects(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    width: jint,
    batch: JObject,
    answers: JDoubleArray,
    label: jint,
    out: JObject,
) {
    guard(env, |env| {
        let (batch, answers) = (Batch::read(env, &batch)?, read(env, &answers)?);
        let rows = batch.rows(width as usize)?;
        let found = handles::explainer(handle)?.effects(rows, &answers, label.try_into().ok())?;
        let effects = || found.iter().flat_map(|it| &it.effects);
        let worded = || (0_u32..).zip(effects()).filter(|it| !it.1.words.is_empty());
        store!(env, &out, {
            "labels": found.iter().map(|it| it.label as u32),
            "averages": found.iter().map(|it| it.average),
            "reasons": found.iter().map(|it| it.reasons().len() as u32),
            "attributes": effects().map(|it| it.attribute as u32),
            "sizes": effects().map(|it| it.size),
            "worded": worded().map(|it| it.0),
            "words": worded().map(|it| it.1.words.clone()),
        })
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn importance(env: EnvUnowned, _: JClass, handle: jlong, label: jint, out: JObject) {
    guard(env, |env| {
        let explainer = handles::explainer(handle)?;
        let effects = explainer.importance(label.try_into().ok())?;
        let players = || effects.iter().filter_map(|it| explainer.player(it.attribute));
        let numbers = |places: &[usize]| Vec::from_iter(places.iter().map(|&it| it as u32));
        store!(env, &out, {
            "attributes": effects.iter().map(|it| it.attribute as u32),
            "typicalValues": players().map(|it| it.typical),
            "sizes": effects.iter().map(|it| it.size),
            "nearCopies": players().map(|it| numbers(&it.near_copies)),
            "bands": players().map(|it| numbers(it.band.as_slice().as_flattened())),
        })
    });
}
