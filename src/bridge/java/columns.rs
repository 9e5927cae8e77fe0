//! Results cross into Java as typed columns: each is one array, stored in the field of that name of
//! an object that Java passes in. JNI refuses a field that is missing or has another type.

use jni::objects::{JDoubleArray, JIntArray, JObject, JObjectArray, JString};
use jni::signature::FieldSignature;
use jni::strings::JNIStr;
use jni::{Env, JValue, jni_sig};

use super::{Outcome, write};

/// What a column may hold.
pub trait Cell: Sized {
    const COLUMN: FieldSignature<'static>;

    fn column<'local>(env: &mut Env<'local>, cells: &[Self]) -> Outcome<JObject<'local>>;
}

/// Stores `name: cells` in the object, for each such pair.
macro_rules! store {
    ($env:expr, $object:expr, { $($name:literal: $cells:expr),+ $(,)? }) => {{
        $($crate::bridge::java::columns::store_column($env, $object, jni::jni_str!($name), $cells)?;)+
        Ok(())
    }};
}
pub(super) use store;

pub fn store_column<C: Cell>(
    env: &mut Env,
    object: &JObject,
    name: &JNIStr,
    cells: impl IntoIterator<Item = C>,
) -> Outcome<()> {
    let column = C::column(env, &Vec::from_iter(cells))?;
    env.set_field(object, name, C::COLUMN, JValue::Object(&column))?;
    env.delete_local_ref(column);
    Ok(())
}

pub fn numbers<'local>(env: &mut Env<'local>, values: &[u32]) -> Outcome<JIntArray<'local>> {
    write(env, bytemuck::cast_slice(values))
}

/// An array of objects. Only one local reference to them is alive at a time.
macro_rules! objects {
    ($kind:ty, $env:ident, $cells:ident, |$cell:ident| $make:expr) => {{
        let array = JObjectArray::<$kind>::new($env, $cells.len(), <$kind>::default())?;
        for (index, $cell) in $cells.iter().enumerate() {
            let object = $make;
            array.set_element($env, index, &object)?;
            $env.delete_local_ref(object);
        }
        Ok(array.into())
    }};
}

impl Cell for f64 {
    const COLUMN: FieldSignature<'static> = jni_sig!("[D");

    fn column<'local>(env: &mut Env<'local>, cells: &[Self]) -> Outcome<JObject<'local>> {
        Ok(write(env, cells)?.into())
    }
}

impl Cell for u32 {
    const COLUMN: FieldSignature<'static> = jni_sig!("[I");

    fn column<'local>(env: &mut Env<'local>, cells: &[Self]) -> Outcome<JObject<'local>> {
        Ok(numbers(env, cells)?.into())
    }
}

impl Cell for bool {
    const COLUMN: FieldSignature<'static> = jni_sig!("[Z");

    fn column<'local>(env: &mut Env<'local>, cells: &[Self]) -> Outcome<JObject<'local>> {
        Ok(write(env, cells)?.into())
    }
}

impl Cell for Vec<f64> {
    const COLUMN: FieldSignature<'static> = jni_sig!("[[D");

    fn column<'local>(env: &mut Env<'local>, cells: &[Self]) -> Outcome<JObject<'local>> {
        objects!(JDoubleArray, env, cells, |cell| write(env, cell)?)
    }
}

impl Cell for Vec<u32> {
    const COLUMN: FieldSignature<'static> = jni_sig!("[[I");

    fn column<'local>(env: &mut Env<'local>, cells: &[Self]) -> Outcome<JObject<'local>> {
        objects!(JIntArray, env, cells, |cell| numbers(env, cell)?)
    }
}

impl Cell for Option<String> {
    const COLUMN: FieldSignature<'static> = jni_sig!("[Ljava/lang/String;");

    fn column<'local>(env: &mut Env<'local>, cells: &[Self]) -> Outcome<JObject<'local>> {
        objects!(JString, env, cells, |cell| match cell {
            Some(text) => env.new_string(text)?,
            None => JString::default(),
        })
    }
}

impl Cell for Vec<String> {
    const COLUMN: FieldSignature<'static> = jni_sig!("[[Ljava/lang/String;");

    fn column<'local>(env: &mut Env<'local>, cells: &[Self]) -> Outcome<JObject<'local>> {
        objects!(JObjectArray<JString>, env, cells, |texts| {
            let texts = Vec::from_iter(texts.iter().cloned().map(Some));
            let column = Cell::column(env, &texts)?;
            env.cast_local::<JObjectArray<JString>>(column)?
        })
    }
}
