from urllib.robotparser import RobotFileParser
from wsgiref import util
from wsgiref.handlers import format_date_time
from wsgiref.headers import Headers

robots = RobotFileParser()
print(robots.can_fetch("any", "/"))
robots.parse("""User-agent: *
Allow: /private/open # a comment
Disallow: /private
Crawl-delay: 3

User-agent: Greedy
User-agent: other
Disallow: /
Request-rate: 2/10
Sitemap: /map.xml""".splitlines())
for agent in "kind", "greedy/1.0":
    print([robots.can_fetch(agent, url) for url in ("/", "http://a.test/private/x", "/private/open", "/%70rivate")])
    print(robots.crawl_delay(agent), robots.request_rate(agent), robots.site_maps())

environ = {"SCRIPT_NAME": "/app", "PATH_INFO": "/a b//./c/", "QUERY_STRING": "q=1", "HTTP_HOST": "a.test"}
util.setup_testing_defaults(environ)
print(util.request_uri(environ), util.application_uri(environ), sorted(environ), util.is_hop_by_hop("TE"))
for _ in range(4):
    print(repr(util.shift_path_info(environ)), environ["SCRIPT_NAME"], environ["PATH_INFO"])

headers = Headers(pairs := [("A", "1"), ("a", "2")])
headers.add_header("Content-Disposition", "attachment", file_name='x"y', flag=None)
print(headers.get_all("a"), headers["none"], headers.setdefault("B", "3"), bytes(headers))
headers["a"] = "4"
print(pairs, format_date_time(86400))
