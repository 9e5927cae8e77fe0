//! The native methods of one learned space, which Java holds as its saved state.

use jni::objects::{JByteArray, JClass, JDoubleArray, JObject, JString};
use jni::sys::{jint, jlong};
use jni::{EnvUnowned, jni_mangle};

use super::batch::Batch;
use super::{guard, handles, parse, read, write};
use crate::model::LearnedSpace;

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
            handles::learn(handle, |dataset, stop| LearnedSpace::fit(dataset, kind, seed, stop))?;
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
        let kind = LearnedSpace::kind_in(bytemuck::cast_slice(&read(env, &state)?))?;
        Ok(env.new_string(kind.name())?)
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn in_space(env: EnvUnowned, _: JClass, handle: jlong, state: JByteArray) -> jlong {
    guard(env, |env| {
        let state = read(env, &state)?;
        let mapped = handles::read(handle, |dataset| {
            LearnedSpace::from_bytes(dataset, bytemuck::cast_slice(&state))?.map(dataset)
        })?;
        Ok(handles::insert(mapped))
    })
}

#[jni_mangle("lazymeta.core.Native")]
pub fn plane<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    state: JByteArray,
    batch: JObject,
    basis: jint,
) -> JDoubleArray<'local> {
    guard(env, |env| {
        let (state, batch) = (read(env, &state)?, Batch::read(env, &batch)?);
        let points = handles::read(handle, |dataset| {
            let space = LearnedSpace::from_bytes(dataset, bytemuck::cast_slice(&state))?;
            space.plane(dataset, batch.rows(dataset.input().rows().width)?, basis.max(0) as usize)
        })?;
        write(env, &points)
    })
}
