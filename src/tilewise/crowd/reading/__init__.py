"""Posts from files and streams, and the shares among them that count."""
