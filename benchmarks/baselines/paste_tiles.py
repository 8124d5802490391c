"""Paste each tile of a map into an RGB image, and save it with Pillow's defaults.

The sprites are mapkit's own, joined walls and all, so that both draw the same picture.
"""

import sys
import time

from PIL import Image

from mapkit.render.painter import as_array, cell_keys, split_key
from mapkit.render.skin import Skin
from mapkit.tasks.load import Loader

path, out, size = sys.argv[1], sys.argv[2], int(sys.argv[3])
started = time.perf_counter()
level = Loader().load(path).level
skin, grid, sprites = Skin(level), level.grid, {}
image = Image.new("RGB", (grid.width * size, grid.height * size))
for row, keys in enumerate(cell_keys(as_array(grid), grid.bounds, skin, size)):
    for column, key in enumerate(keys.tolist()):
        if key not in sprites:
            code, joins = split_key(key, skin)
            sprites[key] = skin.cell(code, size, joins)
        image.paste(sprites[key], (column * size, row * size))
image.save(out)
print(time.perf_counter() - started)
