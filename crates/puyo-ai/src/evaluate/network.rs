//! The neural network that turns a field's features into its value.
//!
//! Each feature has a vector of weights. The vectors of a field's features are summed, and the sum
//! goes through two small layers. Sums are taken in a fixed order, with no fused multiply-add, so a
//! value has the same bits on every machine.

use super::features::{FEATURE_COUNT, Features};

/// The number of neurons in each of the two layers.
pub const WIDTH: usize = 32;

/// A number for each neuron of a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [f32; WIDTH]);

impl Row {
    #[inline(always)]
    pub fn add_scaled(&mut self, other: &Self, scale: f32) {
        for n in 0..WIDTH {
            self.0[n] += other.0[n] * scale;
        }
    }

    /// Adds eight partial sums, so that the compiler can use vectors without reordering.
    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0; 8];
        for start in (0..WIDTH).step_by(8) {
            for (lane, sum) in sums.iter_mut().enumerate() {
                *sum += self.0[start + lane] * other.0[start + lane];
            }
        }
        let [a, b, c, d, e, f, g, h] = sums;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }

    /// The rectified linear unit.
    #[inline(always)]
    fn relu(mut self) -> Self {
        for x in &mut self.0 {
            *x = if *x > 0.0 { *x } else { 0.0 };
        }
        self
    }
}

// The rows of a network: one for each feature, one for each neuron of the first layer, the second
// layer's biases, and the output's weights for each layer.
pub const SECOND_WEIGHTS: usize = FEATURE_COUNT;
pub const SECOND_BIASES: usize = SECOND_WEIGHTS + WIDTH;
pub const FIRST_OUTPUT: usize = SECOND_BIASES + 1;
pub const SECOND_OUTPUT: usize = FIRST_OUTPUT + 1;
pub const ROW_COUNT: usize = SECOND_OUTPUT + 1;

/// A stored weight is a 16-bit multiple of this.
const WEIGHT_UNIT: f32 = 1.0 / 4096.0;

/// The weights of a network.
#[derive(Clone)]
pub struct Network {
    pub(crate) rows: Vec<Row>,
}

/// What each layer makes of one field.
pub struct Activations {
    pub first: Row,
    pub second: Row,
    pub value: f32,
}

impl Network {
    /// Reads what [`Network::to_bytes`] wrote. `None` if it was written for other features.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let row = |bytes: &[[u8; 2]; WIDTH]| {
            Row(bytes.map(|weight| f32::from(i16::from_le_bytes(weight)) * WEIGHT_UNIT))
        };
        let rows = bytes.as_chunks().0.as_chunks().0.iter().map(row).collect();
        (bytes.len() == 2 * WIDTH * ROW_COUNT).then_some(Self { rows })
    }

    /// The weights row by row, as little-endian 16-bit integers.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.rows.iter().flat_map(|row| row.0);
        weights.flat_map(|weight| ((weight / WEIGHT_UNIT).round() as i16).to_le_bytes()).collect()
    }

    #[inline(always)]
    pub(crate) fn forward(&self, features: &Features) -> Activations {
        let mut sum = Row::default();
        for &feature in features.as_slice() {
            sum.add_scaled(&self.rows[usize::from(feature)], 1.0);
        }
        let first = sum.relu();
        let mut sum = self.rows[SECOND_BIASES];
        for (weights, &input) in self.rows[SECOND_WEIGHTS..][..WIDTH].iter().zip(&first.0) {
            sum.add_scaled(weights, input);
        }
        let second = sum.relu();
        let value = first.dot(&self.rows[FIRST_OUTPUT]) + second.dot(&self.rows[SECOND_OUTPUT]);
        Activations { first, second, value }
    }
}
