"""Language models: how each is counted, stored and asked."""
