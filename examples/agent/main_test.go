package main

import (
	"context"
	"io"
	"strings"
	"testing"
)

func TestTheCannedConversation(t *testing.T) {
	var transcript strings.Builder
	got, err := answer(t.Context(), cannedModel, "Which?", &transcript)
	if err != nil || got != "The warmest is Faro." {
		t.Fatalf("got %q, %v", got, err)
	}
	for _, part := range []string{"async def forecast(city: str, /) -> Forecast: ...", "'coroutine' object has no attribute 'high'"} {
		if !strings.Contains(transcript.String(), part) {
			t.Errorf("the model was not told %q:\n%s", part, &transcript)
		}
	}
}

func TestTheModelIsToldOfALimit(t *testing.T) {
	greedy := func(_ context.Context, conversation []string) (string, error) {
		if len(conversation) == 1 {
			return "```python\n[0] * 10**9\n```", nil
		}
		return conversation[2], nil
	}
	if got, err := answer(t.Context(), greedy, "Which?", io.Discard); err != nil || !strings.Contains(got, "memory limit") {
		t.Fatalf("got %q, %v", got, err)
	}
}
