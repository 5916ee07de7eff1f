package stdlib_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/golden"
)

func FuzzCookies(f *testing.F)           { fuzz(f, "cookies") }
func FuzzCookieHeaders(f *testing.F)     { fuzz(f, "cookie_headers") }
func FuzzCookieFile(f *testing.F)        { fuzz(f, "cookie_file") }
func FuzzEmailMessage(f *testing.F)      { fuzz(f, "email_message") }
func FuzzEmailHeader(f *testing.F)       { fuzz(f, "email_header") }
func FuzzEmailUtils(f *testing.F)        { fuzz(f, "email_utils") }
func FuzzMailbox(f *testing.F)           { fuzz(f, "mailbox") }
func FuzzHTML(f *testing.F)              { fuzz(f, "html") }
func FuzzURL(f *testing.F)               { fuzz(f, "url") }
func FuzzRobots(f *testing.F)            { fuzz(f, "robots") }
func FuzzIPAddress(f *testing.F)         { fuzz(f, "ip_address") }
func FuzzXMLTrees(f *testing.F)          { fuzz(f, "xml_trees") }
func FuzzElementPath(f *testing.F)       { fuzz(f, "element_path") }
func FuzzPlistXML(f *testing.F)          { fuzz(f, "plist_xml") }
func FuzzPlistBinary(f *testing.F)       { fuzz(f, "plist_binary") }
func FuzzTar(f *testing.F)               { fuzz(f, "tar") }
func FuzzZip(f *testing.F)               { fuzz(f, "zip") }
func FuzzGzip(f *testing.F)              { fuzz(f, "gzip") }
func FuzzWave(f *testing.F)              { fuzz(f, "wave") }
func FuzzMessageCatalogue(f *testing.F)  { fuzz(f, "message_catalogue") }
func FuzzPluralForms(f *testing.F)       { fuzz(f, "plural_forms") }
func FuzzINI(f *testing.F)               { fuzz(f, "ini") }
func FuzzNetrc(f *testing.F)             { fuzz(f, "netrc") }
func FuzzShellWords(f *testing.F)        { fuzz(f, "shell_words") }
func FuzzCommandLine(f *testing.F)       { fuzz(f, "command_line") }
func FuzzCSV(f *testing.F)               { fuzz(f, "csv") }
func FuzzPythonTokens(f *testing.F)      { fuzz(f, "python_tokens") }
func FuzzDoctest(f *testing.F)           { fuzz(f, "doctest") }
func FuzzWildcards(f *testing.F)         { fuzz(f, "wildcards") }
func FuzzTransferEncodings(f *testing.F) { fuzz(f, "transfer_encodings") }
func FuzzTextEncodings(f *testing.F)     { fuzz(f, "text_encodings") }
func FuzzNumber(f *testing.F)            { fuzz(f, "number") }
func FuzzISOTime(f *testing.F)           { fuzz(f, "iso_time") }
func FuzzFormatSpec(f *testing.F)        { fuzz(f, "format_spec") }
func FuzzTemplate(f *testing.F)          { fuzz(f, "template") }
func FuzzStructFormat(f *testing.F)      { fuzz(f, "struct_format") }

// driver is testdata/parsers.py in an instance.
type driver struct {
	seeds   func(ctx context.Context, name string) ([][]byte, error)
	read    func(ctx context.Context, name string, data []byte) (coil.Value, error)
	attempt func(ctx context.Context, name string, data []byte) (coil.Value, error)
}

func newDriver(f *testing.F) (d driver) {
	scratch, err := os.OpenRoot(f.TempDir())
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = scratch.Close() })
	program, err := coil.Compile("parsers.py", golden.Read(f, "testdata/parsers.py"))
	if err != nil {
		f.Fatal(err)
	}
	py := coil.New(coil.WithLimits(coil.Limits{Memory: 64 << 20, Steps: 20e6}), coil.WithSeed(1),
		coil.WithWritableDir("/scratch", scratch), coil.WithWorkingDir("/scratch"))
	_, err = py.Run(f.Context(), program)
	if err := errors.Join(err, py.Get("seeds", &d.seeds), py.Get("read", &d.read), py.Get("attempt", &d.attempt)); err != nil {
		f.Fatal(err)
	}
	return d
}

// fuzz checks that the named parser reads its seeds, and that for any short input it ends, within the limit of
// steps, with a result or with an error that it lists. The input may ask for more memory than there is.
func fuzz(f *testing.F, name string) {
	const longest, variants = 4096, 40
	d := newDriver(f)
	seeds, err := d.seeds(f.Context(), name)
	if err != nil {
		f.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, seed := range seeds {
		if _, err := d.read(f.Context(), name, seed); err != nil {
			f.Fatalf("cannot read %q: %v", seed, err)
		}
		f.Add(seed)
		for range variants / len(seeds) { // so that a plain go test tries bad input too
			from, to := random.IntN(len(seed)), random.IntN(len(seed))
			f.Add(slices.Concat(seed[:to], seed[from:]))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := d.attempt(t.Context(), name, data[:min(len(data), longest)])
		if limit, ok := errors.AsType[*coil.LimitError](err); err != nil && (!ok || limit.Resource != "memory") {
			t.Errorf("%q: %+v", data, err)
		}
	})
}
