/* A small cub3D for the tester's tests. It checks the scene, and draws the player from above. */
#include "window.h"

enum { MAX = 300, SIDE = 200 };

static const char *identifiers[] = {"NO ", "SO ", "WE ", "EA ", "F ", "C "};
static char text[MAX * MAX * 2], *values[6], *rows[MAX];
static int height, x, y, turn, in_menu = QUIRK == OPENS_ON_A_MENU;

static void check_colour(char *value)
{
    for (int part = 0; part < 3; part++) {
        long number;

        value += strspn(value, QUIRK == SKIPS_EMPTY_COLOUR_PARTS && part ? " ," : " ");
        if (*value < '0' || *value > '9')
            refuse("a colour is three numbers");
        number = strtol(value, &value, 10);
        value += strspn(value, " ");
        if ((QUIRK == WRAPS_COLOURS ? (int)number : number) > 255 || *value++ != (part < 2 ? ',' : 0))
            refuse("a colour is three numbers up to 255");
    }
}

static void load_texture(const char *path)
{
    const char *start = QUIRK == PNG_ONLY ? "\x89PNG" : "/* X";
    char read[5] = "";
    FILE *file = fopen(path, "r");
    int empty;

    if (!file || !ends_in(path, QUIRK == PNG_ONLY ? ".png" : ".xpm"))
        refuse("no such texture");
    empty = !fread(read, 1, 4, file) && feof(file);
    fclose(file);
    if (strcmp(read, start) && !(empty && QUIRK == IGNORES_EMPTY_TEXTURE))
        refuse("a texture is no image");
}

static void load_textures(void)
{
    for (int index = 0; index < 4; index++)
        load_texture(values[index]);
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
    check_colour(values[4]);
    check_colour(values[5]);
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
                starts++, x = column, y = row;
            if (is_outside(row - 1, column, row) || is_outside(row + 1, column, row)
                || is_outside(row, column - 1, row) || is_outside(row, column + 1, row))
                refuse("the map is open");
        }
    if (starts != 1)
        refuse("there must be one start");
}

static void draw(void)
{
    XFillRectangle(display, window, pen, x * 20 % SIDE, y * 20 % SIDE, 20 + turn % 20, in_menu ? 80 : 20);
}

static void on_key(KeySym key)
{
    static int met_wall = -1;
    int direction = direction_of(key);
    int row = y + (direction == 2) - (direction == 0), column = x + (direction == 3) - (direction == 1);

    if (in_menu && key == XK_Return)
        in_menu = 0, load_textures();
    if (in_menu)
        return;
    turn += key == XK_Right;
    if (direction < 0)
        return;
    if (tile(row, column) != '1') {
        x = column, y = row;
        return;
    }
    if (QUIRK == LEAVES_BY_A_WALL && direction == 1)
        abort();
    if (QUIRK == LEAVES_BY_A_CORNER && met_wall == 2 && direction == 3)
        abort();
    met_wall = direction;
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
    open_window(SIDE, SIDE);
    loop();
}
