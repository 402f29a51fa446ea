package container

import (
	"slices"
	"testing"
)

func TestUnknownHeaderFieldsAreKept(t *testing.T) {
	key, _ := NewKey("master", nil)
	f := New()
	f.outer, f.inner = slices.Insert(f.outer, 0, field{77, []byte("outer")}), slices.Insert(f.inner, 0, field{78, []byte("inner")})
	for range 2 {
		f.Renew()
		data, err := f.Encrypt(key)
		if err == nil {
			f, err = Decrypt(data, key)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if string(f.outer.get(77)) != "outer" || string(f.inner.get(78)) != "inner" {
		t.Errorf("got %v and %v", f.outer, f.inner)
	}
}
