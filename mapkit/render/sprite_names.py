"""Score how well the name of a file or a variable suits each tile of a game."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from mapkit.core.art import Art
from mapkit.core.tiles import Role, Tile, Tileset
from mapkit.core.words import words_in

SURE, LIKELY, FAINT = 1.0, 0.7, 0.3
"""Scores of words: `wall` is sure and `rock` likely for a wall; `front` is faint for a player."""

ROLE_WORDS: Mapping[Role, str] = {
    "floor": "floor ground background backg bg empty space sol suelo piso chao fondo fundo vide",
    "solid": "wall obstacle boundary mur muro pared parede",
    "player": "player hero character joueur perso personnage jugador personaje jogador personagem",
    "exit": "exit sortie salida saida",
    "collect": "collect collectible collectable colect coll colec collec item coin moneda moeda",
    "key": "key cle clef llave chave",
    "door": "door gate porte puerta porta",
    "deadly": "enemy enemies ennemy enemie foe monster mob villain ennemi enemigo inimigo",
    "push": "box crate caisse caja caixa",
    "goal": "goal target",
    "ice": "ice glace hielo gelo",
    "teleport": "teleport teleporter portal warp portail",
    "one-way": "oneway arrow fleche flecha seta",
    "breakable": "breakable destructible cracked",
    "platform": "platform plateforme plataforma",
    "ladder": "ladder echelle escalera escada",
}
"""The words for each role, in English, French, Spanish and Portuguese."""
_FROM_THE_SIDE: Mapping[Role, str] = {
    "floor": "sky background backg bg empty ciel cielo ceu fondo fundo vide",
    "solid": f"ground {ROLE_WORDS['solid']} sol suelo piso chao",
}
"""In a game with jumps the ground is solid, and the player moves through the sky."""

_NO_TILE = "(no tile)"
_NO_TILE_WORDS = (
    "win won victory lose lost defeat gameover over logo menu title icon banner screen screenshot "
    "font digit number counter score ui gui hud dialogue button"
)
_MENU_ITEMS = {"quit", "options", "settings", "resume", "credits"}
_AT_REST = {"front", "idle", "down", "closed", "close", "stand", "still", "default"}
_FACINGS = {"front", "back", "left", "right", "up", "down", "idle", "walk", "run"}
_PASSING = {"dying", "dead", "death", "die", "hurt", "attack", "hit", "on"}
_EDGES = {"corner", "top", "bottom", "left", "right", "up", "down", "side", "edge"}
_FILLERS = {"img", "image", "sprite", "tile", "tex", "texture", "xpm", "png", "path", "ptr"}
_SET_ASIDE = {"old", "unused", "backup", "bak", "copy", "test", "tmp", "bonus"}
_ACTORS: set[Role] = {"player", "deadly", "patrol"}
_MOST_NUMBERED = 5

Scores = dict[str, float]
"""A score for each sprite."""
PairScores = dict[tuple[str, str], float]
"""A score for each pair of a sprite and a file."""


class Vocabulary:
    """The words for each sprite of a game, and for pictures that are easily taken for one."""

    def __init__(self, tiles: Tileset, art: Art) -> None:
        self.tiles = {tile.look.sprite: tile for tile in tiles}
        self._states = {state for _, state in art.variants.values()}
        role_words = {**ROLE_WORDS, **_FROM_THE_SIDE} if tiles.movement.jump else ROLE_WORDS
        self._words = {
            sprite: _words_for(tile, art.file_words.get(sprite, ""), role_words)
            for sprite, tile in self.tiles.items()
        }
        foreign = _NO_TILE_WORDS
        if not tiles.with_role("deadly", "patrol"):
            foreign += f" {ROLE_WORDS['deadly']}"
        known = {word for words in self._words.values() for word in words}
        self._words[_NO_TILE] = {word: SURE for word in foreign.split() if word not in known}

    def of_name(self, name: str, spelled: bool = True) -> Scores:
        """Score a name for each sprite. With `spelled`, a tile's symbol counts too: `P_left`."""
        words = words_in(name)
        scores = {
            sprite: score
            for sprite, known in self._words.items()
            if (score := max((_score(word, known) for word in words), default=0))
        }
        for sprite in self._spelled_by(words) if spelled else ():
            scores[sprite] = max(scores.get(sprite, 0), LIKELY - 0.05)
        return scores

    def of_path(self, path: str, spelled: bool = True) -> Scores:
        """Score a path for each sprite. A folder's name counts for less than the file's."""
        *folders, stem = posixpath.splitext(path)[0].split("/")
        # In `portal/p1` the letter is the folder's initial, and no tile.
        initial = bool(folders) and bool(self.of_name(folders[-1], spelled=False))
        scores = self.of_name(stem, spelled and not initial)
        for distance, folder in enumerate(reversed(folders)):
            for sprite, score in self.of_name(folder, spelled=False).items():
                if score > FAINT:
                    scores[sprite] = max(scores.get(sprite, 0), score * (0.9 - 0.1 * distance))
        return scores

    def _spelled_by(self, words: Sequence[str]) -> list[str]:
        """The sprites whose symbol is the whole name, but for a direction, state or number."""
        first, *rest = [word for word in words if word not in _FILLERS] or [""]
        suffixes = _FACINGS | self._states
        if not all(len(word) < 3 or word.isdigit() or word in suffixes for word in rest):
            return []
        if first.isdigit() and rest:
            return []
        tiles = self.tiles.items()
        if first == "e" and not _FACINGS.isdisjoint(rest):  # `e_left` is an enemy, not the exit
            return [sprite for sprite, tile in tiles if "deadly" in tile.roles] or [_NO_TILE]
        return [sprite for sprite, tile in tiles if tile.symbol.lower() == first]

    def plainness(self, sprite: str, name: str) -> float:
        """A bonus for a name that shows the tile at rest, or a penalty for an edge or a state."""
        words = words_in(name)
        score = -0.01 * (len(words) + name.count("/"))
        if not _AT_REST.isdisjoint(words):
            score += 0.08
        if not (self._states | _PASSING).isdisjoint(word.removesuffix("ed") for word in words):
            score -= 0.3
        if not _PASSING.isdisjoint(words):
            score -= 0.3
        if _ACTORS.isdisjoint(self.tiles[sprite].roles) and not _EDGES.isdisjoint(words):
            score -= 0.2
        return score


def words_naming(tile: Tile, art: Art) -> list[str]:
    """The words by which a program may name the tile."""
    words = _words_for(tile, art.file_words.get(tile.look.sprite, ""), ROLE_WORDS)
    return [*words_in(tile.name)[:1], *(word for word, score in words.items() if score > FAINT)]


def _words_for(tile: Tile, own: str, role_words: Mapping[Role, str]) -> dict[str, float]:
    words = {
        word: FAINT if word in _FACINGS else LIKELY - 0.005 * rank
        for rank, word in enumerate(own.split())
    }
    sure = [word for role in tile.roles for word in role_words.get(role, "").split()]
    words |= {word: SURE - 0.005 * rank for rank, word in enumerate(sure, 1)}
    return words | {tile.name.lower(): SURE}


def _score(word: str, known: Mapping[str, float]) -> float:
    """The score of a known word, or a little less for a word that contains one: `imgwall`."""
    if exact := known.get(word) or known.get(word.removesuffix("s")):
        return exact
    inside = (
        score
        for part, score in known.items()
        if part in word
        and (len(part) > 4 or (len(part) == 4 and score > LIKELY and part in (word[:4], word[-4:])))
    )
    return 0.9 * max(inside, default=0)


def lead(scores: Scores, sprite: str) -> float:
    """The sprite's score, less part of its best rival's: `player_on_exit` suits neither well."""
    own = scores.get(sprite, 0)
    rival = max((s for other, s in scores.items() if _kind(other) != _kind(sprite)), default=0)
    return own - max(rival * (0.6 if rival >= own else 0.2), 0.6 * scores.get(_NO_TILE, 0))


def _kind(sprite: str) -> str:
    """The sprite without its number: `enemy-0` and `enemy-1` may share a picture."""
    return re.sub(r"-\d+$", "", sprite)


def numbered_frames(paths: Iterable[str]) -> set[str]:
    """The files in a long numbered series, where `1.xpm` is a frame or a digit and no wall."""
    numbered = [path for path in paths if posixpath.basename(path).partition(".")[0].isdigit()]
    counts = Counter(map(posixpath.dirname, numbered))
    return {path for path in numbered if counts[posixpath.dirname(path)] > _MOST_NUMBERED}


def menu_pictures(paths: Collection[str]) -> set[str]:
    """The files that are named for a menu, and each `start` that lies beside a `quit` or such."""
    words = {path: set(words_in(posixpath.basename(path))) for path in paths}
    menus = {posixpath.dirname(path) for path in paths if words[path] & _MENU_ITEMS}
    return {
        path
        for path in paths
        if "menu" in path.lower() or ("start" in words[path] and posixpath.dirname(path) in menus)
    }


_PREFERENCES = {".xpm": 0.001, ".xpm42": 0, ".png": 0}
"""Between files of one name, these formats come before the others, which may lack transparency."""


def name_scores(vocabulary: Vocabulary, paths: Collection[str]) -> PairScores:
    """How well each file suits each sprite, going by its path alone."""
    frames, scores = numbered_frames(paths), {}
    for path in set(paths) - menu_pictures(paths):
        found = vocabulary.of_path(path, path not in frames)
        stem, extension = posixpath.splitext(path)
        preference = _PREFERENCES.get(extension.lower(), -0.001)
        if not _SET_ASIDE.isdisjoint(words_in(stem)):
            preference -= 0.25
        for sprite in found.keys() & vocabulary.tiles.keys():
            if (score := lead(found, sprite)) > 0:
                scores[sprite, path] = score + vocabulary.plainness(sprite, stem) + preference
    return scores


def assign(scores: PairScores, taken: Collection[str] = ()) -> dict[str, str]:
    """A file for each sprite, from the score of each pair. The surest are settled first."""
    chosen: dict[str, str] = {}
    owners = dict.fromkeys(taken, "")
    for sprite, path in sorted(scores, key=lambda pair: (-scores[pair], pair)):
        if sprite in chosen:
            continue
        if owners.setdefault(path, _kind(sprite)) == _kind(sprite):
            chosen[sprite] = path
    return chosen
