/* A small so_long for the tester's tests. */
#include "window.h"
#include <time.h>

enum { TILE = 16, MAX = 300 };

static char text[MAX * MAX], map[MAX][MAX], seen[MAX][MAX];
static int width, height, x, y, pixels, coins, moves, won;
static time_t last_coin;

static int count(char tile)
{
    int found = 0;

    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            if (map[row][column] == tile) {
                found++;
                if (tile == 'P' && found == 1)
                    x = column, y = row;
            }
    return found;
}

static int reached(int row, int column)
{
    if (map[row][column] == '1' || seen[row][column]++)
        return 0;
    return (map[row][column] == 'C' || map[row][column] == 'E') + reached(row - 1, column)
        + reached(row + 1, column) + reached(row, column - 1) + reached(row, column + 1);
}

static void read_map(const char *path)
{
    const char *newline = QUIRK == NEEDS_CRLF ? "\r\n" : "\n";
    FILE *file;

    if (!ends_in(path, ".ber") || !(file = fopen(path, "r")))
        refuse("no such .ber file");
    fread(text, 1, QUIRK == SMALL_BUFFER ? 1024 : sizeof text - 1, file);
    fclose(file);
    for (char *row = text; *row; height++) {
        char *end = strstr(row, newline);
        int length = end ? end - row : (int)strlen(row);

        if (length >= MAX || height >= MAX || (height && length != width))
            refuse("not a rectangle");
        memcpy(map[height], row, width = length);
        row += length + (end ? strlen(newline) : 0);
    }
}

static void check_map(void)
{
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++) {
            int border = !row || !column || row == height - 1 || column == width - 1;

            if (!strchr(border ? "1" : "01CEP", map[row][column]))
                refuse("a wrong tile");
        }
    if (!count('P') || !count('E') || !(coins = count('C')))
        refuse("a piece is missing");
    if (QUIRK != OLD_SUBJECT && count('P') + count('E') > 2)
        refuse("a piece stands twice");
    if (QUIRK != NO_PATH_CHECK && reached(y, x) != coins + count('E'))
        refuse("no path");
    if (QUIRK == SMALL_MAPS_ONLY && (width > 9 || height > 6))
        refuse("the map is too large");
}

static void load_sprite(const char *path, int checked)
{
    FILE *file = fopen(path, "r");
    int first = file ? fgetc(file) : EOF;

    if (file)
        fclose(file);
    if (!checked && !file && QUIRK == IGNORES_MISSING_SPRITE)
        return;
    if (!checked && file && first == EOF && QUIRK == CRASHES_ON_EMPTY_SPRITE)
        abort();
    if (first == EOF)
        refuse("a sprite cannot be loaded");
}

static void draw(void)
{
    XFillRectangle(display, window, pen, x * TILE + pixels, y * TILE, TILE, TILE);
    if (QUIRK == COUNTS_IN_WINDOW)
        XFillRectangle(display, window, pen, 0, 0, moves, 2);
}

static void print_count(void)
{
    if (QUIRK == PRINTS_A_STATUS_LINE)
        printf("%d %s, at %d %d, coins left: %d\n", moves, moves == 1 ? "step" : "steps", x, y, coins);
    else if (QUIRK == COUNTS_FROM_0_IN_PLACE)
        printf("\033[H\033[2JPasos: %d\n\033[H\033[2JPasos: %d\n", moves - 1, moves - 1);
    else if (QUIRK != NO_COUNT && QUIRK != COUNTS_IN_WINDOW)
        printf("\033[32mMoves: %d\033[0m\n", moves);
}

static void count_move(void)
{
    moves += QUIRK == COUNTS_BY_TWO ? 2 : 1;
    print_count();
}

static void on_key(KeySym key)
{
    int direction = direction_of(key);
    int row = y + (direction == 2) - (direction == 0), column = x + (direction == 3) - (direction == 1);
    int coin = map[row][column] == 'C', shut_exit = map[row][column] == 'E' && coins;

    if (QUIRK == MOVES_BY_PIXELS)
        pixels += 2;
    if (direction < 0 && QUIRK == COUNTS_ANY_KEY)
        count_move();
    if (direction < 0 && QUIRK == PRINTS_A_STATUS_LINE)
        print_count();
    if (won || direction < 0 || QUIRK == MOVES_BY_PIXELS)
        return;
    if (map[row][column] == '1' && !(QUIRK == IGNORES_WALLS && row == 1 && column == 2)) {
        moves += QUIRK == COUNTS_AT_WALLS;
        return;
    }
    if (shut_exit && (QUIRK == COUNTS_AT_A_SHUT_EXIT || QUIRK == COUNTS_THE_EXIT_TWICE))
        count_move();
    if (shut_exit && (QUIRK == COUNTS_AT_A_SHUT_EXIT || QUIRK == EXIT_BLOCKS))
        return (void)printf("Take the last %d first\n", coins);
    if (map[row][column] == 'E' && QUIRK == EXIT_NEVER_OPENS)
        return;
    if (map[row][column] == 'E' && QUIRK == EXIT_OPENS_SLOWLY && time(NULL) < last_coin + 3)
        return;
    last_coin = coin ? time(NULL) : last_coin;
    y = row, x = column;
    moves += coin && QUIRK == COUNTS_A_COIN_AS_A_MOVE;
    if (!(shut_exit && QUIRK == SKIPS_THE_EXIT) && !(direction == 0 && QUIRK == COUNTS_NO_MOVE_UP))
        count_move();
    if (QUIRK == PRINTS_TWICE || (shut_exit && QUIRK == PRINTS_THE_EXIT_TWICE))
        print_count();
    if (coin && coins)
        coins -= QUIRK == COIN_COUNTS_DOUBLE && coins > 1 ? 2 : 1;
    if (coin && QUIRK != COIN_STAYS)
        map[y][x] = '0';
    if (map[y][x] == 'E' && QUIRK != NEVER_ENDS && (!coins || QUIRK == ENDS_EARLY))
        won = 1;
    if (won && QUIRK != VICTORY_SCREEN)
        lose_memory(QUIRK == LEAKS_ON_WIN), leave(0);
}

int main(int argc, char **argv)
{
    if (access("sprites", F_OK))
        abort(); /* not run from its own folder */
    disturb_surroundings();
    if (QUIRK == SILENT)
        return 0;
    if (QUIRK == HANGS && fork() >= 0)
        pause();
    if (QUIRK == WINDOW_FIRST || QUIRK == REFUSES_LATE || QUIRK == ACCEPTS_ALL)
        open_window(13 * TILE, 7 * TILE);
    if (QUIRK == REFUSES_LATE)
        usleep(1400000);
    if (QUIRK != ACCEPTS_ALL) {
        if (argc != 2 || QUIRK == REJECTS_ALL)
            refuse("usage: so_long MAP.ber");
        read_map(argv[1]);
        check_map();
    }
    load_sprite("sprites/wall.xpm", 1);
    load_sprite("sprites/player.xpm", 0);
    open_window(width * TILE, height * TILE);
    if (QUIRK == LOADS_SLOWLY)
        sleep(2);
    loop();
}
