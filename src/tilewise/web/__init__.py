"""The web app: its pages, and the HTTP routes to the operations."""
