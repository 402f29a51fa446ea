package container

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/tobischo/gokeepasslib/v3"
)

var le = binary.LittleEndian

const (
	// Signature starts the files of every version of KeePass.
	Signature         = "\x03\xd9\xa2\x9a"
	kdbxSignature     = Signature + "\x67\xfb\x4b\xb5"
	keePass1Signature = Signature + "\x65\xfb\x4b\xb5"
)

// The ids of the fields in the outer header, and in the inner one.
const (
	endOfHeader     = 0
	cipherID        = 2
	compression     = 3
	masterSeed      = 4
	transformSeed   = 5
	transformRounds = 6
	encryptionIV    = 7
	streamKey       = 8
	startBytes      = 9
	streamID        = 10
	kdfParameters   = 11

	innerStreamID  = 1
	innerStreamKey = 2
)

// mostFields bounds a header, in which each attachment is one field.
const mostFields = 100_000

type field struct {
	id   byte
	data []byte
}

// fields are a header as it was read, so that unknown fields are written back.
type fields []field

func (h fields) get(id byte) []byte {
	if i := slices.IndexFunc(h, func(f field) bool { return f.id == id }); i >= 0 {
		return h[i].data
	}
	return nil
}

func (h fields) set(id byte, data []byte) {
	for i := range h {
		if h[i].id == id {
			h[i].data = data
		}
	}
}

// cut splits off a value that follows its length, which has 2 or 4 bytes.
func cut(data []byte, width int) (value, rest []byte, ok bool) {
	if len(data) < width {
		return nil, nil, false
	}
	var length [4]byte
	copy(length[:], data[:width])
	size, data := le.Uint32(length[:]), data[width:]
	if uint64(size) > uint64(len(data)) {
		return nil, nil, false
	}
	return data[:size:size], data[size:], true
}

func appendSized(to, value []byte, width int) []byte {
	return append(append(to, le.AppendUint32(nil, uint32(len(value)))[:width]...), value...)
}

func readFields(data []byte, width int) (h fields, rest []byte, _ error) {
	for len(data) > 0 && len(h) < mostFields {
		id := data[0]
		value, rest, ok := cut(data[1:], width)
		if !ok {
			break
		}
		if h, data = append(h, field{id, value}), rest; id == endOfHeader {
			return h, rest, nil
		}
	}
	return nil, nil, Damaged("header")
}

func (h fields) appendTo(data []byte, width int) []byte {
	for _, f := range h {
		data = appendSized(append(data, f.id), f.data, width)
	}
	return data
}

func (f *File) lengthWidth() int {
	if f.major == 3 {
		return 2
	}
	return 4
}

func (f *File) header() []byte {
	return f.outer.appendTo(le.AppendUint16(le.AppendUint16([]byte(kdbxSignature), f.minor), f.major), f.lengthWidth())
}

// readHeader makes every check that needs no key, so that damage is not taken for a wrong password.
func readHeader(data []byte) (f *File, body []byte, err error) {
	switch {
	case bytes.HasPrefix(data, []byte(keePass1Signature)):
		return nil, nil, fmt.Errorf("%w: it is from KeePass 1; import it into a new database in KeePassXC or KeePass 2", ErrUnsupported)
	case len(data) == 0:
		return nil, nil, fmt.Errorf("%w: it is empty; check the path, or restore it from a backup", ErrNotDatabase)
	case !bytes.HasPrefix(data, []byte(Signature)):
		return nil, nil, fmt.Errorf("%w; check the path", ErrNotDatabase)
	case !bytes.HasPrefix(data, []byte(kdbxSignature)) || len(data) < 12:
		return nil, nil, Damaged("header")
	}
	f = &File{minor: le.Uint16(data[8:]), major: le.Uint16(data[10:])}
	if f.major != 3 && f.major != 4 {
		return nil, nil, unsupported(fmt.Sprintf("version %d.%d", f.major, f.minor))
	}
	if f.outer, body, err = readFields(data[12:], f.lengthWidth()); err != nil {
		return nil, nil, err
	}
	// KDBX 4 goes on with the header's hash and its HMAC. KDBX 3.1 goes on with the start bytes and a block.
	if len(body) < 2*sha256.Size || f.major == 4 && !bytes.HasPrefix(body, f.HeaderHash()) {
		return nil, nil, Damaged("header")
	}
	ivSize := blockSize
	switch id := f.outer.get(cipherID); {
	case bytes.Equal(id, gokeepasslib.CipherChaCha20):
		ivSize = 12
	case !bytes.Equal(id, gokeepasslib.CipherAES) && !bytes.Equal(id, gokeepasslib.CipherTwoFish):
		return nil, nil, unsupported("an unknown cipher")
	}
	sizes := map[byte]int{compression: 4, masterSeed: 32, encryptionIV: ivSize}
	if f.major == 3 {
		sizes[transformRounds], sizes[startBytes] = 8, 32
	}
	for id, size := range sizes {
		if len(f.outer.get(id)) != size {
			return nil, nil, Damaged("header")
		}
	}
	return f, body, nil
}
