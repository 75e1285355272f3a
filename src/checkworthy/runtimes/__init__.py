"""What computes a model: ONNX Runtime for scores on a CPU, and torch for the rest."""
