/* Read a so_long map, and search it breadth-first from the start.
   The status is 0 if every collectible and the exit can be reached. The border must be closed. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file || fseek(file, 0, SEEK_END))
        return 2;
    size_t size = ftell(file);
    rewind(file);
    char *cells = malloc(size);
    int *queue = malloc(size * sizeof *queue);
    if (!cells || !queue || fread(cells, 1, size, file) != size)
        return 2;
    char *start = memchr(cells, 'P', size), *line_end = memchr(cells, '\n', size);
    if (!start || !line_end)
        return 2;

    int missing = 0;
    for (size_t cell = 0; cell < size; cell++)
        missing += cells[cell] == 'C' || cells[cell] == 'E';

    int stride = line_end - cells + 1, steps[] = {-stride, -1, 1, stride};
    size_t head = 0, tail = 0;
    queue[tail++] = start - cells;
    *start = '1';
    while (head < tail) {
        int cell = queue[head++];
        for (int way = 0; way < 4; way++) {
            int near = cell + steps[way];
            if (cells[near] != '1') {
                missing -= cells[near] != '0';
                cells[near] = '1';
                queue[tail++] = near;
            }
        }
    }
    return missing != 0;
}
