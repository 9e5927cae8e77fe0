//! The Adam optimiser (Kingma and Ba), with a normal prior on each parameter.

use fearless_simd::{Level, dispatch};

/// It is large, so that gradients at the level of noise make only small steps.
const EPSILON: f64 = 0.2;
const MOMENTUM_DECAY: f64 = 0.7;
const SQUARES_DECAY: f64 = 0.95;

#[derive(Clone, Copy)]
pub struct Parameter {
    /// The learning rate, which is roughly its largest step.
    pub rate: f64,
    /// The standard deviation of its prior, around 0.
    pub prior_deviation: f64,
}

pub struct Adam {
    parameters: Vec<Parameter>,
    values: Vec<f64>,
    momentum: Vec<f64>,
    squares: Vec<f64>,
    taken: i32,
    steps: usize,
    batches: f64,
}

impl Adam {
    /// An optimiser for `steps` steps. The prior is divided among the `batches` batches of the
    /// data.
    pub fn new(parameters: Vec<Parameter>, steps: usize, batches: f64) -> Self {
        let zeros = || vec![0.0; parameters.len()];
        Self {
            values: zeros(),
            momentum: zeros(),
            squares: zeros(),
            parameters,
            taken: 0,
            steps,
            batches,
        }
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// Takes the gradient of one batch's negative log likelihood.
    pub fn step(&mut self, gradient: &[f64], level: Level) {
        if !gradient.iter().fold(true, |finite, slope| finite & slope.is_finite()) {
            return;
        }
        // Steps shrink to nothing in the second half, which averages out the batches.
        let pace = (2.0 * (1.0 - f64::from(self.taken) / self.steps as f64)).min(1.0);
        self.taken += 1;
        let pace = pace / (1.0 - MOMENTUM_DECAY.powi(self.taken));
        let unbias = 1.0 / (1.0 - SQUARES_DECAY.powi(self.taken));
        dispatch!(level, _ => {
                let moments = self.momentum.iter_mut().zip(&mut self.squares);
                let parameters = self.values.iter_mut().zip(&self.parameters);
                for (((value, parameter), (momentum, squares)), slope) in parameters.zip(moments).zip(gradient) {
                    let slope = slope + *value / (parameter.prior_deviation.powi(2) * self.batches);
                    *momentum += (1.0 - MOMENTUM_DECAY) * (slope - *momentum);
                    *squares += (1.0 - SQUARES_DECAY) * (slope * slope - *squares);
                    *value -= pace * parameter.rate * *momentum / ((*squares * unbias).sqrt() + EPSILON);
                }
        });
    }
}
