"""How the user has arranged the window's panels."""

from dataclasses import dataclass, field

_LARGEST = 100_000


@dataclass
class Panels:
    sizes: dict[str, int] = field(default_factory=dict)
    """The sizes that panels were dragged to, in logical pixels. Others follow the window."""
    folded: list[str] = field(default_factory=list)

    @classmethod
    def from_json(cls, record: object) -> "Panels":
        """Raises ValueError if the record is not one that `asdict` gave."""
        match record:
            case {"sizes": dict(sizes), "folded": list(folded)} if all(
                isinstance(size, int) and 0 < size < _LARGEST for size in sizes.values()
            ):
                return cls(sizes, list(map(str, folded)))
        raise ValueError("the wrong kind of value is in 'panels'")

    def fold(self, name: str, folded: bool) -> None:
        self.folded = [other for other in self.folded if other != name]
        if folded:
            self.folded.append(name)

    def drag(self, name: str, size: int, least: int, before: int | None) -> None:
        """Resize a panel. Under half of its least size it folds, and keeps the size `before`."""
        self.fold(name, 2 * size < least)
        if name not in self.folded:
            self.sizes[name] = max(size, least)
        elif before:
            self.sizes[name] = before
        else:
            self.sizes.pop(name, None)
