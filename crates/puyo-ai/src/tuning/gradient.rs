//! Fitting a network to examples, by backpropagation and the AdamW optimiser.

use fearless_simd::dispatch;
use gridfall_grid::Backend;

use crate::evaluate::network::{
    FIRST_OUTPUT, ROW_COUNT, Row, SECOND_BIASES, SECOND_OUTPUT, SECOND_WEIGHTS, WIDTH,
};
use crate::evaluate::{Features, Network};

const MEAN_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
/// Added to the gradient's standard deviation, which keeps the steps of rare features small.
const EPSILON: f32 = 1e-3;

/// A field's features, and the value that it should have.
pub struct Example {
    pub features: Features,
    pub value: f32,
}

/// The running mean and variance of each weight's gradient.
pub struct Optimizer {
    gradient: Vec<Row>,
    mean: Vec<Row>,
    variance: Vec<Row>,
    eps: f32,
    decay: f32,
}

impl Optimizer {
    pub fn new() -> Self {
        let zeros = vec![Row::default(); ROW_COUNT];
        Self {
            gradient: zeros.clone(),
            mean: zeros.clone(),
            variance: zeros,
            eps: crate::evaluate::param("EPS", EPSILON),
            decay: crate::evaluate::param("WD", 0.02),
        }
    }

    /// Takes one step that lowers the squared error on `examples`.
    pub fn step(&mut self, network: &mut Network, examples: &[&Example], learning_rate: f32) {
        dispatch!(Backend::current().level(), _simd => {
            for example in examples {
                self.add_gradient(network, example);
            }
            self.apply_gradient(network, learning_rate);
        });
    }

    #[inline(always)]
    fn add_gradient(&mut self, network: &Network, example: &Example) {
        let (rows, gradient) = (&network.rows, &mut self.gradient);
        let layers = network.forward(&example.features);
        let error = layers.value - example.value;
        gradient[FIRST_OUTPUT].add_scaled(&layers.first, error);
        gradient[SECOND_OUTPUT].add_scaled(&layers.second, error);

        let if_active = |output: f32, slope: f32| if output > 0.0 { slope } else { 0.0 };
        let mut second = Row::default();
        for n in 0..WIDTH {
            second.0[n] = if_active(layers.second.0[n], error * rows[SECOND_OUTPUT].0[n]);
        }
        gradient[SECOND_BIASES].add_scaled(&second, 1.0);
        let mut first = Row::default();
        for n in 0..WIDTH {
            gradient[SECOND_WEIGHTS + n].add_scaled(&second, layers.first.0[n]);
            let slope = second.dot(&rows[SECOND_WEIGHTS + n]) + error * rows[FIRST_OUTPUT].0[n];
            first.0[n] = if_active(layers.first.0[n], slope);
        }
        for &feature in example.features.as_slice() {
            gradient[usize::from(feature)].add_scaled(&first, 1.0);
        }
    }

    #[inline(always)]
    fn apply_gradient(&mut self, network: &mut Network, learning_rate: f32) {
        // Subnormal numbers are slow, and this keeps the averages of unused features above them.
        const TINY: f32 = 1e-15;
        let (eps, decay) = (self.eps, self.decay);
        let moments = self.mean.iter_mut().zip(&mut self.variance);
        for ((weights, gradient), (mean, variance)) in
            network.rows.iter_mut().zip(&mut self.gradient).zip(moments)
        {
            for n in 0..WIDTH {
                let slope = gradient.0[n] + TINY;
                mean.0[n] += (1.0 - MEAN_DECAY) * (slope - mean.0[n]);
                variance.0[n] += (1.0 - VARIANCE_DECAY) * (slope * slope - variance.0[n]);
                let step = mean.0[n] / (variance.0[n].sqrt() + eps);
                weights.0[n] -= learning_rate * (step + decay * weights.0[n]);
            }
            *gradient = Row::default();
        }
    }
}
