//! The native methods of `lazymeta.core.Native`, where their formats are described.

mod batch;
mod cells;
mod columns;
mod dataset;
mod explain;
mod handles;
mod model;
mod quality;
mod space;
mod validation;

use std::any::Any;
use std::io::IsTerminal;

use jni::errors::ErrorPolicy;
use jni::objects::{JClass, JIntArray, JPrimitiveArray, JString, JThrowable, TypeArray};
use jni::strings::{JNIStr, JNIString};
use jni::sys::{jboolean, jint, jlong};
use jni::{Env, EnvUnowned, JValue, jni_mangle, jni_sig, jni_str};
use serde::de::DeserializeOwned;

use super::panic_message;
use crate::error::Error;
use crate::isa::InstructionSet;
use crate::memory;
use crate::nearest::Exclusion;

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Core(#[from] Error),
    #[error(transparent)]
    Jni(#[from] jni::errors::Error),
}

type Outcome<T> = Result<T, Failure>;

/// The one place where failures become Java exceptions.
struct Throw;

impl<T: Default> ErrorPolicy<T, Failure> for Throw {
    type Captures<'local: 'method, 'method> = ();

    fn on_error<'local: 'method, 'method>(
        env: &mut Env<'local>,
        (): &mut (),
        failure: Failure,
    ) -> jni::errors::Result<T> {
        let class = match &failure {
            _ if env.exception_check() => return Ok(T::default()),
            Failure::Core(Error::BadValue { row, attribute, problem }) => {
                let problem = env.new_string(problem)?;
                let exception = env.new_object(
                    jni_str!("lazymeta/core/BadValueException"),
                    jni_sig!("(IILjava/lang/String;)V"),
                    &[
                        JValue::Int(*row as jint),
                        JValue::Int(*attribute as jint),
                        (&problem).into(),
                    ],
                )?;
                let exception = env.cast_local::<JThrowable>(exception)?;
                // `throw` returns an error even when it succeeds.
                let _ = env.throw(exception);
                return Ok(T::default());
            }
            Failure::Core(Error::Invalid(_)) => jni_str!("java/lang/IllegalArgumentException"),
            _ => jni_str!("java/lang/IllegalStateException"),
        };
        Ok(throw(env, class, &failure.to_string()))
    }

    fn on_panic<'local: 'method, 'method>(
        env: &mut Env<'local>,
        (): &mut (),
        payload: Box<dyn Any + Send>,
    ) -> jni::errors::Result<T> {
        Ok(throw(env, jni_str!("java/lang/IllegalStateException"), &panic_message(&*payload)))
    }
}

fn throw<T: Default>(env: &mut Env, class: &JNIStr, message: &str) -> T {
    // `throw_new` returns an error even when it succeeds.
    let _ = env.throw_new(class, JNIString::new(message));
    T::default()
}

fn guard<'local, T: Default + 'local>(
    mut env: EnvUnowned<'local>,
    body: impl FnOnce(&mut Env<'local>) -> Outcome<T>,
) -> T {
    env.with_env(body).resolve::<Throw>()
}

/// Copies an array, so that the collector is never held up. `null` reads as empty.
fn read<T: TypeArray + Default>(env: &Env, array: &JPrimitiveArray<T>) -> Outcome<Vec<T>> {
    if array.is_null() {
        return Ok(Vec::new());
    }
    let mut values = memory::filled(T::default(), array.len(env)?)?;
    array.get_region(env, 0, &mut values)?;
    Ok(values)
}

fn write<'local, T: TypeArray>(
    env: &mut Env<'local>,
    values: &[T],
) -> Outcome<JPrimitiveArray<'local, T>> {
    let array = JPrimitiveArray::new(env, values.len())?;
    array.set_region(env, 0, values)?;
    Ok(array)
}

/// Java has only signed integers. A negative one becomes too large to be valid.
fn read_numbers(env: &Env, array: &JIntArray) -> Outcome<Vec<u32>> {
    Ok(read(env, array)?.into_iter().map(i32::cast_unsigned).collect())
}

fn parse<T: DeserializeOwned>(env: &Env, document: &JString) -> Outcome<T> {
    Ok(serde_json::from_str(&document.try_to_string(env)?).map_err(Error::from)?)
}

fn exclusions(env: &Env, codes: &JIntArray) -> Outcome<Vec<Exclusion>> {
    let decode =
        |code: jint| Exclusion { row: u32::try_from(code >> 1).ok(), identical: code & 1 == 1 };
    Ok(memory::collect(read(env, codes)?.into_iter().map(decode))?)
}

#[jni_mangle("lazymeta.core.Native")]
pub fn instruction_set<'local>(env: EnvUnowned<'local>, _: JClass) -> JString<'local> {
    guard(env, |env| Ok(env.new_string(InstructionSet::best().name())?))
}

#[jni_mangle("lazymeta.core.Native")]
pub fn stderr_is_terminal(_: EnvUnowned, _: JClass) -> jboolean {
    std::io::stderr().is_terminal()
}

#[jni_mangle("lazymeta.core.Native")]
pub fn help_received(_: EnvUnowned, _: JClass) -> jlong {
    crate::threads::help_received().cast_signed()
}
