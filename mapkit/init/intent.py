"""Tell from a map's path whether it is broken on purpose, or belongs to the bonus."""

import posixpath
import re
from collections.abc import Collection
from enum import Enum, auto
from functools import lru_cache

from mapkit.core.words import words_in


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Each list has English, French, Spanish and Portuguese words.
_INVALID_STEMS = (
    "invalid", "unvalid", "notvalid", "nonvalid", "novalid", "incorre", "erreur", "errone",
    "errad", "malform", "illegal", "unsolv", "unreach", "unplayable", "unwinnable", "unfinishable",
)  # fmt: skip
_INVALID = _set("error errors errores erro erros err inv invl ko nok")
_WRONG = _set("bad wrong mauvais mauvaise malo mala ruim")
_BAD = _WRONG | _set(
    "broken fail fails failing failure faulty reject rejected forbidden corrupt "
    "corrupted mauvaises faux fausse fausses casse cassee cassees mal "
    "malos malas roto rota rotos rotas falla fallo fallos ruins quebrado quebrados falha"
)
_GOOD = _set(
    "valid valids valide valides valido validos valida validas good ok correct correcto correctos "
    "correto corretos bon bons bonne bonnes bueno buenos bom success working work works playable"
)
_NOT = _set("no not non dont without sans pas sin sem nao")
_FAULTS = _NOT | _set(
    "missing miss none duplicate duplicated duplicates dup double multiple multi many extra two "
    "three 2 too only one empty void blank open opened unclosed hole holes leak blocked unknown "
    "impossible isolated trapped locked uneven irregular short small zero negative more less few "
    "manque manquant manquante deux trop vide ouvert ouverte trou bloque plusieurs falta dos doble "
    "duplicado vacio abierto agujero bloqueado varios dois duas duplo vazio aberto buraco "
    "neg junk garbage"
)
_SUBJECTS = _set(
    "exit player start spawn collectible collectable collect coll coin item object element "
    "component wall border corner edge side path route road way rectangle rectangular rect closed "
    "enclosed surrounded char character letter line newline row column file extension ext space "
    "texture color colour rgb floor ceiling identifier key entry width height size shape p e c "
    "format solution access reachable solvable sortie joueur mur chemin ligne ferme fermee "
    "salida jugador muro pared camino coleccionable linea cerrado saida jogador parede caminho "
    "parameter param nl eof collec w rectangulaire coletavel linha fechado retangular "
    "tex xpm png image header id setting value info information layout content symbol tile dir "
    "direction position starting res resolution square enough unique"
)
_FILLERS = _set(
    "map maps mapa carte test config maze bonus in at on of to the de en top bottom left right "
    "middle front end first last north south east west"
)
_BY_ITSELF = _set(
    "empty blank open unclosed hole leak blocked impossible missing duplicate nl newline vide "
    "vacio vazio void nothing locked none only opened uneven tiny"
)
_ALWAYS_FAULTS = _set(
    "miss missing dup duplicate duplicated unexisting unexistent inexistent inexistant nonexistent "
    "nonexisting unopenable unreadable incomplete uncomplete unclosed overflow"
)
_MISPLACED = re.compile(
    r"\b(on|at|in) (border|edge|boundary)s?\b|\bout of (map|bounds|range)\b|\btoo many\b"
    r"|\b(player|spawn|start|exit|zero|space|tab|texture|line) (outside|(on|in) (wall|map))"
    r"|\bmap (between|before|first|not last)\b"
)


class Intent(Enum):
    INVALID = auto()
    """The name can mean nothing else: `invalid`, `error_3`."""
    SUSPECT = auto()
    """The name is that of a fault, but a good level could have it too: `no_exit`, `bad`."""
    GOOD = auto()


def _of_folder(name: str) -> Intent | None:
    words = _words(name)
    intent = _outright(words)
    if intent in (Intent.INVALID, Intent.SUSPECT) and _affirms(words):
        return None  # `valid_and_invalid`
    return intent or (Intent.SUSPECT if _names_a_fault(words) else None)


def of_file(path: str) -> Intent | None:
    words = _words(posixpath.splitext(posixpath.basename(path))[0])
    intent = _outright(words)
    if intent is Intent.SUSPECT and _WRONG.isdisjoint(words) and not _is_all_about_faults(words):
        return None  # `broken_bridge`
    return intent or (Intent.SUSPECT if _names_a_fault(words) else None)


@lru_cache(maxsize=1024)
def deciding_folder(folder: str) -> tuple[str, Intent | None]:
    """The nearest folder, from this one up, whose name shows an intent, and that intent."""
    while folder.strip("/"):
        if intent := _of_folder(posixpath.basename(folder)):
            return folder, intent
        folder = posixpath.dirname(folder)
    return "", None


@lru_cache(maxsize=1 << 16)
def sounds_broken(path: str) -> bool:
    """Whether a file's name or its folders' names suggest that it is broken on purpose."""
    _, around = deciding_folder(posixpath.dirname(path))
    if around is None:
        return of_file(path) in (Intent.INVALID, Intent.SUSPECT)
    return around is not Intent.GOOD or of_file(path) is Intent.INVALID


def is_surely_broken(path: str) -> bool:
    """Stricter than `sounds_broken`: `two_players` may be good, unless it is in `invalid/`."""
    _, around = deciding_folder(posixpath.dirname(path))
    return around in (Intent.INVALID, Intent.SUSPECT) or of_file(path) is Intent.INVALID


def may_test_files(path: str) -> bool:
    """Whether the name is about the files that a map refers to, as `texture_dir` is."""
    return bool(re.search("tex|xpm|png|path|file|ima?g", posixpath.basename(path).lower()))


def sounds_good(path: str) -> bool:
    return Intent.GOOD in (of_file(path), deciding_folder(posixpath.dirname(path))[1])


def is_bonus(path: str) -> bool:
    return "bonus" in path.lower()


def _words(name: str) -> list[str]:
    """Split a name into words. `badmaps` and `mapwrong` are two words each."""
    return words_in(re.sub(r"(?i)map(as?|s)?", r"_\g<0>_", name))


def _outright(words: list[str]) -> Intent | None:
    if any(word in _INVALID or word.startswith(_INVALID_STEMS) for word in words):
        return Intent.INVALID
    if not _GOOD.isdisjoint(words) and not _affirms(words):
        return Intent.INVALID
    if not _BAD.isdisjoint(words):
        return Intent.SUSPECT
    return Intent.GOOD if _affirms(words) else None


def _affirms(words: list[str]) -> bool:
    """Whether the words call a map good, as `valid` does and `no_valid_path` does not."""
    pairs = zip(["", *words], words, strict=False)
    return any(word in _GOOD and before not in _NOT for before, word in pairs)


def _is_all_about_faults(words: list[str]) -> bool:
    rest = [word for word in words if not (word in _BAD or word in _FILLERS or word.isdigit())]
    return not rest or any(_among(word, _SUBJECTS) or word in _FAULTS for word in rest)


def _names_a_fault(words: list[str]) -> bool:
    """True for `no_exit`, `miss_north` or `player_on_border`, but not for `open_field`."""
    words = [part for word in words for part in _unglued(word)]
    if not _ALWAYS_FAULTS.isdisjoint(words) or _MISPLACED.search(" ".join(words)):
        return True
    counted = words[:-1] if words and words[-1].isdigit() else words  # `exit2` is a second try
    if any(word in _FAULTS for word in counted) and any(_among(word, _SUBJECTS) for word in words):
        return True
    rest = {word for word in words if word not in _FILLERS and not word.isdigit()}
    return bool(rest) and (rest <= _BY_ITSELF or rest in ({"no"}, {"too", "small"}))


def _unglued(word: str) -> list[str]:
    """Split a fault from its subject where they are written as one word, as in `noexit`."""
    for length in range(2, min(len(word), 10)):
        if word[:length] in _FAULTS and _among(word[length:], _SUBJECTS) and word != "none":
            return [word[:length], word[length:]]
    return [word]


def _among(word: str, known: Collection[str]) -> bool:
    return word in known or word.removesuffix("s") in known
