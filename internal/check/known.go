package check

import (
	"strings"
	"sync"
)

// This file is what the rules know of code whose source they do not read: the standard library by its dotted
// names, and other code by the names that Python programmers give to things.

// A wordSet is built when it is first asked, since every run of the command would pay for it at start-up.
type wordSet struct {
	list string
	once sync.Once
	set  map[string]bool
}

func words(list string) *wordSet { return &wordSet{list: list} }

func (w *wordSet) has(word string) bool {
	w.once.Do(func() {
		w.set = map[string]bool{}
		for _, name := range namesIn(w.list) {
			w.set[name] = true
		}
	})
	return w.set[word]
}

// namesIn splits a list at spaces. A word that ends in a colon qualifies those after it: "len re: sub" is len and re.sub.
func namesIn(list string) (names []string) {
	prefix := ""
	for word := range strings.FieldsSeq(list) {
		if module, qualifies := strings.CutSuffix(word, ":"); qualifies {
			prefix = module + "."
		} else {
			names = append(names, prefix+word)
		}
	}
	return names
}

// A behaviour is what a function of the library does with its arguments.
type behaviour uint8

const (
	finishes behaviour = iota + 1 // it is done with them when it returns
	ignores                       // it neither runs nor keeps them
	reduces                       // it runs through an iterable
	collects                      // likewise, and its result has the items
	picks                         // its result is one of the items
	adapts                        // its result is an iterator over them
	wraps                         // its result stands for the first, and holds the others
	holds                         // its result is an object that holds them
	defers                        // its result runs them when it is awaited
	spawns                        // it runs them in the background; its result can be waited for
	keeps                         // it keeps them for good
)

// A knownFunction is an entry of knownFunctions.
type knownFunction struct {
	does behaviour
	// For those that take iterables: which positional arguments they are, and whether it may stop before their end.
	first   int
	several bool
	partly  bool
}

func (k knownFunction) iterates(position, count int) bool {
	if k.does == picks && !k.partly && count > 1 { // min(a, b)
		return false
	}
	takesIterables := k.does == reduces || k.does == collects || k.does == picks || k.does == adapts
	return takesIterables && (position == k.first || k.several && position > k.first)
}

var knownFunctions = sync.OnceValue(func() map[string]knownFunction {
	table := map[string]knownFunction{}
	for names, k := range map[string]knownFunction{
		"print str repr format asyncio.run re: sub subn timeit: timeit repeat json: dump dumps load loads" +
			" concurrent.futures: wait as_completed": {does: finishes},
		"id len bool callable isinstance hasattr hash inspect: signature isfunction isgenerator iscoroutine": {does: ignores},
		"sum bytes bytearray collections.Counter dict.fromkeys math: fsum prod" +
			" statistics: mean fmean median mode stdev variance": {does: reduces},
		"functools.reduce":  {does: reduces, first: 1},
		"itertools.product": {does: reduces, several: true},
		"any all":           {does: reduces, partly: true},
		"list tuple set frozenset sorted dict collections: deque OrderedDict": {does: collects},
		"heapq: nlargest nsmallest": {does: collects, first: 1},
		"min max":                   {does: picks},
		"next anext random.choice":  {does: picks, partly: true},
		"iter enumerate reversed csv: reader DictReader" +
			" itertools: accumulate batched pairwise groupby chain.from_iterable": {does: adapts},
		"filter map itertools: filterfalse dropwhile starmap": {does: adapts, first: 1, several: true},
		"itertools.chain heapq.merge itertools.zip_longest":   {does: adapts, several: true},
		"zip itertools.compress":                              {does: adapts, several: true, partly: true},
		"itertools: islice cycle":                             {does: adapts, partly: true},
		"itertools.takewhile":                                 {does: adapts, first: 1, partly: true},
		"staticmethod classmethod property types.MethodType closures.by_value copy: copy deepcopy" +
			" contextlib: contextmanager asynccontextmanager typing: no_type_check final override" +
			" functools: partial partialmethod cache lru_cache lru_cache() wraps() update_wrapper cached_property cmp_to_key singledispatch": {does: wraps},
		"operator.methodcaller weakref.ref types.SimpleNamespace typing.NamedTuple() collections: defaultdict namedtuple()": {does: holds},
		"asyncio: to_thread wait_for wait": {does: defers},
		"asyncio: create_task ensure_future gather shield run_coroutine_threadsafe" +
			" threading: Thread Timer _thread: start_new_thread": {does: spawns},
		"atexit.register weakref.finalize signal.signal codecs.register": {does: keeps},
	} {
		for _, name := range namesIn(names) {
			table[name] = k
		}
	}
	return table
})

// Of the library.
var (
	libraryCoroutines = words(`asyncio: sleep wait wait_for to_thread open_connection start_server create_subprocess_exec
		create_subprocess_shell Queue().get Queue().put Queue().join Event().wait Lock().acquire Semaphore().acquire Condition().wait`)
	// They return an iterator that can be run through only once, as do all that adapt.
	libraryIterators = words("re.finditer re.compile().finditer glob.iglob os: walk scandir" +
		" itertools: product permutations combinations combinations_with_replacement pathlib.Path(): glob rglob iterdir")
	iteratorTypes         = words("typing: Iterator Generator collections.abc: Iterator Generator")
	transparentDecorators = words("staticmethod classmethod property abc.abstractmethod closures.by_value" +
		" functools: wraps cache lru_cache cached_property typing: final override no_type_check typing_extensions: final override")
	// A with statement closes what these return, and what any function called "open" does.
	opensResource = words("os.fdopen os.scandir os.popen contextlib.closing contextlib.aclosing urllib.request.urlopen mmap.mmap zipfile.ZipFile tarfile.TarFile" +
		" gzip.GzipFile bz2.BZ2File lzma.LZMAFile fileinput.input io: StringIO BytesIO TextIOWrapper FileIO" +
		" socket: socket create_connection tempfile: TemporaryFile NamedTemporaryFile SpooledTemporaryFile TemporaryDirectory")
	// Of the attributes of a file, archive or connection: the methods that fail once it is closed, those that do not,
	// and those whose result is closed with it.
	needsOpen           = words("read read1 readline readlines readinto write writelines seek tell flush recv send sendall execute fetchone __next__")
	worksWhenClosed     = words("close aclose namelist infolist getinfo")
	opensPart           = words("cursor execute extractfile")
	readsAll            = words("read readlines") // if it has no argument
	makesWriter         = words("csv: writer DictWriter")
	insertsInFirst      = words("list.append set.add heapq.heappush bisect.insort bisect.insort_left bisect.insort_right")
	coroutineAttributes = words("send throw close")
	takesNoCoroutine    = words("len int float sum sorted list tuple set dict enumerate print")
	endless             = words("count cycle repeat")
	makesContainer      = words("list dict set tuple deque defaultdict OrderedDict Counter")
	addsNoMembers       = words("object ABC Generic Protocol")
	addsNoDefinition    = words("overload setter deleter")
	initialises         = words("__init__ __post_init__")
	takesClass          = words("__new__ __init_subclass__ __class_getitem__")
	neverReturns        = words("exit _exit abort fail")
)

// Of methods and functions whose source is not at hand.
var (
	addsItem    = words("append appendleft add insert put put_nowait push setdefault __setitem__")
	addsItems   = words("extend extendleft update")
	givesItem   = words("pop popleft get get_nowait setdefault __getitem__ __next__ send")
	drainsItems = words("join extend extendleft update writelines writerows executemany")
	finds       = words("get find lookup current vars globals locals getattr")
	startsTask  = words("submit create_task ensure_future run_in_executor apply_async map_async start_soon spawn")
	waitsForIt  = words("join result get wait exception run cancel")
	// They hand a callback to something that outlives the object that they are called on: an event loop, or a window.
	listens = words(`connect bind bind_all tag_bind trace_add on once listen after after_idle call_soon call_later call_at
		call_soon_threadsafe callLater singleShot add_done_callback addCallback addCallbacks addErrback addBoth then
		addCleanup addfinalizer on_commit on_click on_change observe`)
	callbackKeywords = words("command on_click onclick on_change on_press on_release on_submit")
	releases         = words(`clear pop popleft popitem remove discard unregister unsubscribe disconnect unbind off cancel close reset
		flush drain join wait shutdown stop destroy run start mainloop get_nowait`)
	removesItems = words("clear pop popleft popitem remove discard get_nowait")
	expectsError = words("raises assertRaises assertRaisesRegex assertWarns assertWarnsRegex warns")
)

// verbOf returns the first word of a name such as add_handler or addHandler, and whether more follows.
func verbOf(name string) (verb string, more bool) {
	name = strings.TrimLeft(name, "_")
	if end := strings.IndexFunc(name, func(r rune) bool { return r == '_' || 'A' <= r && r <= 'Z' }); end >= 0 {
		return name[:end], true
	}
	return name, false
}

// registers reports whether a name says that its function keeps a callback, and whether that replaces the one before.
func registers(name string) (keeps, replaces bool) {
	switch verb, more := verbOf(name); verb {
	case "register", "subscribe", "schedule", "enqueue", "defer":
		return true, false
	case "add":
		return more, false
	case "set":
		return more, true
	}
	return name == "callback" || name == "push_async_callback" || name == "enter" || name == "enterabs", false
}
