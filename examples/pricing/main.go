// Pricing is an HTTP service on loopback whose prices come from rules written in Python.
//
//	go run ./examples/pricing [-port 8080] [-rules FILE]
//	curl -d '{"lines": [{"sku": "tea", "quantity": 10}]}' 127.0.0.1:8080/quote
package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/coil/coil"
)

//go:embed rules.py
var defaultRules string

type Order struct {
	Lines []struct {
		SKU      string `json:"sku"`
		Quantity int    `json:"quantity"`
	} `json:"lines"`
	Coupon string `json:"coupon"`
}

// Quote keeps money as json.Number, which is a Decimal in Python.
type Quote struct {
	Discounts []struct {
		Reason string      `json:"reason"`
		Amount json.Number `json:"amount"`
	} `json:"discounts"`
	Total json.Number `json:"total"`
}

var errUnknownSKU = errors.New("unknown SKU")

func unitPrice(sku string) (json.Number, error) {
	if price, ok := map[string]json.Number{"tea": "4.50", "pot": "32.00"}[sku]; ok {
		return price, nil
	}
	return "", fmt.Errorf("%w %q", errUnknownSKU, sku)
}

// prepare runs the rules once, with all their imports and definitions.
func prepare(ctx context.Context, source string) (*coil.Template, error) {
	program, err := coil.Compile("rules.py", source)
	if err != nil {
		return nil, err
	}
	py := coil.New(coil.WithLimits(coil.Limits{Memory: 16 << 20, Steps: 1_000_000}))
	if err := py.Set("unit_price", unitPrice); err != nil {
		return nil, err
	}
	if _, err := py.Run(ctx, program); err != nil {
		return nil, err
	}
	return py.Template()
}

// quote gives each order a copy of its own, so that none can affect another.
func quote(ctx context.Context, rules *coil.Template, order Order) (Quote, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	var price func(context.Context, Order) (Quote, error)
	if err := rules.New().Get("price", &price); err != nil {
		return Quote{}, err
	}
	return price(ctx, order)
}

func handler(rules *coil.Template) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /quote", func(w http.ResponseWriter, r *http.Request) {
		var order Order
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<20)).Decode(&order); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		result, err := quote(r.Context(), rules, order)
		if e, ok := errors.AsType[*coil.Exception](err); ok && (e.Type == "ValueError" || errors.Is(err, errUnknownSKU)) {
			http.Error(w, e.Message, http.StatusUnprocessableEntity)
			return
		} else if err != nil {
			http.Error(w, "the rules failed: "+err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		if err := json.NewEncoder(w).Encode(result); err != nil {
			log.Print(err)
		}
	})
	return mux
}

func main() {
	port := flag.Int("port", 8080, "the port on 127.0.0.1")
	file := flag.String("rules", "", "a Python file to use instead of the built-in rules")
	flag.Parse()
	source := defaultRules
	if *file != "" {
		data, err := os.ReadFile(*file)
		if err != nil {
			log.Fatal(err)
		}
		source = string(data)
	}
	rules, err := prepare(context.Background(), source)
	if err != nil {
		log.Fatal(err)
	}
	server := &http.Server{Addr: fmt.Sprint("127.0.0.1:", *port), Handler: handler(rules), ReadTimeout: 10 * time.Second}
	log.Print("listening on ", server.Addr)
	log.Fatal(server.ListenAndServe())
}
