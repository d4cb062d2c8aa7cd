"""The built-in neural model: one LSTM layer over words, run by NumPy."""
