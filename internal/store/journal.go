package store

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/store/rules"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

const (
	secretFile = "secret"
	// prunedFile has the time at which the journal was last pruned.
	prunedFile = ".pruned"
	pruneEvery = 24 * time.Hour
)

// A commit is a file of the journal.
type commit = storetype.Record

func parseCommit(data []byte) (*commit, error) {
	c := new(commit)
	return c, json.Unmarshal(data, c)
}

// LastCommit returns when a run last committed for the identity at the site,
// or the zero time.
func (s *Files) LastCommit(ctx context.Context, key, identity string) (time.Time, error) {
	c, err := s.record(ctx, rules.CommitName, key, identity)
	if c == nil {
		return time.Time{}, err
	}
	return c.Time, nil
}

func (s *Files) record(ctx context.Context, name func([]byte, string, string) string, key, identity string) (*commit, error) {
	if err := errors.Join(ctx.Err(), rules.CheckKey(key)); err != nil {
		return nil, err
	}
	secret, err := s.readSecret()
	if secret == nil {
		return nil, err
	}
	return load(s.commitPath(name(secret, key, identity)), parseCommit)
}

// RecordCommit notes that a run is about to commit. When it returns without an
// error, the note outlasts a power cut. If the commit is then not made after
// all, withdraw puts back the earlier record, even once ctx has ended. It leaves the receipts.
func (s *Files) RecordCommit(ctx context.Context, c storetype.Commit) (withdraw func() error, err error) {
	if err := rules.CheckKey(c.Site); err != nil {
		return nil, err
	}
	mine := &commit{RunID: c.RunID, Time: c.Time.UTC()}
	var path string
	var earlier *commit
	err = s.locked(ctx, commitsDir, func() error {
		secret, err := s.ensureSecret()
		if err != nil {
			return err
		}
		path = s.commitPath(rules.CommitName(secret, c.Site, c.Identity))
		paths := []string{path}
		for _, key := range c.ReceiptSites {
			paths = append(paths, s.commitPath(rules.ReceiptName(secret, key, c.Identity)))
		}
		records := make([]*commit, len(paths))
		for i := range paths {
			if records[i], err = load(paths[i], parseCommit); err != nil {
				return err
			}
		}
		earlier = records[0]
		if err := c.Check(earlier, records[1:]); err != nil {
			return err
		}
		s.pruneCommits()
		// The commit comes last, so that a failure leaves no cooldown behind.
		for _, path := range slices.Backward(paths) {
			if err := writeCommit(path, mine); err != nil {
				return err
			}
		}
		return syncDir(s.path(commitsDir))
	})
	if err != nil {
		return nil, err
	}
	return func() error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
		defer cancel()
		return s.locked(ctx, commitsDir, func() error {
			current, err := load(path, parseCommit)
			if current == nil || current.RunID != mine.RunID || !current.Time.Equal(mine.Time) {
				return err // A later commit stands.
			}
			if earlier == nil {
				return os.Remove(path)
			}
			return writeCommit(path, earlier)
		})
	}, nil
}

// Sign returns a digest of the text that nobody can make without the store's key.
func (s *Files) Sign(ctx context.Context, text string) (string, error) {
	secret, err := s.readSecret()
	if secret == nil && err == nil {
		err = s.locked(ctx, commitsDir, func() (err error) {
			secret, err = s.ensureSecret()
			return err
		})
	}
	return rules.Signature(secret, text), err
}

func writeCommit(path string, c *commit) error {
	data, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return writeFile(path, append(data, '\n'))
}

func (s *Files) commitPath(name string) string {
	return s.path(commitsDir, name+".json")
}

func (s *Files) readSecret() ([]byte, error) {
	path := s.path(commitsDir, secretFile)
	secret, err := readFile(path)
	if secret != nil && len(secret) < 16 {
		return nil, &DamagedError{path, errors.New("the secret is too short")}
	}
	return secret, err
}

func (s *Files) ensureSecret() ([]byte, error) {
	if secret, err := s.readSecret(); secret != nil || err != nil {
		return secret, err
	}
	secret := []byte(rand.Text())
	if err := writeFile(s.path(commitsDir, secretFile), secret); err != nil {
		return nil, err
	}
	// The journal's own folder may be new too.
	return secret, syncDir(s.dir)
}

// pruneCommits removes old records once a day. Failing to is no reason to stop a run.
func (s *Files) pruneCommits() {
	marker := s.path(commitsDir, prunedFile)
	if info, err := os.Stat(marker); err == nil && time.Since(info.ModTime()).Abs() < pruneEvery {
		return
	}
	entries, _ := listDir(s.path(commitsDir))
	for _, e := range entries {
		if info, err := e.Info(); err == nil && strings.HasSuffix(e.Name(), ".json") && time.Since(info.ModTime()) > rules.CommitLife {
			_ = os.Remove(s.path(commitsDir, e.Name()))
		}
	}
	_ = os.WriteFile(marker, []byte("\n"), fileMode)
}
