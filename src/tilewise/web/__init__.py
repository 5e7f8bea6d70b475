"""The web app and its JSON API. They only translate to and from the library."""
