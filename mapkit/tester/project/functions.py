"""Find the calls of functions that the subject forbids.

The object files tell what is called. The compiler adds calls of its own, so a function is blamed
only where the source names it.
"""

import re
import shutil
import sys
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from mapkit.core.words import listed
from mapkit.formats.source_tokens import tokens
from mapkit.tester.project.checks import Answer
from mapkit.tester.project.compiler_log import Compilation
from mapkit.tester.project.makefile import Build
from mapkit.tester.project.repository import Repository, text_of

_ALWAYS_ALLOWED = re.compile(
    r"open|close|read|write|malloc|free|perror|strerror|exit|mlx_\w+"
    r"|(?:a?(?:sin|cos|tan)h?|atan2|sincos|exp(?:2|10|m1)?|log(?:2|10|1p|b)?|ilogb|pow|sqrt|cbrt"
    r"|hypot|ceil|floor|trunc|l{0,2}(?:round|rint)|nearbyint|f(?:abs|mod|max|min|dim|ma)|modf"
    r"|remainder|remquo|copysign|nan|frexp|ldexp|scalbl?n|next(?:after|toward)|erfc?|[lt]gamma"
    r"|is(?:nan|inf)|finite|[jy][01n]|c(?:abs|arg|exp|log|pow|sqrt|sin|cos|tan))[fl]?"
)
_DECORATED = re.compile(r"(?:__isoc\d+_|__)?(\w+?)(?:_chk|64|_2)?(?:[@$].*)?")
_WRITTEN_AS = {
    "puts": "printf",
    "putchar": "printf",
    "putc": "putchar printf",
    "fwrite": "fprintf fputs",
    "fputs": "fprintf",
    "fputc": "fprintf fputs",
    "memset": "bzero",
    "memcpy": "strcpy strcat memmove sprintf",
    "strcpy": "sprintf strcat",
    "stpcpy": "strcpy strcat",
    "strtol": "atoi atol",
    "strtod": "atof",
    "assert_fail": "assert",
    "ctype_b_loc": "isalnum isalpha isdigit islower isprint ispunct isspace isupper isxdigit",
    "ctype_tolower_loc": "tolower",
    "ctype_toupper_loc": "toupper",
}
"""The functions that the compiler or a header turns into a call of another."""


class Symbols(NamedTuple):
    defined: set[str]
    undefined: set[str]


def check_functions(
    build: Build, allowed: Collection[str], disputed: Collection[str], program: Path
) -> Answer:
    repository = build.repository
    if not shutil.which("nm"):
        return Answer("not-checked", "nm is not installed; it is in the package binutils")
    objects = {each.source: _object_symbols(repository, each) for each in build.compilations}
    readable = {source: symbols for source, symbols in objects.items() if symbols}
    if not objects or len(readable) < len(objects):
        return Answer("not-checked", "the object files of the sources could not be read")
    linked = _symbols(repository, program) or Symbols(set(), set())
    forbidden_calls, disputed_calls = [], []
    for source, function, line in _outside_calls(readable, linked, allowed):
        path = repository.name(source)
        if function in disputed or "bonus" in path.lower():
            disputed_calls.append((function, f"{path}:{line}"))
        else:
            forbidden_calls.append((function, f"{path}:{line}"))
    return _answer(forbidden_calls, disputed_calls)


def _outside_calls(
    objects: Mapping[Path, Symbols], linked: Symbols, allowed: Collection[str]
) -> Iterator[tuple[Path, str, int]]:
    """The source, name and line of each call to a function that is neither own nor allowed."""
    own = linked.defined.union(*(symbols.defined for symbols in objects.values()))
    for source, symbols in objects.items():
        # The linker leaves out the parts of libft that nothing calls.
        if "main" in linked.defined and not symbols.defined & linked.defined:
            continue
        if suspects := _suspects(symbols.undefined - own) - own - {*allowed}:
            yield from ((source, function, line) for function, line in _calls(source, suspects))


def _answer(forbidden: list[tuple[str, str]], disputed: list[tuple[str, str]]) -> Answer:
    """Judge the calls, each of which is a function and its place."""
    if not (found := forbidden or disputed):
        return Answer("pass", "only allowed functions are called")
    first_calls = dict(reversed(found))
    names = listed([f"{name} ({first_calls[name]})" for name in sorted(first_calls)], limit=3)
    evidence = [f"{place}: {function}" for function, place in found]
    if forbidden:
        return Answer("wrong-project", f"it calls {names}", evidence)
    return Answer("disputed", f"it calls {names}, which only some evaluators allow", evidence)


def _object_symbols(repository: Repository, compilation: Compilation) -> Symbols | None:
    source, object_file, folder, command = compilation
    if not (object_file and object_file.exists()):
        # The Makefile keeps no object, so the source is compiled again with its own options.
        object_file = repository.scratch / "source.o"
        options = [
            word
            for before, word in pairwise(command)
            if word.startswith(("-I", "-D", "-O", "-std")) or before in ("-I", "-D")
        ]
        compiler = [command[0], *options, "-c", str(source), "-o", str(object_file)]
        if repository.run(*compiler, folder=folder).status != 0:
            return None
    return _symbols(repository, object_file)


def _symbols(repository: Repository, binary: Path) -> Symbols | None:
    done, symbols = repository.run("nm", "-g", "-P", binary), Symbols(set(), set())
    for name, kind in re.findall(r"^(\S+) (\w)", done.output.out, re.MULTILINE):
        plain = name.removeprefix("_") if sys.platform == "darwin" else name
        (symbols.undefined if kind == "U" else symbols.defined).add(plain)
    return symbols if done.status == 0 else None


def _suspects(symbols: set[str]) -> set[str]:
    names = (name for symbol in symbols for name in _names_for(symbol))
    return {name for name in names if not _ALWAYS_ALLOWED.fullmatch(name)}


def _names_for(symbol: str) -> list[str]:
    """The names under which the source may call what the object file knows as `symbol`."""
    plain = found[1] if (found := _DECORATED.fullmatch(symbol)) else symbol
    return [symbol, plain, *_WRITTEN_AS.get(plain, "").split()]


def _calls(source: Path, functions: Collection[str]) -> Iterator[tuple[str, int]]:
    """Each call of one of the functions, with its line. Comments and strings have none."""
    text = text_of(source)
    code = [token for token in tokens(text, "c") if token.kind not in ("space", "comment")]
    for before, name, after in zip(code, code[1:], code[2:], strict=False):
        if name.text in functions and after.text == "(" and before.text not in (".", "->"):
            yield name.text, text.count("\n", 0, name.start) + 1
