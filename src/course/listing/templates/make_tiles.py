for x, y, count in __ROWS_NAME__:  #: each-row
    for i in range(count):  #: each-tile
        #: if append-outside-loop
        p = Actor("platform1", topleft=(x + i * TILE_W, y))  #: place-tile if not tile-by-pos
        p = Actor("platform1", pos=(x + i * TILE_W, y))  #: place-tile if tile-by-pos
        #: else
        platforms.append(Actor("platform1", topleft=(x + i * TILE_W, y)))  #: place-tile if not tile-by-pos
        platforms.append(Actor("platform1", pos=(x + i * TILE_W, y)))  #: place-tile if tile-by-pos
        #: end
    platforms.append(p)  #: append-tile if append-outside-loop
