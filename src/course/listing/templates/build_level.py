#: if monsters
BRAINS = __BRAINS__  #: with think
#: end
THINGS = __THINGS__

#: if second-level
LEVEL_2 = __LEVEL_2__  #: with platforms
MONSTERS_2 = __MONSTERS_2__  #: with monsters
#: if monsters
BRAINS_2 = __BRAINS_2__  #: with think
#: end
THINGS_2 = __THINGS_2__
#: end

game = SimpleNamespace(frame=0, score=0, lives=__LIVES__, power=0,
                       level=1, won=False, seed=__SEED__)
platforms = []
monsters = []
things = []

def build_level(__LEVEL_PARAMETERS__):
    platforms.clear()
    monsters.clear()
    things.clear()
    #: include make_tiles.py with platforms
    #: include make_monsters.py with monsters
    for kind, place in items:
        t = Actor(kind, midbottom=place)
        if kind == "crate":
            platforms.append(t)
        else:
            things.append(t)

build_level(__FIRST_LEVEL__)
