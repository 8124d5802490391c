"""Small correct repositories, as the text of each file, and a way to plant a fault in one."""

from pathlib import Path

_HEADER = """\
/* ************************************************************************** */
/*                                                                            */
/*                                                        :::      ::::::::   */
/*   file.c                                             :+:      :+:    :+:   */
/*                                                    +:+ +:+         +:+     */
/*   By: login <login@student.42.fr>                +#+  +:+       +#+        */
/*                                                +#+#+#+#+#+   +#+           */
/*   Created: 2025/01/01 00:00:00 by login             #+#    #+#             */
/*   Updated: 2025/01/01 00:00:00 by login            ###   ########.fr       */
/*                                                                            */
/* ************************************************************************** */

"""

_MAIN = """\
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int\tft_strlen(char *text);
int\tmlx_init(void);

// No call of strdup(text) here.
int\tmain(int argc, char **argv)
{
\tif (write(1, argv[0], ft_strlen(argv[0])) < 0)
\t\texit(sin(argc) + cos(argc));
\treturn (mlx_init());
}
"""

_STRLEN = """\
int\tft_strlen(char *text)
{
\tint\tlength;

\tlength = 0;
\twhile (text[length])
\t\tlength++;
\treturn (length);
}
"""

_UNUSED = "#include <stdlib.h>\n\nint\tft_random(void)\n{\n\treturn (rand());\n}\n"

_MAKEFILE = """\
NAME = so_long
CFLAGS = -Wall -Wextra -Werror
SRC = main.c
OBJ = $(SRC:%.c=%.o)
LIBS = libft/libft.a mlx/libmlx.a
all: $(NAME)
$(NAME): $(OBJ) $(LIBS)
\t@$(CC) $(OBJ) $(LIBS) -lm -o $(NAME)
%.o: %.c
\t@mkdir -p $(@D)
\t@$(CC) $(CFLAGS) -c $< -o $@
$(LIBS):
\t@$(MAKE) -C $(@D)
clean:
\trm -f $(OBJ)
\t$(MAKE) -C libft clean
fclean: clean
\trm -f $(NAME) libft/libft.a
re: fclean all
.PHONY: all clean fclean re
"""

SO_LONG = {
    "Makefile": _MAKEFILE,
    "main.c": _HEADER + _MAIN,
    "libft/ft_strlen.c": _HEADER + _STRLEN,
    "libft/ft_random.c": _HEADER + _UNUSED,
    "libft/Makefile": "CFLAGS = -Wall -Wextra -Werror\n"
    "libft.a: ft_strlen.o ft_random.o\n\tar rcs $@ $^\nclean:\n\trm -f *.o\n",
    # Like MiniLibX, this library breaks the Norm, lacks the flags and calls other functions.
    "mlx/mlx.h": "int mlx_init();\n",
    "mlx/mlx_init.c": '#include <stdlib.h>\nint mlx_init() { return !getenv("DISPLAY"); }\n',
    "mlx/Makefile": "libmlx.a: mlx_init.o\n\tar rcs $@ $^\n",
}

A_MAZE_ING = {
    "a_maze_ing.py": "def main() -> None:\n    print('a maze')\n",
    "config.txt": "WIDTH=9\nHEIGHT=7\nENTRY=0,0\nEXIT=8,6\nOUTPUT_FILE=maze.txt\nPERFECT=True\n",
    "README.md": "A maze.\n",
    "LICENSE.md": "MIT\n",
    "mazegen-1.0.0-py3-none-any.whl": "",
    "Makefile": "PY := python3\ninstall:\nrun debug: install\nclean:\nlint:\n.PHONY: lint\n",
}


def write_repository(files, *changes, folder="repo"):
    """Each change is `(path, old, new)`, or `(path, text)` for a whole file, or `(path, None)`."""
    files = dict(files)
    for path, *change in changes:
        if len(change) == 2:
            assert change[0] in files[path]
        files[path] = files[path].replace(*change) if len(change) == 2 else change[0]
    for path, text in files.items():
        if text is not None:
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_text(text)
    return folder
