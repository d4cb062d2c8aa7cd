"""Files on the Hugging Face hub, and their download. No other code uses the network."""
