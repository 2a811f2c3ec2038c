"""The native half: it is imported only when a solver is prepared."""
