# --frames 100 --keys a:3-5,space:4,left:4-9,k_1:7 --click 20,30@6
import time
from random import choice, randint

import pgzrun
import pygame

WIDTH = 60
HEIGHT = 40
Title = "A near miss"
TWEENS = """linear accelerate decelerate accel_decel in_elastic out_elastic in_out_elastic bounce_end bounce_start
    bounce_start_end""".split()
frame = 0


class Bell:
    def __init__(self, name):
        self.name = name

    def ring(self):
        print(frame, "rings", self.name)


def each_tick(dt):
    print(frame, "tick", dt)
    if frame == 2:
        clock.unschedule(each_tick)


bells = [Bell(name) for name in range(9)]
for bell in bells:
    choice([clock.schedule, clock.schedule_interval, clock.schedule_unique])(bell.ring, choice([0.25, 0.5, 0.5]))
clock.schedule(lambda: print("nothing holds this"), 0.1)
clock.schedule(Bell("or this").ring, 0.1)
clock.each_tick(each_tick)

movers = [Actor("block") for _ in TWEENS]
for mover, tween, bell in zip(movers, TWEENS, bells + bells):
    animate(mover, tween, 0.2 + randint(0, 9) / 10, bell.ring, pos=(randint(0, 60), randint(0, 40)), angle=45)


def on_key_down(key, mod, unicode):
    print(frame, "down", repr(key), key, key.name, mod, repr(unicode), key == keys.A, keyboard[key], keyboard.left)
    sounds.beep.play()


def on_key_up(key):
    print(frame, "up", repr(key), keyboard.a, keyboard.k_1)


def on_mouse_move(rel, pos, buttons):
    print(frame, "move", pos, rel, buttons)


def on_mouse_down(button, pos):
    print(frame, "press", pos, repr(button), button == mouse.LEFT)
    animate(movers[0], x=5, duration=0.3)


def on_mouse_up():
    print(frame, "release")


def update(dt):
    global frame, WIDTH
    frame += 1
    if frame % 9 == 0:
        print(frame, dt, time.time(), pygame.time.get_ticks(), [(mover.x, mover.angle) for mover in movers])
    if frame == 40:
        clock.unschedule(choice(bells).ring)
        bells.pop(0)
        WIDTH = 70
    if frame == 95:
        exit()


def draw():
    screen.clear()
    for mover in movers:
        mover.draw()


pgzrun.go()
print("the game never gets here")
