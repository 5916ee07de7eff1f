package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// invoke runs the command in this process, and returns its status and both its streams.
func invoke(t *testing.T, args string) (status int, output string) {
	t.Helper()
	out, err := os.Create(filepath.Join(t.TempDir(), "output"))
	if err != nil {
		t.Fatal(err)
	}
	oldArgs, stdout, stderr := os.Args, os.Stdout, os.Stderr
	os.Args, os.Stdout, os.Stderr = strings.Fields("coil "+args), out, out
	status = run()
	os.Args, os.Stdout, os.Stderr = oldArgs, stdout, stderr
	data, err := os.ReadFile(out.Name())
	if err != nil || out.Close() != nil {
		t.Fatal("cannot read the output", err)
	}
	return status, filepath.ToSlash(string(data))
}

func TestCheckAndExplainCommands(t *testing.T) {
	const late = "fs = [lambda: i for i in (1, 2)]\n"
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"clean.py": "print('ran')\n", "src/a_broken.py": "def f(:\n", "src/deep/late.py": late,
		"src/notes.txt": late, "src/.hidden/x.py": late, "src/env/pyvenv.cfg": "", "src/env/x.py": late,
		"a,100%.py": late, "lib,s/jobs.py": "async def save(): pass\n", "uses.py": "import jobs\njobs.save()\nfor i in x: f(lambda: i)\n",
		"faulty/pyproject.toml": "[tool.coil]\ncolour = 1\n", "faulty/a.py": "", "faulty/b.py": "",
		"promise.py": "import numpy\nfrom closures import no_escape\ndef f():\n @no_escape\n def g(): pass\n return g\n",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args   string
		status int
		once   []string // each is in the output exactly once; with none, the output is empty
	}{
		{"check clean.py", 0, nil},
		{"check --json clean.py", 0, []string{`"findings": []`}},
		{"check src src/deep/late.py", 1, []string{"src/a_broken.py:1:7: syntax-error", "src/deep/late.py:1:15:", "late-binding"}},
		{"check --ignore late-binding,syntax-error src", 0, nil},
		{"check --ignore late src", 2, []string{`no code "late"`}},
		{"check absent.py src/deep", 2, []string{"absent.py", "late-binding"}},
		{"check --format json src/deep", 1, []string{`"code": "late-binding"`, `"end": {`}},
		{"check --format github ./src/deep/late.py", 1, []string{
			"::error file=src/deep/late.py,line=1,endLine=1,col=15,endColumn=16,title=late-binding::this lambda", "%0Afix: ", "\n",
		}},
		{"check --format github a,100%.py", 1, []string{"::error file=a%2C100%25.py,line=1,"}},
		{"check --format github --json clean.py", 2, []string{"together"}},
		{"check --format xml clean.py", 2, []string{"xml"}},
		{"check uses.py", 1, []string{"unavailable-import"}},
		{"check --strict uses.py", 1, []string{"which may keep it"}},
		{"check --path src --path lib,s uses.py", 1, []string{"missing-await", "uses.py:"}},
		{"check --path absent uses.py", 2, []string{"absent"}},
		{"check faulty", 2, []string{"pyproject.toml: tool.coil.colour"}},
		{"check", 2, []string{"--help"}},
		{"explain clean.py", 0, []string{"no closures or generators"}},
		{"explain --why promise.py", 0, []string{"promise.py:6:9: error:", "because g is returned"}},
		{"explain --json --layout src/deep/late.py", 0, []string{`"qualname": "<lambda>"`, `"mode": "reference"`}},
		{"explain src/a_broken.py", 1, []string{`File "src/a_broken.py", line 1`}},
		{"explain src", 1, []string{`File "src/a_broken.py", line 1`, "src/deep/late.py:1:7: <lambda> is on the heap"}},
	} {
		status, output := invoke(t, c.args)
		ok := status == c.status && (c.once != nil || output == "")
		for _, text := range c.once {
			ok = ok && strings.Count(output, text) == 1
		}
		if !ok {
			t.Errorf("coil %s: status %d, want %d and %q in:\n%s", c.args, status, c.status, c.once, output)
		}
	}
}
