package crypto_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/surefoot/surefoot/internal/store/crypto"
)

func TestSeal(t *testing.T) {
	keys, _ := crypto.New("the first of two secrets")
	same, _ := crypto.New("the first of two secrets\r\n")
	other, _ := crypto.New("the other of two secrets")
	text := []byte("ada@example.test")
	sealed := keys.Seal(text, "row 1")
	if opened, err := same.Open(sealed, "row 1"); err != nil || !bytes.Equal(opened, text) || bytes.Contains(sealed, text) {
		t.Errorf("%q opened as %q, %v", sealed, opened, err)
	}
	_, elsewhere := keys.Open(sealed, "row 2")
	_, foreign := other.Open(sealed, "row 1")
	_, short := keys.Open(sealed[:3], "row 1")
	for _, err := range []error{elsewhere, foreign, short} {
		if !errors.Is(err, crypto.ErrOtherSecret) {
			t.Errorf("got %v", err)
		}
	}
	if keys.Hash(text) != same.Hash(text) || keys.Hash(text) == other.Hash(text) {
		t.Error("the hash does not go by the secret")
	}
	if _, err := crypto.New("hunter2"); err == nil {
		t.Error("a short secret was taken")
	}
}
