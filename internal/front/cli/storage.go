package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
	"github.com/surefoot/surefoot/internal/store/postgres"
)

// storage is the flags that say where things are kept.
type storage struct {
	data, databaseURL string

	opening  sync.Mutex
	database *postgres.Store
}

func (s *storage) add(root *cobra.Command) {
	root.PersistentFlags().StringVar(&s.data, "data", "", "the data `folder` (SUREFOOT_DATA; default is the user's)")
	root.PersistentFlags().StringVar(&s.databaseURL, "database", "", "the postgres:// `URL` of a database to use instead (SUREFOOT_DATABASE)")
	_ = root.MarkPersistentFlagDirname("data")
}

func (s *storage) close() {
	if s.database != nil {
		s.database.Close()
	}
}

// dataFolder returns the folder named by the flag, the environment or the system's custom.
func (s *storage) dataFolder() (string, error) {
	if folder := cmp.Or(s.data, os.Getenv("SUREFOOT_DATA")); folder != "" {
		return folder, nil
	}
	return client.DefaultData()
}

func (s *storage) files() (*store.Files, error) {
	folder, err := s.dataFolder()
	if err != nil {
		return nil, err
	}
	return store.Open(folder)
}

var errNoDatabase = errors.New("no database is named; give --database postgres://user@host/name, or set SUREFOOT_DATABASE")

// openDatabase returns the one pool that all of a command shares.
func (s *storage) openDatabase() (*postgres.Store, error) {
	s.opening.Lock()
	defer s.opening.Unlock()
	url := cmp.Or(s.databaseURL, os.Getenv("SUREFOOT_DATABASE"))
	if url == "" {
		return nil, errNoDatabase
	}
	if s.database != nil {
		return s.database, nil
	}
	files, err := s.files()
	if err != nil {
		return nil, err
	}
	lease, err := leaseTime()
	if err == nil {
		s.database, err = postgres.Open(postgres.Config{URL: url, Secret: os.Getenv("SUREFOOT_SECRET"), Evidence: files, Lease: lease})
	}
	return s.database, err
}

// leaseTime returns how long a process may be silent before its jobs and sites are taken back.
func leaseTime() (time.Duration, error) {
	text := strings.TrimSpace(os.Getenv("SUREFOOT_LEASE"))
	lease, err := time.ParseDuration(cmp.Or(text, postgres.DefaultLease.String()))
	if err != nil || lease < time.Second {
		return 0, fmt.Errorf("SUREFOOT_LEASE is %.40q; give a time of 1s or more, such as 30s", text)
	}
	return lease, nil
}

// store returns the database if one is named, and else the data folder.
func (s *storage) store() (store.Store, error) {
	database, err := s.openDatabase()
	if err == nil {
		return database, nil
	} else if !errors.Is(err, errNoDatabase) {
		return nil, err
	}
	files, err := s.files()
	if err != nil {
		return nil, err
	}
	return files, nil
}

// siteStore returns the site that a person has named, and the store.
func (s *storage) siteStore(name string) (site.Site, store.Store, error) {
	at, err := site.Parse(name)
	if err != nil {
		return at, nil, err
	}
	files, err := s.store()
	return at, files, err
}

// checkDatabase connects, brings the tables up to date, and tries the secret.
func (s *storage) checkDatabase(ctx context.Context) (detail string, configured bool, err error) {
	database, err := s.openDatabase()
	if errors.Is(err, errNoDatabase) {
		return "", false, nil
	}
	if err == nil {
		err = database.Writable(ctx)
	}
	if err == nil {
		detail, err = database.Describe(ctx)
	}
	return detail, true, err
}
