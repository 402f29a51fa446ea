package vault

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits. A person's export is a thousand times smaller.
const (
	// MaxSize bounds a file, and the export inside an archive once it is unpacked.
	MaxSize = 128 << 20
	maxRows = 1_000_000
	// maxMembers bounds the files in an archive, most of which are attachments.
	maxMembers = 10_000
)

var (
	errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB; export it without attachments, or split it", MaxSize>>20)
	// Each reader counts its rows before it keeps one, as a row takes ten times its size in memory.
	errTooManyRows = fmt.Errorf("it has more than the limit of %d rows; split it", maxRows)
)

func encrypted(how string) error {
	return fmt.Errorf("it is encrypted, and surefoot never asks for an export's password; export it again without encryption: %s", how)
}

const (
	asCSV       = "choose CSV as the format"
	inBitwarden = "in Bitwarden, Export vault with the format .json or .csv, not .json (Encrypted)"
	inProton    = "in Proton Pass, Export as ZIP or CSV, not PGP"
)

// Read reads an export. A line of a plain list that names only a site is taken to be for address, if that is given.
func Read(r io.Reader, address string) (*Vault, error) { return read(r, address, nil) }

// read also fills found, unless that is nil.
func read(r io.Reader, address string, found rowSecrets) (*Vault, error) {
	data, err := readAll(r, sizeOf(r))
	if err == nil && bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		data, err = unpack(data)
	}
	if err != nil {
		return nil, err
	}
	text := bytes.TrimPrefix(data, []byte("\uFEFF"))
	defer clear(data)
	// Decoding makes a copy, and only UTF-16 needs it.
	if len(data) > 0 && data[0] >= 0xFE {
		if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
			return nil, err
		}
		defer clear(text)
	}

	v := &Vault{places: map[[sha256.Size]byte]int{}}
	switch start := bytes.TrimSpace(text); {
	case len(start) == 0:
		err = errors.New("it is empty")
	case bytes.HasPrefix(start, []byte("\x03\xd9\xa2\x9a")):
		err = errors.New("it is a KeePass database, which is read only from a file; name the file, or export it in KeePassXC as CSV")
	case bytes.HasPrefix(start, []byte("-----BEGIN PGP")):
		err = encrypted(inProton)
	case bytes.HasPrefix(start, []byte("-----")), bytes.HasPrefix(start, []byte("age-encryption.org/")):
		err = encrypted(asCSV)
	case bytes.IndexByte(start[:min(len(start), 4096)], 0) >= 0:
		err = errors.New("it is not text, and may be encrypted; export it again as CSV in UTF-8, without encryption")
	case start[0] == '<':
		err = errors.New("it is XML or HTML, which is not read; export it again as CSV")
	case start[0] == '{':
		if err = v.readJSON(text); err == nil && found != nil {
			err = found.readJSON(text)
		}
	default:
		err = v.readText(text, address, found)
	}
	if err != nil {
		return nil, err
	}
	v.places = nil
	return v, nil
}

// sizeOf returns 0 for a stream.
func sizeOf(r io.Reader) int64 {
	switch r := r.(type) {
	case fs.File:
		if info, err := r.Stat(); err == nil {
			return info.Size()
		}
	case interface{ Size() int64 }:
		return r.Size()
	}
	return 0
}

// readAll makes room for the expected size at once: a buffer that grows leaves copies of the passwords behind.
func readAll(r io.Reader, expected int64) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, min(expected, MaxSize)+bytes.MinRead+1))
	size, err := data.ReadFrom(io.LimitReader(r, MaxSize+1))
	if size > MaxSize {
		return nil, errTooLarge
	}
	return data.Bytes(), err
}

// unpack returns the export inside an archive. Nothing is written to disk.
func unpack(data []byte) ([]byte, error) {
	defer clear(data)
	damaged := errors.New("the archive is damaged or cut short; export it again")
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged
	}
	if len(archive.File) > maxMembers {
		return nil, fmt.Errorf("the archive holds more than the limit of %d files; export it without attachments", maxMembers)
	}
	export, err := exportAmong(archive.File)
	switch {
	case err != nil:
		return nil, err
	case export.Flags&1 != 0:
		return nil, encrypted("unpack the archive yourself, and name the file inside it")
	case export.UncompressedSize64 > MaxSize:
		return nil, errTooLarge
	}
	member, err := export.Open()
	if err != nil {
		return nil, damaged
	}
	defer member.Close()
	text, err := readAll(member, int64(export.UncompressedSize64))
	if err != nil {
		return nil, damaged
	}
	return text, nil
}

func exportAmong(files []*zip.File) (*zip.File, error) {
	var others []*zip.File
	var refusal error
	// The export lies above the attachments, which may have any name.
	slices.SortStableFunc(files, func(a, b *zip.File) int { return strings.Count(a.Name, "/") - strings.Count(b.Name, "/") })
	for _, f := range files {
		switch name := strings.ToLower(path.Base(f.Name)); {
		case name == "export.data", name == "data.json", name == "credentials.csv":
			return f, nil
		case name == "data.pgp":
			return nil, encrypted(inProton)
		case name == "[content_types].xml", name == "mimetype":
			refusal = errors.New("it is a spreadsheet or a document; save it as CSV UTF-8")
		case !strings.HasPrefix(name, ".") && slices.Contains([]string{".csv", ".json", ".txt"}, path.Ext(name)):
			others = append(others, f)
		}
	}
	if refusal == nil && len(others) != 1 {
		refusal = errors.New("the archive holds no single export; unpack it, and name the file with the logins")
	}
	if refusal != nil {
		return nil, refusal
	}
	return others[0], nil
}
