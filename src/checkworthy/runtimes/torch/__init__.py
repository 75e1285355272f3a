"""The architectures in torch, for training, gradients and GPUs."""
