"""What every screen of the player shares: the controller, its menus, and play with no screen."""
