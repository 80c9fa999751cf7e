"""How each kind of item in a file becomes a part of the sheet. `character.py` lists them."""
