# --frames 1
from chance import show

WIDTH = 20
HEIGHT = 20
hero = Actor("blob")
box = Rect(1, 2, 3, 4)


class Walker(Actor):
    speed = 3

    def move(self):
        self.x += self.speed
        return self.pos


class Plain(Actor):
    x = 0


class Wall(Rect):
    pass


class Holder:
    rect = Rect(0, 0, 5, 5)


def put(owner, name, value):
    setattr(owner, name, value)
    return getattr(owner, name)


show("too early", hero.draw)


def draw():
    for index, action in enumerate([
        lambda: Actor("nobody"),
        lambda: Actor("Blob"),
        lambda: Actor(),
        lambda: Actor(3),
        lambda: Actor("blob", 3, 4),
        lambda: Actor("blob", (1, 2, 3)),
        lambda: Actor("blob", toplef=(1, 2)),
        lambda: Actor("blob", speed=3).pos,
        lambda: Actor("blob", (1, 2), topleft=(1, 2)),
        lambda: Actor("blob", center=(1, 2), topleft=(1, 2)),
        lambda: Actor("blob", anchor=("top", "left")),
        lambda: hero.vx,
        lambda: hero.w,
        lambda: hero.rect,
        lambda: hero[0],
        lambda: put(hero, "w", 7),
        lambda: put(hero, "x", "7"),
        lambda: put(hero, "y", (1, 2)),
        lambda: put(hero, "right", None),
        lambda: put(hero, "pos", 5),
        lambda: put(hero, "size", 5),
        lambda: put(hero, "angle", "up"),
        lambda: put(hero, "scale", 2) and hero.width,
        lambda: hero.collidepoint(5),
        lambda: hero.collidepoint(1, 2, 3),
        lambda: hero.colliderect(5),
        lambda: hero.colliderect([hero, hero, hero]),
        lambda: hero.colliderect(Holder()),
        lambda: box.colliderect(Holder()),
        lambda: box.colliderect(hero),
        lambda: box.collidepoint(5),
        lambda: put(box, "vx", 1),
        lambda: put(box, "x", "1"),
        lambda: put(box, "center", 1),
        lambda: put(Wall(1, 2, 3, 4), "kind", "brick"),
        lambda: box.pos,
        lambda: box.draw(),
        lambda: {box},
        lambda: (box == None, box in [3, Rect(1, 2, 3, 4)], box[:2], box[-1]),
        lambda: Rect(1, 2),
        lambda: Rect(1, 2, 3),
        lambda: Walker("blob").move(),
        lambda: images.nobody,
        lambda: sounds.nothing,
        lambda: music.play("tune"),
        lambda: keyboard.enter,
        lambda: keys.a,
        lambda: clock.schedule(None, 1),
        lambda: clock.schedule(draw),
        lambda: animate(hero, "bouncy", x=3),
        lambda: screen.fill(1, 2, 3),
        lambda: screen.fill((1, 2)),
        lambda: screen.fill((1, 2, 300)),
        lambda: screen.fill((1.5, 2, 3)),
        lambda: screen.fill("reddish"),
        lambda: screen.fill(None),
        lambda: screen.blit("blob", 5),
        lambda: screen.blit("blob", 5, 6),
        lambda: screen.blit(hero, (5, 6)),
        lambda: screen.draw.rect((1, 2, 3, 4), "red"),
        lambda: screen.draw.filled_rect(hero, "red"),
        lambda: screen.draw.circle(5, 5, "red"),
        lambda: screen.draw.circle((5, 5), "5", "red"),
        lambda: screen.draw.polygon([], "red"),
        lambda: screen.draw.text(5, (1, 2)),
        lambda: screen.draw.text("a"),
        lambda: screen.draw.text("a", 1, 2),
        lambda: screen.draw.text("a", (1, 2), colour="red"),
        lambda: screen.draw.text("a", (1, 2), color="reddish"),
        lambda: screen.draw.text("a", (1, 2), fontname="arial"),
        lambda: screen.draw.text("a", (1, 2), fontsize="big"),
        lambda: put(Plain("blob"), "x", 9),
    ]):
        show(index, action)
    screen.clear()
