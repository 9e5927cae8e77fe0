//! A model as bytes, for this or any later release. Loading fits nothing.

use super::{BlendOptions, Model};
use crate::dataset::Dataset;
use crate::error::Result;
use crate::legacy::format2;
use crate::record::{self, FitRecord, ModelRecord, RowsRecord};
use crate::settings::Settings;

impl Model {
    /// The whole model, with its training rows.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        record::to_bytes(&self.whole_record()?)
    }

    /// Opens what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::open(record::from_bytes(bytes)?, 0)
    }

    /// All but the rows, for a host that saves those in a form of its own.
    pub fn state(&self) -> Result<Vec<u8>> {
        record::to_bytes(&self.record())
    }

    /// Joins a [state](Self::state) with its rows again.
    pub fn from_state(dataset: Dataset, state: &[u8]) -> Result<Self> {
        Self::of_record(dataset, record::from_bytes(state)?)
    }

    /// The same for a state of model format 2, which lacks its options and its number of rows.
    pub fn from_format_2(
        dataset: Dataset,
        state: &[u8],
        options: BlendOptions,
        rows: usize,
    ) -> Result<Self> {
        let BlendOptions { members, seed } = options;
        let record = FitRecord { members, seed, rows, ..format2::blend(&dataset, state)? };
        Self::of_record(dataset, record)
    }

    pub(crate) fn whole_record(&self) -> Result<ModelRecord> {
        Ok(ModelRecord { rows: RowsRecord::of(&self.dataset)?, fit: self.record() })
    }

    pub(crate) fn open(ModelRecord { rows, fit }: ModelRecord, threads: usize) -> Result<Self> {
        Self::of_record(rows.open(Settings { threads, ..Settings::default() })?, fit)
    }

    fn record(&self) -> FitRecord {
        FitRecord::of(&self.fitted, self.options.members, self.options.seed)
    }

    fn of_record(dataset: Dataset, record: FitRecord) -> Result<Self> {
        let options = BlendOptions { members: record.members, seed: record.seed };
        let fitted = record.open(&dataset)?;
        Ok(Self::new(dataset, options, fitted))
    }
}
