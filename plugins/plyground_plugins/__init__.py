"""The bundled games, agents and solvers. They load through entry points, like any others."""
