//! The native methods of `lazymeta.kernel.Native`, where their formats are described.

use std::any::Any;
use std::io::IsTerminal;

use jni::errors::ErrorPolicy;
use jni::objects::{
    JClass, JDoubleArray, JIntArray, JLongArray, JPrimitiveArray, JString, JThrowable, TypeArray,
};
use jni::strings::{JNIStr, JNIString};
use jni::sys::{jboolean, jint, jlong};
use jni::{Env, EnvUnowned, JValue, jni_mangle, jni_sig, jni_str};

use super::{handles, panic_message, unsigned};
use crate::{Dataset, Error, Exclusion, InstructionSet, Neighbourhood, Rows, Settings, memory};

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Kernel(#[from] Error),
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
            Failure::Kernel(Error::BadValue { row, attribute, problem }) => {
                let problem = env.new_string(problem)?;
                let exception = env.new_object(
                    jni_str!("lazymeta/kernel/BadValueException"),
                    jni_sig!("(IILjava/lang/String;)V"),
                    &[
                        JValue::Int(*row as jint),
                        JValue::Int(*attribute as jint),
                        (&problem).into(),
                    ],
                )?;
                let exception = env.cast_local::<JThrowable>(exception)?;
                // Throwing reports success as an error.
                let _ = env.throw(exception);
                return Ok(T::default());
            }
            Failure::Kernel(Error::Invalid(_)) => jni_str!("java/lang/IllegalArgumentException"),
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
    // Throwing reports success as an error.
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

/// The arrays of a `lazymeta.kernel.Batch`.
struct Batch {
    values: Vec<f64>,
    layout: Vec<u32>,
}

impl Batch {
    fn read(env: &Env, values: &JDoubleArray, layout: &JIntArray) -> Outcome<Self> {
        Ok(Self { values: read(env, values)?, layout: unsigned(read(env, layout)?) })
    }

    fn rows(&self, dataset: &Dataset) -> crate::Result<Rows<'_>> {
        let Rows { width, sparse, .. } = dataset.input().rows();
        if sparse.is_none() {
            return Rows::flat(width, &self.values);
        }
        let rows = self.layout.len().saturating_sub(self.values.len());
        let (ends, attributes) = self.layout.split_at(rows);
        Rows::sparse(width, ends, attributes, &self.values)
    }
}

fn exclusions(env: &Env, codes: &JIntArray) -> Outcome<Vec<Exclusion>> {
    let decode =
        |code: jint| Exclusion { row: u32::try_from(code >> 1).ok(), identical: code & 1 == 1 };
    Ok(memory::collect(read(env, codes)?.into_iter().map(decode))?)
}

#[jni_mangle("lazymeta.kernel.Native")]
pub fn instruction_set<'local>(env: EnvUnowned<'local>, _: JClass) -> JString<'local> {
    guard(env, |env| Ok(env.new_string(InstructionSet::best().name())?))
}

#[jni_mangle("lazymeta.kernel.Native")]
pub fn stderr_is_terminal(_: EnvUnowned, _: JClass) -> jboolean {
    std::io::stderr().is_terminal()
}

#[jni_mangle("lazymeta.kernel.Native")]
pub fn create(env: EnvUnowned, _: JClass, settings: JString, rows: jint, values: jlong) -> jlong {
    guard(env, |env| {
        let mut dataset = Dataset::new(Settings::from_json(&settings.try_to_string(env)?)?)?;
        dataset.reserve(rows as usize, values as usize)?;
        Ok(handles::insert(dataset))
    })
}

#[jni_mangle("lazymeta.kernel.Native")]
pub fn learn(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    supervision: JString,
    weights: JDoubleArray,
) -> jlong {
    guard(env, |env| {
        let supervision =
            serde_json::from_str(&supervision.try_to_string(env)?).map_err(Error::from)?;
        let weights = read(env, &weights)?;
        Ok(handles::insert(handles::read(handle, |dataset| dataset.learn(supervision, &weights))?))
    })
}

#[jni_mangle("lazymeta.kernel.Native")]
pub fn stored_values(env: EnvUnowned, _: JClass, handle: jlong) -> jlong {
    guard(env, |_| Ok(handles::read(handle, |dataset| Ok(dataset.rows().values.len() as jlong))?))
}

#[jni_mangle("lazymeta.kernel.Native")]
pub fn free(env: EnvUnowned, _: JClass, handle: jlong) {
    guard(env, |_| {
        handles::remove(handle);
        Ok(())
    });
}

#[jni_mangle("lazymeta.kernel.Native")]
pub fn add(env: EnvUnowned, _: JClass, handle: jlong, values: JDoubleArray, layout: JIntArray) {
    guard(env, |env| {
        let batch = Batch::read(env, &values, &layout)?;
        Ok(handles::write(handle, |dataset| dataset.add(batch.rows(dataset)?))?)
    });
}

#[jni_mangle("lazymeta.kernel.Native")]
pub fn widen(
    env: EnvUnowned,
    _: JClass,
    handle: jlong,
    attributes: JIntArray,
    values: JDoubleArray,
) {
    guard(env, |env| {
        let attributes = read(env, &attributes)?.into_iter().map(|attribute| attribute as usize);
        let pairs = memory::collect(attributes.zip(read(env, &values)?))?;
        Ok(handles::write(handle, |dataset| dataset.widen(&pairs))?)
    });
}

#[jni_mangle("lazymeta.kernel.Native")]
pub fn nearest<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    values: JDoubleArray,
    layout: JIntArray,
    k: jint,
    skip_identical: jboolean,
) -> JLongArray<'local> {
    guard(env, |env| {
        let batch = Batch::read(env, &values, &layout)?;
        let exclusion = [Exclusion { row: None, identical: skip_identical }];
        let k = k.max(0) as usize;
        let found =
            handles::read(handle, |dataset| dataset.nearest(batch.rows(dataset)?, &exclusion, k))?;
        let mut packed = memory::with_capacity(2 * found[0].len())?;
        packed.extend(found[0].iter().flat_map(|n| [n.row.into(), n.sum.to_bits().cast_signed()]));
        write(env, &packed)
    })
}

#[jni_mangle("lazymeta.kernel.Native")]
pub fn select<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    values: JDoubleArray,
    layout: JIntArray,
    excluded: JIntArray,
    neighbourhoods: JString,
) -> JIntArray<'local> {
    guard(env, |env| {
        let (batch, excluded) = (Batch::read(env, &values, &layout)?, exclusions(env, &excluded)?);
        let neighbourhoods = Neighbourhood::list_from_json(&neighbourhoods.try_to_string(env)?)?;
        let sets = handles::read(handle, |dataset| {
            dataset.select(batch.rows(dataset)?, &excluded, &neighbourhoods)
        })?;
        let length = sets.iter().map(|set| 2 + 2 * set.rows.len() + set.order.len()).sum();
        let mut packed = memory::with_capacity(length)?;
        for set in sets {
            let lengths = [set.rows.len() as u32, set.order.len() as u32];
            for part in [&lengths[..], &set.rows, &set.copies, &set.order] {
                packed.extend(part.iter().map(|number| number.cast_signed()));
            }
        }
        write(env, &packed)
    })
}

#[jni_mangle("lazymeta.kernel.Native")]
pub fn relative_distances<'local>(
    env: EnvUnowned<'local>,
    _: JClass,
    handle: jlong,
    values: JDoubleArray,
    layout: JIntArray,
    excluded: JIntArray,
    ranks: JIntArray,
) -> JDoubleArray<'local> {
    guard(env, |env| {
        let (batch, excluded) = (Batch::read(env, &values, &layout)?, exclusions(env, &excluded)?);
        let ranks = memory::collect(read(env, &ranks)?.iter().map(|&rank| rank.max(0) as usize))?;
        let relative = handles::read(handle, |dataset| {
            dataset.relative_distances(batch.rows(dataset)?, &excluded, &ranks)
        })?;
        write(env, &relative)
    })
}
