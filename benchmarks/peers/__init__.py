"""Other predictors behind the line protocol. Each needs only Python and its peer."""
