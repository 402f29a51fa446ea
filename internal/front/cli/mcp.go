package cli

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/front/mcp"
	"github.com/surefoot/surefoot/internal/jobs/client"
)

func mcpCommand(a *app) *cobra.Command {
	f := new(runFlags)
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Let an agent teach flows and run them",
		Long: "Serve the Model Context Protocol on standard input and output. An agent does a task once, step by step,\n" +
			"and saves it. From then on the task is one call, with no model.",
		Example: "  surefoot mcp --secret SHOP_PASSWORD=shop.example.com",
		Args:    takes(0, 0),
		RunE:    func(cmd *cobra.Command, _ []string) error { return serveMCP(cmd.Context(), a, f) },
	}
	f.addPermissions(cmd)
	f.addUploads(cmd)
	f.browserFlags.add(cmd)
	cmd.Flags().BoolVar(&f.allowPrivate, "allow-private", false, "let the browser reach private and loopback addresses")
	cmd.Flags().StringVar(&f.job.Locale, "locale", "", "the browser's `language`, such as de or pt-BR (default is the script's, else en-US)")
	cmd.Flags().DurationVar(&f.job.Timeout, "timeout", 0, "the longest that a run or a step may take (default 2m, or 10m with a window)")
	return cmd
}

func serveMCP(ctx context.Context, a *app, f *runFlags) error {
	if err := f.readJob(ctx, a); err != nil {
		return err
	} else if err := f.job.Check(); err != nil {
		return err
	}
	config, err := f.config(a, client.Never)
	if err != nil {
		return err
	}
	// The agent is the only model.
	config.Model = nil
	c, err := client.Open(config)
	if err != nil {
		return err
	}
	defer c.Close()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	server := mcp.New(ctx, mcp.Config{Client: c, Store: a.audited(config.Store, "save-flow"), Job: f.job, Version: version()})
	defer server.Close()
	if err := server.Run(ctx, mcp.Lines(os.Stdin, os.Stdout)); ctx.Err() == nil && !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}
