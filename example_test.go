package coil_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"github.com/coil/coil"
)

type Item struct {
	SKU       string
	UnitPrice float64 `json:"price"`
}

func Example() {
	program, err := coil.Compile("rules.py", `
def make_discount(rate):
    def discount(item):
        return round(item.price * rate, 2)
    return discount

discount = make_discount(0.1)
lookup("tea").price
`)
	if err != nil {
		log.Fatal(err)
	}

	ctx := context.Background()
	py := coil.New(coil.WithLimits(coil.Limits{Memory: 64 << 20}))
	if err := py.Set("lookup", func(sku string) (Item, error) { return Item{sku, 4.5}, nil }); err != nil {
		log.Fatal(err)
	}
	price, err := py.Run(ctx, program)
	fmt.Println(price, err)

	var discount func(context.Context, Item) (float64, error)
	if err := py.Get("discount", &discount); err != nil {
		log.Fatal(err)
	}
	fmt.Println(discount(ctx, Item{"pot", 32}))
	// Output:
	// 4.5 <nil>
	// 3.2 <nil>
}

func ExampleTemplate() {
	ctx, py := context.Background(), coil.New()
	rules, err := coil.Compile("rules.py", "import json\nseen = []\ndef note(item): seen.append(item); return json.dumps(seen)")
	if err != nil {
		log.Fatal(err)
	}
	_, err = py.Run(ctx, rules)
	if err != nil {
		log.Fatal(err)
	}
	tmpl, err := py.Template()
	if err != nil {
		log.Fatal(err)
	}

	for _, item := range []string{"tea", "pot"} {
		var note func(context.Context, string) (string, error)
		if err := tmpl.New().Get("note", &note); err != nil {
			log.Fatal(err)
		}
		fmt.Println(note(ctx, item))
	}
	// Output:
	// ["tea"] <nil>
	// ["pot"] <nil>
}

func ExampleEval() {
	fmt.Println(coil.Eval[map[string]int](context.Background(), "{w: len(w) for w in 'a closure'.split()}"))
	// Output: map[a:1 closure:7] <nil>
}

// mustCompile keeps the other examples short.
func mustCompile(source string) *coil.Program {
	program, err := coil.Compile("example.py", source)
	if err != nil {
		log.Fatal(err)
	}
	return program
}

func ExampleInstance_Set_keywords() {
	type Options struct {
		Limit      int
		IgnoreCase bool
	}
	py := coil.New()
	if err := py.Set("search", func(query string, o Options) string { return fmt.Sprintf("%s %+v", query, o) }); err != nil {
		log.Fatal(err)
	}
	fmt.Println(py.Run(context.Background(), mustCompile("search('tea', ignore_case=True)")))
	// Output: 'tea {Limit:0 IgnoreCase:true}' <nil>
}

func ExampleInstance_Stubs() {
	type SKU string
	py := coil.New()
	if err := py.Set("lookup", coil.Async(func(context.Context, SKU) (*Item, error) { return nil, nil })); err != nil {
		log.Fatal(err)
	}
	stubs, _ := py.Stubs()
	fmt.Print(stubs)
	// Output:
	// class Item:
	//     sku: str
	//     price: float
	//
	// async def lookup(sku: str, /) -> Item | None: ...
}

func ExampleValue_All() {
	ctx := context.Background()
	squares, err := coil.New(coil.WithStdout(os.Stdout)).Run(ctx, mustCompile(`
def squares():
    try:
        for n in range(10**9):
            yield n * n
    finally:
        print("closed")
squares()
`))
	if err != nil {
		log.Fatal(err)
	}
	for v, err := range squares.All(ctx) {
		var n int
		if err := errors.Join(err, v.Decode(&n)); err != nil {
			log.Fatal(err)
		}
		if n > 5 {
			break
		}
		fmt.Println(n)
	}
	// Output:
	// 0
	// 1
	// 4
	// closed
}

func ExampleValue_Decode() {
	var report struct {
		Orders []struct{ Total float64 }
	}
	v, _ := coil.New().Run(context.Background(), mustCompile("{'orders': [{'total': 12}, {'total': 'free'}]}"))
	fmt.Println(v.Decode(&report))
	// Output: coil: orders[1].total: expected a number, got str
}

func ExampleAsync() {
	py := coil.New()
	if err := py.Set("fetch", coil.Async(func(_ context.Context, page string) (int, error) { return len(page), nil })); err != nil {
		log.Fatal(err)
	}
	fmt.Println(py.Run(context.Background(), mustCompile(`
import asyncio
async def main():
    return await asyncio.gather(fetch("home"), fetch("about"))
asyncio.run(main())
`)))
	// Output: [4, 5] <nil>
}

func ExampleMethods() {
	var text strings.Builder
	py := coil.New()
	if err := py.Set("text", coil.Methods(&text, "WriteString")); err != nil {
		log.Fatal(err)
	}
	_, err := py.Run(context.Background(), mustCompile("text.write_string('kept')\ntext.reset()"))
	fmt.Println(text.String())
	fmt.Println(err)
	// Output:
	// kept
	// AttributeError: 'coil.HostObject' object has no attribute 'reset'
}

func ExampleLimits() {
	_, err := coil.Eval[any](context.Background(), "hoard = []\nwhile True: hoard.append('x' * 1000)", coil.WithLimits(coil.Limits{Memory: 1 << 20}))
	if limit, ok := errors.AsType[*coil.LimitError](err); ok {
		fmt.Println(limit.Resource)
	}
	// Output: memory
}

func ExampleException() {
	_, err := coil.New().Run(context.Background(), mustCompile("def mean(xs):\n    return sum(xs) / len(xs)\nmean([])"))
	if e, ok := errors.AsType[*coil.Exception](err); ok {
		fmt.Println(e.Type, e.Frames)
	}
	// Output: ZeroDivisionError [{example.py <module> 3} {example.py mean 2}]
}

func ExampleVirtualClock() {
	clock := coil.VirtualClock(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC))
	fmt.Println(coil.Eval[time.Time](context.Background(), "import datetime, time\ntime.sleep(86400)\ndatetime.datetime.now()", coil.WithClock(clock)))
	// Output: 2030-01-02 00:00:00 +0000 UTC <nil>
}
