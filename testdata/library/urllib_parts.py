from urllib.parse import parse_qs, parse_qsl, quote, quote_plus, unquote, urldefrag, urlencode, urljoin, urlparse, urlsplit

parts = urlparse("HTTPS://ann:pw@[::FFFF:1.2.3.4]:8080/a/b;v=1?q=%C3%A9&q=2#top")
print(parts, parts.username, parts.password, parts.hostname, parts.port, parts._replace(query="").geturl())
print(urlsplit(b"//Host/x"), urlsplit(b"//Host/x").hostname, urlsplit("mailto:a@b").geturl(), urldefrag("file:///x#y"))
print([urljoin("http://h/a/b/c?q", ref) for ref in ("d", "../../../d/.", "?r", "#f", "//g", "/x//y", "x:y")])
print(parse_qs(parts.query), parse_qsl("a=&b&c=1+2", keep_blank_values=True), parse_qsl(b"a=%ff;b=1", separator=";"))
print(quote("é /~?"), quote_plus("a b+c/"), unquote("é%c3%a9%zz%ff"), urlencode({"a b": [1, b"\xff"], "c": "d"}, doseq=True))
for url in ("http://[::1", "http://[1.2.3.4]", "http://[:::]", "http://h:x", "http://h:65536", "http://a\u2100b"):
    try:
        urlsplit(url).port
    except ValueError as error:
        print(error)
