package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/bql/browserless"
	"github.com/surefoot/surefoot/internal/engine"
)

// bqlFlags say where a playbook runs when it does not run here.
type bqlFlags struct {
	endpoint  string
	fullWaits bool
}

func (f *bqlFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.endpoint, "bql", "", "run the playbook in one request to this Browserless `URL`, with BROWSERLESS_TOKEN")
	f.addWaits(cmd)
}

func (f *bqlFlags) addWaits(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.fullWaits, "full-waits", false, "in BQL, sleep through each wait, which is otherwise an upper bound")
}

// remote returns nil if playbooks run here.
func (f *bqlFlags) remote() (engine.Remote, error) {
	if f.endpoint == "" {
		if f.fullWaits {
			return nil, errors.New("--full-waits has no effect without --bql; give that too, or leave it out")
		}
		return nil, nil
	}
	service, err := browserless.New(f.endpoint, os.Getenv("BROWSERLESS_TOKEN"), f.fullWaits)
	if err != nil {
		return nil, fmt.Errorf("--bql: %w", err)
	}
	return service, nil
}
