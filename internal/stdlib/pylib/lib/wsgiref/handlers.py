"""Gateways between a server and an application, which coil does not offer."""

import _unoffered


def format_date_time(timestamp: float) -> str:
    """Write a time as HTTP does."""
    from email.utils import formatdate

    return formatdate(timestamp, usegmt=True)


_unoffered.declare(
    globals(), "networking", functions="read_environ",
    classes="""BaseHandler SimpleHandler:BaseHandler BaseCGIHandler:SimpleHandler CGIHandler:BaseCGIHandler
        IISCGIHandler:BaseCGIHandler""",
)
