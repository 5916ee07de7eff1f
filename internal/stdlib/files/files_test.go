package files

import (
	"os"
	"path/filepath"
	"testing"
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
	name := filepath.Join(t.TempDir(), "a")
	working, err := os.Create(name)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = working.Close() }()
	s := new(state)
	f := &File{owner: s, handle: new(handle), unsaved: []byte("data")} // a nil os.File fails
	f.moveTo(&s.waiting)
	s.saveAll()
	f.handle.disk = working
	s.saveAll()
	if data, _ := os.ReadFile(name); len(data) > 0 || len(s.failed) != 1 {
		t.Fatalf("the file has %q, and %d have failed", data, len(s.failed))
	}
	err = f.save()
	if data, _ := os.ReadFile(name); err != nil || string(data) != "data" || len(s.failed) != 0 {
		t.Fatalf("the file has %q after %v", data, err)
	}
}
