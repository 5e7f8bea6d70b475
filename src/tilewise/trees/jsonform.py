"""Tilewise's own format for trees, the only one that names the lexicon and the rule."""

import json
from collections.abc import Iterator
from typing import Any

from tilewise.core.errors import FileError, TilewiseError
from tilewise.core.folding import Folding, parse_folding
from tilewise.core.lexicon import MAX_WORDS
from tilewise.core.notation import parse_clues
from tilewise.core.position import MAX_CLUES
from tilewise.core.rules import parse_rule
from tilewise.core.text import quoted
from tilewise.core.tree import Tree
from tilewise.core.words import GREEN, GREY, YELLOW, Clue, Word, parse_word, upper
from tilewise.storage.files import FilePath, check_format, parse_json
from tilewise.trees.treefile import TOO_LONG, TOO_MANY, TreeFile, whereabouts

FORMAT, VERSION = "tilewise-tree", 2

_NODE_KEYS = {"guess", "wins", "branches"}
_TILES = GREY + YELLOW + GREEN


def render(tree_file: TreeFile) -> Iterator[str]:
    """The tree as one line of JSON: version 2 if it has a folding, and else version 1."""
    is_folded = tree_file.fold != "none"
    document = {
        "format": FORMAT,
        **({"version": VERSION, "fold": tree_file.fold} if is_folded else {"version": 1}),
        "lexicon": tree_file.lexicon,
        "rule": tree_file.rule,
        "clues": [str(clue) for clue in tree_file.clues],
        "max_guesses": tree_file.max_guesses,
        "tree": _node(tree_file.tree),
    }
    yield json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def _node(tree: Tree) -> object:
    """Most nodes only win, and those are written as a bare word."""
    if tree.wins and not tree.branches:
        return tree.guess
    branches = {pattern: _node(branch) for pattern, branch in sorted(tree.branches.items())}
    return {"guess": tree.guess, **({"wins": True} if tree.wins else {}), "branches": branches}


def parse(text: str, path: FilePath) -> TreeFile:
    document = check_format(parse_json(text, path), path, FORMAT, VERSION)
    try:
        return _tree_file(document)
    except TilewiseError as error:
        raise FileError(f"{path}: {str(error).rstrip('.')}.") from None


def _tree_file(document: dict[str, Any]) -> TreeFile:
    rule = _member(document, "rule", str, "a name")
    limit = _member(document, "max_guesses", int, "a whole number")
    if limit is not None and not 1 <= limit <= MAX_CLUES:
        raise TilewiseError(f'"max_guesses" must be from 1 to {MAX_CLUES}')
    if "tree" not in document:
        raise TilewiseError('"tree" is missing')
    folding = parse_folding(_member(document, "fold", str, "a name") or "none")
    clues = _clues(_member(document, "clues", list, "a list") or [], folding)
    return TreeFile(
        _NodeReader(clues, folding).tree(document["tree"]),
        _member(document, "lexicon", str, "a name"),
        None if rule is None else parse_rule(rule.lower()),
        clues,
        limit,
        folding.name,
    )


def _member(members: dict[str, Any], key: str, kind: type, wanted: str) -> Any:
    value = members.get(key)
    if value is not None and type(value) is not kind:
        raise TilewiseError(f'"{key}" must be {wanted}')
    return value


def _clues(texts: list[Any], folding: Folding) -> tuple[Clue, ...]:
    if len(texts) > MAX_CLUES or not all(isinstance(text, str) for text in texts):
        raise TilewiseError(f'"clues" must be at most {MAX_CLUES} texts such as "crane=01102"')
    return tuple(parse_clues(texts, folding=folding))


class _NodeReader:
    """Checks the shape of the nodes. Whether their patterns are right is for `verify`."""

    def __init__(self, clues: tuple[Clue, ...], folding: Folding) -> None:
        self.folding = folding
        self.trail: list[tuple[Word, str]] = list(clues)
        """The clues that lead to the node being read. After an error they tell its place."""
        self.games = 0

    def tree(self, root: object) -> Tree:
        try:
            return self._node(root)
        except TilewiseError as error:
            if len(self.trail) >= MAX_CLUES or self.games > MAX_WORDS:
                raise  # a limit concerns the whole tree, so no place is named
            place = whereabouts([Clue(*step) for step in self.trail])
            raise TilewiseError(f"{place}: {error}") from None

    def _node(self, node: object) -> Tree:
        if len(self.trail) >= MAX_CLUES:
            raise TilewiseError(TOO_LONG)
        if isinstance(node, str):
            return self._counted(Tree(self._word(node), True, {}))
        if not isinstance(node, dict) or not isinstance(node.get("guess"), str):
            raise TilewiseError('expected a word, or an object with a word as its "guess"')
        if not node.keys() <= _NODE_KEYS:
            raise TilewiseError(f"a node has no key {quoted(min(node.keys() - _NODE_KEYS))}")
        guess = self._word(node["guess"])
        wins = bool(_member(node, "wins", bool, "true or false"))
        branches = _member(node, "branches", dict, "an object") or {}
        if not wins and not branches:
            raise TilewiseError(f"{upper(guess)} neither wins nor has branches")
        below = {pattern: self._branch(guess, pattern, sub) for pattern, sub in branches.items()}
        return self._counted(Tree(guess, wins, below))

    def _branch(self, guess: Word, pattern: str, node: object) -> Tree:
        length = self._length(guess)
        if len(pattern) != length or pattern.strip(_TILES):
            raise TilewiseError(f"{quoted(pattern)} is not a pattern of {length} digits 0 to 2")
        if not pattern.strip(GREEN):
            raise TilewiseError(f'the game goes on after {upper(guess)} has won. Use "wins": true')
        self.trail.append((guess, pattern))
        tree = self._node(node)
        self.trail.pop()
        return tree

    def _word(self, text: str) -> Word:
        word = parse_word(text, self.folding)
        if self.trail and self._length(word) != (length := self._length(self.trail[0][0])):
            raise TilewiseError(f"{quoted(word)} has {self._length(word)} letters, not {length}")
        return word

    def _length(self, word: Word) -> int:
        return len(self.folding.letters(word))

    def _counted(self, tree: Tree) -> Tree:
        if tree.wins:
            self.games += 1
        if self.games > MAX_WORDS:
            raise TilewiseError(TOO_MANY)
        return tree
