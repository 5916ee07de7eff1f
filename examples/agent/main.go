// Agent lets a language model do a task by writing Python that calls the host's tools. When a tool needs a
// person's approval the program exits, and a later one goes on from the middle of the model's code.
//
// No model is called: the replies are canned, so the example needs no key and no network. Replace
// cannedModel with a client for a real one.
//
//	go run ./examples/agent                 # stops, and prints the command that approves
//	go run ./examples/agent -dir DIR -approve ID
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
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
		return "```python\nnames = travel.cities(country='PT')\ntravel.book(names[0])\n```", nil
	case 1:
		return "```python\nimport asyncio\nforecasts = await asyncio.gather(*map(travel.forecast, names))\n" +
			"best = max(forecasts, key=lambda f: f.high).city\nprint(best, 'is warmest')\nprint(travel.book(best, seats=2))\n```", nil
	}
	return "Done: " + strings.Join(strings.Split(strings.TrimSpace(conversation[len(conversation)-1]), "\n"), ", ") + ".", nil
}

// A chat is the host's own state, which it saves at a pause. The journal has the script's.
type chat struct {
	Conversation []string
	Printed      string // by the model's latest code
}

func (c *chat) Write(p []byte) (int, error) {
	c.Printed += string(p)
	return len(p), nil
}

// work starts a task in dir, or goes on with the one that paused there. At a pause its error is coil.ErrSuspend.
func work(ctx context.Context, ask model, tools *desk, dir, task string, transcript io.Writer) (answer string, err error) {
	journal, err := coil.OpenJournal(filepath.Join(dir, "journal"))
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, journal.Close()) }()
	c, saved := new(chat), filepath.Join(dir, "chat.json")
	py := coil.New(coil.WithJournal(journal), coil.WithStdout(c), coil.WithMemoryDir("/tmp"),
		coil.WithLimits(coil.Limits{Memory: 32 << 20, Output: 16 << 10, HostCalls: 100}))
	if err := py.Set("travel", tools.module()); err != nil {
		return "", err
	}
	if err = c.open(ctx, py, saved, task); err == nil {
		answer, err = c.converse(ctx, py, ask, transcript)
	}
	if errors.Is(err, coil.ErrSuspend) {
		data, _ := json.Marshal(c) // it has only text
		if err := os.WriteFile(saved, data, 0o600); err != nil {
			return "", err
		}
	}
	return answer, err
}

// open begins the conversation, or loads it and finishes the code that paused.
func (c *chat) open(ctx context.Context, py *coil.Instance, saved, task string) error {
	data, err := os.ReadFile(saved)
	if errors.Is(err, fs.ErrNotExist) {
		stubs, err := py.Stubs()
		c.Conversation = []string{task + "\nReply with a block of Python to run it. It can use:\n\n" + stubs}
		return err
	} else if err != nil {
		return err
	}
	if err := json.Unmarshal(data, c); err != nil {
		return err
	}
	if err := c.execute(ctx, py.Resume); err != nil {
		return err
	}
	return os.Remove(saved)
}

// converse runs the model's code, in one instance so that its variables last, until a reply has none.
func (c *chat) converse(ctx context.Context, py *coil.Instance, ask model, transcript io.Writer) (string, error) {
	const mostTurns = 8
	for len(c.Conversation) < 2*mostTurns {
		reply, err := ask(ctx, c.Conversation)
		if err != nil {
			return "", err
		}
		if _, err := fmt.Fprintf(transcript, "--- host\n%s\n--- model\n%s\n\n", c.Conversation[len(c.Conversation)-1], reply); err != nil {
			return "", err
		}
		_, code, found := strings.Cut(reply, "```python\n")
		if !found {
			return reply, nil
		}
		code, _, _ = strings.Cut(code, "```")
		c.Conversation, c.Printed = append(c.Conversation, reply), ""
		err = c.execute(ctx, func(ctx context.Context) (coil.Value, error) {
			program, err := coil.CompileContext(ctx, "reply.py", code, coil.Limits{Memory: 32 << 20})
			if err != nil {
				return coil.Value{}, err
			}
			return py.Run(ctx, program)
		})
		if err != nil {
			return "", err
		}
	}
	return "", errors.New("the model gave no answer")
}

// execute tells the model how a run went. It returns the errors that are not the model's to fix.
func (c *chat) execute(ctx context.Context, run func(context.Context) (coil.Value, error)) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	_, err := run(ctx)
	if e, ok := errors.AsType[*coil.Exception](err); ok {
		c.Printed += e.Traceback
	} else if e, ok := errors.AsType[*coil.SyntaxError](err); ok {
		c.Printed += e.Report
	} else if e, ok := errors.AsType[*coil.LimitError](err); ok {
		c.Printed += e.Traceback + e.Error() + ", so the variables are as they were before this code"
	} else if err != nil {
		return err
	}
	c.Conversation = append(c.Conversation, c.Printed)
	return nil
}

func main() {
	var tools desk
	dir := flag.String("dir", "", "the `folder` of a task that has paused")
	flag.StringVar(&tools.approved, "approve", "", "the `id` of a booking to approve")
	flag.Parse()
	var err error
	if *dir == "" {
		*dir, err = os.MkdirTemp("", "agent")
	}
	if err == nil {
		_, err = work(context.Background(), cannedModel, &tools, *dir, "Book two seats to the warmest city in Portugal.", os.Stdout)
	}
	if errors.Is(err, coil.ErrSuspend) {
		fmt.Printf("%s To approve:\n\n\tgo run ./examples/agent -dir %s -approve %s\n", tools.request, *dir, tools.waiting)
	} else if err != nil {
		log.Fatal(err)
	}
}
