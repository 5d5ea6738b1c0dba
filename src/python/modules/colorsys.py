def _hue(r, g, b):
    top = max(r, g, b)
    spread = top - min(r, g, b)
    red, green, blue = [(top - part) / spread for part in (r, g, b)]
    sixths = blue - green if r == top else 2 + red - blue if g == top else 4 + green - red
    return sixths / 6 % 1


def rgb_to_hsv(r, g, b):
    top, bottom = max(r, g, b), min(r, g, b)
    if top == bottom:
        return 0.0, 0.0, top
    return _hue(r, g, b), (top - bottom) / top, top


def rgb_to_hls(r, g, b):
    top, bottom = max(r, g, b), min(r, g, b)
    lightness = (top + bottom) / 2
    if top == bottom:
        return 0.0, lightness, 0.0
    room = top + bottom if lightness <= 0.5 else 2 - top - bottom
    return _hue(r, g, b), lightness, (top - bottom) / room


def hsv_to_rgb(h, s, v):
    if s == 0:
        return v, v, v
    sector = int(h * 6.0)
    along = h * 6.0 - sector
    low = v * (1.0 - s)
    falling = v * (1 - s * along)
    rising = v * (1 - s * (1 - along))
    # Green and blue go round the same wheel as red, two and four sectors behind.
    wheel = (v, falling, low, low, rising, v)
    return wheel[sector % 6], wheel[(sector - 2) % 6], wheel[(sector - 4) % 6]


def hls_to_rgb(h, l, s):  # noqa: E741 (programs may pass `l` by name)
    if s == 0:
        return l, l, l
    high = l * (1.0 + s) if l <= 0.5 else l + s - l * s
    low = 2.0 * l - high

    def channel(hue):
        if hue < 1 / 6:
            return low + (high - low) * hue * 6
        if hue < 1 / 2:
            return high
        if hue < 2 / 3:
            return low + (high - low) * (2 / 3 - hue) * 6
        return low

    return channel((h + 1 / 3) % 1), channel(h % 1), channel((h - 1 / 3) % 1)
