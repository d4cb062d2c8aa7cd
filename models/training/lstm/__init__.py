"""Training the LSTM. `network` and `run` need PyTorch, from the extra `train`."""
