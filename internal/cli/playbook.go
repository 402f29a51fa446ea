package cli

import "github.com/spf13/cobra"

func (a *app) playbookCommand() *cobra.Command {
	return &cobra.Command{Use: "playbook", Hidden: true}
}
