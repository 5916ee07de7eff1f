package main

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/host"
)

const hasDrives = runtime.GOOS == "windows"

// workingDir returns the current folder with no link in its path, so that ".." means what it does to the system.
func workingDir() (string, error) {
	if !hasDrives { // Unix's own answer has no link; os.Getwd prefers $PWD, which may
		return syscall.Getwd()
	}
	cwd, err := os.Getwd()
	if err != nil {
		return "", err
	}
	if physical, err := filepath.EvalSymlinks(cwd); err == nil {
		return physical, nil
	}
	return cwd, nil
}

// grants returns the options for the folders that the flags grant, and what else the script's files need to know.
func (f *sandboxFlags) grants(cwd, file string) (options []coil.Option, command *host.Command, err error) {
	command = &host.Command{AllowAll: f.AllowAll, Drives: hasDrives, Links: map[string]string{}, SpareProcessor: runtime.GOMAXPROCS(0) > 1}
	if file != "" {
		command.ScriptDir = path.Dir(scriptName(file))
	}
	if f.AllowAll {
		return grantEverything(cwd), command, nil
	}
	for _, grant := range f.Dir {
		dir, writable := strings.CutSuffix(grant, ":rw")
		root, err := os.OpenRoot(dir)
		if err != nil {
			return nil, nil, usageError{fmt.Errorf("--dir: %w", err)}
		}
		names := namesOf(cwd, dir)
		for _, name := range names {
			if name != names[0] {
				command.Links[name] = names[0]
			}
			if writable {
				options = append(options, coil.WithWritableDir(name, root))
			} else {
				options = append(options, coil.WithFS(name, root.FS()))
			}
		}
	}
	return options, command, nil
}

// namesOf returns a folder's real path, and then those by which the user may know it.
func namesOf(cwd, dir string) []string {
	uncleaned := dir
	if !filepath.IsAbs(dir) && filepath.VolumeName(dir) == "" {
		uncleaned = cwd + string(filepath.Separator) + dir
	}
	physical, err := filepath.EvalSymlinks(uncleaned)
	if err != nil {
		physical = absolute(cwd, dir)
	}
	names := []string{scriptPath(physical)}
	byShell, _ := filepath.Abs(dir) // through $PWD; "" leads nowhere
	for _, other := range []string{absolute(cwd, dir), byShell} {
		if target, err := filepath.EvalSymlinks(other); err == nil && target == physical && scriptPath(other) != names[len(names)-1] {
			names = append(names, scriptPath(other))
		}
	}
	return names
}

func grantEverything(cwd string) (options []coil.Option) {
	volumes := []string{filepath.VolumeName(cwd)}
	for letter := 'A'; hasDrives && letter <= 'Z'; letter++ {
		volumes = append(volumes, string(letter)+":")
	}
	for _, volume := range volumes {
		top := volume + string(filepath.Separator)
		if root, err := os.OpenRoot(top); err == nil {
			options = append(options, coil.WithWritableDir(scriptPath(top), root))
		}
	}
	return options
}

func absolute(cwd, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(cwd, path)
}

// scriptPath returns an absolute path as a script sees it.
func scriptPath(native string) string {
	volume := filepath.VolumeName(native)
	return onVolume(filepath.ToSlash(volume), filepath.ToSlash(native[len(volume):]))
}

// onVolume makes a drive the top folder of a path, as in /C:/data, and a share one under /UNC:.
func onVolume(volume, rest string) string {
	if strings.HasPrefix(volume, "//") {
		return path.Join("/UNC:", volume, rest)
	}
	return path.Join("/", strings.ToUpper(volume), rest)
}
