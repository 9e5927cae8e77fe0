//! LazyBlend's learning: each query gets a kernel ridge model of its nearest rows in each of a few
//! learned spaces, and their answers are averaged. `docs/blend.md` describes the recipe.

mod answer;
mod calibration;
mod conformal;
mod fit;
mod fitting;
mod forecast;
mod kriging;
mod left_out;
mod member;
mod noise;
mod opinion;
mod plan;
mod recipe;
mod shares;
mod suspicion;
mod trend;

pub use answer::{Answer, Answerer, Certainty, Part};
pub use calibration::{Calibration, LabelTerms};
pub use conformal::Conformal;
pub use fit::Fit;
pub use fitting::{Learner, index};
pub use forecast::{Forecast, tells_time};
pub use left_out::LeftOut;
pub use member::{Case, Member};
pub use noise::{NoiseModel, Ramp, Signal};
pub use plan::{Candidate, Plan, Prediction};
pub use recipe::{Effort, Recipe, TrendKind};
pub use suspicion::CONTRADICTED;
pub use trend::Trend;

use crate::features::Imputer;
use crate::training::Examples;

#[derive(Default)]
pub struct Blend {
    pub plan: Plan,
    /// One for each candidate that has a share, but for the guest.
    pub members: Vec<Member>,
}

impl Blend {
    /// The member with the largest share. `None` if the guest is the only one.
    pub fn largest_member(&self) -> Option<&Member> {
        let members = self.members.iter().zip(self.plan.with_share(&self.plan.candidates));
        members.max_by(|a, b| a.1.share.total_cmp(&b.1.share)).map(|it| it.0)
    }
}

/// All that a model has learned from its rows.
pub struct Fitted {
    pub examples: Examples,
    pub blend: Blend,
    pub forecast: Option<Forecast>,
    pub imputer: Imputer,
    /// The number of rows, and their base rate, at the time of the fit.
    pub rows: usize,
    pub base_rate: Vec<f64>,
}
