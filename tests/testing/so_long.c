/* A small so_long for the tester's tests. Built with -DQUIRK=NAME, it has that one behaviour. */
#include <X11/Xlib.h>
#include <X11/keysym.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CORRECT, ACCEPTS_ALL, REJECTS_ALL, ABORTS, HANGS, FLOODS, LEAKS, NO_PATH_CHECK, USES_STDOUT,
    NEEDS_CRLF, ONE_LINE_ERROR, SILENT, WINDOW_FIRST, ENDS_EARLY, NEVER_ENDS, MOVES_BY_PIXELS,
    IGNORES_ESCAPE, ARROWS_ONLY, VICTORY_SCREEN, IGNORES_WALLS, OVERFLOWS, LOADS_SLOWLY
};
enum { TILE = 16, MAX = 300 };

static char text[MAX * MAX], map[MAX][MAX], seen[MAX][MAX];
static int width, height, x, y, coins, won;
static Display *display;
static Window window;

static void leave(int status)
{
    if (display)
        XCloseDisplay(display);
    exit(status);
}

static void refuse(const char *why)
{
    static void *volatile lost;

    if (QUIRK == LEAKS)
        for (int i = 0; i < 2; i++)
            lost = malloc(24);
    while (QUIRK == FLOODS)
        puts("Error Error Error Error Error Error Error Error Error Error Error Error");
    if (QUIRK == USES_STDOUT) {
        fwrite("\033[31mError\n\0\033[0m", 1, 16, stdout);
        puts(why);
        leave(0);
    }
    fprintf(stderr, QUIRK == ONE_LINE_ERROR ? "Error: %s\n" : "Error\n%s\n", why);
    if (QUIRK == OVERFLOWS)
        ((volatile char *)(lost = malloc(4)))[4] = 0;
    if (QUIRK == ABORTS)
        abort();
    leave(1);
}

static int count(char tile)
{
    int found = 0;

    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            if (map[row][column] == tile) {
                found++;
                if (tile == 'P')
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

    if (strlen(path) < 4 || strcmp(path + strlen(path) - 4, ".ber") || !(file = fopen(path, "r")))
        refuse("no such .ber file");
    fread(text, 1, sizeof text - 1, file);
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
    if (count('P') != 1 || count('E') != 1 || !(coins = count('C')))
        refuse("wrong pieces");
    if (QUIRK != NO_PATH_CHECK && reached(y, x) != coins + 1)
        refuse("no path");
}

static void open_window(void)
{
    if (display)
        return;
    if (!(display = XOpenDisplay(NULL)))
        refuse("no display");
    window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0,
                                 TILE * (width ? width : 9), TILE * (height ? height : 9), 0, 0, 0xffffff);
    XSelectInput(display, window, KeyPressMask | ExposureMask);
    XMapWindow(display, window);
    XSync(display, False);
}

static void move(KeySym key)
{
    static const KeySym letters[] = {XK_w, XK_a, XK_s, XK_d}, arrows[] = {XK_Up, XK_Left, XK_Down, XK_Right};
    const KeySym *keys = QUIRK == ARROWS_ONLY ? arrows : letters;
    int row = y + (key == keys[2]) - (key == keys[0]), column = x + (key == keys[3]) - (key == keys[1]);

    if (won || row < 0 || column < 0 || (map[row][column] == '1' && QUIRK != IGNORES_WALLS))
        return;
    y = row, x = column;
    if (map[y][x] == 'C')
        map[y][x] = '0', coins--;
    if (map[y][x] == 'E' && QUIRK != NEVER_ENDS && (!coins || QUIRK == ENDS_EARLY))
        won = 1;
    if (won && QUIRK != VICTORY_SCREEN)
        leave(0);
}

static void play(void)
{
    XEvent event;
    int pixels = 0;

    for (;;) {
        XClearWindow(display, window);
        XFillRectangle(display, window, DefaultGC(display, 0), x * TILE + pixels, y * TILE, TILE, TILE);
        XNextEvent(display, &event);
        if (event.type != KeyPress)
            continue;
        if (XLookupKeysym(&event.xkey, 0) == XK_Escape && QUIRK != IGNORES_ESCAPE)
            leave(0);
        if (QUIRK == MOVES_BY_PIXELS)
            pixels += 2;
        else
            move(XLookupKeysym(&event.xkey, 0));
    }
}

int main(int argc, char **argv)
{
    if (access("sprites", F_OK))
        abort(); /* not run from its own folder */
    if (QUIRK == SILENT)
        return 0;
    if (QUIRK == HANGS && fork() >= 0)
        pause();
    if (QUIRK == WINDOW_FIRST)
        open_window();
    if (QUIRK != ACCEPTS_ALL) {
        if (argc != 2 || QUIRK == REJECTS_ALL)
            refuse("usage: so_long MAP.ber");
        read_map(argv[1]);
        check_map();
    }
    open_window();
    if (QUIRK == LOADS_SLOWLY)
        sleep(2);
    play();
}
