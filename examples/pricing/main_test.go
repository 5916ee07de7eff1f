package main

import (
	"net/http/httptest"
	"strings"
	"testing"
)

func TestQuotes(t *testing.T) {
	for _, c := range []struct {
		rules, order string
		status       int
		want         string
	}{
		{defaultRules, `{"lines": [{"sku": "pot", "quantity": 1}]}`, 200, `{"discounts":[],"total":32.00}`},
		{defaultRules, `{"lines": [{"sku": "tea", "quantity": 10}], "coupon": "WELCOME"}`, 200,
			`{"discounts":[{"reason":"ten or more items","amount":4.50},{"reason":"welcome coupon","amount":2.25}],"total":38.25}`},
		{defaultRules, `{"lines": [{"sku": "cup", "quantity": 1}]}`, 422, `unknown SKU "cup"`},
		{defaultRules, `{"lines": [{"sku": "tea"}]}`, 422, "a quantity must be at least 1"},
		{defaultRules, `{`, 400, "unexpected EOF"},
		{"def price(order):\n while True: pass", `{}`, 500, "the rules failed: step limit of 1000000 exceeded"},
		{"def price(order): return {'total': 'free'}", `{}`, 500, "the rules failed: coil: result.total: expected a number, got str"},
	} {
		rules, err := prepare(t.Context(), c.rules)
		if err != nil {
			t.Fatal(err)
		}
		response := httptest.NewRecorder()
		handler(rules).ServeHTTP(response, httptest.NewRequest("POST", "/quote", strings.NewReader(c.order)))
		if got := strings.TrimSpace(response.Body.String()); response.Code != c.status || got != c.want {
			t.Errorf("%s: got %d %s", c.order, response.Code, got)
		}
	}
}
