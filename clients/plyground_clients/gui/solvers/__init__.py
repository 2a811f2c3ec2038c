"""The Solvers page, and the screens that watch a search and compare strategies."""
