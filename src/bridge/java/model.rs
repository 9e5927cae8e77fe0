//! The native methods of LazyBlend's model.

use jni::objects::{JByteArray, JClass, JDoubleArray, JIntArray, JObject, JString};
use jni::sys::{jboolean, jdouble, jint, jlong};
use jni::{Env, EnvUnowned, jni_mangle};

use super::batch::Batch;
use super::columns::{numbers, store};
use super::validation::store_held_out;
use super::{Outcome, guard, handles, parse, read, read_numbers, write};
use crate::blend::{Answer, Case, Certainty, Part};
use crate::legacy::format2;
use crate::model::{self, BlendOptions, Model, Queries};

#[jni_mangle("lazymeta.core.Native")]
pub fn held_out_of_blend(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    options: JString,
    out: JObject,
) {
    guard(env, |env| {
        let options: BlendOptions = parse(env, &options)?;
        store_held_out(env, &out, handles::read(handle, |dataset| options.held_out(dataset))?)
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn fit_blend(env: EnvUnowned, _: JClass, handle: jlong, options: JString, guest: JDoubleArray) {
    guard(env, |env| {
        let options: BlendOptions = parse(env, &options)?;
        let guest = (!guest.is_null()).then(|| read(env, &guest)).transpose()?;
        Ok(handles::into_model(handle, |dataset, stop| {
            options.fit_with(dataset, guest.as_deref(), stop)
        })?)
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn restore_blend(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    state: JByteArray,
    options: JString,
    rows: jint,
) {
    guard(env, |env| {
        let (state, options) = (read(env, &state)?, parse(env, &options)?);
        Ok(handles::into_model(handle, |dataset, _| match bytemuck::cast_slice(&state) {
            state if format2::wrote(state) => {
                Model::from_format_2(dataset, state, options, rows as usize)
            }
            state => Model::from_state(dataset, state),
        })?)
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn blend_state<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
) -> JByteArray<'local> {
    guard(env, |env| write(env, bytemuck::cast_slice(&handles::read_model(handle, Model::state)?)))
}

#[jni_mangle("lazymeta.core.Native")]
pub fn blend_bytes(env: EnvUnowned, _: JClass, handle: jlong) -> jlong {
    guard(env, |_| Ok(handles::read_model(handle, |model| Ok(model.bytes() as jlong))?))
}

#[jni_mangle("lazymeta.core.Native")]
pub fn is_outgrown(env: EnvUnowned, _: JClass, handle: jlong) -> jboolean {
    guard(env, |_| Ok(handles::read_model(handle, |model| Ok(model.is_outgrown()))?))
}

#[jni_mangle("lazymeta.core.Native")]
pub fn has_outgrown(_: EnvUnowned, _: JClass, rows: jint, fitted: jint) -> jboolean {
    model::has_outgrown(rows as usize, fitted as usize)
}

#[jni_mangle("lazymeta.core.Native")]
pub fn blend_plan(env: EnvUnowned, _: JClass, handle: jlong, out: JObject) -> jint {
    guard(env, |env| {
        let plan = handles::read_model(handle, |model| Ok(model.validation().clone()))?;
        let scores = || plan.candidates.iter().map(|it| it.score).chain([plan.score]);
        let stored: Outcome<()> = store!(env, &out, {
            "names": plan.candidates.iter().map(|it| it.name()),
            "shares": plan.candidates.iter().map(|it| it.share),
            "correct": scores().map(|it| it.correct),
            "losses": scores().map(|it| it.loss),
        });
        stored.map(|()| plan.validation_rows as jint)
    })
}

/// Reads the arguments that every query has, and keeps something of each answer.
fn answers<T: Send>(
    env: &mut Env,
    handle: jlong,
    (batch, own, guest): (JObject, JIntArray, JDoubleArray),
    keep: impl Fn(Answer) -> T + Sync,
) -> Outcome<Vec<T>> {
    let (batch, own, guest) =
        (Batch::read(env, &batch)?, read_numbers(env, &own)?, read(env, &guest)?);
    Ok(handles::read_model(handle, |model| {
        let rows = batch.rows(model.dataset().rows().width)?;
        model.answers(Queries { rows, own: &own, guest: &guest }, keep)
    })?)
}

#[jni_mangle("lazymeta.core.Native")]
pub fn predict(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    batch: JObject,
    own: JIntArray,
    guest: JDoubleArray,
    out: JObject,
) {
    guard(env, |env| {
        let sizes = |parts: &[Part]| {
            Vec::from_iter(parts.iter().map(|it| it.cases.len() as u32).filter(|&it| it > 0))
        };
        let found = answers(env, handle, (batch, own, guest), |it| (it.values, sizes(&it.parts)))?;
        let (distributions, sizes): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        store!(env, &out, { "distributions": distributions, "localSizes": sizes.concat() })
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn outline(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    batch: JObject,
    own: JIntArray,
    guest: JDoubleArray,
    confidence: jdouble,
    cases: jint,
    out: JObject,
) {
    guard(env, |env| {
        let keep = |answer: Answer| (answer.cases(cases as usize), Outline::of(answer, confidence));
        let (cases, outlines): (Vec<_>, Vec<_>) =
            answers(env, handle, (batch, own, guest), keep)?.into_iter().unzip();
        store_outlines(env, &out, outlines)?;
        store!(env, &out, {
            "caseRows": cases.iter().map(|cases| Vec::from_iter(cases.iter().map(|it| it.0))),
            "caseWeights": cases.iter().map(|cases| Vec::from_iter(cases.iter().map(|it| it.1))),
        })
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn validated(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    batch: JObject,
    confidence: jdouble,
    held_out: JObject,
    out: JObject,
) {
    guard(env, |env| {
        let batch = Batch::read(env, &batch)?;
        let (rows, outlines): (Vec<_>, Vec<_>) = handles::read_model(handle, |model| {
            let found = model.validated(batch.rows(model.dataset().rows().width)?)?;
            Ok(found.map(|(row, answer)| (row.clone(), Outline::of(answer, confidence))).unzip())
        })?;
        store_outlines(env, &out, outlines)?;
        store!(env, &held_out, {
            "rows": rows.iter().map(|it| it.row),
            "weights": rows.iter().map(|it| it.weight),
            "clusters": rows.iter().map(|it| it.cluster),
        })
    });
}

struct Outline {
    certainty: Certainty,
    values: Vec<f64>,
}

impl Outline {
    fn of(answer: Answer, confidence: f64) -> Self {
        Self { certainty: answer.certainty(confidence), values: answer.values }
    }
}

fn store_outlines(env: &mut Env, out: &JObject, outlines: Vec<Outline>) -> Outcome<()> {
    let (mut distributions, mut intervals, mut sets) = (Vec::new(), Vec::new(), Vec::new());
    for Outline { certainty, values } in outlines {
        distributions.push(values);
        match certainty {
            Certainty::Interval(ends) => intervals.push(ends.to_vec()),
            Certainty::Labels(labels) => sets.push(labels),
        }
    }
    store!(env, out, { "distributions": distributions, "intervals": intervals, "labelSets": sets })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn parts(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    batch: JObject,
    own: JIntArray,
    guest: JDoubleArray,
    out: JObject,
) {
    guard(env, |env| {
        let named = |Answer { parts, plan, .. }: Answer| {
            Vec::from_iter(
                parts.into_iter().map(|part| (plan.candidates[part.candidate].name(), part)),
            )
        };
        let (names, mut parts): (Vec<_>, Vec<_>) =
            answers(env, handle, (batch, own, guest), named)?.into_iter().flatten().unzip();
        parts
            .iter_mut()
            .for_each(|part| part.cases.sort_by(|a, b| a.distance.total_cmp(&b.distance)));
        let of_cases = |value: fn(&Case) -> f64| {
            parts.iter().map(move |part| Vec::from_iter(part.cases.iter().map(value)))
        };
        store!(env, &out, {
            "names": names,
            "shares": parts.iter().map(|part| part.share),
            "distributions": parts.iter().map(|part| part.values.clone()),
            "caseRows": parts.iter().map(|part| Vec::from_iter(part.cases.iter().map(|it| it.row))),
            "caseDistances": of_cases(|it| it.distance),
            "caseWeights": of_cases(|it| it.weight),
        })
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn blend_plane<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    batch: JObject,
    basis: jint,
) -> JDoubleArray<'local> {
    guard(env, |env| {
        let batch = Batch::read(env, &batch)?;
        let points = handles::read_model(handle, |model| {
            model.plane(batch.rows(model.dataset().rows().width)?, basis.max(0) as usize)
        })?;
        write(env, &points.unwrap_or_default())
    })
}

/// A row without a class gets WEKA's missing value.
#[jni_mangle("lazymeta.core.Native")]
pub fn suspicion<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    batch: JObject,
) -> JDoubleArray<'local> {
    guard(env, |env| {
        let batch = (!batch.is_null()).then(|| Batch::read(env, &batch)).transpose()?;
        let found = handles::read_model(handle, |model| match &batch {
            Some(batch) => model.suspicion_of(batch.rows(model.dataset().rows().width)?),
            None => model.suspicion(),
        })?;
        write(env, &Vec::from_iter(found.into_iter().map(|it| it.unwrap_or(f64::NAN))))
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn suspects<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    suspicion: JDoubleArray,
    percent: jdouble,
) -> JIntArray<'local> {
    guard(env, |env| {
        let suspicion = Vec::from_iter(
            read(env, &suspicion)?.into_iter().map(|it| (!it.is_nan()).then_some(it)),
        );
        numbers(env, &handles::read_model(handle, |model| model.suspects(&suspicion, percent))?)
    })
}
