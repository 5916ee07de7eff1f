"""Every kind of node."""
import a.b as c, d
from . import e as f
type G[T: int = int, *U = *tuple[int], **V = []] = T
@h
class I[T](j, *k, l=1, **m):
    n: int = -1
    (o): f"{p!r:>{q}} x" = r[0:1:2, ::]
    def s(self, u, /, v=2.5, *w: int, x=u"y", z, **aa) -> None:
        global g
        bb = lambda cc=b"", *, dd: (yield cc + bb) or super()
        def ee():
            nonlocal bb
            bb += yield from t"{u}{v!a:3}"
            del bb, u.v, (w[0], [x])
        return ee, *w
async def ff(gg):
    async with gg as (hh, *ii), jj:
        async for kk.ll in {1: 2j, **gg}:
            await [mm async for mm in kk if (nn := mm) for oo in {mm}]
    while not gg < 1 is hh and ...:
        try:
            break
        except A as pp:
            continue
        else:
            raise B from pp
        finally:
            pass
    try:
        assert {q for q in gg}, {q: 1 for q in gg} if gg else sum(q for q in gg)
    except* C:
        pass
def qq(rr):
    for ss in rr:
        with ss:
            match ss:
                case 1 | -2.0 | 3 + 4j | "t" | None | uu.vv: pass
                case [ww, *xx] if ww: return lambda: xx
                case {"yy": _, -1: (zz as ab), **ac}: pass
                case D(ad, ae=True): yield ad
    else:
        if rr: pass
        elif ss: print(*rr, sep=10**30, **ss)
