//! Between a burn `Module` and a list of weights, which is what is stored, sent and optimized.

use burn::module::{ModuleMapper, ModuleVisitor, Param};
use burn::tensor::{Device, Gradients, Tensor, TensorData};

use crate::architecture::{Architecture, Batch, Heads, Sizes};
use crate::shape::{Parameter, Shape};

/// A `Module` of any architecture, with its weights.
pub(crate) trait Loaded: Send + Sync {
    fn forward(&self, batch: &Batch) -> Heads;

    /// Its part of `gradients`, in the order of its weights.
    fn gradient(&self, gradients: Gradients) -> Vec<f32>;
}

impl<A: Architecture> Loaded for A {
    fn forward(&self, batch: &Batch) -> Heads {
        Architecture::forward(self, batch)
    }

    fn gradient(&self, gradients: Gradients) -> Vec<f32> {
        struct Gather(Gradients, Vec<f32>);
        impl ModuleVisitor for Gather {
            fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
                let tensor = param.val();
                let gradient = tensor.grad_remove(&mut self.0);
                self.1.extend(floats(gradient.unwrap_or_else(|| tensor.zeros_like())));
            }
        }
        let mut gather = Gather(gradients, Vec::new());
        self.visit(&mut gather);
        gather.1
    }
}

/// Those of `A`, in the order of its fields. burn makes a tensor only when it is read, and none is.
pub(crate) fn parameters<A: Architecture>(shape: Shape) -> Vec<Parameter> {
    #[derive(Default)]
    struct List {
        path: Vec<String>,
        parameters: Vec<Parameter>,
    }
    impl ModuleVisitor for List {
        fn enter_module(&mut self, name: &str, _: &str) {
            self.path.push(name.into());
        }

        fn exit_module(&mut self, _: &str, _: &str) {
            self.path.pop();
        }

        fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
            let dimensions = param.lazy_shape().dims::<D>().into();
            Parameter::append(&mut self.parameters, self.path.join("."), dimensions);
        }
    }
    let mut list = List::default();
    A::new(Sizes::of(shape), &Device::flex()).visit(&mut list);
    list.parameters
}

/// An `A` with these `weights`. Its tensors are its own, so threads that load the same network
/// share nothing, and burn's global generator is never drawn from.
pub(crate) fn load<A: Architecture>(
    shape: Shape,
    weights: &[f32],
    device: &Device,
) -> Box<dyn Loaded> {
    struct Fill<'a>(&'a [f32], &'a Device);
    impl ModuleMapper for Fill<'_> {
        fn map_float<const D: usize>(&mut self, param: Param<Tensor<D>>) -> Param<Tensor<D>> {
            let shape = param.lazy_shape();
            let weights =
                self.0.split_off(..shape.num_elements()).expect("the weights are its own");
            Param::from_tensor(Tensor::from_data(TensorData::new(weights.to_vec(), shape), self.1))
        }
    }
    Box::new(A::new(Sizes::of(shape), device).map(&mut Fill(weights, device)))
}

pub(crate) fn floats<const D: usize>(tensor: Tensor<D>) -> Vec<f32> {
    tensor.try_into_vec_as().expect("a tensor can be read")
}
