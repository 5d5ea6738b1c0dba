for x, y, count in __ROWS_NAME__:  #: each-row
    for i in range(count):  #: each-tile
        p = Actor("tile", topleft=(x + i * TILE_W, y))  #: place-tile if not tile-by-pos
        p = Actor("tile", pos=(x + i * TILE_W, y))  #: place-tile if tile-by-pos
        platforms.append(p)  #: append-tile if not append-outside-loop
    platforms.append(p)  #: append-tile if append-outside-loop
