# The names that expressions.txt uses.
import asyncio, concurrent.futures, contextlib, contextvars, csv, decimal, functools, hashlib, io, ipaddress, logging
import itertools as it
import operator, queue, random, re, string, struct, sys, threading, typing, weakref
from array import array
from collections import ChainMap, Counter, OrderedDict, defaultdict, deque, namedtuple
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from enum import Enum, Flag, IntEnum
from fractions import Fraction
from functools import lru_cache, partial
from pathlib import Path
from time import gmtime
from types import MappingProxyType, SimpleNamespace
from uuid import UUID
from zoneinfo import ZoneInfo

keep = frozenset({1})


def adv(iterator):
    next(iterator)
    return iterator


def drain(iterator):
    list(iterator)
    return iterator


def called(function, argument):
    function(argument)
    return function
