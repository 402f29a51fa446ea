package extension

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
)

// Storage is chrome.storage.local, with text for values.
type Storage interface {
	Names(ctx context.Context) ([]string, error)
	// Get leaves out the names that have no value.
	Get(ctx context.Context, names ...string) (map[string]string, error)
	// Set writes all of the values or none. When it returns, they outlast the browser.
	Set(ctx context.Context, values map[string]string) error
	Remove(ctx context.Context, names ...string) error
}

// The prefixes of names. A site's key follows the first three.
const (
	// flowPrefix holds the server's answer as it came, and entryPrefix what a sync needs to know of it.
	flowPrefix, entryPrefix = "flow/", "entry/"
	// localPrefix holds what runs in this browser have learned.
	localPrefix  = "local/"
	commitPrefix = "commit/"
	secretName   = "secret"
	// damageName is there once a stored flow was found damaged.
	damageName = "damage"
)

// under returns the values whose names have the prefix, by the rest of their names. One that is damaged is zero.
func under[T any](ctx context.Context, s Storage, prefix string) (map[string]T, error) {
	names, err := s.Names(ctx)
	if err != nil {
		return nil, err
	}
	var wanted []string
	for _, name := range names {
		if strings.HasPrefix(name, prefix) {
			wanted = append(wanted, name)
		}
	}
	texts, err := s.Get(ctx, wanted...)
	values := map[string]T{}
	for name, text := range texts {
		var value T
		_ = json.Unmarshal([]byte(text), &value)
		values[strings.TrimPrefix(name, prefix)] = value
	}
	return values, err
}

func get(ctx context.Context, s Storage, name string) (string, error) {
	texts, err := s.Get(ctx, name)
	if err != nil {
		return "", fmt.Errorf("the extension's storage cannot be read: %w", err)
	}
	return texts[name], nil
}

func put(ctx context.Context, s Storage, name string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.Set(ctx, map[string]string{name: string(text)})
}
