"""The page that shows the OpenAPI document, rendered on the server."""
