package cli

import "github.com/spf13/cobra"

func (a *app) cacheCommand() *cobra.Command {
	return &cobra.Command{Use: "cache", Hidden: true}
}
