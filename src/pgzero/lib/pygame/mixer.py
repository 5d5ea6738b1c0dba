"""pygame.mixer, in silence."""

from pgzero.loaders import Sound


def init(*settings, **named_settings):
    pass


pre_init = quit = stop = pause = unpause = set_num_channels = init
