package main

import "testing"

func TestAGrantKeepsItsDrive(t *testing.T) {
	for volume, want := range map[string]string{"": "/data", "c:": "/C:/data", "D:": "/D:/data", "//host/share": "/UNC:/host/share/data"} {
		if got := onVolume(volume, "/data"); got != want {
			t.Errorf("%q: got %s, want %s", volume, got, want)
		}
	}
}
