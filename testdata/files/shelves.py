import dbm.dumb
import netrc
import shelve
import tempfile
from http.cookiejar import MozillaCookieJar
from pathlib import Path

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    with shelve.open(folder / "shelf") as shelf:
        shelf.update(a=[1], é="x" * 600, gone=0)
        shelf["a"].append("lost")
        del shelf["gone"]
    with shelve.open(folder / "shelf", writeback=True) as shelf:
        shelf["a"].append(2)
    with shelve.open(folder / "shelf", "r") as shelf:
        print(sorted(shelf), shelf["a"], len(shelf["é"]), shelf.get("gone"))
    for fault in lambda: shelf["a"], lambda: dbm.open(folder / "none"):
        try:
            fault()
        except (ValueError, *dbm.error) as error:
            print(error)

    expected = {}
    for turn in range(3):  # freed blocks are used again
        with dbm.dumb.open(folder / "db") as db:
            for n in range(6):
                db[b"%d" % (n % 4)] = expected[b"%d" % (n % 4)] = bytes([65 + n]) * ((n + turn) * 300 % 1100)
    with dbm.open(folder / "db") as db:
        print(dict(db.items()) == expected, dbm.whichdb(folder / "db"))

    (path := folder / "netrc").write_text(
        '# logins\nmachine a.test login me password "p q#"\nmacdef go\ncd x\n\ndefault\n user x account y password z\n'
    )
    logins = netrc.netrc(path)
    print(logins.authenticators("a.test"), logins.authenticators("other"), logins.macros, repr(repr(logins)))
    path.write_text("machine a.test\nodd 1\n")
    try:
        netrc.netrc(path)
    except netrc.NetrcParseError as error:
        print(error.msg, error.lineno)

    path.write_text(
        "# Netscape HTTP Cookie File\n#HttpOnly_.a.test\tTRUE\t/\tTRUE\t4102444800\tk\tv\nb.test\tFALSE\t/\tFALSE\t\ts\t\n"
    )
    jar = MozillaCookieJar(path)
    jar.load(ignore_discard=True)
    jar.save()
    print(jar, path.read_text())

    deep = folder.joinpath(*["d"] * 14)
    deep.mkdir(parents=True)
    (deep / "file").write_text("deep")
    (deep / "link").symlink_to("file")
    print((deep / "../../d/d/link").read_text(), (deep / "link").resolve(strict=True).name, (deep / "x/y").exists())
