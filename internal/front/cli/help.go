package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// fitHelp makes the help of all commands break between words on a terminal.
func fitHelp(root *cobra.Command, s *screen) {
	if s.width <= 0 {
		return
	}
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages ", fmt.Sprintf(".FlagUsagesWrapped %d ", s.width)))
	help := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		paragraphs := strings.Split(cmd.Long, "\n\n")
		for i, text := range paragraphs {
			// Indented lines are laid out on purpose.
			if !strings.Contains(text, "\n ") && !strings.Contains(text, "\t") {
				paragraphs[i] = strings.Join(s.wrap(strings.ReplaceAll(text, "\n", " "), 0), "\n")
			}
		}
		cmd.Long = strings.Join(paragraphs, "\n\n")
		help(cmd, args)
	})
}
