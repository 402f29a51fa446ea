package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/script"
)

func playbookPutCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "put FILE",
		Short: "Store a playbook as a named flow, or as the reset of its site",
		Long:  "Check a playbook, and store it in the place of any earlier one: as a flow if it has a name, and else\nas the reset of the site in its domainKey.",
		Args:  takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			book, err := readPlaybook(args[0])
			if err != nil {
				return err
			}
			if book.Name != "" {
				return putFlow(cmd.Context(), a, book)
			}
			if !book.GivesIdentity() {
				return fmt.Errorf("%s has no step with __IDENTITY__, so it asks for no reset; put that where the address goes, or give it a \"name\" to store it as a flow for `surefoot run`", args[0])
			}
			files, err := a.store()
			if err != nil {
				return err
			}
			replaced := false
			err = a.audited(files, "put-playbook").UpdatePlaybookText(cmd.Context(), book.DomainKey, func(old []byte) ([]byte, error) {
				replaced = old != nil
				return book.Marshal()
			})
			if err != nil {
				return err
			}
			warnings := append([]string{}, withFlags.ApplyAll(book.Warnings())...)
			if file, _ := files.Lookup(cmd.Context(), book.DomainKey); file != nil && file.Golden() != nil {
				warnings = append(warnings, "a reset replays the site's script first; to use the playbook at once: surefoot script delete "+file.Domain+" "+script.ShortID(file.Golden().ID))
			}
			printPut(a, book, replaced, warnings)
			return nil
		},
	}
}

func printPut(a *app, book *namedPlaybook, replaced bool, warnings []string) {
	if book.source = fromStore; a.json {
		a.out.json(map[string]any{"playbook": book.summary(), "replaced": replaced, "warnings": warnings})
		return
	}
	verb := "Stored"
	if replaced {
		verb = "Replaced"
	}
	a.out.line("%s the playbook of %s. Try it with: surefoot reset %[2]s --identity ID --dry-run", verb, book.DomainKey)
	for _, warning := range warnings {
		a.err.warn("%s", warning)
	}
}

func playbookDeleteCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "delete NAME|SITE",
		Short:             "Delete a flow, or your playbook of a site",
		Long:              "Delete a flow with the sign-ins that it has saved, or your playbook of a site, for good.\nTo keep a copy: surefoot playbook show NAME --json > FILE",
		Args:              takes(1, 1),
		ValidArgsFunction: completer{a}.playbooks,
		RunE: func(cmd *cobra.Command, args []string) error {
			if files, err := a.store(); err == nil && namesFlow(cmd.Context(), files, args[0]) {
				return deleteFlow(cmd.Context(), a, files, args[0])
			}
			at, files, err := a.siteStore(args[0])
			if err != nil {
				return err
			}
			shipped := playbook.BuiltIn(at.Key) != nil
			err = a.audited(files, "delete-playbook").UpdatePlaybookText(cmd.Context(), at.Key, func(old []byte) ([]byte, error) {
				switch {
				case old != nil:
					return nil, nil
				case shipped:
					return nil, fmt.Errorf("the playbook of %s is built in; `surefoot playbook put` stores yours in its place", at.Key)
				}
				return nil, fmt.Errorf("you have no playbook of %s; `surefoot playbook list` shows the sites that have one", at.Key)
			})
			switch {
			case err != nil:
			case a.json:
				a.out.json(map[string]any{"site": at.Key, "deleted": true, "builtIn": shipped})
			case shipped:
				a.out.line("Deleted your playbook of %s. The built-in one serves again.", at.Key)
			default:
				a.out.line("Deleted the playbook of %s.", at.Key)
			}
			return err
		},
	}
}
