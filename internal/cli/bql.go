package cli

import (
	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/engine"
)

// bqlFlags say where a playbook runs when it does not run here.
type bqlFlags struct{}

func (f *bqlFlags) add(*cobra.Command) {}

// remote returns nil if playbooks run here.
func (f *bqlFlags) remote() (engine.Remote, error) { return nil, nil }
