"""Sets up a single turn for an agent to think about, and counts move trees."""
