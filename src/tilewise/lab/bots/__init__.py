"""Other people's bots, each in a process of its own. docs/programmers/bots.md has the protocol."""
