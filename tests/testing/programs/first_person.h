/* The picture and the controls of the test cub3D: a small ray caster with plain walls. */
#include <math.h>

enum { WIDTH = 240, HEIGHT = 160 };

static double x, y, angle; /* 0 is east, and the angle grows to the right */
static unsigned long colours[6]; /* NO, SO, WE, EA, F and C */
static int in_menu = QUIRK == OPENS_ON_A_MENU;

static char tile(int row, int column);
static void load_textures(void);

static void start_at(int row, int column, char letter)
{
    const char *order = QUIRK == STARTS_SWAPPED ? "WSEN" : QUIRK == STARTS_REVERSED ? "WNES"
        : QUIRK == STARTS_A_QUARTER_OFF ? "NESW" : "ESWN";
    double inset = QUIRK == WIDE_AND_FOGGY ? 0.01 : 0.5;

    x = column + inset, y = row + inset;
    angle = (strchr(order, QUIRK == ALWAYS_FACES_NORTH ? 'N' : letter) - order) * M_PI / 2;
    if (QUIRK == TURNED_BY_THE_MOUSE)
        angle += 1;
}

static void fill(unsigned long colour, double light, int left, int top, int width, int height)
{
    unsigned long fog = QUIRK == WIDE_AND_FOGGY ? (int)(128 * (1 - light)) : 0, shaded = 0;

    for (int shift = 0; shift < 24; shift += 8)
        shaded |= ((int)((colour >> shift & 255) * light) + fog) << shift;
    XSetForeground(display, pen, shaded);
    XFillRectangle(display, window, pen, left, top, width, height);
}

static double light_at(double distance)
{
    return QUIRK == WIDE_AND_FOGGY || QUIRK == DARK_WITH_A_WEAPON ? 1 / (1 + distance / 4) : 1;
}

static void draw_floor_and_ceiling(int horizon)
{
    for (int row = 0; row < HEIGHT; row++) {
        int is_floor = row >= horizon;
        unsigned long colour = colours[is_floor != (QUIRK == FLOOR_IS_CEILING) ? 4 : 5];

        if (QUIRK == COLOURS_AS_BGR)
            colour = colour >> 16 | (colour & 0xff00) | (colour & 255) << 16;
        if (QUIRK == FLOOR_LOSES_BLUE && is_floor)
            colour &= 0xffff00;
        if (QUIRK == FIXED_CEILING && !is_floor)
            colour = 0x87ceeb;
        fill(colour, light_at(HEIGHT / 2.0 / (1 + abs(row - horizon))), 0, row, WIDTH, 1);
        for (int column = 0; QUIRK == TEXTURED_FLOOR && is_floor && column < WIDTH; column += 8)
            fill((column / 8 + row / 8) % 2 ? 0x777777 : 0x444444, 1, column, row, 8, 1);
    }
}

static int texture_of(int side)
{
    if (QUIRK == OUTWARD_TEXTURES || (QUIRK == NO_AND_SO_SWAPPED && side < 2)
        || (QUIRK == WE_AND_EA_SWAPPED && side > 1))
        return side ^ 1;
    return QUIRK == ONE_TEXTURE ? 0 : QUIRK == TWO_TEXTURES ? side & 2 : side;
}

static void draw_wall(int screen_x, int horizon)
{
    double plane = QUIRK == WIDE_AND_FOGGY ? 1.5 : QUIRK == NARROW_AND_SMOOTH ? 0.45 : 0.66;
    double across = (2.0 * screen_x / WIDTH - 1) * plane, distance;
    double dx = cos(angle) - across * sin(angle), dy = sin(angle) + across * cos(angle);
    int row = y, column = x, side, height;

    do {
        double to_x = fabs((column + (dx > 0) - x) / dx), to_y = fabs((row + (dy > 0) - y) / dy);

        if (to_x < to_y)
            distance = to_x, side = dx > 0 ? 3 : 2, column += dx > 0 ? 1 : -1;
        else
            distance = to_y, side = dy > 0 ? 1 : 0, row += dy > 0 ? 1 : -1;
    } while (!strchr("1 ", tile(row, column)));
    height = HEIGHT * 0.66 / plane / fmax(distance, 0.1);
    fill(colours[texture_of(side)], light_at(distance) * (side > 1 ? 0.5 : 1), screen_x,
         horizon - height / 2, 1, height);
}

static void draw(void)
{
    int horizon = QUIRK == DARK_WITH_A_WEAPON ? HEIGHT * 2 / 5 : HEIGHT / 2;

    if (in_menu || QUIRK == STAYS_ON_A_MENU) { /* It has the hues of a wall in a room. */
        fill(0x9050d0, 1, 0, 0, WIDTH, HEIGHT * (QUIRK == STAYS_ON_A_MENU));
        fill(0xd03030, 1, 40, 60, WIDTH - 80, 40);
        return;
    }
    draw_floor_and_ceiling(horizon);
    for (int screen_x = 0; screen_x < WIDTH; screen_x++)
        draw_wall(screen_x, horizon);
    if (QUIRK == DARK_WITH_A_WEAPON) {
        fill(0x00ff00, 1, 4, 4, WIDTH / 4, HEIGHT / 4); /* a minimap, with the player on it */
        fill(0xff0000, 1, 4 + x * 4, 4 + y * 4, 3, 3);
        fill(0xffff00, 1, WIDTH / 2 - 6, horizon, 12, 1); /* a crosshair */
        fill(0xffff00, 1, WIDTH / 2, horizon - 6, 1, 12);
        fill(0xb02020, 1, WIDTH * 2 / 5, HEIGHT * 3 / 5, WIDTH / 5, HEIGHT); /* a weapon */
        fill(0x0000a0, 1, 0, HEIGHT * 4 / 5, WIDTH, HEIGHT); /* a status bar */
    }
}

static void turn(int rightward)
{
    double step = QUIRK == BY_WHOLE_TILES ? M_PI / 2 : QUIRK == SLOW_STEPS ? 0.02 : SMOOTH ? 0.04 : 0.15;

    angle += rightward ? step : -step;
}

static void walk(int direction)
{
    static int met_wall = -1;
    double step = QUIRK == BY_WHOLE_TILES ? 1 : QUIRK == CREEPS ? 0.002
        : QUIRK == SLOW_STEPS || SMOOTH ? 0.03 : 0.3;
    double way = (QUIRK == WALKS_BY_THE_COMPASS ? -M_PI / 2 : angle) - direction * M_PI / 2;
    double to_x = x + step * cos(way), to_y = y + step * sin(way);

    if (QUIRK == NO_COLLISION || tile(to_y, to_x) != '1') {
        x = to_x, y = to_y;
        return;
    }
    if (QUIRK == LEAVES_BY_A_WALL && direction == 1)
        abort();
    if (QUIRK == LEAVES_BY_A_CORNER && met_wall == 2 && direction == 3)
        abort();
    met_wall = direction;
}

static void on_key(KeySym key)
{
    int direction = direction_of(key), is_arrow = key == XK_Left || key == XK_Right;

    if (in_menu && key == XK_Return)
        in_menu = 0, load_textures();
    if (in_menu || QUIRK == DEAD_KEYS || (QUIRK == NO_WALKING_BACK && direction == 2))
        return;
    if (QUIRK == THREE_KEYS_AT_MOST && keys_held > 3)
        abort();
    if (is_arrow && QUIRK == ARROWS_STEP_ASIDE)
        walk(key == XK_Left ? 1 : 3);
    else if (is_arrow && QUIRK != NO_TURNING)
        turn((key == XK_Right) != (QUIRK == TURNS_REVERSED));
    if (direction < 0)
        return;
    if (QUIRK == (direction % 2 ? SIDE_STEPS_REVERSED : WALKS_REVERSED))
        direction ^= 2;
    if (direction % 2 && QUIRK == SIDE_STEPS_TURN)
        turn(direction == 3);
    else
        walk(direction);
}
