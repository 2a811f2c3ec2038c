"""Connect Four for Plyground."""
