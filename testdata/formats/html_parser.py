from html import entities, unescape
from html.parser import HTMLParser

PAGE = (
    "<!DOCTYPE html><TITLE>a &amp; <b></title><p class=x CHECKED id='1'data-u=\"?a&copy=1&lt;\">1 < 2 &nbsp&#x41;&bad;"
    "<br/><script>if (a</b) '</p>'</SCRIPT ><!-->x<!-- c --!><![CDATA[d]]><![if x]><?php ?></ p></><a href=\"cut"
)


def events(size, **options):
    found, parser = [], HTMLParser(**options)
    for name in "starttag endtag startendtag data charref entityref comment decl pi".split():
        setattr(parser, f"handle_{name}", lambda *args, name=name: found.append((name, *args, parser.getpos())))
    parser.unknown_decl = found.append
    for at in range(0, len(PAGE), size):
        parser.feed(PAGE[at : at + size])
    parser.close()
    return found


print(*events(1000), sep="\n")
print([event[:2] for event in events(1000, convert_charrefs=False) if event[0].endswith("ref")])
print([event for event in events(7) if event[0] != "data"] == [event for event in events(1000) if event[0] != "data"])
print(len(entities.html5), ascii(entities.html5["nLt;"] + unescape("&nGt;")), entities.name2codepoint["lang"])
