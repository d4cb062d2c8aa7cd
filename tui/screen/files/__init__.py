"""Opening, saving and rescuing documents."""
