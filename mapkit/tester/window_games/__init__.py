"""What the suites of the games with a window, so_long and cub3D, share."""
