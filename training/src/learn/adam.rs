//! Adam (Kingma and Ba, 2015), over all the weights as one vector, so that its state is two more vectors.

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;
const EPSILON: f32 = 1e-6;

#[derive(Clone, Debug)]
pub(crate) struct Adam {
    pub(crate) steps: u64,
    pub(crate) mean: Vec<f32>,
    pub(crate) square: Vec<f32>,
}

impl Adam {
    pub(crate) fn new(weights: usize) -> Adam {
        Adam { steps: 0, mean: vec![0.0; weights], square: vec![0.0; weights] }
    }

    pub(crate) fn step(&mut self, weights: &mut [f32], gradient: &[f32], learning_rate: f32) {
        self.steps += 1;
        let unbias = |beta: f32| 1.0 / (1.0 - beta.powf(self.steps as f32));
        let rate = learning_rate * unbias(BETA_1);
        let unbias_square = unbias(BETA_2);
        let moments = self.mean.iter_mut().zip(&mut self.square);
        for ((weight, &part), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
            *mean = flush(BETA_1 * *mean + (1.0 - BETA_1) * part);
            *square = flush(BETA_2 * *square + (1.0 - BETA_2) * part * part);
            *weight -= rate * *mean / ((*square * unbias_square).sqrt() + EPSILON);
        }
    }
}

/// The moments of a weight that gets no gradient would sink into subnormal numbers, which are slow.
fn flush(moment: f32) -> f32 {
    if moment.abs() < 1e-30 { 0.0 } else { moment }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_gradient_moves_a_weight_by_the_learning_rate_whatever_its_size() {
        let (mut adam, mut weights) = (Adam::new(3), [0.0; 3]);
        for _ in 0..10 {
            adam.step(&mut weights, &[100.0, -0.1, 0.0], 0.01);
        }
        assert!(
            weights.iter().zip([-0.1, 0.1, 0.0]).all(|(a, b)| (a - b).abs() < 1e-4),
            "{weights:?}"
        );
    }
}
