"""Studies positions and stored matches: one turn, a suite, marks, reports and move trees."""
