//! Rows as a `lazymeta.core.Batch` holds them.

use jni::objects::{JByteArray, JDoubleArray, JIntArray, JObject};
use jni::{Env, jni_sig, jni_str};

use super::{Outcome, read, read_numbers};
use crate::error::Result;
use crate::memory;
use crate::rows::{Rows, Text};

pub struct Batch {
    values: Vec<f64>,
    /// For sparse rows: where each ends, and then each value's attribute.
    layout: Option<Vec<u32>>,
    texts: Vec<Text>,
}

impl Batch {
    /// From the two arrays alone, which saves a search the time of reading fields.
    pub fn without_texts(env: &Env, values: &JDoubleArray, layout: &JIntArray) -> Outcome<Self> {
        let layout = (!layout.is_null()).then(|| read_numbers(env, layout)).transpose()?;
        Ok(Self { values: read(env, values)?, layout, texts: Vec::new() })
    }

    pub fn read(env: &mut Env, batch: &JObject) -> Outcome<Self> {
        let values = env.get_field(batch, jni_str!("values"), jni_sig!("[D"))?.l()?;
        let layout = env.get_field(batch, jni_str!("layout"), jni_sig!("[I"))?.l()?;
        let bytes = env.get_field(batch, jni_str!("textBytes"), jni_sig!("[B"))?.l()?;
        let lengths = env.get_field(batch, jni_str!("textLengths"), jni_sig!("[I"))?.l()?;
        let bytes = read(env, &env.cast_local::<JByteArray>(bytes)?)?;
        let mut rest: &[u8] = bytemuck::cast_slice(&bytes);
        let text = |length: u32| {
            Text::from(
                String::from_utf8_lossy(rest.split_off(..length as usize).unwrap_or_default())
                    .into_owned(),
            )
        };
        let texts = memory::collect(
            read_numbers(env, &env.cast_local::<JIntArray>(lengths)?)?.into_iter().map(text),
        )?;
        let (values, layout) =
            (env.cast_local::<JDoubleArray>(values)?, env.cast_local::<JIntArray>(layout)?);
        Ok(Self { texts, ..Self::without_texts(env, &values, &layout)? })
    }

    pub fn rows(&self, width: usize) -> Result<Rows<'_>> {
        let rows = match &self.layout {
            None => Rows::flat(width, &self.values),
            Some(layout) => {
                let (ends, attributes) =
                    layout.split_at(layout.len().saturating_sub(self.values.len()));
                Rows::sparse(width, ends, attributes, &self.values)
            }
        };
        Ok(rows?.with_texts(&self.texts))
    }
}
