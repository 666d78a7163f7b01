use ndarray::Zip;

use super::Layer;

/// Adam's running means of each weight's gradient and of its square.
pub(super) struct Adam {
    means: Vec<Layer>,
    squares: Vec<Layer>,
    pub steps: i32,
}

impl Adam {
    pub fn new(layers: &[Layer]) -> Self {
        let zeros =
            |layer: &Layer| Layer { weights: &layer.weights * 0.0, biases: &layer.biases * 0.0 };
        Self {
            means: layers.iter().map(zeros).collect(),
            squares: layers.iter().map(zeros).collect(),
            steps: 0,
        }
    }

    pub fn step(
        &mut self,
        layers: &mut [Layer],
        mut shards: Vec<Vec<Layer>>,
        rate: f32,
        decay: f32,
    ) {
        self.steps += 1;
        let unbiased_rate =
            rate * (1.0 - 0.99f32.powi(self.steps)).sqrt() / (1.0 - 0.9f32.powi(self.steps));
        let update = |kept: f32| {
            move |weight: &mut f32, mean: &mut f32, square: &mut f32, &gradient: &f32| {
                // The offsets keep a dead unit's numbers from sinking into slow subnormals.
                *mean = 0.9 * *mean + 0.1 * gradient + 1e-20;
                *square = 0.99 * *square + 0.01 * gradient * gradient + 1e-12;
                *weight = *weight * kept - unbiased_rate * *mean / square.sqrt();
            }
        };
        let Some(mut total) = shards.pop() else { return };
        for (depth, (layer, sum)) in layers.iter_mut().zip(&mut total).enumerate() {
            for shard in &shards {
                sum.weights += &shard[depth].weights;
                sum.biases += &shard[depth].biases;
            }
            let (mean, square) = (&mut self.means[depth], &mut self.squares[depth]);
            Zip::from(&mut layer.weights)
                .and(&mut mean.weights)
                .and(&mut square.weights)
                .and(&sum.weights)
                .for_each(update(1.0 - rate * decay));
            Zip::from(&mut layer.biases)
                .and(&mut mean.biases)
                .and(&mut square.biases)
                .and(&sum.biases)
                .for_each(update(1.0));
        }
    }
}
