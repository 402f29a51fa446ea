package cli

import "github.com/spf13/cobra"

func (a *app) databaseCommand() *cobra.Command {
	return &cobra.Command{Use: "database", Hidden: true}
}
