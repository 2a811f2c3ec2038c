"""The browser pages, and the WebSocket that they play over."""
