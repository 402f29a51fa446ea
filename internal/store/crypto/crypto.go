// Package crypto encrypts and hashes with keys made from one shared secret.
//
// It imports nothing of ours.
package crypto

import (
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/crypto/chacha20poly1305"
)

// The keys are made without stretching, so the secret must be random and not a password.
const shortestSecret = 16

// Keys are safe for concurrent use.
type Keys struct {
	cipher  cipher.AEAD
	hashing []byte
}

// New returns the keys of a secret. A file that it was read from may have left a line break around it.
func New(secret string) (*Keys, error) {
	if secret = strings.TrimSpace(secret); len(secret) < shortestSecret {
		return nil, fmt.Errorf("the secret (SUREFOOT_SECRET) is shorter than %d characters; make one with `openssl rand -hex 32`", shortestSecret)
	}
	keys, err := hkdf.Key(sha256.New, []byte(secret), nil, "surefoot 1", 2*chacha20poly1305.KeySize)
	if err != nil {
		return nil, err
	}
	// Its nonce is long enough to be drawn at random for any number of jobs.
	aead, err := chacha20poly1305.NewX(keys[:chacha20poly1305.KeySize])
	return &Keys{aead, keys[chacha20poly1305.KeySize:]}, err
}

// Seal encrypts data for one place, such as a row's id. It opens nowhere else.
func (k *Keys) Seal(data []byte, place string) []byte {
	nonce := make([]byte, k.cipher.NonceSize())
	_, _ = rand.Read(nonce) // it never fails
	return k.cipher.Seal(nonce, nonce, data, []byte(place))
}

// ErrOtherSecret reports data that was sealed with another secret, or changed since.
var ErrOtherSecret = errors.New("SUREFOOT_SECRET is not the secret that the data was encrypted with; give every process the same one")

// Open undoes Seal.
func (k *Keys) Open(sealed []byte, place string) ([]byte, error) {
	if size := k.cipher.NonceSize(); len(sealed) >= size {
		if data, err := k.cipher.Open(nil, sealed[:size], sealed[size:], []byte(place)); err == nil {
			return data, nil
		}
	}
	return nil, ErrOtherSecret
}

// Hash returns a name for data that cannot be guessed without the secret.
func (k *Keys) Hash(data []byte) string {
	mac := hmac.New(sha256.New, k.hashing)
	mac.Write(data)
	return hex.EncodeToString(mac.Sum(nil)[:16])
}
