package importer

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/stdlib/pylib"
)

// A scout compiles, on another processor, the modules that the running ones are about to import.
//
// Invariant: a script cannot tell. The importer still finds and reads each file itself, takes the scout's code
// only if the text is the same, and pays for it as if it had done the work. Whatever fails is left for
// the importer to meet. The goroutine ends before the outermost import does.
//
// A nil scout does nothing.
type scout struct {
	noOpt  bool
	memory int64       // the instance's limit, a share of which the scout may use
	roots  []scoutRoot // the search path as the host gave it
	open   int         // imports in progress
	halt   atomic.Bool

	// The goroutine's own.
	listings map[string]map[string]bool // by folder and name: it is a folder
	followed map[lead]bool              // nothing is left to do for these

	mu      sync.Mutex
	changed sync.Cond
	wanted  []lead          // a stack, so the order is that of the imports
	seen    map[string]bool // files that one side has begun on
	ready   map[string]*compiled
	held    int    // bytes of source in ready
	busy    string // the file being compiled
	running bool
}

type scoutRoot struct {
	path   string
	folder *host.Folder
}

// A lead is a module that may be imported: a slash-separated name, in a folder or on the search path.
type lead struct{ folder, name string }

// What the scout holds is not charged until it is taken, so it stays small beside the limit.
const (
	maxHeld        = 3 << 20 // bytes of source
	heldShare      = 64      // and this fraction of the limit
	workspaceShare = 8
	maxScouted     = 1 << 20 // bytes in one file, since the importer may have to wait for it
	maxLeads       = 4096
	maxListed      = 1 << 14 // names in one folder
)

type scouting struct {
	_     object.Scratch
	scout *scout
}

func (*scouting) Trace(*object.Walker) {}

func scoutOf(t *Thread) *scout {
	if t.Host.Command == nil || !t.Host.Command.SpareProcessor {
		return nil
	}
	state := object.State[scouting](t)
	if state.scout == nil {
		s := &scout{
			noOpt: t.Host.NoOpt, memory: t.Limits.Memory, seen: map[string]bool{}, ready: map[string]*compiled{},
			listings: map[string]map[string]bool{}, followed: map[lead]bool{},
		}
		s.changed.L, state.scout = &s.mu, s
		for _, mount := range slices.Concat(t.Host.ModulePath, []object.Mount{{Path: pylib.Root, FS: pylib.FS()}}, t.Host.SitePath) {
			s.roots = append(s.roots, scoutRoot{mount.Path, t.Host.Folder(mount)})
		}
	}
	return state.scout
}

// begin and end surround each import.
func (s *scout) begin() {
	if s != nil {
		s.open++
	}
}

func (s *scout) end() {
	if s == nil {
		return
	}
	if s.open--; s.open > 0 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.halt.Store(true)
	for s.running {
		s.changed.Wait()
	}
	s.halt.Store(false)
	s.wanted, s.held = nil, 0
	clear(s.listings)
	clear(s.followed)
	clear(s.ready)
	clear(s.seen)
}

// take returns what the scout made of a file, and waits if it is at that one.
func (s *scout) take(file string) *compiled {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.busy == file {
		s.changed.Wait()
	}
	known := s.ready[file]
	if s.seen[file] = true; known == nil {
		return nil
	}
	delete(s.ready, file)
	s.held -= len(known.data)
	s.start()
	return known
}

// follow sets the scout on the imports of code that the importer got without it.
func (s *scout) follow(file string, code *bytecode.Code) {
	if s == nil || code == nil || s.open == 0 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seen[file] = true
	s.push(file, code)
	s.start()
}

func (s *scout) push(file string, code *bytecode.Code) {
	for _, dotted := range slices.Backward(code.File.Imports) {
		name := strings.TrimLeft(dotted, ".")
		l := lead{name: strings.ReplaceAll(name, ".", "/")}
		if level := len(dotted) - len(name); level > 0 {
			l.folder = path.Join(file, strings.Repeat("../", level))
		}
		if len(s.wanted) < maxLeads {
			s.wanted = append(s.wanted, l)
		}
	}
}

func (s *scout) capacity() int { return int(min(maxHeld, s.memory/heldShare)) }

func (s *scout) hasWork() bool { return len(s.wanted) > 0 && s.held < s.capacity() && !s.halt.Load() }

func (s *scout) start() {
	if s.running || !s.hasWork() {
		return
	}
	s.running = true
	host.Spawn("import", s.work, func(*host.Panic) { // the importer meets the same fault, and reports it
		s.mu.Lock()
		defer s.mu.Unlock()
		s.running, s.busy = false, ""
		s.changed.Broadcast()
	})
}

func (s *scout) work() {
	for l, ok := s.next(); ok; l, ok = s.next() {
		if s.followed[l] {
			continue
		}
		files := s.files(l)
		if i := slices.IndexFunc(files, func(file string) bool { return s.claim(file, l) }); i >= 0 {
			s.finish(files[i], s.compile(files[i]))
		} else {
			s.followed[l] = true
		}
	}
}

func (s *scout) next() (l lead, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ok = s.hasWork(); ok {
		l, s.wanted = s.wanted[len(s.wanted)-1], s.wanted[:len(s.wanted)-1]
	}
	return l, ok
}

// claim takes on a file of l that nobody has begun. The rest of l waits for what that file imports.
func (s *scout) claim(file string, l lead) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.seen[file] {
		return false
	}
	s.seen[file], s.busy, s.wanted = true, file, append(s.wanted, l)
	return true
}

func (s *scout) finish(file string, result *compiled) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if result != nil {
		s.push(file, result.code)
		if !isShipped(file) { // pylib keeps its own
			s.ready[file], s.held = result, s.held+len(result.data)
		}
	}
	s.busy = ""
	s.changed.Broadcast()
}

// compile returns nil if anything is wrong.
func (s *scout) compile(file string) (result *compiled) {
	folder, name := s.locate(file)
	if isShipped(file) {
		if code, err := pylib.Code(name); err == nil {
			return &compiled{code: code}
		}
		return nil
	}
	info, err := folder.Stat(name, true)
	if err != nil || !info.Mode().IsRegular() || info.Size() > int64(min(s.capacity(), maxScouted)) {
		return nil
	}
	data, err := readFile(folder, name, info.Size(), "")
	if err == nil {
		result, err = sourceKey{path: file, data: data, noOpt: s.noOpt}.compile(&scoutMeter{meter.Tally{Limit: s.memory / workspaceShare}, &s.halt})
	}
	if err != nil {
		return nil
	}
	return result
}

type scoutMeter struct {
	meter.Tally
	halt *atomic.Bool
}

var errHalted = errors.New("the import has ended")

func (m *scoutMeter) Spend(int) error {
	if m.halt.Load() {
		return errHalted
	}
	return nil
}

// files guesses the sources that importing l runs: those of its packages, and its own.
func (s *scout) files(l lead) (found []string) {
	folder, parts := l.folder, strings.Split(l.name, "/")
	if folder == "" {
		i := slices.IndexFunc(s.roots, func(root scoutRoot) bool {
			names := s.list(root.path)
			_, isModule := names[parts[0]+".py"]
			return isModule || names[parts[0]]
		})
		if i < 0 || isNative(parts[0]) {
			return nil
		}
		folder = s.roots[i].path
	}
	for _, part := range parts {
		names := s.list(folder)
		if folder = path.Join(folder, part); !names[part] {
			if _, isModule := names[part+".py"]; isModule {
				found = append(found, folder+".py")
			}
			break
		}
		if _, isPackage := s.list(folder)["__init__.py"]; isPackage {
			found = append(found, folder+"/__init__.py")
		}
	}
	return found
}

// locate returns the way to a file in a folder that was granted for import, or nil.
func (s *scout) locate(file string) (*host.Folder, string) {
	for _, root := range s.roots {
		if name, ok := within(root.path, file); ok {
			return root.folder, name
		}
	}
	return nil, ""
}

func (s *scout) list(folder string) map[string]bool {
	names, known := s.listings[folder]
	if known {
		return names
	}
	names = map[string]bool{}
	if way, name := s.locate(folder); way != nil {
		_ = eachIn(way, name, func(batch []fs.DirEntry) error {
			for _, item := range batch {
				names[item.Name()] = item.IsDir()
			}
			if len(names) > maxListed || s.halt.Load() {
				return errHalted
			}
			return nil
		})
	}
	s.listings[folder] = names
	return names
}
