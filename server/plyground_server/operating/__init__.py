"""Running as a service: reading the settings, starting, stopping, logs and monitoring."""
