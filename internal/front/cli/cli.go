// Package cli is the surefoot command: one file for each subcommand.
//
// It may import any package, and only cmd/surefoot and tests import it.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/flow/report"
)

// An app is what all commands share. Each command is a function that takes it.
type app struct {
	terminal
	storage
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

	a := &app{terminal: standardTerminal()}
	defer a.close()
	err := rootCommand(a).ExecuteContext(ctx)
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

func rootCommand(a *app) *cobra.Command {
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
	section("To begin:", demoCommand(a), rotateCommand(a), resetCommand(a), passwordsCommand(a), doctorCommand(a))
	section("Flows:", buildCommand(a), replayCommand(a), recordCommand(a), debugCommand(a), runCommand(a), signInCommand(a), mcpCommand(a), scoutCommand(a))
	section("Upkeep:", scriptCommand(a), playbookCommand(a), annotateCommand(a), healthCommand(a), validateCommand(a), logCommand(a), auditCommand(a), cacheCommand(a))
	section("Servers:", serveCommand(a), workerCommand(a), databaseCommand(a))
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
