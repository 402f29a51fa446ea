// Package container decrypts a KDBX 3.1 or 4 file to its XML, and encrypts it again.
//
// gokeepasslib supplies the ciphers and reads key files. Its Decoder and Encoder are not used: they
// derive the key on every call, and drop the XML and header fields that they do not know.
//
// It imports no other package of surefoot.
package container

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tobischo/gokeepasslib/v3"
)

// MaxSize bounds a file, and its content once it is unpacked.
const MaxSize = 256 << 20

// The reasons why a file cannot be opened. Each is wrapped with its details.
var (
	ErrNotDatabase = errors.New("it is not a KeePass database")
	ErrUnsupported = errors.New("its format is not supported")
	ErrDamaged     = errors.New("it is damaged or cut short")
	ErrLimit       = errors.New("it is over a limit")
	ErrWrongKey    = errors.New("the password or the key file is wrong")
	ErrKeyFile     = errors.New("the key file cannot be used")
)

// ErrTooLarge is the ErrLimit for MaxSize.
var ErrTooLarge = fmt.Errorf("%w: it holds more than %d MiB; move its large attachments to another database", ErrLimit, MaxSize>>20)

// Damaged returns an ErrDamaged that names the part.
func Damaged(part string) error {
	return fmt.Errorf("%w, in its %s; restore it from a backup", ErrDamaged, part)
}

func unsupported(what string) error {
	return fmt.Errorf("%w: it has %s; save it as KDBX 4 with the default encryption settings in KeePassXC", ErrUnsupported, what)
}

// A File is a decrypted database.
type File struct {
	// XML has its protected values still encrypted by Stream.
	XML []byte

	major, minor uint16
	// outer is the header in the clear. In KDBX 4, inner has the stream's key and the attachments.
	outer, inner fields
}

// New returns a KDBX 4.0 file with AES-256 and Argon2id. It needs Renew and its XML.
func New() *File {
	return &File{major: 4, outer: fields{
		{cipherID, gokeepasslib.CipherAES},
		{compression, le.AppendUint32(nil, gokeepasslib.GzipCompressionFlag)},
		{masterSeed, make([]byte, 32)},
		{encryptionIV, make([]byte, 16)},
		{kdfParameters, newKDF()},
		{endOfHeader, []byte("\r\n\r\n")},
	}, inner: fields{
		{innerStreamID, le.AppendUint32(nil, gokeepasslib.ChaChaStreamID)},
		{innerStreamKey, nil},
		{endOfHeader, nil},
	}}
}

// Version returns the version of the format, which Encrypt keeps.
func (f *File) Version() (major, minor int) { return int(f.major), int(f.minor) }

// Renew replaces every value that must not be used for two writes. The salt of the key derivation stays, so that the derived key does.
func (f *File) Renew() {
	f.outer.set(masterSeed, random(32))
	f.outer.set(encryptionIV, random(len(f.outer.get(encryptionIV))))
	if f.major == 3 {
		f.outer.set(streamKey, random(32))
		f.outer.set(startBytes, random(32))
	} else {
		f.inner.set(innerStreamKey, random(64))
	}
}

func random(size int) []byte {
	data := make([]byte, size)
	rand.Read(data)
	return data
}

// HeaderHash is what the XML of KDBX 3.1 holds to protect the header.
func (f *File) HeaderHash() []byte {
	sum := sha256.Sum256(f.header())
	return sum[:]
}

// Stream returns the cipher for the protected values, which must pass through it in the order of the XML.
func (f *File) Stream() (gokeepasslib.Stream, error) {
	id, key := f.inner.get(innerStreamID), f.inner.get(innerStreamKey)
	if f.major == 3 {
		id, key = f.outer.get(streamID), f.outer.get(streamKey)
	}
	if len(id) != 4 || len(key) == 0 {
		return nil, Damaged("header")
	}
	if kind := le.Uint32(id); kind != gokeepasslib.SalsaStreamID && kind != gokeepasslib.ChaChaStreamID {
		return nil, unsupported("an unknown cipher for its protected fields")
	}
	return gokeepasslib.NewStreamManager(le.Uint32(id), key)
}

// Equal reports whether two files have the same headers, attachments and XML.
func (f *File) Equal(other *File) bool {
	return bytes.Equal(f.header(), other.header()) && bytes.Equal(f.XML, other.XML) &&
		slices.EqualFunc(f.inner, other.inner, func(a, b field) bool { return a.id == b.id && bytes.Equal(a.data, b.data) })
}

// Decrypt opens a file, and checks all its hashes.
func Decrypt(data []byte, key *Key) (*File, error) {
	f, body, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	open := f.open4
	if f.major == 3 {
		open = f.open3
	}
	var content []byte
	err = key.try(f, func(derived []byte) (err error) {
		content, err = open(body, derived)
		return err
	})
	if err == nil && f.compressed() {
		content, err = unpack(content)
	}
	if err == nil && f.major == 4 {
		f.inner, content, err = readFields(content, 4)
	}
	if err != nil {
		return nil, err
	}
	f.XML = content
	return f, nil
}

// Encrypt returns the bytes of the file. Renew must come before each call.
func (f *File) Encrypt(key *Key) (data []byte, err error) {
	content := f.inner.appendTo(nil, 4)
	if f.compressed() {
		content = pack(content, f.XML)
	} else {
		content = append(content, f.XML...)
	}
	seal := f.seal4
	if f.major == 3 {
		seal = f.seal3
	}
	err = key.try(f, func(derived []byte) (err error) {
		data, err = seal(content, derived)
		return err
	})
	return data, err
}

func (f *File) compressed() bool { return le.Uint32(f.outer.get(compression)) != 0 }

func unpack(packed []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, Damaged("content")
	}
	// gokeepasslib pads the content for ChaCha20 too.
	reader.Multistream(false)
	// The last four bytes give the size, unless they are padding. Deflate packs no tighter than 1 to 1032.
	var content bytes.Buffer
	if size := int64(le.Uint32(packed[len(packed)-4:])); size <= min(MaxSize, 1032*int64(len(packed))) {
		content.Grow(int(size) + bytes.MinRead)
	}
	switch _, err := content.ReadFrom(io.LimitReader(reader, MaxSize+1)); {
	case err != nil:
		return nil, Damaged("content")
	case content.Len() > MaxSize:
		return nil, ErrTooLarge
	}
	return content.Bytes(), nil
}

// pack takes the fastest level, since a rotation writes the whole file twice for each account.
func pack(parts ...[]byte) []byte {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid, and a buffer takes every write
	for _, part := range parts {
		_, _ = writer.Write(part)
	}
	_ = writer.Close()
	return packed.Bytes()
}
