package coil

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/coil/coil/internal/journal"
)

// A JournalFile is a Journal in a file.
type JournalFile struct {
	mu     sync.Mutex
	file   *os.File
	size   int64 // up to the end of the last whole record
	count  uint64
	broken error // after a failed write, nobody knows what the disk holds
}

// The file is journalMagic, and then each record behind a frame: its length, the checksum of that length, and
// its own checksum. The length has a checksum so that damage to it is not taken for a torn end.
const (
	journalMagic = "coil journal 1\n"
	frameSize    = 12
)

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

// OpenJournal opens a journal's file, or creates it, for its owner alone. It fails while the file is open
// elsewhere. It drops a last record that was not written whole; any other damage is an error.
func OpenJournal(path string) (*JournalFile, error) {
	file, err := openLocked(path)
	if err != nil {
		return nil, fmt.Errorf("coil: %w", err)
	}
	j := &JournalFile{file: file}
	if err := j.repair(path); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return j, nil
}

var errLocked = errors.New("the journal is open elsewhere")

// repair changes nothing unless the file is a sound journal, or the start of one.
func (j *JournalFile) repair(path string) error {
	info, err := j.file.Stat()
	if err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return journal.Unusable("%s is not a regular file", path)
	}
	head, err := io.ReadAll(io.NewSectionReader(j.file, 0, int64(len(journalMagic))))
	switch text := string(head); {
	case err != nil:
	case text == journalMagic:
		j.size, err = j.scan(info.Size(), func([]byte) bool { j.count++; return true })
	case info.Size() <= int64(len(journalMagic)) && strings.HasPrefix(journalMagic, strings.TrimRight(text, "\x00")):
		j.size = int64(len(journalMagic))
		_, err = j.file.WriteAt([]byte(journalMagic), 0)
	case strings.HasPrefix(text, "coil journal "):
		err = journal.Unusable("%s has a newer format than this release of coil reads", path)
	default:
		err = journal.Unusable("%s is not a journal", path)
	}
	if err == nil && info.Size() > j.size {
		err = j.file.Truncate(j.size)
	}
	if err != nil {
		return err
	}
	// The last writer may have died before it synced what we are about to rely on.
	return errors.Join(j.file.Sync(), secure(j.file, info))
}

// scan yields the whole records in the first size bytes, and returns where they end.
func (j *JournalFile) scan(size int64, yield func([]byte) bool) (end int64, err error) {
	end = int64(len(journalMagic))
	r := bufio.NewReader(io.NewSectionReader(j.file, end, size-end))
	var frame [frameSize]byte
	var record []byte
	for size-end >= frameSize {
		if _, err := io.ReadFull(r, frame[:]); err != nil {
			return end, err
		}
		length := int64(binary.LittleEndian.Uint32(frame[:]))
		if checksum(frame[:4]) != binary.LittleEndian.Uint32(frame[4:]) || length > journal.MaxRecord {
			return end, damageUnlessBlank(r, end)
		} else if end+frameSize+length > size {
			break
		}
		record = slices.Grow(record[:0], int(length))[:length]
		if _, err := io.ReadFull(r, record); err != nil {
			return end, err
		}
		if checksum(record) != binary.LittleEndian.Uint32(frame[8:]) {
			if end+frameSize+length == size {
				break
			}
			return end, journal.Unusable("it is damaged at byte %d", end)
		}
		if end += frameSize + length; !yield(record) {
			break
		}
	}
	return end, nil
}

// damageUnlessBlank accepts the zeros that a file system may leave where a write never arrived.
func damageUnlessBlank(rest *bufio.Reader, at int64) error {
	for {
		if b, err := rest.ReadByte(); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		} else if b != 0 {
			return journal.Unusable("it is damaged at byte %d", at)
		}
	}
}

// Records implements Journal.
func (j *JournalFile) Records() iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		j.mu.Lock()
		size, err := j.size, j.broken
		j.mu.Unlock()
		end, more := size, true
		if err == nil {
			end, err = j.scan(size, func(record []byte) bool { more = yield(record, nil); return more })
		}
		if more && err == nil && end != size {
			err = journal.Unusable("it is damaged at byte %d", end)
		}
		if more && err != nil {
			yield(nil, err)
		}
	}
}

// Append implements Journal. After a write has failed, the file must be opened again.
func (j *JournalFile) Append(number uint64, record []byte) error {
	if len(record) > journal.MaxRecord {
		return errors.New("coil: the record is too large")
	}
	framed := binary.LittleEndian.AppendUint32(make([]byte, 0, frameSize+len(record)), uint32(len(record)))
	framed = binary.LittleEndian.AppendUint32(framed, checksum(framed))
	framed = append(binary.LittleEndian.AppendUint32(framed, checksum(record)), record...)
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.broken == nil && number != j.count {
		return errors.New("another instance has written to it")
	}
	if j.broken == nil {
		_, j.broken = j.file.WriteAt(framed, j.size)
	}
	if j.broken == nil {
		j.size, j.count, j.broken = j.size+int64(len(framed)), j.count+1, j.file.Sync()
	}
	return j.broken
}

// Close closes the file, and lets another open it.
func (j *JournalFile) Close() error { return j.file.Close() }
