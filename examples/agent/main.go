// Agent lets a language model answer a question by writing Python that calls the host's tools.
//
// No model is called: the replies are canned, so the example needs no key and no network. Replace
// cannedModel with a client for a real one.
//
//	go run ./examples/agent
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"time"

	"github.com/coil/coil"
)

// A model returns its next reply to a conversation.
type model func(ctx context.Context, conversation []string) (string, error)

// cannedModel makes a mistake, corrects it, and answers with what its code printed.
func cannedModel(_ context.Context, conversation []string) (string, error) {
	switch len(conversation) / 2 {
	case 0:
		return "```python\nnames = cities(country='PT')\nmax(names, key=lambda name: forecast(name).high)\n```", nil
	case 1:
		return "```python\nimport asyncio\nasync def main():\n    return await asyncio.gather(*map(forecast, names))\n" +
			"print(max(asyncio.run(main()), key=lambda f: f.high).city)\n```", nil
	}
	return "The warmest is " + strings.TrimSpace(conversation[len(conversation)-1]) + ".", nil
}

type (
	City     string
	Forecast struct {
		City City
		High float64
	}
)

func cities(filter struct{ Country string }) []City {
	return map[string][]City{"PT": {"Faro", "Lisbon", "Porto"}}[filter.Country]
}

// forecast stands for a slow service, with made-up figures.
func forecast(ctx context.Context, city City) (Forecast, error) {
	high, ok := map[City]float64{"Faro": 24, "Lisbon": 22, "Porto": 19}[city]
	if !ok {
		return Forecast{}, &coil.Exception{Type: "KeyError", Message: string(city)}
	}
	select {
	case <-time.After(20 * time.Millisecond):
		return Forecast{city, high}, nil
	case <-ctx.Done():
		return Forecast{}, ctx.Err()
	}
}

// answer runs the model's code, in one instance so that its variables last, until a reply has none.
func answer(ctx context.Context, ask model, question string, transcript io.Writer) (string, error) {
	const mostTurns = 8
	var printed strings.Builder
	py := coil.New(coil.WithStdout(&printed), coil.WithLimits(coil.Limits{Memory: 32 << 20, Output: 16 << 10}))
	if err := errors.Join(py.Set("cities", cities), py.Set("forecast", coil.Async(forecast))); err != nil {
		return "", err
	}
	stubs, err := py.Stubs()
	if err != nil {
		return "", err
	}
	conversation := []string{question + "\nReply with a block of Python to run it. It can use:\n\n" + stubs}
	for range mostTurns {
		reply, err := ask(ctx, conversation)
		if err != nil {
			return "", err
		}
		if _, err := fmt.Fprintf(transcript, "--- host\n%s\n--- model\n%s\n\n", conversation[len(conversation)-1], reply); err != nil {
			return "", err
		}
		_, code, found := strings.Cut(reply, "```python\n")
		if !found {
			return reply, nil
		}
		code, _, _ = strings.Cut(code, "```")
		printed.Reset()
		failure := execute(ctx, py, code)
		conversation = append(conversation, reply, printed.String()+failure)
	}
	return "", errors.New("the model gave no answer")
}

// execute runs code, and returns what the model should be told of a failure.
func execute(ctx context.Context, py *coil.Instance, code string) string {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	program, err := coil.CompileContext(ctx, "reply.py", code, coil.Limits{Memory: 32 << 20})
	if err == nil {
		_, err = py.Run(ctx, program)
	}
	if e, ok := errors.AsType[*coil.Exception](err); ok {
		return e.Traceback
	} else if err != nil {
		return err.Error()
	}
	return ""
}

func main() {
	if _, err := answer(context.Background(), cannedModel, "Which city in Portugal is warmest today?", os.Stdout); err != nil {
		log.Fatal(err)
	}
}
