"""Read sprites: XPM and XPM42 here, and every other format through Pillow."""
