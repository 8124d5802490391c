"""A drawing for each role, in any colour. A tile's name may pick a closer one, such as a bat."""
