package extension

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
)

// maxCopy is the most bytes of flows that are kept. The browser allows 10 MiB, and heals and the journal need their share.
const maxCopy = 7 << 20

// Synced is the result of a sync.
type Synced struct {
	// Sites counts those in the copy afterwards.
	Sites      int `json:"sites"`
	Downloaded int `json:"downloaded"`
	Dropped    int `json:"dropped"`
	// Error is what ended the sync early. Problems are those of single sites.
	Error    string    `json:"error,omitempty"`
	Problems []Problem `json:"problems,omitempty"`
}

// A Problem is why one site was not brought up to date.
type Problem struct {
	Site   string `json:"site"`
	Reason string `json:"reason"`
	// Kept is set when an earlier version is still in use.
	Kept bool `json:"kept"`
}

// An entry is what a sync needs to know of a stored flow.
type entry struct {
	Version string `json:"version"`
	Server  string `json:"server"`
	Bytes   int    `json:"bytes"`
}

// A syncer is one sync. What it asks depends on the manifest and the copy, and never on where the person has been.
type syncer struct {
	*Extension
	server  Server
	entries map[string]entry
	result  Synced
}

// Sync brings the copy up to date. Whatever fails, each site keeps its last good flow.
func (x *Extension) Sync(ctx context.Context, server Server) Synced {
	x.syncing.Lock()
	defer x.syncing.Unlock()
	s := &syncer{Extension: x, server: server}
	if err := s.all(ctx); err != nil {
		s.result.Error = err.Error()
	}
	s.result.Sites = len(s.entries)
	return s.result
}

func (s *syncer) all(ctx context.Context) (err error) {
	if s.entries, err = under[entry](ctx, s.Storage, entryPrefix); err != nil {
		return err
	}
	damage, err := get(ctx, s.Storage, damageName)
	if err != nil {
		return err
	}
	versions, err := s.manifest(ctx, s.server)
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(s.entries)) {
		if _, listed := versions[key]; !listed {
			if err := s.drop(ctx, key); err != nil {
				return err
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(versions)) {
		if damage != "" || s.entries[key].Version != versions[key] {
			if err := s.download(ctx, key); err != nil {
				return err
			}
		}
	}
	return s.Storage.Remove(ctx, damageName)
}

func (s *syncer) lookUp(ctx context.Context, key string) ([]byte, error) {
	return s.ask(ctx, s.server, "domain="+url.QueryEscape(key))
}

// drop removes a site that has left. The manifest also leaves out one whose file is damaged, and only a look-up tells them apart.
func (s *syncer) drop(ctx context.Context, key string) error {
	if s.entries[key].Server == s.server.Address {
		_, err := s.lookUp(ctx, key)
		if refusal, ok := errors.AsType[*statusError](err); ok && refusal.status != 404 {
			s.note(key, err)
			return nil
		} else if !ok && err != nil {
			return err
		}
	}
	if err := s.Storage.Remove(ctx, flowPrefix+key, entryPrefix+key, localPrefix+key); err != nil {
		return err
	}
	delete(s.entries, key)
	s.result.Dropped++
	return nil
}

func (s *syncer) download(ctx context.Context, key string) error {
	data, err := s.lookUp(ctx, key)
	if _, ok := errors.AsType[*statusError](err); !ok && err != nil {
		return err
	}
	var f *flow
	if err == nil {
		f, err = parseFlow(key, data)
	}
	if err != nil {
		s.note(key, err)
		return nil
	}
	// The browser counts a value as JSON, in which each quotation mark takes two bytes.
	quoted, _ := json.Marshal(string(data))
	old, fresh := s.entries[key], entry{Version: f.Version, Server: s.server.Address, Bytes: len(quoted)}
	if s.size()-old.Bytes+fresh.Bytes > maxCopy {
		s.note(key, fmt.Errorf("the copy is at its limit of %d MiB; delete sites on the server that are not needed", maxCopy>>20))
		return nil
	}
	about, _ := json.Marshal(fresh)
	if err := s.Storage.Set(ctx, map[string]string{flowPrefix + key: string(data), entryPrefix + key: string(about)}); err != nil {
		return fmt.Errorf("the browser did not store %s: %w", key, err)
	}
	s.entries[key] = fresh
	s.result.Downloaded++
	if old.Version == fresh.Version {
		return nil
	}
	return s.Storage.Remove(ctx, localPrefix+key)
}

func (s *syncer) size() (bytes int) {
	for _, e := range s.entries {
		bytes += e.Bytes
	}
	return bytes
}

func (s *syncer) note(key string, err error) {
	_, kept := s.entries[key]
	s.result.Problems = append(s.result.Problems, Problem{Site: key, Reason: err.Error(), Kept: kept})
}
