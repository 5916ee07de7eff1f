package lzma

// chunks is the state of LZMA2, which cuts data into chunks that are each stored or coded with LZMA.
type chunks struct {
	stored                       bool
	input                        int // bytes of the chunk that are still to be read
	hasDictionary, hasProperties bool
}

// The first byte of a chunk. From coded up, its low five bits are part of the size.
const (
	endOfChunks         = 0
	storedNewDictionary = 1
	stored              = 2
	coded               = 0x80
	codedNewModel       = 0xA0
	codedNewProperties  = 0xC0
	codedNewDictionary  = 0xE0
)

// NewChunked returns a Decoder for LZMA2.
func NewChunked(dictSize uint32) *Decoder {
	d := New(Properties{}, dictSize, 0)
	d.chunks = &chunks{}
	return d
}

func (d *Decoder) decodeChunk(in []byte, end int) (int, error) {
	c := d.chunks
	if d.left == 0 {
		return d.beginChunk(in)
	}
	whole := len(in) >= c.input
	if in = in[:min(len(in), c.input)]; c.stored {
		n := copy(d.window[d.at:end], in)
		d.at, d.position, d.left, c.input = d.at+n, d.position+uint64(n), d.left-int64(n), c.input-n
		return n, nil
	}
	d.in, d.next = in, 0
	err := d.decodeSymbols(end)
	d.in, c.input = nil, c.input-d.next
	if starved := d.left > 0 && d.at < end; starved && whole || d.left == 0 && (c.input > 0 || d.pending > 0 || d.code != 0) {
		err = ErrCorrupt
	}
	return d.next, err
}

// beginChunk reads a chunk's header, if all of it is there.
func (d *Decoder) beginChunk(in []byte) (size int, err error) {
	if len(in) == 0 {
		return 0, nil
	}
	c, kind := d.chunks, in[0]
	switch {
	case kind == endOfChunks:
		d.done = true
		return 1, nil
	case kind <= stored:
		size = 3
	case kind < coded:
		return 0, ErrCorrupt
	case kind < codedNewProperties:
		size = 5
	default:
		size = 6
	}
	if len(in) < size {
		return 0, nil
	}
	if kind == storedNewDictionary || kind >= codedNewDictionary {
		d.position, c.hasDictionary, c.hasProperties = 0, true, false
	}
	if kind >= codedNewProperties {
		d.Properties = Properties{LC: int(in[5] % 9), LP: int(in[5] / 9 % 5), PB: int(in[5] / 45)}
		c.hasProperties = d.Valid()
	}
	if c.stored = kind < coded; !c.hasDictionary || !c.stored && !c.hasProperties {
		return 0, ErrCorrupt
	}
	if d.left = int64(in[1])<<8 + int64(in[2]) + 1; c.stored {
		c.input = int(d.left)
		return size, nil
	}
	d.left, c.input = d.left+int64(kind&0x1F)<<16, int(in[3])<<8+int(in[4])+1
	if d.restart(); kind >= codedNewModel {
		d.resetModel()
	}
	return size, nil
}
