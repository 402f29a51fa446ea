package cli

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/client"
	"github.com/surefoot/surefoot/internal/store"
)

// storage is the flags that say where things are kept.
type storage struct {
	data string
}

func (s *storage) add(root *cobra.Command) {
	root.PersistentFlags().StringVar(&s.data, "data", "", "the data `folder` (SUREFOOT_DATA; default is the user's)")
	_ = root.MarkPersistentFlagDirname("data")
}

func (s *storage) close() {}

// dataFolder returns the folder named by the flag, the environment or the system's custom.
func (s *storage) dataFolder() (string, error) {
	if folder := cmp.Or(s.data, os.Getenv("SUREFOOT_DATA")); folder != "" {
		return folder, nil
	}
	return client.DefaultData()
}

func (s *storage) store() (store.Store, error) {
	folder, err := s.dataFolder()
	if err != nil {
		return nil, err
	}
	files, err := store.Open(folder)
	if err != nil {
		return nil, err
	}
	return files, nil
}
