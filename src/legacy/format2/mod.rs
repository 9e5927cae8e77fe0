//! Migrates the fitted state of release 0.2.0 to today's records, which then predict as it did.

mod examples;
mod state;

use serde::de::DeserializeOwned;

use crate::dataset::Dataset;
use crate::error::{Result, require};
use crate::features::label_of;
use crate::numeric::sorted;
use crate::record::{
    BinRecord, BlendRecord, CalibrationRecord, CandidateRecord, ColumnRecord, ColumnsRecord,
    EffortRecord, EncodingRecord, ExamplesRecord, FitRecord, ImputerRecord, LearnedSpaceRecord,
    LinearRecord, MapRecord, MemberRecord, PlanRecord, RecipeRecord, SourceRecord, SpaceKindRecord,
    SpaceRecord, TrendKindRecord, TrendRecord, WarpRecord, WordsRecord, damaged,
};

/// The floor under all labels' scores together.
const FLOOR: f64 = 0.04;

/// Whether some state has this format. Its first byte was 1.
pub fn wrote(bytes: &[u8]) -> bool {
    bytes.first() == Some(&1)
}

/// The options and the number of rows are left at 0, since the host saved them.
pub fn blend(dataset: &Dataset, bytes: &[u8]) -> Result<FitRecord> {
    let (plan, fits): (state::Plan, Vec<state::Fit>) = read(bytes)?;
    let mut migration = Migration::new(dataset, dataset.rows().len())?;
    let members = fits.into_iter().map(|fit| migration.member(fit)).collect();
    let Migration { examples, columns, .. } = migration;
    Ok(FitRecord {
        members: 0,
        seed: 0,
        rows: 0,
        base_rate: examples.open(dataset)?.base_rate(),
        examples,
        columns,
        blend: BlendRecord { plan: migrated(plan, dataset.class()?.labels), members },
        forecast: None,
        imputer: ImputerRecord::default(),
    })
}

pub fn learned_space(dataset: &Dataset, bytes: &[u8]) -> Result<LearnedSpaceRecord> {
    let state::LearnedSpace { kind, space, rows } = read(bytes)?;
    require!(rows <= dataset.rows().len(), "the space was learned from other rows");
    let mut migration = Migration::new(dataset, rows)?;
    let space = migration.space(space);
    Ok(LearnedSpaceRecord { kind, space, columns: migration.columns, examples: migration.examples })
}

pub fn kind_of_space(bytes: &[u8]) -> Result<SpaceKindRecord> {
    read(bytes)
}

fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    require!(wrote(bytes), "this is no model of format 2");
    postcard::from_bytes(&bytes[1..]).map_err(damaged)
}

/// Each label had a threshold of its own. All labels' rows together give today's single one.
fn migrated(plan: state::Plan, labels: usize) -> PlanRecord {
    let candidate =
        |state::Candidate { recipe, calibration, score: (correct, loss), share }| CandidateRecord {
            recipe: recipe.map(|(space, trend, logarithmic)| RecipeRecord {
                space,
                trend: trend.then_some(TrendKindRecord::Linear),
                logarithmic,
                thinning: None,
                effort: EffortRecord::Normal,
            }),
            shrinkage: 0.0,
            calibration: calibration.map_or(
                CalibrationRecord::Factor { factor: 1.0 },
                |[power, slope]| {
                    let (floors, biases) = (vec![FLOOR / labels as f64; labels], vec![0.0; labels]);
                    CalibrationRecord::Softmax { power, slope, floors, biases }
                },
            ),
            correct,
            loss,
            share,
        };
    let of_labels = plan.probabilities.into_values().flatten().map(|probability| -probability);
    let scores = sorted(of_labels.chain(plan.nonconformity_scores));
    PlanRecord {
        predictions: Default::default(),
        candidates: plan.candidates.into_iter().map(candidate).collect(),
        correct: plan.score.0,
        loss: plan.score.1,
        validation_rows: plan.validation_rows,
        least_class: plan.class_range.0,
        greatest_class: plan.class_range.1,
        non_negative: false,
        confidences: (1..=scores.len())
            .map(|rank| rank as f64 / (scores.len() + 1) as f64)
            .collect(),
        nonconformity_scores: scores,
        shift: 0.0,
        residual_size: 1.0,
        zero_up_to: None,
        common_deviation: plan.common_deviation,
        noise_offset: 0.0,
        ramps: Vec::new(),
    }
}

struct Migration<'a> {
    dataset: &'a Dataset,
    examples: ExamplesRecord,
    folds: Vec<usize>,
    columns: ColumnsRecord,
}

impl<'a> Migration<'a> {
    fn new(dataset: &'a Dataset, rows: usize) -> Result<Self> {
        let examples = examples::of(dataset, rows)?;
        Ok(Self {
            dataset,
            folds: examples::folds(dataset, &examples.rows)?,
            examples,
            columns: ColumnsRecord::default(),
        })
    }

    fn member(&mut self, fit: state::Fit) -> MemberRecord {
        let (logarithmic, response_mean, response_deviation) = fit.response;
        MemberRecord {
            space: self.space(fit.space),
            trend: fit.trend.map(|(map, low, high)| TrendRecord {
                map: self.linear(map),
                low,
                high,
            }),
            logarithmic,
            response_mean,
            response_deviation,
            neighbours: fit.neighbours,
            single_precision: false,
        }
    }

    fn space(&mut self, space: state::Space) -> SpaceRecord {
        let state::Space { map, grid_axes, grid_unit, distance, covariance, penalty } = space;
        let map = match map {
            state::Map::Warps(warps) => {
                let warp = |(column, knots, heights)| WarpRecord {
                    column: self.column(column),
                    knots,
                    heights,
                };
                MapRecord::Warps(warps.into_iter().map(warp).collect())
            }
            state::Map::Linear(map) => MapRecord::Linear(self.linear(map)),
            state::Map::Words(state::WordCounts {
                is_word,
                unit,
                borders,
                counts,
                vocabulary,
                bins,
                scale,
            }) => {
                let bins = bins
                    .into_iter()
                    .map(|(rows, words, point)| BinRecord { rows, words, point })
                    .collect();
                let counted = vec![true; self.folds.len()];
                MapRecord::Words(WordsRecord {
                    is_word,
                    unit,
                    borders,
                    counts,
                    vocabulary,
                    bins,
                    scale,
                    counted,
                })
            }
        };
        let (grid_middles, grid_edges) = grid_axes.into_iter().unzip();
        SpaceRecord { map, grid_middles, grid_edges, grid_unit, distance, covariance, penalty }
    }

    fn linear(
        &mut self,
        state::LinearMap { columns, coding, coefficients, origin }: state::LinearMap,
    ) -> LinearRecord {
        let columns = columns.into_iter().map(|column| self.column(column)).collect();
        LinearRecord { columns, coding, coefficients, origin }
    }

    fn column(
        &mut self,
        state::Column { attribute, source, mean, deviation }: state::Column,
    ) -> usize {
        let source = match source {
            state::Source::Number { low, median, high } => {
                SourceRecord::Number { low, median, high }
            }
            state::Source::Gap => SourceRecord::Gap,
            state::Source::Label { label, height } => SourceRecord::Label { label, height },
            state::Source::Encoded(codes) => {
                let own = |(&row, &fold): (&u32, &usize)| {
                    let label = label_of(self.dataset.rows().value(row as usize, attribute));
                    codes
                        .binary_search_by_key(&label, |it| it.0)
                        .map_or(0.0, |at| codes[at].1[fold])
                };
                let out_of_fold = self.examples.rows.iter().zip(&self.folds).map(own).collect();
                let (keys, values) = codes.iter().map(|it| (it.0, it.1[state::FOLDS])).unzip();
                self.columns.encodings.push(EncodingRecord {
                    keys,
                    values,
                    rarities: Vec::new(),
                    out_of_fold,
                });
                SourceRecord::Encoded { encoding: self.columns.encodings.len() - 1 }
            }
        };
        self.columns.columns.push(ColumnRecord { attribute, source, mean, deviation });
        self.columns.columns.len() - 1
    }
}
