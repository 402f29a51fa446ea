package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/client"
	"github.com/surefoot/surefoot/internal/server"
	"github.com/surefoot/surefoot/internal/store"
)

// queueFlags are those of the queue behind /api/resets.
type queueFlags struct{}

func (*queueFlags) add(*cobra.Command) {}

// start is called before the server is made, so it may complete the config. The context ends
// when shutdown begins. Stop is called once no request is served, and before the client is closed.
func (*queueFlags) start(context.Context, *app, store.Store, *client.Client, *server.Config) (stop func(), err error) {
	return func() {}, nil
}
