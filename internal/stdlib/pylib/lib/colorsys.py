"""Conversions between RGB and other colour spaces. All but I and Q run from 0 to 1."""

__all__ = ["hls_to_rgb", "hsv_to_rgb", "rgb_to_hls", "rgb_to_hsv", "rgb_to_yiq", "yiq_to_rgb"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    type Colour = tuple[float, float, float]


def _hue(r: float, g: float, b: float, high: float, spread: float) -> float:
    """Start from the strongest primary, and lean towards the stronger of its neighbours."""
    lack = [(high - primary) / spread for primary in (r, g, b)]
    strongest = (r, g, b).index(high)
    return (2 * strongest + lack[strongest - 1] - lack[strongest - 2]) / 6 % 1


def rgb_to_hsv(r: float, g: float, b: float) -> Colour:
    high = max(r, g, b)
    spread = high - min(r, g, b)
    return (_hue(r, g, b, high, spread), spread / high, high) if spread else (0.0, 0.0, high)


def hsv_to_rgb(h: float, s: float, v: float) -> Colour:
    if not s:
        return v, v, v
    sector = int(h * 6)
    into = h * 6 - sector
    low = v * (1.0 - s)
    # What one primary does in each sixth of the circle; the others follow a third of a turn behind.
    wave = v, v * (1 - s * into), low, low, v * (1 - s * (1 - into)), v
    return wave[sector % 6], wave[(sector - 2) % 6], wave[(sector - 4) % 6]


def rgb_to_hls(r: float, g: float, b: float) -> Colour:
    high, low = max(r, g, b), min(r, g, b)
    lightness, spread = (high + low) / 2, high - low
    if not spread:
        return 0.0, lightness, 0.0
    return _hue(r, g, b, high, spread), lightness, spread / (high + low if lightness <= 0.5 else 2 - high - low)


def hls_to_rgb(h: float, l: float, s: float) -> Colour:  # noqa: E741
    if not s:
        return l, l, l
    high = l * (1.0 + s) if l <= 0.5 else l + s - l * s
    low = 2.0 * l - high

    def level(turn: float) -> float:
        if 1 / 6 <= turn < 1 / 2:
            return high
        return low + (high - low) * (turn if turn < 1 / 6 else max(2 / 3 - turn, 0)) * 6

    return level((h + 1 / 3) % 1), level(h % 1.0), level((h - 1 / 3) % 1)


# The FCC's NTSC weights: of the primaries in Y, and of R - Y and B - Y in I and Q.
_RED, _GREEN, _BLUE = 0.30, 0.59, 0.11
_I_RED, _I_BLUE, _Q_RED, _Q_BLUE = 0.74, -0.27, 0.48, 0.41


def rgb_to_yiq(r: float, g: float, b: float) -> Colour:
    y = _RED * r + _GREEN * g + _BLUE * b
    return y, _I_RED * (r - y) + _I_BLUE * (b - y), _Q_RED * (r - y) + _Q_BLUE * (b - y)


def yiq_to_rgb(y: float, i: float, q: float) -> Colour:
    determinant = _I_RED * _Q_BLUE - _I_BLUE * _Q_RED
    red, blue = (_Q_BLUE * i - _I_BLUE * q) / determinant, (_I_RED * q - _Q_RED * i) / determinant
    r, g, b = (min(max(y + excess, 0.0), 1.0) for excess in (red, -(_RED * red + _BLUE * blue) / _GREEN, blue))
    return r, g, b
