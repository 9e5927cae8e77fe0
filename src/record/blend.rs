//! The records of a fitted blend.

use serde::{Deserialize, Serialize};

use super::{
    ColumnReader, ColumnWriter, ColumnsRecord, ExamplesRecord, LinearRecord, PlanRecord,
    SpaceRecord, damaged,
};
use crate::blend::{self, Blend, Fit, Fitted, Forecast, Member, Recipe, Trend};
use crate::dataset::Dataset;
use crate::error::Result;
use crate::features::{Imputer, Response};
use crate::training::{NEVER, Training};

#[derive(Serialize, Deserialize)]
pub struct FitRecord {
    pub members: usize,
    pub seed: i64,
    pub rows: usize,
    pub base_rate: Vec<f64>,
    pub examples: ExamplesRecord,
    pub columns: ColumnsRecord,
    pub blend: BlendRecord,
    pub forecast: Option<ForecastRecord>,
    pub imputer: ImputerRecord,
}

#[derive(Serialize, Deserialize)]
pub struct BlendRecord {
    pub plan: PlanRecord,
    /// One for each candidate that has a recipe and a share.
    pub members: Vec<MemberRecord>,
}

#[derive(Serialize, Deserialize)]
pub struct ForecastRecord {
    attribute: usize,
    latest: f64,
    horizon: f64,
    blend: BlendRecord,
}

#[derive(Default, Serialize, Deserialize)]
pub struct ImputerRecord {
    attributes: Vec<usize>,
    columns: Vec<usize>,
    donors: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct MemberRecord {
    pub space: SpaceRecord,
    pub trend: Option<TrendRecord>,
    pub logarithmic: bool,
    pub response_mean: f64,
    pub response_deviation: f64,
    pub neighbours: usize,
    #[serde(default)]
    pub single_precision: bool,
}

#[derive(Serialize, Deserialize)]
pub struct TrendRecord {
    pub map: LinearRecord,
    pub low: f64,
    pub high: f64,
}

impl FitRecord {
    pub fn of(fitted: &Fitted, members: usize, seed: i64) -> Self {
        let Fitted { examples, blend, forecast, imputer, rows, base_rate } = fitted;
        let mut columns = ColumnWriter::default();
        Self {
            members,
            seed,
            rows: *rows,
            base_rate: base_rate.clone(),
            examples: ExamplesRecord::of(examples),
            blend: BlendRecord::of(blend, &mut columns),
            forecast: forecast.as_ref().map(|it| ForecastRecord {
                attribute: it.attribute,
                latest: it.latest,
                horizon: it.horizon,
                blend: BlendRecord::of(&it.blend, &mut columns),
            }),
            imputer: ImputerRecord {
                attributes: imputer.attributes.clone(),
                columns: columns.numbers(&imputer.columns),
                donors: imputer.donors.clone(),
            },
            columns: columns.record,
        }
    }

    /// Puts the dataset's rows into the saved spaces.
    pub fn open(self, dataset: &Dataset) -> Result<Fitted> {
        let (examples, columns) = (self.examples.open(dataset)?, self.columns.open()?);
        let training = Training::new(dataset, &examples, &NEVER);
        let forecast = |ForecastRecord { attribute, latest, horizon, blend }| {
            blend.open(training, &columns).map(|blend| Forecast {
                attribute,
                latest,
                horizon,
                blend,
            })
        };
        Ok(Fitted {
            blend: self.blend.open(training, &columns)?,
            forecast: self.forecast.map(forecast).transpose()?,
            imputer: Imputer::new(
                self.imputer.attributes,
                columns.all(&self.imputer.columns)?,
                self.imputer.donors,
            ),
            examples,
            rows: self.rows,
            base_rate: self.base_rate,
        })
    }
}

impl BlendRecord {
    fn of<'a>(blend: &'a Blend, columns: &mut ColumnWriter<'a>) -> Self {
        let members =
            blend.members.iter().map(|member| MemberRecord::of(member, columns)).collect();
        Self { members, plan: PlanRecord::of(&blend.plan, columns) }
    }

    fn open(self, training: Training, columns: &ColumnReader) -> Result<Blend> {
        let plan = self.plan.open(columns)?;
        let recipes: Vec<_> =
            plan.candidates.iter().filter(|it| it.share > 0.0).flat_map(|it| it.recipe).collect();
        if recipes.len() != self.members.len() {
            return Err(damaged("a member is missing"));
        }
        let fits = self
            .members
            .into_iter()
            .zip(recipes)
            .map(|(member, recipe)| member.open(recipe, columns));
        Ok(Blend { members: blend::index(training, fits.collect::<Result<_>>()?, None)?, plan })
    }
}

impl MemberRecord {
    fn of<'a>(member: &'a Member, columns: &mut ColumnWriter<'a>) -> Self {
        let Fit { space, trend, response, neighbours, single_precision, .. } = &member.fit;
        Self {
            space: SpaceRecord::of(space, columns),
            trend: trend.as_ref().map(|&Trend { ref map, fitted_range: (low, high) }| {
                TrendRecord { map: LinearRecord::of(map, columns), low, high }
            }),
            logarithmic: response.logarithmic,
            response_mean: response.mean,
            response_deviation: response.deviation,
            neighbours: *neighbours,
            single_precision: *single_precision,
        }
    }

    fn open(self, recipe: Recipe, columns: &ColumnReader) -> Result<Fit> {
        let trend = |TrendRecord { map, low, high }| {
            map.open(columns).map(|map| Trend { map, fitted_range: (low, high) })
        };
        let Self {
            logarithmic,
            response_mean: mean,
            response_deviation: deviation,
            neighbours,
            single_precision,
            ..
        } = self;
        Ok(Fit {
            recipe,
            space: self.space.open(columns)?,
            trend: self.trend.map(trend).transpose()?,
            response: Response { logarithmic, mean, deviation },
            neighbours,
            single_precision,
        })
    }
}
