"""The best words to open with, for a player who plays them whatever their colours."""
