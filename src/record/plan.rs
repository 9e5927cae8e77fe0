//! The records of validation's outcome.

use serde::{Deserialize, Serialize};

use super::{ColumnReader, ColumnWriter, SpaceKindRecord, mirror};
use crate::blend::{
    Calibration, Candidate, Conformal, Effort, LabelTerms, NoiseModel, Plan, Prediction, Ramp,
    Recipe, Signal, TrendKind,
};
use crate::error::Result;
use crate::loss::Score;
use crate::validation::Thinning;

mirror!(Effort, EffortRecord { Normal, Longer, LongerOnMoreRows });
mirror!(TrendKind, TrendKindRecord { Linear, Additive });

#[derive(Serialize, Deserialize)]
pub struct PlanRecord {
    pub candidates: Vec<CandidateRecord>,
    pub correct: f64,
    pub loss: f64,
    pub validation_rows: usize,
    pub least_class: f64,
    pub greatest_class: f64,
    pub non_negative: bool,
    pub nonconformity_scores: Vec<f64>,
    pub confidences: Vec<f64>,
    pub shift: f64,
    pub residual_size: f64,
    pub zero_up_to: Option<f64>,
    pub common_deviation: f64,
    pub noise_offset: f64,
    pub ramps: Vec<RampRecord>,
    #[serde(default)]
    pub predictions: PredictionsRecord,
}

/// One entry for each validation row, but `values` has each row's whole answer in turn.
#[derive(Default, Serialize, Deserialize)]
pub struct PredictionsRecord {
    rows: Vec<u32>,
    weights: Vec<f64>,
    clusters: Vec<u32>,
    values: Vec<f64>,
    scales: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct CandidateRecord {
    /// `None` for the guest.
    pub recipe: Option<RecipeRecord>,
    pub shrinkage: f64,
    pub calibration: CalibrationRecord,
    pub correct: f64,
    pub loss: f64,
    pub share: f64,
}

#[derive(Serialize, Deserialize)]
pub struct RecipeRecord {
    pub space: SpaceKindRecord,
    pub trend: Option<TrendKindRecord>,
    pub logarithmic: bool,
    pub thinning: Option<ThinningRecord>,
    pub effort: EffortRecord,
}

#[derive(Serialize, Deserialize)]
pub struct ThinningRecord {
    label: usize,
    share: f64,
}

#[derive(Serialize, Deserialize)]
pub enum CalibrationRecord {
    Factor { factor: f64 },
    Softmax { power: f64, slope: f64, floors: Vec<f64>, biases: Vec<f64> },
}

#[derive(Serialize, Deserialize)]
pub struct RampRecord {
    signal: SignalRecord,
    start: f64,
    end: f64,
    rise: f64,
}

#[derive(Serialize, Deserialize)]
enum SignalRecord {
    Answer,
    Deviation,
    Column { column: usize },
}

impl PlanRecord {
    pub fn of<'a>(plan: &'a Plan, columns: &mut ColumnWriter<'a>) -> Self {
        let Conformal { bounds, noise, shift, residual_size, zero_up_to } = &plan.conformal;
        let ramp = |&Ramp { ref signal, start, end, rise }: &'a Ramp| {
            let signal = match signal {
                Signal::Answer => SignalRecord::Answer,
                Signal::Deviation => SignalRecord::Deviation,
                Signal::Column(column) => SignalRecord::Column { column: columns.number(column) },
            };
            RampRecord { signal, start, end, rise }
        };
        let (nonconformity_scores, confidences) = bounds.iter().copied().unzip();
        Self {
            candidates: plan.candidates.iter().map(CandidateRecord::of).collect(),
            correct: plan.score.correct,
            loss: plan.score.loss,
            validation_rows: plan.validation_rows,
            least_class: plan.class_range.0,
            greatest_class: plan.class_range.1,
            non_negative: plan.non_negative,
            nonconformity_scores,
            confidences,
            shift: *shift,
            residual_size: *residual_size,
            zero_up_to: *zero_up_to,
            common_deviation: noise.common_deviation,
            noise_offset: noise.offset,
            ramps: noise.ramps.iter().map(ramp).collect(),
            predictions: PredictionsRecord::of(&plan.predictions),
        }
    }

    pub fn open(self, columns: &ColumnReader) -> Result<Plan> {
        let ramp = |RampRecord { signal, start, end, rise }| {
            let signal = match signal {
                SignalRecord::Answer => Signal::Answer,
                SignalRecord::Deviation => Signal::Deviation,
                SignalRecord::Column { column } => Signal::Column(columns.get(column)?),
            };
            Ok(Ramp { signal, start, end, rise })
        };
        let ramps = self.ramps.into_iter().map(ramp).collect::<Result<_>>()?;
        Ok(Plan {
            candidates: self.candidates.into_iter().map(CandidateRecord::open).collect(),
            score: Score { correct: self.correct, loss: self.loss },
            validation_rows: self.validation_rows,
            class_range: (self.least_class, self.greatest_class),
            non_negative: self.non_negative,
            predictions: self.predictions.open(),
            conformal: Conformal {
                bounds: self.nonconformity_scores.into_iter().zip(self.confidences).collect(),
                noise: NoiseModel {
                    common_deviation: self.common_deviation,
                    ramps,
                    offset: self.noise_offset,
                },
                shift: self.shift,
                residual_size: self.residual_size,
                zero_up_to: self.zero_up_to,
            },
        })
    }
}

impl PredictionsRecord {
    fn of(all: &[Prediction]) -> Self {
        Self {
            rows: all.iter().map(|it| it.row).collect(),
            weights: all.iter().map(|it| it.weight).collect(),
            clusters: all.iter().map(|it| it.cluster).collect(),
            values: all.iter().flat_map(|it| &it.values).copied().collect(),
            scales: all.iter().map(|it| it.scale).collect(),
        }
    }

    fn open(self) -> Vec<Prediction> {
        let answers = self.values.chunks((self.values.len() / self.rows.len().max(1)).max(1));
        let rows = self.rows.into_iter().zip(self.weights).zip(self.clusters).zip(self.scales);
        let prediction = |((((row, weight), cluster), scale), values): (_, &[f64])| Prediction {
            row,
            weight,
            cluster,
            values: values.to_vec(),
            scale,
        };
        rows.zip(answers).map(prediction).collect()
    }
}

impl CandidateRecord {
    fn of(candidate: &Candidate) -> Self {
        let recipe = |Recipe { space, trend, logarithmic, thinning, effort }| {
            let thinning =
                thinning.map(|Thinning { label, share }| ThinningRecord { label, share });
            RecipeRecord {
                space: space.into(),
                trend: trend.map(Into::into),
                logarithmic,
                thinning,
                effort: effort.into(),
            }
        };
        let calibration = match candidate.calibration {
            Calibration::Factor(factor) => CalibrationRecord::Factor { factor },
            Calibration::Softmax { power, slope, ref labels } => {
                let (floors, biases) = labels.iter().map(|it| (it.floor, it.bias)).unzip();
                CalibrationRecord::Softmax { power, slope, floors, biases }
            }
        };
        let Score { correct, loss } = candidate.score;
        Self {
            recipe: candidate.recipe.map(recipe),
            shrinkage: candidate.shrinkage,
            calibration,
            correct,
            loss,
            share: candidate.share,
        }
    }

    fn open(self) -> Candidate {
        let recipe = |RecipeRecord { space, trend, logarithmic, thinning, effort }| {
            let thinning =
                thinning.map(|ThinningRecord { label, share }| Thinning { label, share });
            Recipe {
                space: space.into(),
                trend: trend.map(Into::into),
                logarithmic,
                thinning,
                effort: effort.into(),
            }
        };
        let calibration = match self.calibration {
            CalibrationRecord::Factor { factor } => Calibration::Factor(factor),
            CalibrationRecord::Softmax { power, slope, floors, biases } => {
                let labels =
                    floors.into_iter().zip(biases).map(|(floor, bias)| LabelTerms { floor, bias });
                Calibration::Softmax { power, slope, labels: labels.collect() }
            }
        };
        let score = Score { correct: self.correct, loss: self.loss };
        Candidate {
            recipe: self.recipe.map(recipe),
            shrinkage: self.shrinkage,
            calibration,
            score,
            share: self.share,
        }
    }
}
