package compat_test

import (
	"regexp"
	"strings"
	"testing"
)

// A line of help with a flag has two spaces before its meaning, and one before a word for its value.
var flagHelp = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S+)?  `)

func TestCommandsAndFlags(t *testing.T) {
	var lines []string
	var visit func(path ...string)
	visit = func(path ...string) {
		name := strings.Join(append([]string{"surefoot"}, path...), " ")
		lines = append(lines, name)
		help := string(output(t, ".", append(path, "--help")...))
		own, _, _ := strings.Cut(help, "\nGlobal Flags:")
		_, own, _ = strings.Cut(own, "\nFlags:")
		for _, flag := range flagHelp.FindAllStringSubmatch(own, -1) {
			for _, spelling := range flag[1:3] {
				if spelling != "" && flag[2] != "--help" {
					lines = append(lines, name+" "+spelling+map[bool]string{true: " VALUE"}[flag[3] != ""])
				}
			}
		}
		if !strings.Contains(help, name+" [command]") {
			return
		}
		// What a shell is offered has a subcommand and a tab on each line.
		for offer := range strings.Lines(string(output(t, ".", append(append([]string{"__complete"}, path...), "")...))) {
			if subcommand, _, ok := strings.Cut(offer, "\t"); ok {
				visit(append(path[:len(path):len(path)], subcommand)...)
			}
		}
	}
	visit()
	hold(t, "commands", lines)
}
