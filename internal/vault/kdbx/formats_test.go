package kdbx

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	keepass "github.com/tobischo/gokeepasslib/v3"

	"github.com/surefoot/surefoot/internal/vault/kdbx/container"
	"github.com/surefoot/surefoot/internal/vault/secrets/secretstest"
)

func readByLibrary(t *testing.T, path string) *keepass.Database {
	t.Helper()
	db := keepass.NewDatabase()
	db.Credentials = keepass.NewPasswordCredentials(master.Password)
	check(t, keepass.NewDecoder(bytes.NewReader(read(t, path))).Decode(db))
	check(t, db.UnlockProtectedEntries())
	return db
}

func TestContract(t *testing.T) {
	secretstest.Run(t, open(t, write(t, byLibrary(t, nil)), master), id(1))
}

// gokeepasslib writes each format, and reads it after a rotation.
func TestFormats(t *testing.T) {
	v3, v4 := keepass.WithDatabaseKDBXVersion3(), keepass.WithDatabaseKDBXVersion41()
	for name, c := range map[string]struct {
		version     keepass.DatabaseOption
		cipher, kdf []byte
		iv          int
		compression uint32
	}{
		"3.1 AES":              {v3, keepass.CipherAES, nil, 16, 1},
		"3.1 Twofish":          {v3, keepass.CipherTwoFish, nil, 16, 0},
		"3.1 ChaCha20":         {v3, keepass.CipherChaCha20, nil, 12, 1},
		"4 AES, AES-KDF":       {v4, keepass.CipherAES, keepass.KdfAES4, 16, 0},
		"4 Twofish, Argon2d":   {v4, keepass.CipherTwoFish, keepass.KdfArgon2, 16, 1},
		"4 ChaCha20, Argon2id": {v4, keepass.CipherChaCha20, keepass.KdfArgon2id, 12, 1},
		"4 ChaCha20, unpacked": {v4, keepass.CipherChaCha20, keepass.KdfAES3, 12, 0},
	} {
		t.Run(name, func(t *testing.T) {
			// This fills more than one block where there is no compression.
			attachment := bytes.Repeat([]byte("x"), 1<<20*int(1-c.compression)+1)
			path := write(t, byLibrary(t, func(db *keepass.Database) {
				h := db.Header.FileHeaders
				h.CipherID, h.EncryptionIV, h.CompressionFlags = c.cipher, make([]byte, c.iv), c.compression
				if c.kdf != nil {
					h.KdfParameters.UUID, h.KdfParameters.Rounds = c.kdf, 10
				}
				e := &db.Content.Root.Groups[0].Entries[0]
				e.Binaries = append(e.Binaries, db.AddBinary(attachment).CreateReference("a.txt"))
			}, c.version))
			d, used := open(t, path, master), map[string]bool{}
			var db *keepass.Database
			for _, save := range []func() error{
				func() error { return nil },
				func() error { return d.AddPending(t.Context(), id(1), "new") },
				func() error { return d.Promote(t.Context(), id(1), "new") },
			} {
				check(t, save())
				db = readByLibrary(t, path)
				h := db.Header.FileHeaders
				stream := h.ProtectedStreamKey
				if db.Header.IsKdbx4() {
					stream = db.Content.InnerHeader.InnerRandomStreamKey
				}
				used[string(h.MasterSeed)], used[string(h.EncryptionIV)], used[string(stream)] = true, true, true
			}
			if len(used) != 9 {
				t.Error("a seed, an IV or a stream's key was used twice")
			}
			e := db.Content.Root.Groups[0].Entries[0]
			if old := e.Histories[0].Entries[0]; e.GetPassword() != "new" || old.GetPassword() != "old" || !e.Times.LastModificationTime.Time.After(old.Times.LastModificationTime.Time) {
				t.Errorf("the entry is %+v", e)
			}
			if got, _ := db.FindBinary(e.Binaries[0].Value.ID).GetContentBytes(); !bytes.Equal(got, attachment) {
				t.Error("the attachment differs")
			}
			if got := stored(t, path); got != "[new[]]" || d.key.Derivations != 1 {
				t.Errorf("got %s after %d derivations", got, d.key.Derivations)
			}
		})
	}
}

func TestKeyFiles(t *testing.T) {
	secret := []byte("0123456789abcdef0123456789abcdef")
	hashed := sha256.Sum256([]byte("any\r\nfile"))
	for name, c := range map[string]struct {
		content string
		secret  []byte
	}{
		"32 bytes": {string(secret), secret},
		"hex":      {strings.Repeat("30313233343536373839616263646566", 2), secret},
		"XML 1":    {"\uFEFF<KeyFile><Meta><Version>1.00</Version></Meta><Key><Data>" + base64.StdEncoding.EncodeToString(secret) + "</Data></Key></KeyFile>", secret},
		"any":      {"any\r\nfile", hashed[:]},
	} {
		for how, credentials := range map[string]*keepass.DBCredentials{
			"with a password": keepass.NewPasswordCredentials("master"), "with an empty password": keepass.NewPasswordCredentials(""), "alone": {},
		} {
			credentials.Key = c.secret
			key := Key{Password: map[string]string{"with a password": "master"}[how], KeyFile: write(t, []byte(c.content))}
			path := write(t, byLibrary(t, func(db *keepass.Database) { db.Credentials = credentials }))
			rotate(t, open(t, path, key), id(1), "new")
			if err := keepass.NewDecoder(bytes.NewReader(read(t, path))).Decode(&keepass.Database{Credentials: credentials, Options: keepass.NewOptions()}); err != nil {
				t.Errorf("%s, %s: the key has changed: %v", name, how, err)
			}
		}
	}
}

func TestCreate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new.kdbx")
	d, err := Create(path, master)
	check(t, err)
	id, err := d.Ensure("a\x01b\r", "https://a.example", "ada", "old")
	check(t, err)
	rotate(t, d, id, "new")
	if _, err := Create(path, Key{Password: "another"}); !errors.Is(err, fs.ErrExist) {
		t.Errorf("over a file: %v", err)
	}
	if _, err := Create(path+"2", Key{}); err == nil {
		t.Error("a database was made without a key")
	}
	db := readByLibrary(t, path)
	if e, kdf := db.Content.Root.Groups[0].Entries[0], db.Header.FileHeaders.KdfParameters; e.GetPassword() != "new" || e.GetTitle() != "a\x01b\r" ||
		kdf.Memory < 64<<20 || kdf.Iterations < 3 || !bytes.Equal(kdf.UUID, keepass.KdfArgon2id) {
		t.Errorf("got %+v with %v", e, kdf)
	}
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 || d.key.Derivations != 1 || len(namesBeside(t, path)) != 1 {
		t.Errorf("mode %v, %d derivations, files %v", info.Mode(), d.key.Derivations, namesBeside(t, path))
	}
}

// withKDFValue overwrites a parameter of the key derivation, and mends the header's hash.
func withKDFValue(data []byte, name string, value ...byte) []byte {
	data = slices.Clone(data)
	copy(data[bytes.Index(data, []byte("\x01\x00\x00\x00"+name))+9:], value)
	end := bytes.Index(data, []byte("\r\n\r\n")) + 4
	sum := sha256.Sum256(data[:end])
	copy(data[end:], sum[:])
	return data
}

func TestRefusals(t *testing.T) {
	v4, v3 := byLibrary(t, nil), byLibrary(t, nil, keepass.WithDatabaseKDBXVersion3())
	rounds := bytes.Index(v3, []byte("\x06\x08\x00")) + 3
	with := func(data []byte, at int, value byte) []byte {
		return slices.Replace(slices.Clone(data), at, at+1, value)
	}
	badKey := write(t, bytes.Replace(read(t, "testdata/key.keyx"), []byte(`Hash="`), []byte(`Hash="0`), 1))
	for name, c := range map[string]struct {
		data []byte
		key  Key
		want error
	}{
		"wrong password":      {v4, Key{Password: "wrong"}, ErrWrongKey},
		"wrong password, 3.1": {v3, Key{Password: "wrong"}, ErrWrongKey},
		"wrong key file":      {v4, Key{"master", "testdata/key.keyx"}, ErrWrongKey},
		"missing key file":    {v4, Key{"master", "testdata/none"}, ErrKeyFile},
		"empty key file":      {v4, Key{"master", write(t, nil)}, ErrKeyFile},
		"damaged key file":    {v4, Key{"master", badKey}, ErrKeyFile},
		"empty":               {nil, master, ErrNotDatabase},
		"CSV":                 {[]byte("url,username\n"), master, ErrNotDatabase},
		"KeePass 1":           {with(v4, 4, 0x65), master, ErrUnsupported},
		"version 5":           {with(v4, 10, 5), master, ErrUnsupported},
		"changed header":      {with(v4, 50, ^v4[50]), master, ErrDamaged},
		"changed header, 3.1": {with(v3, 8, 0), master, ErrDamaged},
		"changed content":     {with(v4, 600, ^v4[600]), master, ErrDamaged},
		"changed content 3.1": {with(v3, 600, ^v3[600]), master, ErrDamaged},
		"memory":              {withKDFValue(v4, "M", 0, 0, 0, 0, 2), master, ErrLimit},
		"iterations":          {withKDFValue(v4, "I", 1, 0, 0, 0, 1), master, ErrLimit},
		"threads":             {withKDFValue(v4, "P", 0, 1), master, ErrLimit},
		"no threads":          {withKDFValue(v4, "P", 0), master, ErrDamaged},
		"Argon2 1.0":          {withKDFValue(v4, "V", 0x10), master, ErrUnsupported},
		"rounds":              {with(v3, rounds+7, 1), master, ErrLimit},
	} {
		if _, err := Open(write(t, c.data), c.key); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	large := write(t, v4)
	check(t, os.Truncate(large, container.MaxSize+1))
	for path, want := range map[string]error{large: ErrLimit, t.TempDir(): ErrNotDatabase, large + "x": fs.ErrNotExist} {
		if _, err := Open(path, master); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestEveryTruncationIsDamage(t *testing.T) {
	for _, version := range []keepass.DatabaseOption{keepass.WithDatabaseKDBXVersion3(), keepass.WithDatabaseKDBXVersion40()} {
		d := open(t, write(t, byLibrary(t, nil, version)), master)
		rotate(t, d, id(1), "new")
		// KDBX 3.1 needs nothing of its last cipher block if that is all padding.
		for size := len(container.Signature); size < len(d.data)-16; size++ {
			if _, err := decode(d.data[:size], d.key); !errors.Is(err, ErrDamaged) {
				t.Fatalf("%d of %d bytes: %v", size, len(d.data), err)
			}
		}
	}
}
