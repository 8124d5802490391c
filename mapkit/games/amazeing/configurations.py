"""The part that reads and checks a configuration."""

from mapkit.core.configuration import Configuration, Configurations
from mapkit.core.rule import Fault, Rule
from mapkit.games.amazeing.config import MazeRequest
from mapkit.games.amazeing.sniff import is_config


def _bad_config(configuration: Configuration) -> list[Fault]:
    assert isinstance(configuration.request, MazeRequest)
    return configuration.request.faults


CONFIGURATIONS = Configurations(
    read=lambda text: MazeRequest(text) if is_config(text.string) else None,
    rules=[
        Rule(
            "bad-config",
            "A configuration lacks a key, or has a bad line or value. It needs WIDTH and HEIGHT "
            "above 0, ENTRY and EXIT as two different cells x,y, OUTPUT_FILE, and PERFECT as True "
            "or False, with no quotes or brackets.",
            _bad_config,
        )
    ],
)
