package coil_test

import (
	"encoding/json"
	"io"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/coil/coil"
)

type (
	User struct {
		Name  string
		Hash  string `json:"password"`
		Token string
	}
	Customer struct {
		ID int `json:"customer_id"`
	}
	Product struct {
		ID int `json:"product_id"`
	}
	Left  struct{ Side, Both string }
	Right struct {
		Other string `json:"side"`
		Both  string
	}
	Chain struct {
		*Chain
		N int
	}
)

func TestFieldsAreResolvedByTheirPythonName(t *testing.T) {
	user := User{"ann", "secret", "secret"}
	for _, c := range []struct {
		value any
		want  string
	}{
		{struct {
			User
			Shown string `json:"password"`
			Token string `json:"-"`
		}{user, "hidden", ""}, "{'name': 'ann', 'password': 'hidden'}"},
		{struct {
			User
			A *struct{} `json:"password,omitempty" py:"-"`
			B string    `json:"Token"`
		}{User: user}, "{'name': 'ann', 'Token': ''}"},
		{struct {
			Customer
			*Product
		}{Customer{1}, &Product{2}}, "{'customer_id': 1, 'product_id': 2}"},
		{struct {
			Left
			Right
		}{Left{"left", "?"}, Right{"tagged", "?"}}, "{'side': 'tagged'}"},
		{struct{ *audit }{&audit{"me"}}, "{'created_by': 'me'}"},
		{Chain{&Chain{N: 2}, 1}, "{'n': 1}"},
	} {
		shows(t, newInstance(t, globals{"v": c.value}), [2]string{"dict(v)", c.want})
	}
	wantError(t, mustRun(t, coil.New(), "{'created_by': 'me'}").Decode(new(struct{ *audit })), "is nil and not exported")
}

type secret string

func (secret) MarshalJSON() ([]byte, error)   { return []byte(`"***"`), nil }
func (s secret) MarshalText() ([]byte, error) { return []byte(s), nil }

type money struct{ cents int64 }

func (m money) MarshalJSON() ([]byte, error)  { return json.Marshal(m.cents) }
func (m *money) UnmarshalJSON(b []byte) error { return json.Unmarshal(b, &m.cents) }

// Job adds a key when it is written, and has defaults when it is read.
type Job struct {
	DryRun  bool
	Retries int `json:"retries"`
	Items   []Item
	Owner   string `py:"-"`
}

type plainJob Job

func (j Job) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		plainJob
		Kind string `json:"kind"`
	}{plainJob(j), "job"})
}

func (j *Job) UnmarshalJSON(b []byte) error {
	j.Retries = 3
	return json.Unmarshal(b, (*plainJob)(j))
}

func TestJSONMethodsAreHonoured(t *testing.T) {
	py := newInstance(t, globals{
		"config": struct{ Token secret }{"sk-1"}, "secrets": []any{secret("a"), new(secret("b"))}, "price": money{1999},
		"job": Job{DryRun: true, Items: []Item{{"tea", 4.5}}, Owner: "root"}, "echo": func(j Job) Job { return j },
	})
	shows(t, py,
		[2]string{"config.token, secrets, price", "('***', ['***', '***'], 1999)"},
		[2]string{"job", "Job(dry_run=True, retries=0, items=[Item(sku='tea', price=4.5)], kind='job')"},
		[2]string{"job.kind, job.items[0].price, hasattr(job, 'owner'), echo(job) == job", "('job', 4.5, False, True)"},
		[2]string{"echo().retries, echo(dry_run=True).dry_run, echo({'retries': 1}).retries", "(3, True, 1)"},
		[2]string{"echo({'owner': 'me'})", "TypeError: echo() argument 1: Job has no field 'owner' (it has: dry_run, retries, items)"},
		[2]string{"echo(dry=True)", "TypeError: echo() got an unexpected keyword argument 'dry'"},
	)
	var back money
	must(t, py.Get("price", &back))
	equal(t, back, money{1999})
	wantError(t, py.Get("secrets", &back), "cannot unmarshal array")
	wantError(t, py.Set("m", map[secret]int{"a": 1, "b": 2}), "the same in Python")
	if err := py.Set("m", map[secret]any{"sk-1": make(chan int)}); err == nil || strings.Contains(err.Error(), "sk-1") {
		t.Errorf("got the error %v", err)
	}
}

func TestAStructWithNothingToCarryIsRefused(t *testing.T) {
	type opaque struct{ n int }
	for _, v := range []any{
		opaque{1}, &opaque{1}, []any{opaque{1}}, struct{ Mu sync.Mutex }{}, struct{ P *opaque }{&opaque{1}}, func() *opaque { return nil },
	} {
		wantError(t, coil.New().Set("v", v), "no exported field")
	}
	builder := new(strings.Builder)
	shows(t, newInstance(t, globals{
		"empty": struct{}{}, "link": url.URL{Host: "example.com"}, "faults": []any{io.EOF},
		"log": coil.Methods(builder, "Len"), "same": func(b *strings.Builder) bool { return b == builder },
	}),
		[2]string{"empty, link.host, link.user, faults, same(log)", "(Record(), 'example.com', None, [RuntimeError('EOF')], True)"},
		[2]string{"same()", "TypeError: same() takes exactly 1 positional argument (0 given)"},
	)
	wantError(t, mustRun(t, coil.New(), "{'n': 1}").Decode(new(opaque)), "no exported field")
}

func TestDecodingKeepsNestedDefaults(t *testing.T) {
	type retry struct{ Max, Wait int }
	type config struct {
		Retry  *retry
		ByHost map[string]retry
		Tags   []string
	}
	defaults := config{&retry{3, 5}, map[string]retry{"a": {1, 2}, "b": {3, 4}}, []string{"old"}}
	got, py := defaults, coil.New()
	must(t, mustRun(t, py, "{'retry': {'max': 1}, 'by_host': {'a': {'wait': 9}, 'c': {}}, 'tags': []}").Decode(&got))
	equal(t, got, config{&retry{1, 5}, map[string]retry{"a": {1, 9}, "b": {3, 4}, "c": {}}, []string{}})
	equal(t, defaults, config{&retry{3, 5}, map[string]retry{"a": {1, 2}, "b": {3, 4}}, []string{"old"}})

	reused := map[string]int{"stale": 1}
	must(t, mustRun(t, py, "{'a': 2}").Decode(&reused))
	equal(t, reused, map[string]int{"a": 2})

	for source, want := range map[string]string{
		"import fractions; fractions.Fraction(1, 2)": "has none of the fields of retry",
		"{'other': 1}": "retry has no field 'other'",
		"import collections; collections.ChainMap({1: 1})": "retry has no field 1",
	} {
		wantError(t, mustRun(t, py, source).Decode(new(retry)), want)
	}
}

func TestAnArgumentRefusesUnknownKeys(t *testing.T) {
	type request struct {
		DryRun bool
		Items  []Item
	}
	shows(t, newInstance(t, globals{"send": func(r request) bool { return r.DryRun }}),
		[2]string{"send({'dry_run': True}), send({})", "(True, False)"},
		[2]string{"send({'items': [], 'dry': True})", "TypeError: send() argument 1: request has no field 'dry' (it has: dry_run, items)"},
		[2]string{"send(items=[{'sku': 'a', 'cost': 1}])", "TypeError: send() argument items[0]: Item has no field 'cost' (it has: sku, price)"},
	)
}

type cart struct{ Total int }

func (c *cart) Import(n int) { c.Total += n }

func TestAMethodsObjectCannotBeAssignedTo(t *testing.T) {
	c := &cart{1}
	shows(t, newInstance(t, globals{"cart": coil.Methods(c, "Import")}),
		[2]string{"cart.total = 9", "AttributeError: cannot change attribute 'total' of the Go value *coil_test.cart: call its methods"},
		[2]string{"del cart.import_", "AttributeError: cannot change attribute 'import_' of the Go value *coil_test.cart: call its methods"},
		[2]string{"cart.import_(2)", "None"},
	)
	equal(t, c.Total, 3)
}
