package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"
)

// answers are the lines that a person types while a command runs.
type answers struct {
	screen *screen
	// typed is set when they come from a terminal, which shows them by itself.
	typed bool
	// lines is closed at the end of input.
	lines chan string
	// held are lines that came before their question.
	held []string
}

// listen takes standard input over for the rest of the process.
func (a *app) listen() *answers {
	file, _ := a.in.(*os.File)
	in := &answers{screen: a.err, lines: make(chan string), typed: file != nil && term.IsTerminal(int(file.Fd()))}
	go func() {
		defer close(in.lines)
		for scanner := bufio.NewScanner(a.in); scanner.Scan(); {
			in.lines <- strings.TrimSpace(strings.TrimPrefix(scanner.Text(), "\ufeff"))
		}
	}()
	return in
}

// ask reports false at the end of input, or on an interrupt.
func (in *answers) ask(ctx context.Context, question string) (answer string, ok bool) {
	fmt.Fprint(in.screen.w, in.screen.paint(bold, question), " ")
	if len(in.held) > 0 {
		answer, ok, in.held = in.held[0], true, in.held[1:]
	} else {
		select {
		case answer, ok = <-in.lines:
		case <-ctx.Done():
		}
	}
	if !in.typed || !ok {
		in.screen.line("%s", answer)
	}
	return answer, ok
}
