// Package cli is the surefoot command: one file for each subcommand.
//
// It may import any package, and only cmd/surefoot and tests import it.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/report"
)

// An app is what all subcommands share.
type app struct {
	in       io.Reader
	out, err *screen
	json     bool
	storage
}

// textScreen returns the screen for a report in words, which with --json must leave standard output to the object.
func (a *app) textScreen() *screen {
	if a.json {
		return a.err
	}
	return a.out
}

// print writes the object with --json, and otherwise one line.
func (a *app) print(object any, format string, args ...any) {
	if a.json {
		a.out.json(object)
	} else {
		a.out.line(format, args...)
	}
}

// printList writes the object with --json, and otherwise the table, or the line for an empty one.
func (a *app) printList(object any, header string, rows [][]cell, empty string) {
	if a.json || len(rows) == 0 {
		a.print(object, "%s", empty)
	} else {
		a.out.table(header, rows)
	}
}

// An exitStatus ends the command, which has already said all that there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

const badInput = 2

const stopping = "Stopping. A run that has sent its request may finish; Ctrl-C again ends it too."

// Main runs the command line and returns the exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A second Ctrl-C ends the process at once.
	context.AfterFunc(ctx, stop)
	// A reader that has left must not end a run between its commit and its record.
	signal.Ignore(syscall.SIGPIPE)

	a := &app{in: os.Stdin, out: newScreen(os.Stdout), err: newScreen(os.Stderr)}
	defer a.close()
	err := a.root().ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	a.err.text("surefoot: " + err.Error())
	// Wrong usage may have stopped the parser before it came to the flag.
	if a.json || slices.Contains(os.Args[1:], "--json") {
		a.out.json(resultWithFlags(report.NotRun("", err)))
	}
	return badInput
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "surefoot",
		Short: "Change the passwords of your own accounts, and replay any browser flow",
		Long: "surefoot changes the password of your own account, proves it and saves it, in a real\n" +
			"browser. It learns each flow once, replays it, and checks each element first.",
		Example:       "  surefoot demo\n  surefoot rotate example.com --identity me@example.com",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "print one JSON object, and progress on standard error")
	a.add(root)
	section := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
		}
		root.AddCommand(commands...)
	}
	section("To begin:", a.demoCommand(), a.rotateCommand(), a.resetCommand(), a.passwordsCommand(), a.doctorCommand())
	section("Flows:", a.buildCommand(), a.replayCommand(), a.recordCommand(), a.debugCommand(), a.runCommand(), signInCommand(a), a.mcpCommand(), a.scoutCommand())
	section("Upkeep:", a.scriptCommand(), a.playbookCommand(), a.annotateCommand(), a.healthCommand(), a.validateCommand(), a.logCommand(), a.auditCommand(), a.cacheCommand())
	section("Servers:", a.serveCommand(), a.workerCommand(), a.databaseCommand())
	fitHelp(root, a.out)
	return root
}

func version() string {
	info, _ := debug.ReadBuildInfo()
	if info == nil {
		return "(devel)"
	}
	return cmp.Or(info.Main.Version, "(devel)")
}

// takes checks the number of arguments, and shows the usage when it is wrong.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing; usage: %s", cmd.UseLine())
		case len(args) > most:
			return fmt.Errorf("there are too many arguments; usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// group runs a command that only holds others.
func (a *app) group(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) > 0:
		return fmt.Errorf("%.40q is not a %s command; see `%s --help`", args[0], cmd.Name(), cmd.CommandPath())
	case a.json:
		return fmt.Errorf("a command is missing; see `%s --help`", cmd.CommandPath())
	}
	return cmd.Help()
}

// completeSites offers the known sites for the first argument.
func (a *app) completeSites(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	var keys []string
	if files, err := a.store(); err == nil && len(args) == 0 {
		keys, _ = files.Domains(cmd.Context())
	}
	return keys, cobra.ShellCompDirectiveNoFileComp
}
