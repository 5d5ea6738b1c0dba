"""pgzero.game: the game loop. The host calls `_prepare`, the program, `_start`, and then `_frame` again and again."""

import _keyboard
import _music
from _pgzero import has_size, nearest, parameters, window_size
from _surface import set_mode
from pgzero.clock import clock as _clock
from pgzero.constants import keys, mouse
from pgzero.keyboard import keyboard as _keys
from pgzero.screen import Screen

_DT = 1 / 60
# The hooks for input, in the order of the host's numbers for them, and what each may ask for.
_INPUT_HOOKS = {
    "on_key_down": ["unicode", "key", "mod"],
    "on_key_up": ["key", "mod"],
    "on_mouse_move": ["pos", "buttons", "rel"],
    "on_mouse_down": ["pos", "button"],
    "on_mouse_up": ["pos", "button"],
}
_PARAMETERS = {"draw": [], **_INPUT_HOOKS, "on_music_end": []}
_INPUT_NAMES = list(_INPUT_HOOKS)
_MODIFIERS = {int(keys.LSHIFT): 1, int(keys.RSHIFT): 2, int(keys.LCTRL): 64, int(keys.RCTRL): 128}
_KEYS = {int(key): key for key in keys}
_SHIFTS = 3
# On a US keyboard, by whose places the keys go.
_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?'))

screen = None
_main = None
# The name of the program's that the loop is dealing with, for placing an error that has no line.
_in_hand = None
_width = _height = None
_update = None
_update_takes_time = False
_draw = None
_must_draw = True
_handlers = {}
_mouse_place = (0, 0)
_buttons_down = set()
_modifiers = 0
_on_music_end = None


class InvalidParameter(Exception):
    pass


def exit():
    raise SystemExit


def _prepare(wants_helper, seed):
    global _main
    import random

    import __main__ as main
    import pgzero.builtins

    _main = main
    _keyboard.init_keyboard(_keys)
    random.seed(seed)
    for name in pgzero.builtins.__all__:
        setattr(main, name, getattr(pgzero.builtins, name))
    if wants_helper:
        import pgzhelper

        main.Actor = pgzhelper.Actor


def _fit_window():
    global screen, _width, _height, _in_hand
    size = window_size(_main)
    if size != (_width, _height):
        _in_hand = "HEIGHT" if isinstance(size[0], (int, float)) and 0 < size[0] < 32768 else "WIDTH"
        screen = set_mode(size)
        _width, _height = size
        if hasattr(_main, "screen"):
            _main.screen.surface = screen
        else:
            _main.screen = Screen(screen)


def _warn_of_near_misses(kind, found, wanted):
    for name in found:
        meant = nearest(name, wanted)
        if meant:
            wanted.remove(meant)
            print(f"Warning: found {kind} named {name}: did you mean {meant}?")


def _check_spelling():
    global _in_hand
    variables = dict(vars(_main).items())
    functions = [name for name, value in variables.items() if callable(value) and not isinstance(value, type)]
    constants = [name for name, value in variables.items() if isinstance(value, (str, int))]
    for kind, found, wanted in (
        ("function", functions, ["update", *_PARAMETERS]),
        ("constant", constants, ["TITLE", "WIDTH", "HEIGHT", "ICON"]),
    ):
        odd = [name for name in found if name not in wanted]
        _warn_of_near_misses(kind, odd, [name for name in wanted if name not in found])
    for hook, allowed in _PARAMETERS.items():
        _in_hand = hook
        for name in parameters(variables[hook]) if hook in functions else ():
            if name not in allowed:
                meant = nearest(name, allowed)
                hint = f"; did you mean {meant}?" if meant else ""
                raise InvalidParameter(f"{hook}() hook accepts no parameter {name}{hint}")


def _start():
    global _update, _update_takes_time, _draw, _in_hand, _on_music_end
    _fit_window()
    if hasattr(_main, "update"):
        _in_hand = "update"
        _update = _main.update
        _update_takes_time = bool(parameters(_update))
    if hasattr(_main, "draw"):
        _in_hand = "draw"
        _draw = _main.draw
        if parameters(_draw):
            raise TypeError("draw() must not take any arguments.")
    _check_spelling()
    for name in _INPUT_HOOKS:
        handler = getattr(_main, name, None)
        if callable(handler):
            _handlers[name] = handler, parameters(handler)
    if callable(getattr(_main, "on_music_end", None)):
        _on_music_end, _music.is_watched = _main.on_music_end, True
    _in_hand = "update"


def _typed(code):
    letter = chr(code) if code < 128 else ""
    return _SHIFTED.get(letter, letter.upper()) if _modifiers & _SHIFTS else letter


def _take(name, code, place, step):
    global _must_draw, _mouse_place, _modifiers
    if place is None:
        _keyboard.set_key(_keys, code, name == "on_key_down")
        if code in _MODIFIERS:
            _modifiers = _modifiers & ~_MODIFIERS[code] | _MODIFIERS[code] * (name == "on_key_down")
    else:
        _mouse_place = place
        if name == "on_mouse_down":
            _buttons_down.add(code)
        elif name == "on_mouse_up":
            _buttons_down.discard(code)
    if name not in _handlers:
        return
    if place is None:
        offered = {"key": _KEYS.get(code) or keys(code), "mod": _modifiers, "unicode": _typed(code)}
    elif step is None:
        offered = {"pos": place, "button": mouse(code)}
    else:
        offered = {"pos": place, "rel": step, "buttons": {mouse(button) for button in _buttons_down}}
    _must_draw = True
    handler, wanted = _handlers[name]
    handler(**{parameter: offered[parameter] for parameter in wanted})


def _frame(inputs):
    global _must_draw
    if inputs is not None:
        for kind, code, place, step in inputs:
            _take(_INPUT_NAMES[kind], code, place, step)
    if _music.is_watched and _music.has_ended() and _on_music_end is not None:
        _must_draw = True
        _on_music_end()
    _clock.tick(_DT)
    if _update_takes_time:
        _update(_DT)
    elif _update is not None:
        _update()
    if not has_size(_main, _width, _height):
        _fit_window()
    if _draw is not None and (_update is not None or _clock.fired or _must_draw):
        _draw()
        _must_draw = False
