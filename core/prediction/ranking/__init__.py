"""From scores and the letters typed to the list that is shown."""
