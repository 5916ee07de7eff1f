from ipaddress import *

for text in "10.1.2.3", "8.8.8.8", "100.64.0.1", "::1", "2001:db8:0:0:1:0:0:1", "::ffff:1.2.3.4", "fe80::1%eth0":
    a = ip_address(text)
    print(repr(a), a.is_private, a.is_global, a.is_loopback, a.is_link_local, f"{a:#_x}", a + 1)
net = ip_network("192.0.2.0/255.255.255.248")
print(net, net.hostmask, net[-1], list(net.hosts())[::5], list(net.subnets()), net.supernet(2), ip_address("192.0.2.7") in net)
print(list(net.address_exclude(ip_network("192.0.2.5"))), ip_network("2001:db8::/32").exploded, ip_address("::1").reverse_pointer)
print(list(collapse_addresses([net, ip_network("192.0.2.8/29"), ip_address("192.0.2.16")])))
print(list(summarize_address_range(ip_address("0.0.0.0"), ip_address("0.0.0.6"))))
print(sorted([ip_interface("1.0.0.1/8"), ip_address("2.0.0.0"), ip_interface("1.0.0.0/9")]), ip_interface("::5/64").network)
for make, text in [
    *((IPv4Address, t) for t in ("1.2.3", "1.2.3.04", "1.2.3.256", 2**32)),
    *((IPv6Address, t) for t in ("1::2::3", ":1::", "1:2", "::g", "::1.2.3")),
    (ip_network, "1.2.3.4/8"), (IPv4Network, "0.0.0.0/1.2.3.4"), (ip_address, "host"),
]:
    try:
        make(text)
    except ValueError as error:
        print(type(error).__name__, error)
