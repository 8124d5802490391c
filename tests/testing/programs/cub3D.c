/* A small cub3D for the tester's tests. This file reads and checks the scene. */
#include "window.h"
#include "first_person.h"

enum { MAX = 300 };

static const char *identifiers[] = {"NO ", "SO ", "WE ", "EA ", "F ", "C "};
static char text[MAX * MAX * 2], *values[6], *rows[MAX];
static int height;

static unsigned long read_colour(char *value)
{
    unsigned long colour = 0;

    for (int part = 0; part < 3; part++) {
        long number;

        value += strspn(value, QUIRK == SKIPS_EMPTY_COLOUR_PARTS && part ? " ," : " ");
        if (*value < '0' || *value > '9')
            refuse("a colour is three numbers");
        number = strtol(value, &value, 10);
        value += strspn(value, " ");
        if ((QUIRK == WRAPS_COLOURS ? (int)number : number) > 255 || *value++ != (part < 2 ? ',' : 0))
            refuse("a colour is three numbers up to 255");
        colour = colour << 8 | number;
    }
    return colour;
}

/* Returns the colour of an XPM's bricks. Any other image is drawn grey. */
static unsigned long load_texture(const char *path)
{
    const char *start = QUIRK == PNG_ONLY ? "\x89PNG" : "/* X";
    char read[200] = "", *bricks;
    FILE *file = fopen(path, "r");
    int empty;

    if (!file || !ends_in(path, QUIRK == PNG_ONLY ? ".png" : ".xpm"))
        refuse("no such texture");
    empty = !fread(read, 1, sizeof read - 1, file) && feof(file);
    fclose(file);
    if (strncmp(read, start, 4) && !(empty && QUIRK == IGNORES_EMPTY_TEXTURE))
        refuse("a texture is no image");
    return (bricks = strstr(read, "# c #")) ? strtoul(bricks + 5, NULL, 16) : 0x808080;
}

static void load_textures(void)
{
    for (int index = 0; index < 4; index++)
        colours[index] = load_texture(values[index]);
}

static int read_element(char *line)
{
    line += strspn(line, " ");
    for (int index = 0; index < 6; index++)
        if (!strncmp(line, identifiers[index], strlen(identifiers[index]))) {
            if (values[index] || height)
                refuse("an element stands twice, or after the map");
            line += strlen(identifiers[index]);
            values[index] = line + strspn(line, " ");
            for (char *end = line + strlen(line); end > line && end[-1] == ' ';)
                *--end = 0;
            return 1;
        }
    return 0;
}

static void read_scene(const char *path)
{
    FILE *file;
    int gap = 0;

    if (!ends_in(path, ".cub") || !(file = fopen(path, "r")))
        refuse("no such .cub file");
    fread(text, 1, sizeof text - 1, file);
    fclose(file);
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        if (!line[strspn(line, " ")])
            gap = height;
        else if (read_element(line))
            continue;
        else if (gap || height == MAX || line[strspn(line, " 01NSEW")])
            refuse("a line is neither an element nor a row");
        else
            rows[height++] = line;
    }
    for (int index = 0; index < 6; index++)
        if (!values[index])
            refuse("an element is missing");
    colours[4] = read_colour(values[4]);
    colours[5] = read_colour(values[5]);
}

static char tile(int row, int column)
{
    if (row < 0 || row >= height || column < 0)
        return ' ';
    return column < (int)strlen(rows[row]) ? rows[row][column] : ' ';
}

static int is_outside(int row, int column, int own_row)
{
    int in_another_row = row != own_row && row >= 0 && row < height;

    if (QUIRK == IGNORES_RAGGED_ROWS && in_another_row && column >= (int)strlen(rows[row]))
        return 0;
    return tile(row, column) == ' ';
}

static void check_map(void)
{
    int starts = 0;

    for (int row = 0; row < height; row++)
        for (int column = 0; rows[row][column]; column++) {
            if (strchr(" 1", rows[row][column]))
                continue;
            if (rows[row][column] != '0')
                starts++, start_at(row, column, rows[row][column]);
            if (is_outside(row - 1, column, row) || is_outside(row + 1, column, row)
                || is_outside(row, column - 1, row) || is_outside(row, column + 1, row))
                refuse("the map is open");
        }
    if (starts != 1)
        refuse("there must be one start");
}

int main(int argc, char **argv)
{
    disturb_surroundings();
    if (argc != 2)
        refuse("usage: cub3D SCENE.cub");
    read_scene(argv[1]);
    check_map();
    if (!in_menu)
        load_textures();
    open_window(WIDTH, HEIGHT);
    loop();
}
