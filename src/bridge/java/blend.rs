//! The native methods that learn: a blend, one space, or a profile.

use jni::objects::{JByteArray, JClass, JDoubleArray, JIntArray, JString};
use jni::sys::{jboolean, jdouble, jint, jlong};
use jni::{EnvUnowned, jni_mangle};

use super::{Batch, guard, parse, read, write};
use crate::bridge::{handles, unsigned};
use crate::{Answer, Blend, LearnedSpace, Plan, Profile};

#[jni_mangle("lazymeta.core.Native")]
pub fn validation_rows<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    options: JString,
) -> JIntArray<'local> {
    guard(env, |env| {
        let options = parse(env, &options)?;
        let rows = handles::read(handle, |dataset| Blend::validation_rows(dataset, options))?;
        write(env, bytemuck::cast_slice(&rows))
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn fit_blend<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    options: JString,
    guest: JDoubleArray,
) -> JByteArray<'local> {
    guard(env, |env| {
        let options = parse(env, &options)?;
        let guest = (!guest.is_null()).then(|| read(env, &guest)).transpose()?;
        handles::set_blend(handle, |dataset, stop| {
            Blend::fit(dataset, options, guest.as_deref(), stop)
        })?;
        write(env, bytemuck::cast_slice(&handles::read_blend(handle, |_, blend| blend.to_bytes())?))
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn restore_blend(env: EnvUnowned, _: JClass, handle: jlong, state: JByteArray) {
    guard(env, |env| {
        let state = read(env, &state)?;
        Ok(handles::set_blend(handle, |dataset, _| {
            Blend::from_bytes(dataset, bytemuck::cast_slice(&state))
        })?)
    });
}

#[jni_mangle("lazymeta.core.Native")]
pub fn blend_bytes(env: EnvUnowned, _: JClass, handle: jlong) -> jlong {
    guard(env, |_| Ok(handles::read_blend(handle, |_, blend| Ok(blend.bytes() as jlong))?))
}

#[jni_mangle("lazymeta.core.Native")]
pub fn blend_plan<'local>(env: EnvUnowned<'local>, _: JClass, handle: jlong) -> JString<'local> {
    guard(env, |env| {
        let plan = handles::read_blend(handle, |_, blend| Ok(blend.plan().clone()))?;
        let mut lines =
            vec![format!("{} {} {}", plan.score.correct, plan.score.loss, plan.validation_rows)];
        lines.extend(plan.candidates.iter().map(|it| {
            format!(
                "{} {} {} {}",
                it.score.correct,
                it.score.loss,
                it.share,
                it.name().unwrap_or_default()
            )
        }));
        Ok(env.new_string(lines.join("\n"))?)
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn predict<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    values: JDoubleArray,
    layout: JIntArray,
    own: JIntArray,
    guest: JDoubleArray,
    confidence: jdouble,
    with_parts: jboolean,
) -> JDoubleArray<'local> {
    guard(env, |env| {
        let (batch, guest) = (Batch::read(env, &values, &layout)?, read(env, &guest)?);
        let own = unsigned(read(env, &own)?);
        let answers = handles::read_blend(handle, |dataset, blend| {
            let labels = dataset.class()?.labels;
            blend.answer(dataset, (batch.rows(dataset)?, &own), &guest, |answer| {
                packed(blend.plan(), labels, answer, (confidence, with_parts))
            })
        })?;
        write(env, &answers.concat())
    })
}

/// As `lazymeta.core.BlendAnswer` reads it.
fn packed(
    plan: &Plan,
    labels: usize,
    answer: Answer,
    (confidence, with_parts): (f64, bool),
) -> Vec<f64> {
    const CASES: usize = 5;
    let explain = !confidence.is_nan();
    let certainty = match labels {
        _ if !explain => Vec::new(),
        0 => plan.interval(&answer, confidence).to_vec(),
        _ => plan.possible_labels(&answer, confidence).into_iter().map(f64::from).collect(),
    };
    let cases = if explain { answer.weightiest(CASES) } else { Vec::new() };
    let Answer { mut values, parts, .. } = answer;
    values.push(certainty.len() as f64);
    values.extend(certainty);
    values.push(cases.len() as f64);
    values.extend(cases.into_iter().flat_map(|(row, weight)| [row.into(), weight]));
    values.push(parts.len() as f64);
    for mut part in parts {
        values.extend([part.candidate as f64, part.share, part.cases.len() as f64]);
        if with_parts {
            values.extend(part.values);
            part.cases.sort_by(|a, b| a.distance.total_cmp(&b.distance).then(a.row.cmp(&b.row)));
            values.extend(part.cases.iter().flat_map(|it| [it.row.into(), it.distance, it.weight]));
        }
    }
    values
}

#[jni_mangle("lazymeta.core.Native")]
pub fn learn_space<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    kind: JString,
    seed: jlong,
) -> JByteArray<'local> {
    guard(env, |env| {
        let kind = parse(env, &kind)?;
        let learned =
            handles::fit(handle, |dataset, stop| LearnedSpace::fit(dataset, kind, seed, stop))?;
        write(env, bytemuck::cast_slice(&learned.map_or(Ok(Vec::new()), |it| it.to_bytes())?))
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn name_of_space<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    state: JByteArray,
) -> JString<'local> {
    guard(env, |env| {
        let learned = LearnedSpace::from_bytes(bytemuck::cast_slice(&read(env, &state)?))?;
        Ok(env.new_string(learned.kind.name())?)
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn in_space(env: EnvUnowned, _: JClass, handle: jlong, state: JByteArray) -> jlong {
    guard(env, |env| {
        let learned = LearnedSpace::from_bytes(bytemuck::cast_slice(&read(env, &state)?))?;
        Ok(handles::insert(handles::read(handle, |dataset| dataset.in_space(learned))?))
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn sketch<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    values: JDoubleArray,
    layout: JIntArray,
    own: JIntArray,
) -> JDoubleArray<'local> {
    guard(env, |env| {
        let (batch, own) = (Batch::read(env, &values, &layout)?, unsigned(read(env, &own)?));
        let answers = handles::read_blend(handle, |dataset, blend| {
            blend.sketch(dataset, (batch.rows(dataset)?, &own))
        })?;
        write(env, &answers.unwrap_or_default())
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn plane<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    values: JDoubleArray,
    layout: JIntArray,
    space: JByteArray,
    basis: jint,
) -> JDoubleArray<'local> {
    guard(env, |env| {
        let (batch, basis) = (Batch::read(env, &values, &layout)?, basis.max(0) as usize);
        let points = if space.is_null() {
            handles::read_blend(handle, |dataset, blend| {
                blend.plane(dataset, batch.rows(dataset)?, basis)
            })?
        } else {
            let learned = LearnedSpace::from_bytes(bytemuck::cast_slice(&read(env, &space)?))?;
            Some(handles::read(handle, |dataset| {
                learned.plane(dataset, batch.rows(dataset)?, basis)
            })?)
        };
        write(env, &points.unwrap_or_default())
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn profile(env: EnvUnowned, _: JClass, handle: jlong, seed: jlong) -> jlong {
    guard(env, |_| {
        Ok(handles::insert_profile(handle, |dataset, stop| Profile::fit(dataset, seed, stop))?)
    })
}

/// As `lazymeta.core.Profile` reads it.
#[jni_mangle("lazymeta.core.Native")]
pub fn judge<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    values: JDoubleArray,
    layout: JIntArray,
    own: JIntArray,
    most: jint,
) -> JDoubleArray<'local> {
    guard(env, |env| {
        let (batch, own) = (Batch::read(env, &values, &layout)?, unsigned(read(env, &own)?));
        let found = handles::read_profile(handle, |dataset, profile| {
            profile.judge((batch.rows(dataset)?, &own), most.max(0) as usize)
        })?;
        let mut packed = Vec::new();
        for (unusualness, contrasts) in found {
            packed.extend([
                unusualness.percent,
                unusualness.attributes.len() as f64,
                contrasts.len() as f64,
            ]);
            packed.extend(unusualness.attributes.iter().map(|&attribute| attribute as f64));
            packed.extend(contrasts.iter().flat_map(|it| [it.attribute as f64, it.value]));
        }
        write(env, &packed)
    })
}
