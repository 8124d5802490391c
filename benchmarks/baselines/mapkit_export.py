"""mapkit's side of `paste_tiles`, timed in the same way."""

import sys
import time

from mapkit.tasks.export import Exporter
from mapkit.tasks.load import Loader

started = time.perf_counter()
Exporter(tile_size=int(sys.argv[3])).export(Loader().load(sys.argv[1]), sys.argv[2])
print(time.perf_counter() - started)
