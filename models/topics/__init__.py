"""Topic adaptation (Trnka 2008): the tables, finding the topic, and applying it."""
