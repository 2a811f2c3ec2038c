"""The bundled problems and their solvers."""
