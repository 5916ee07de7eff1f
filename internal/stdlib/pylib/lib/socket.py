"""Sockets, which coil does not offer. The numbers are Linux's."""

import _unoffered

error, timeout = OSError, TimeoutError
has_ipv6 = False
_GLOBAL_DEFAULT_TIMEOUT = object()


def gethostname() -> str:
    """Packages ask for this while they are imported. A script learns nothing of the host."""
    return "localhost"


def getdefaulttimeout() -> None:
    """Return None: no timeout can be set."""


_unoffered.declare_enum(globals(), "AddressFamily", "AF_UNSPEC=0 AF_UNIX=1 AF_INET=2 AF_INET6=10")
_unoffered.declare_enum(globals(), "SocketKind", "SOCK_STREAM=1 SOCK_DGRAM=2 SOCK_RAW=3 SOCK_RDM=4 SOCK_SEQPACKET=5")
_unoffered.declare_enum(globals(), "AddressInfo", """AI_PASSIVE=1 AI_CANONNAME=2 AI_NUMERICHOST=4 AI_V4MAPPED=8
    AI_ALL=16 AI_ADDRCONFIG=32 AI_NUMERICSERV=1024""")
_unoffered.declare_enum(globals(), "MsgFlag", "MSG_OOB=1 MSG_PEEK=2 MSG_DONTROUTE=4 MSG_DONTWAIT=64 MSG_WAITALL=256")
_unoffered.declare(
    globals(), "networking", classes="SocketType socket:SocketType SocketIO", errors="herror:OSError gaierror:OSError",
    functions="""close create_connection create_server dup fromfd getaddrinfo getfqdn gethostbyaddr
        gethostbyname gethostbyname_ex getnameinfo getprotobyname getservbyname getservbyport
        has_dualstack_ipv6 htonl htons if_indextoname if_nameindex if_nametoindex inet_aton inet_ntoa inet_ntop
        inet_pton ntohl ntohs recv_fds send_fds setdefaulttimeout sethostname socketpair""",
    constants="""SOL_SOCKET=1 SOL_IP=0 SOL_TCP=6 SOL_UDP=17 SOMAXCONN=4096 SO_DEBUG=1 SO_REUSEADDR=2 SO_TYPE=3
        SO_ERROR=4 SO_BROADCAST=6 SO_SNDBUF=7 SO_RCVBUF=8 SO_KEEPALIVE=9 SO_LINGER=13 SO_REUSEPORT=15 SO_RCVTIMEO=20
        SO_SNDTIMEO=21 IPPROTO_IP=0 IPPROTO_ICMP=1 IPPROTO_TCP=6 IPPROTO_UDP=17 IPPROTO_IPV6=41 IPPROTO_RAW=255 IP_TOS=1
        IP_TTL=2 IP_MULTICAST_TTL=33 IP_ADD_MEMBERSHIP=35 IPV6_V6ONLY=26 TCP_NODELAY=1 TCP_KEEPIDLE=4 TCP_KEEPINTVL=5
        TCP_KEEPCNT=6 SHUT_RD=0 SHUT_WR=1 SHUT_RDWR=2 INADDR_ANY=0 INADDR_LOOPBACK=0x7F000001
        INADDR_BROADCAST=0xFFFFFFFF NI_NUMERICHOST=1 NI_NUMERICSERV=2 NI_NOFQDN=4 NI_NAMEREQD=8 NI_DGRAM=16
        EAI_NONAME=-2 EAI_AGAIN=-3 EAI_FAIL=-4 EAI_NODATA=-5 EAI_FAMILY=-6 EAI_SERVICE=-8 EAI_SYSTEM=-11""",
)
