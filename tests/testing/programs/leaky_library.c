/* Stands in for GLFW and Mesa, which lose memory whatever their caller does. */
#include <stdlib.h>

void leak_in_library(void)
{
    static void *volatile lost;

    for (int i = 0; i < 2; i++)
        lost = malloc(100);
}
