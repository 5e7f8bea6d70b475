"""Groups of friends: who is who, their kept results, and their league tables."""
