package coil_test

import (
	"encoding/json"
	"log/slog"
	"math"
	"math/big"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil"
)

type audit struct{ CreatedBy string }

type Order struct {
	audit
	ID       int    `py:"number" json:"id"`
	Customer string `json:"buyer,omitempty"`
	Items    []Item
	UserIDs  []int
	HTTPCode *int
	Secret   string `py:"-"`
	private  int
}

func (Order) Delete() {}

type node struct{ Left, Right *node }

func TestGoValuesInPython(t *testing.T) {
	for _, c := range []struct {
		value any
		want  string
	}{
		{nil, "None"}, {true, "True"}, {int8(-3), "-3"}, {uint64(math.MaxUint64), "18446744073709551615"},
		{float32(1.5), "1.5"}, {2i, "2j"}, {"é\xff", "'é\uFFFD'"}, {[]byte("ab"), "b'ab'"}, {[2]byte{1, 2}, `b'\x01\x02'`},
		{new(big.Int).Lsh(big.NewInt(1), 70), "1180591620717411303424"}, {(*int)(nil), "None"}, {new(7), "7"},
		{[]int(nil), "[]"}, {[2]any{1, "a"}, "[1, 'a']"}, {map[string]int{"b": 2, "a": 1, "c": 3}, "{'a': 1, 'b': 2, 'c': 3}"},
		{map[[2]int]bool{{1, 2}: true}, "{(1, 2): True}"}, {map[int]struct{}{1: {}}, "{1}"},
		{90*time.Second + time.Millisecond, "datetime.timedelta(seconds=90, microseconds=1000)"},
		{time.Date(2030, 1, 2, 3, 4, 5, 6000, time.UTC), "datetime.datetime(2030, 1, 2, 3, 4, 5, 6, tzinfo=datetime.timezone.utc)"},
		{json.RawMessage(`{"z": [1.0, null], "a": 2}`), "{'z': [1.0, None], 'a': 2}"}, {json.Number("1.10"), "Decimal('1.10')"},
		{netip.MustParseAddr("192.0.2.1"), "'192.0.2.1'"}, {coil.Value{}, "None"},
		{Order{ID: 1, Secret: "s", private: 2}, "Order(created_by='', number=1, buyer='', items=[], user_ids=[], http_code=None)"},
	} {
		shows(t, newInstance(t, globals{"v": c.value}), [2]string{"v", c.want})
	}
}

func TestAStructIsACopyWithAttributesAndKeys(t *testing.T) {
	order := &Order{ID: 7, Items: []Item{{"tea", 4.5}}}
	shows(t, newInstance(t, globals{"order": order}),
		[2]string{"order.number, order['number'], order.items[0].price", "(7, 7, 4.5)"},
		[2]string{"import json; json.dumps(order.items)", `'[{"sku": "tea", "price": 4.5}]'`},
		[2]string{"json.loads(json.dumps(order)) == order == dict(order) == {**order}", "True"},
		[2]string{"import copy; copy.deepcopy(order) == order == copy.copy(order)", "True"},
		[2]string{"import pprint; 'tea' in pprint.pformat(order, width=20)", "True"},
		[2]string{"order.number = 8; order.items.clear(); order['number']", "8"},
		[2]string{"[n for n in ('delete', 'Delete', 'secret', 'private') if hasattr(order, n)]", "[]"},
		[2]string{"type(order).number = 1", "TypeError: cannot set 'number' attribute of immutable type 'Order'"},
	)
	equal(t, *order, Order{ID: 7, Items: []Item{{"tea", 4.5}}})
}

const library = `
import collections, dataclasses, datetime as dt, enum, types
from decimal import Decimal
@dataclasses.dataclass(slots=True)
class Data:
    sku: str
    price: float
class Plain:
    def __init__(self): self.sku, self._hidden = 'tea', 1
    price = property(lambda self: 4.5)
class Size(enum.Enum):
    BIG = 'big'
def doubled(v, n):
    for _ in range(n): v = [v, v]
    return v
def nested(n):
    v = []
    for _ in range(n): v = [v]
    return v
cycle = [1]; cycle.append({'again': cycle})
`

func TestPythonValuesInGo(t *testing.T) {
	py, tea := coil.New(), Item{"tea", 4.5}
	mustRun(t, py, library)
	for _, c := range []struct {
		source string
		want   any
	}{
		{"255", uint8(255)}, {"2**64 - 1", uint64(math.MaxUint64)}, {"3", 3.0}, {"1j", 1i}, {"'é'", "é"}, {"True", true},
		{"2**70", new(big.Int).Lsh(big.NewInt(1), 70)}, {"bytearray(b'ab')", []byte("ab")}, {"b'ab'", [2]byte{'a', 'b'}},
		{"None", (*int)(nil)}, {"4", new(4)}, {"(1, 2)", []int{1, 2}}, {"(1, 2)", [2]int{1, 2}}, {"[]", []int{}},
		{"(n * n for n in range(9))", []int{0, 1, 4, 9, 16, 25, 36, 49, 64}}, {"{3}", []int{3}},
		{"{3}", map[int]bool{3: true}}, {"['a']", map[string]struct{}{"a": {}}}, {"{(1, 2): 3}", map[[2]int]int{{1, 2}: 3}},
		{"collections.Counter('aab')", map[string]int{"a": 2, "b": 1}}, {"collections.ChainMap({'a': 1})", map[string]int{"a": 1}},
		{"{'sku': 'tea', 'price': 4.5, 'other': 1}", tea}, {"Data('tea', 4.5)", tea}, {"Plain()", &tea}, {"('tea', 4.5)", tea},
		{"collections.namedtuple('N', 'price sku')(4.5, 'tea')", tea}, {"types.SimpleNamespace(sku='tea', price=4.5)", tea},
		{"{'created_by': 'me'}", Order{audit: audit{"me"}}}, {"Size.BIG", "big"},
		{"Decimal('1.10')", 1.1}, {"Decimal('1.10')", "1.10"}, {"Decimal('1.10')", json.Number("1.10")}, {"Decimal('1.25')", big.NewRat(5, 4)},
		{"dt.timedelta(days=-1, seconds=1)", time.Second - 24*time.Hour}, {"dt.date(2030, 1, 2)", time.Date(2030, 1, 2, 0, 0, 0, 0, time.UTC)},
		{"dt.datetime.fromisoformat('2030-01-02T03:04:05.000006+01:00')", time.Date(2030, 1, 2, 3, 4, 5, 6000, time.FixedZone("", 3600))},
		{"'192.0.2.1'", netip.MustParseAddr("192.0.2.1")}, {"'WARN'", slog.LevelWarn},
		{"{'z': (1.0, None), 2: Data('é', 2**70), 'd': Decimal('1.10')}", json.RawMessage(`{"z":[1.0,null],"2":{"sku":"é","price":1180591620717411303424},"d":1.10}`)},
		{"[None, True, 1, 1.5, 'a', b'b', (1,), {2}, {1: 2}, Decimal(1), dt.timedelta(0), Plain(), Size.BIG]", []any{
			nil, true, int64(1), 1.5, "a", []byte("b"), []any{int64(1)}, []any{int64(2)}, map[any]any{int64(1): int64(2)},
			json.Number("1"), time.Duration(0), map[string]any{"sku": "tea"}, "big",
		}},
	} {
		target := reflect.New(reflect.TypeOf(c.want))
		if err := mustRun(t, py, c.source).Decode(target.Interface()); err != nil {
			t.Errorf("%s: %v", c.source, err)
		} else if got := target.Elem().Interface(); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s\n got: %#v\nwant: %#v", c.source, got, c.want)
		}
	}
}

func TestWhatIsNotDataStaysAValue(t *testing.T) {
	py := coil.New()
	var got any
	must(t, mustRun(t, py, "len").Decode(&got))
	must(t, py.Set("again", got.(coil.Value)))
	shows(t, py, [2]string{"again is len", "True"})
	wantError(t, coil.New().Set("stolen", got), "another instance")
}

func TestValuesThatDoNotFit(t *testing.T) {
	type tree []tree
	py := coil.New()
	mustRun(t, py, library)
	for _, c := range []struct {
		source string
		target any
		want   string
	}{
		{"256", new(uint8), "out of range for uint8"}, {"-1", new(uint), "out of range"}, {"2**63", new(int64), "out of range"},
		{"1e300", new(float32), "out of range"}, {"10**400", new(float64), "out of range"}, {"1.5", new(int), "expected int, got float"},
		{"Decimal('1e400')", new(float64), "out of range"},
		{"None", new(int), "expected int, got NoneType"}, {"1", new(bool), "expected bool"}, {"1", new(string), "expected str"},
		{`'\ud800'`, new(string), "surrogate"}, {"'ab'", new([]string), "got str"}, {"[1, 2, 3]", new([2]int), "expected 2 items"},
		{"[1]", new([2]int), "expected 2 items"}, {"5", new(Item), "expected Item"}, {"5", new(time.Duration), "expected timedelta"},
		{"dt.timedelta.max", new(time.Duration), "out of range"}, {"{(1,): 2}", new(any), "cannot be a key"},
		{"float('nan')", new(json.RawMessage), "NaN"}, {"[len]", new(json.RawMessage), "[0]: a builtin_function_or_method has no JSON form"},
		{"'x'", new(netip.Addr), "ParseAddr"}, {"1", new(chan int), "no Python form"}, {"1", 1, "needs a pointer"},
		{"len", new(func() int), "last result must be an error"}, {"1", new(func() error), "expected a callable"},
		{"{'k': [0, 0, 0, {'items': [{'price': 'x'}]}][3:]}", new(map[string][]Order), "coil: ['k'][0].items[0].price: expected a number, got str"},
		{"cycle", new(any), "[1]['again']: the data is cyclic"}, {"cycle", new(json.RawMessage), "cyclic"},
		{"nested(100_000)", new(any), "nested more than"}, {"nested(100_000)", new(tree), "nested more than"},
		{"doubled(1, 100)", new(any), "shared too many times"}, {"doubled([], 100)", new(tree), "shared too many times"},
		{"doubled(1, 100)", new(json.RawMessage), "shared too many times"}, {"['x' * 10**6] * 10**4", new([]string), "shared too many times"},
	} {
		t.Run(c.source, func(t *testing.T) { wantError(t, mustRun(t, py, c.source).Decode(c.target), c.want) })
	}
	var grid [][]int
	must(t, mustRun(t, py, "[[0] * 500] * 500").Decode(&grid))
	equal(t, len(grid[499]), 500)
	wantIs(t, py.Get("missing", &grid), coil.ErrUndefined)
	wantError(t, py.Get("cycle", new([]int)), "cycle[1]: expected int, got dict")
}

func TestGoValuesThatAreRefused(t *testing.T) {
	loop, selfMap, deep, shared := &node{}, map[string]any{}, &node{}, &node{}
	loop.Right, selfMap["self"] = loop, selfMap
	for range 100_000 {
		deep = &node{Left: deep}
	}
	for range 100 {
		shared = &node{shared, shared}
	}
	for _, c := range []struct {
		value any
		want  string
	}{
		{loop, "v.right: the data is cyclic"}, {selfMap, "cyclic"}, {deep, "nested more than"}, {shared, "shared too many times"},
		{make(chan int), "no Python form"}, {[]any{1, make(chan int)}, "v[1]: the Go type chan int"},
		{struct{ C chan int }{}, "field C"}, {json.RawMessage("{"), "not valid JSON"}, {time.Time{}.AddDate(-5, 0, 0), "out of range"},
	} {
		wantError(t, coil.New().Set("v", c.value), c.want)
	}
	wantError(t, coil.New().Set("not a name", 1), "not a Python name")
	wantLimit(t, coil.New(memory(1<<20)).Set("v", make([]Item, 100_000)), "memory")
	wantLimit(t, coil.New(memory(1<<20)).Set("v", strings.Repeat("x", 2<<20)), "memory")
}

func TestDecodingIsBoundedByTheLimits(t *testing.T) {
	endless := "import itertools; itertools.count()"
	wantLimit(t, mustRun(t, coil.New(memory(1<<20)), endless).Decode(new([]int)), "memory")
	wantLimit(t, mustRun(t, coil.New(memory(1<<20)), "[{}] * 1000").Decode(new([]struct{ Wide [1000]int })), "memory")
	slow := "class Slow:\n @property\n def sku(self):\n  while True: pass\nSlow()"
	wantLimit(t, mustRun(t, coil.New(coil.WithLimits(coil.Limits{Steps: 10_000})), slow).Decode(new(Item)), "step")
	_, err := coil.Eval[Item](within(t, 20*time.Millisecond), slow)
	wantLimit(t, err, "time")
	asleep := "import time\nclass Asleep:\n sku = property(lambda self: time.sleep(10**6))\nAsleep()"
	wantError(t, mustRun(t, coil.New(), asleep).Decode(new(Item)), "cannot wait")
}
