"""The terminal client. It has no code for any one game: it shows the text that servers send."""
