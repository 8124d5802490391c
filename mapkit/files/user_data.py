"""Where mapkit keeps what belongs to the user: saves, recovery copies and preferences."""

import os


def data_folder(*parts: str) -> str:
    from platformdirs import user_data_dir

    return os.path.join(os.environ.get("MAPKIT_DATA") or user_data_dir("mapkit", False), *parts)
