import configparser as c
import sys


def show(*sources):
    for source in sources:
        try:
            print(source, "->", repr(eval(source)))
        except Exception as e:
            print(source, "->", type(e).__name__, e)


def load(text, **options):
    global p
    p = c.ConfigParser(**options)
    p.read_string(text)
    return {name: dict(section) for name, section in p.items()}


SAMPLE = """
# comment
[DEFAULT]
Root = /srv
debug: no
[web app]
port = 80 ; not a comment
logs = %(root)s/logs 100%%
hosts =
    a

  ; skipped
    b

size=1.5
  [db]
"""
show("load(SAMPLE)", "p.sections(), p.options('web app'), p.items('web app', raw=True), len(p), p['db']", "p.getint('web app', 'port')",
     "p['db'].getboolean('DEBUG'), p['db'].get('x'), p['db'].getint('x', 3), p.getfloat('web app', 'size'), p.get('x', 'y', fallback=0)",
     "p.getboolean('db', 'root')", "p.get('x', 'y')", "p.get('db', 'y')", "p['x']", "p['db']['y']", "p.get('web app', 'logs', vars={'root': 1})",
     "p.set('db', 'n', 1)", "p.set('db', 'n', '%% 5%')", "p.add_section('db')", "p.add_section('DEFAULT')", "p['db'].pop('root')",
     "p.update(new={'A': 1}), p['db'].update(k='v'), p.remove_option('web app', 'port'), p.write(sys.stdout)", "p.read(['missing.ini'])",
     "load(SAMPLE, inline_comment_prefixes=';', interpolation=None, converters={'list': str.split}), p['web app'].getlist('hosts')",
     "load('a=1')", r"load('[s]\n[s]')", r"load('[s]\na=1\nA=2')", r"load('[s]\na=1\n[s]\nA=2', strict=False)", r"load('[s]\nx\n=1\ny=2')",
     r"load('[s]\nx', allow_no_value=True), p.write(sys.stdout, False)", r"load('[s]\nx\n y', allow_no_value=True)",
     r"load('[s]\na=%(b)s')", r"load('[s]\na=%(a)s')", r"load('[s]\na=5% off')", r"load('[s]\na=%(b')",
     r"load('[s]\na=${t:b}$$\n[t]\nb=${c}!\nc=1', interpolation=c.ExtendedInterpolation())",
     r"load('[s]\na=${t:b}', interpolation=c.ExtendedInterpolation())", r"load('[s]\na=$b', interpolation=c.ExtendedInterpolation())",
     "load('[s]', defaults={'N': 1}), p.popitem()[0], p.sections()", "c.NoOptionError('a', 'b').args, c.NoSectionError")
