"""pygame.joystick. None is ever plugged in."""


def init():
    pass


def get_count():
    return 0
