"""The HTTP side: middleware, the routes of the mounted FastAPI application, and their bodies."""
