"""Speaking aloud: one queue of utterances, and the voices that say them."""
