"""The table: one game, roll by roll. It is the same whether the game is stored, watched again or played on its own."""
