/* What the test programs with a window share. Built with -DQUIRK=NAME, each has that one behaviour. */
#include <X11/Xlib.h>
#include <X11/keysym.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CORRECT,
    /* verdicts */
    ACCEPTS_ALL, REJECTS_ALL, SILENT, NO_PATH_CHECK, NEEDS_CRLF, OLD_SUBJECT, SMALL_MAPS_ONLY, SMALL_BUFFER,
    WINDOW_FIRST, LOADS_SLOWLY, REFUSES_LATE, CRASHES_LATE, NATIVE_WINDOW, NEEDS_X11_SESSION,
    /* refusals */
    ABORTS, HANGS, FLOODS, USES_STDOUT, ONE_LINE_ERROR, NO_MESSAGE, CHATTERS, OVERFLOWS,
    /* its surroundings */
    LEAVES_A_DAEMON, WRITES_A_FILE, NO_KEY_REPEAT, IGNORES_MISSING_SPRITE, CRASHES_ON_EMPTY_SPRITE,
    /* memory */
    LEAKS, LEAKS_ON_ESCAPE, LEAKS_ON_CLOSE, LEAKS_ON_WIN, LOSES_AN_IMAGE, USES_A_LEAKY_LIBRARY,
    /* the window */
    IGNORES_ESCAPE, ERROR_ON_ESCAPE, QUITS_ON_Q, QUITS_ON_Q_ONLY, POLLS_ESCAPE,
    IGNORES_CLOSE, IGNORES_EXPOSE, WRAPS_ITS_WINDOW, PRINTS_AS_IT_LOADS,
    /* play */
    ARROWS_ONLY, ZQSD, MOVES_BY_PIXELS, ENDS_EARLY, NEVER_ENDS, VICTORY_SCREEN, IGNORES_WALLS,
    STILL_PICTURE, NO_COUNT, COUNTS_BY_TWO, COUNTS_AT_WALLS, COUNTS_IN_WINDOW,
    COUNTS_ANY_KEY, PRINTS_TWICE, COUNTS_A_COIN_AS_A_MOVE, COUNTS_NO_MOVE_UP, COUNTS_AT_A_SHUT_EXIT,
    COUNTS_THE_EXIT_TWICE, PRINTS_THE_EXIT_TWICE, SKIPS_THE_EXIT, COIN_STAYS, COIN_COUNTS_DOUBLE,
    EXIT_NEVER_OPENS, EXIT_OPENS_SLOWLY, EXIT_BLOCKS, PRINTS_A_STATUS_LINE, COUNTS_FROM_0_IN_PLACE,
    /* cub3D */
    PNG_ONLY, OPENS_ON_A_MENU, SKIPS_EMPTY_COLOUR_PARTS, WRAPS_COLOURS, IGNORES_RAGGED_ROWS,
    IGNORES_EMPTY_TEXTURE, LEAVES_BY_A_WALL, LEAVES_BY_A_CORNER,
    /* cub3D's picture */
    ALWAYS_FACES_NORTH, STARTS_SWAPPED, STARTS_REVERSED, STARTS_A_QUARTER_OFF, NO_AND_SO_SWAPPED,
    WE_AND_EA_SWAPPED, ONE_TEXTURE, TWO_TEXTURES, FLOOR_IS_CEILING, COLOURS_AS_BGR, FLOOR_LOSES_BLUE,
    FIXED_CEILING, OUTWARD_TEXTURES, TEXTURED_FLOOR, WIDE_AND_FOGGY, DARK_WITH_A_WEAPON,
    STAYS_ON_A_MENU, TURNED_BY_THE_MOUSE,
    /* cub3D's controls */
    DEAD_KEYS, NO_WALKING_BACK, NO_TURNING, WALKS_REVERSED, SIDE_STEPS_REVERSED, TURNS_REVERSED,
    SIDE_STEPS_TURN, ARROWS_STEP_ASIDE, WALKS_BY_THE_COMPASS, THREE_KEYS_AT_MOST, NARROW_AND_SMOOTH,
    BY_WHOLE_TILES, SLOW_STEPS, CREEPS, NO_COLLISION,
};

/* A smooth game acts in each frame while a key is held, and not when it is pressed. */
#define SMOOTH (QUIRK == NARROW_AND_SMOOTH)

static Display *display;
static Window window;
static GC pen;
static int keys_held;

static void draw(void);
static void on_key(KeySym key);
void leak_in_library(void) __attribute__((weak));

static void lose_memory(int really)
{
    static void *volatile lost;

    for (int i = 0; really && i < 2; i++)
        lost = malloc(24);
}

static void leave(int status)
{
    if (display)
        XCloseDisplay(display);
    exit(status);
}

static void refuse(const char *why)
{
    lose_memory(QUIRK == LEAKS);
    while (QUIRK == FLOODS)
        puts("Error Error Error Error Error Error Error Error Error Error Error Error");
    if (QUIRK == USES_STDOUT) {
        fwrite("\033[31mError\n\0\033[0m", 1, 16, stdout);
        puts(why);
        leave(0);
    }
    for (int line = 0; QUIRK == CHATTERS && line < 8000; line++)
        fprintf(stderr, line == 4000 ? "Error\n" : "looking at cell %d\n", line);
    if (QUIRK != CHATTERS)
        fprintf(stderr, QUIRK == ONE_LINE_ERROR ? "Error: %s\n" : "Error\n%s\n",
                QUIRK == NO_MESSAGE ? "" : why);
    if (QUIRK == OVERFLOWS)
        ((volatile char *)malloc(4))[4] = 0;
    if (QUIRK == ABORTS)
        abort();
    leave(1);
}

static int ends_in(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && !strcmp(text + strlen(text) - strlen(end), end);
}

static void open_window(int width, int height)
{
    const char *session = getenv("XDG_SESSION_TYPE");
    Atom delete;
    Window outer;

    if (display)
        return;
    if (QUIRK == NATIVE_WINDOW || (QUIRK == NEEDS_X11_SESSION && strcmp(session, "x11")))
        pause();
    while (QUIRK == PRINTS_AS_IT_LOADS)
        fputs("loading\n", stderr), usleep(50000);
    if (!(display = XOpenDisplay(NULL)))
        refuse("no display");
    window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, width, height, 0, 0, 0xffffff);
    pen = DefaultGC(display, 0);
    delete = XInternAtom(display, "WM_DELETE_WINDOW", False);
    outer = window;
    if (QUIRK == WRAPS_ITS_WINDOW) { /* as Tk does */
        outer = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, width, height, 0, 0, 0);
        XReparentWindow(display, window, outer, 0, 0);
    }
    XSetWMProtocols(display, outer, &delete, 1);
    XSelectInput(display, window, ExposureMask);
    XSelectInput(display, outer, KeyPressMask | KeyReleaseMask | ExposureMask);
    if (QUIRK == NO_KEY_REPEAT)
        XAutoRepeatOff(display);
    XMapWindow(display, window);
    XMapWindow(display, outer);
    XSync(display, False);
}

static void redraw(void)
{
    XClearWindow(display, window);
    draw();
    XFlush(display);
}

static void loop(void)
{
    XEvent event;
    KeySym key = NoSymbol;

    for (int i = 0; QUIRK == LOSES_AN_IMAGE && i < 2; i++)
        XCreateImage(display, DefaultVisual(display, 0), 24, ZPixmap, 0, NULL, 8, 8, 32, 0);
    if (QUIRK == USES_A_LEAKY_LIBRARY)
        leak_in_library();
    redraw();
    if (QUIRK == CRASHES_LATE && !usleep(1400000))
        abort();
    for (int down = 0; QUIRK == POLLS_ESCAPE; usleep(700000)) { /* once in each slow frame */
        while (XPending(display) && !XNextEvent(display, &event))
            if (event.type == KeyPress || event.type == KeyRelease)
                down = event.type == KeyPress && XLookupKeysym(&event.xkey, 0) == XK_Escape;
        if (down)
            leave(0);
    }
    for (;;) {
        while (SMOOTH && keys_held && !XPending(display))
            on_key(key), redraw(), XSync(display, False), usleep(5000);
        XNextEvent(display, &event);
        keys_held += (event.type == KeyPress) - (event.type == KeyRelease);
        if (event.type == Expose && QUIRK != IGNORES_EXPOSE)
            redraw();
        if (event.type == ClientMessage && QUIRK != IGNORES_CLOSE)
            lose_memory(QUIRK == LEAKS_ON_CLOSE), leave(0);
        if (event.type != KeyPress)
            continue;
        key = XLookupKeysym(&event.xkey, 0);
        if (key == XK_Escape && QUIRK == ERROR_ON_ESCAPE)
            refuse("you gave up");
        if (key == XK_Escape && QUIRK != IGNORES_ESCAPE && QUIRK != QUITS_ON_Q_ONLY)
            lose_memory(QUIRK == LEAKS_ON_ESCAPE), leave(0);
        if (key == XK_q && (QUIRK == QUITS_ON_Q || QUIRK == QUITS_ON_Q_ONLY))
            leave(0);
        if (!SMOOTH)
            on_key(key);
        if (QUIRK != STILL_PICTURE)
            redraw();
    }
}

/* 0 to 3 for up, left, down and right; else -1. */
static int direction_of(KeySym key)
{
    static const KeySym sets[][4] = {
        {XK_w, XK_a, XK_s, XK_d}, {XK_z, XK_q, XK_s, XK_d}, {XK_Up, XK_Left, XK_Down, XK_Right}};

    for (int direction = 0; direction < 4; direction++)
        if (key == sets[QUIRK == ARROWS_ONLY ? 2 : QUIRK == ZQSD][direction])
            return direction;
    return -1;
}

static void disturb_surroundings(void)
{
    FILE *file;

    if (QUIRK == LEAVES_A_DAEMON && !fork() && setsid() && fork() >= 0 && setsid())
        pause();
    if (QUIRK == WRITES_A_FILE && (file = fopen("scores.txt", "w")))
        fputs("0\n", file), fclose(file);
}
