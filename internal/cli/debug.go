package cli

import "github.com/spf13/cobra"

func (a *app) debugCommand() *cobra.Command {
	return &cobra.Command{Use: "debug", Hidden: true}
}
