package files

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/coil/coil/internal/host"
)

func TestADriveStartsAPathAfresh(t *testing.T) {
	for text, want := range map[string]string{
		"a/b": "/C:/work/a/b", "/a": "/C:/a", "d:/a": "/D:/a", "D:": "/D:", "/D:/a": "/D:/a", "/C:/work/D:/a": "/D:/a",
		"//host/share/a": "/UNC:/host/share/a", "/UNC:/host/share": "/UNC:/host/share",
	} {
		if got := withDrive(text, "/C:/work"); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestAFailedSaveIsNotRepeatedUntilTheFileIsUsed(t *testing.T) {
	root, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = root.Close() }()
	name := filepath.Join(root.Name(), "a")
	working, err := new(host.Host).Folder(host.Mount{Root: root}).Open("a", os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = working.Close() }()
	s := new(state)
	f := &File{owner: s, handle: &handle{File: new(host.File)}, unsaved: []byte("data")} // one that is not real fails
	f.moveTo(&s.waiting)
	s.saveAll()
	f.handle.File = working
	s.saveAll()
	if data, _ := os.ReadFile(name); len(data) > 0 || len(s.failed) != 1 {
		t.Fatalf("the file has %q, and %d have failed", data, len(s.failed))
	}
	err = f.save()
	if data, _ := os.ReadFile(name); err != nil || string(data) != "data" || len(s.failed) != 0 {
		t.Fatalf("the file has %q after %v", data, err)
	}
}
