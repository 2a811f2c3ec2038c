"""The ports that clients come in by: listening, framing over TCP, and TLS."""
