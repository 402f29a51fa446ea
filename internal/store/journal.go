package store

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const (
	secretFile = "secret"
	// prunedFile has the time at which the journal was last pruned.
	prunedFile = ".pruned"
	// commitLife is how long a commit is remembered, and so the longest cooldown.
	commitLife = 90 * 24 * time.Hour
	pruneEvery = 24 * time.Hour
)

// A commit is the latest one for a site and an identity. Its file is named by
// a keyed hash of the two, and holds neither.
type commit struct {
	RunID string    `json:"runId"`
	Time  time.Time `json:"time"`
}

func parseCommit(data []byte) (*commit, error) {
	c := new(commit)
	return c, json.Unmarshal(data, c)
}

// LastCommit returns when a run last committed for the identity at the site,
// or the zero time.
func (s *Files) LastCommit(ctx context.Context, key, identity string) (time.Time, error) {
	if err := errors.Join(ctx.Err(), checkKey(key)); err != nil {
		return time.Time{}, err
	}
	secret, err := s.readSecret()
	if secret == nil {
		return time.Time{}, err
	}
	c, err := load(s.commitPath(secret, key, identity), parseCommit)
	if c == nil {
		return time.Time{}, err
	}
	return c.Time, nil
}

// RecordCommit notes that a run is about to commit. When it returns without an
// error, the note outlasts a power cut. If the commit is then not made after
// all, withdraw puts back the earlier record, even once ctx has ended.
func (s *Files) RecordCommit(ctx context.Context, key, identity, runID string, at time.Time) (withdraw func() error, err error) {
	if err := checkKey(key); err != nil {
		return nil, err
	}
	mine := &commit{RunID: runID, Time: at.UTC()}
	var path string
	var earlier *commit
	err = s.locked(ctx, commitsDir, func() error {
		secret, err := s.ensureSecret()
		if err != nil {
			return err
		}
		path = s.commitPath(secret, key, identity)
		if earlier, err = load(path, parseCommit); err != nil {
			return err
		}
		s.pruneCommits()
		if err := writeCommit(path, mine); err != nil {
			return err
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

func writeCommit(path string, c *commit) error {
	data, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return writeFile(path, append(data, '\n'))
}

func (s *Files) commitPath(secret []byte, key, identity string) string {
	mac := hmac.New(sha256.New, secret)
	fmt.Fprintf(mac, "%s\x00%s", key, norm.NFC.String(cases.Fold().String(strings.TrimSpace(identity))))
	return s.path(commitsDir, fmt.Sprintf("%x.json", mac.Sum(nil)[:16]))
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
		if info, err := e.Info(); err == nil && strings.HasSuffix(e.Name(), ".json") && time.Since(info.ModTime()) > commitLife {
			_ = os.Remove(s.path(commitsDir, e.Name()))
		}
	}
	_ = os.WriteFile(marker, []byte("\n"), fileMode)
}
