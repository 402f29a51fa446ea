package storetest

import (
	"errors"
	"fmt"
	"testing"

	"github.com/surefoot/surefoot/internal/store/storetype"
)

func testNamed(t *testing.T, s Store) {
	ctx := t.Context()
	put := func(kind storetype.Kind, name string, data []byte, err error) error {
		return s.UpdateNamed(ctx, kind, name, func([]byte) ([]byte, error) { return data, err })
	}
	has := func(kind storetype.Kind, want string) {
		t.Helper()
		names, err := s.Names(ctx, kind)
		check(t, err)
		got := ""
		for _, name := range names {
			data, err := s.Named(ctx, kind, name)
			check(t, err)
			got += fmt.Sprintf("%s=%s ", name, data)
		}
		if got != want {
			t.Errorf("%s has %q, want %q", kind, got, want)
		}
	}
	has(storetype.Flows, "")
	check(t, put(storetype.Flows, "new_tag", []byte("1"), nil))
	check(t, put(storetype.Flows, "con", []byte("2"), nil))
	check(t, put(storetype.SignIns, "con", []byte("3"), nil))
	if err := put(storetype.Flows, "con", nil, errors.ErrUnsupported); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a failed update gave %v", err)
	}
	if put(storetype.Flows, "../out", []byte("4"), nil) == nil {
		t.Error("a path was taken for a name")
	}
	has(storetype.Flows, "con=2 new_tag=1 ")
	check(t, put(storetype.Flows, "con", nil, nil))
	has(storetype.Flows, "new_tag=1 ")
	has(storetype.SignIns, "con=3 ")
	if data, err := s.Named(ctx, storetype.Flows, "con"); data != nil || err != nil {
		t.Errorf("a deleted document reads %q, %v", data, err)
	}
}
