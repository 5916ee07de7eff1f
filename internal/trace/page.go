package trace

import (
	"crypto/sha256"
	_ "embed" // for the page
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/layout.js
	layoutJS string
	//go:embed page/elements.js
	elementsJS string
	//go:embed page/diagram.js
	diagramJS string
	//go:embed page/page.js
	pageJS string
)

// maxPageSteps bounds the bytes that the steps of a page take.
const maxPageSteps = 16 << 20

// Page is the View that writes one self-contained HTML file when the trace ends.
type Page struct {
	out  io.Writer
	data pageData
	// known has the index in data.Boxes of each, since most stay the same from step to step.
	known map[string]int
	size  int
}

// pageData is what page.js calls Trace.
type pageData struct {
	File    string            `json:"file"`
	Source  string            `json:"source"`
	Dynamic bool              `json:"dynamic"`
	Boxes   []json.RawMessage `json:"boxes"`
	Steps   []json.RawMessage `json:"steps"`
	Ending  Ending            `json:"ending"`
}

// NewPage makes a Page for the script of that name and source.
func NewPage(out io.Writer, name, text string, dynamic bool) *Page {
	data := pageData{File: name, Source: text, Dynamic: dynamic, Steps: []json.RawMessage{}}
	return &Page{out: out, data: data, known: map[string]int{}}
}

// Add implements View.
func (p *Page) Add(step *Step) error {
	if p.size > maxPageSteps {
		return fmt.Errorf("a page holds %d MiB of them", maxPageSteps>>20)
	}
	p.data.Steps = append(p.data.Steps, encode(struct {
		*Step
		Frames  []int `json:"frames"`
		Waiting []int `json:"waiting,omitempty"`
		Objects []int `json:"objects"`
	}{step, p.indices(step.Frames), p.indices(step.Waiting), p.indices(step.Objects)}))
	p.size += len(p.data.Steps[len(p.data.Steps)-1])
	return nil
}

func (p *Page) indices(boxes []*Box) []int {
	indices := make([]int, len(boxes))
	for i, box := range boxes {
		encoded := encode(box)
		index, ok := p.known[string(encoded)]
		if !ok {
			index = len(p.data.Boxes)
			p.known[string(encoded)], p.data.Boxes, p.size = index, append(p.data.Boxes, encoded), p.size+len(encoded)
		}
		indices[i] = index
	}
	return indices
}

// encode escapes <, > and &, so that nothing from the script can end the element that holds the data.
func encode(v any) json.RawMessage {
	encoded, _ := json.Marshal(v) // strings, numbers and booleans cannot fail
	return encoded
}

// End implements View.
func (p *Page) End(ending Ending) error {
	p.data.Ending = ending
	// A browser hashes the script after it has made every line end a line feed.
	script := strings.ReplaceAll(elementsJS+layoutJS+diagramJS+pageJS, "\r\n", "\n")
	hash := sha256.Sum256([]byte(script))
	_, err := strings.NewReplacer(
		"{{hash}}", base64.StdEncoding.EncodeToString(hash[:]), "/*style*/", pageCSS, "/*script*/", script, "{{data}}", string(encode(p.data)),
	).WriteString(p.out, pageHTML)
	return err
}
