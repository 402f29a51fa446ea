package container

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/tobischo/gokeepasslib/v3"
)

// A Key opens a file. It keeps the result of the slow derivation for as long as the file's settings and salt stay.
// It is not safe for concurrent use.
type Key struct {
	// Derivations counts the slow derivations.
	Derivations int

	// composites has two items until it is known which of them opens the file.
	composites [][sha256.Size]byte
	settings   kdf
	derived    []byte
}

// NewKey takes a password, and the content of a key file or nil.
func NewKey(password string, keyFile []byte) (*Key, error) {
	hashed := sha256.Sum256([]byte(password))
	if keyFile == nil {
		return &Key{composites: [][sha256.Size]byte{sha256.Sum256(hashed[:])}}, nil
	}
	if len(keyFile) == 0 {
		return nil, fmt.Errorf("%w: it is empty; use another copy of it", ErrKeyFile)
	}
	secret, err := gokeepasslib.ParseKeyData(keyFile)
	if err != nil {
		return nil, fmt.Errorf("%w: its XML has an unknown version, or a key that does not fit its checksum; use another copy of it", ErrKeyFile)
	}
	k := &Key{composites: [][sha256.Size]byte{sha256.Sum256(slices.Concat(hashed[:], secret))}}
	// To KeePass, no password and an empty one are different keys.
	if password == "" {
		k.composites = slices.Insert(k.composites, 0, sha256.Sum256(secret))
	}
	return k, nil
}

// try calls use with the derived key, and with the other possible one if that is wrong.
func (k *Key) try(f *File, use func(derived []byte) error) error {
	settings, err := f.kdf()
	if err != nil {
		return err
	}
	if k.derived != nil && settings == k.settings {
		return use(k.derived)
	}
	for i, composite := range k.composites {
		k.Derivations++
		derived := settings.derive(composite)
		if err = use(derived); !errors.Is(err, ErrWrongKey) {
			k.composites, k.settings, k.derived = k.composites[i:i+1], settings, derived
			break
		}
	}
	return err
}
