package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// typed reports whether standard input is a terminal.
func (t *terminal) typed() bool {
	file, ok := t.in.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// answers are the lines that a person types while a command runs.
type answers struct {
	screen *screen
	// typed is set when they come from a terminal, which shows them by itself.
	typed bool
	// lines is closed at the end of input. Its first call takes standard input over for the rest of the process.
	lines func() <-chan string
	// held are lines that came before their question.
	held []string
}

// listen reads nothing yet, as a process in the background is stopped when it does.
func (t *terminal) listen() *answers {
	return &answers{screen: t.err, typed: t.typed(), lines: sync.OnceValue(func() <-chan string {
		lines := make(chan string)
		go func() {
			defer close(lines)
			for scanner := bufio.NewScanner(t.in); scanner.Scan(); {
				lines <- strings.TrimSpace(strings.TrimPrefix(scanner.Text(), "\ufeff"))
			}
		}()
		return lines
	})}
}

// ask returns the answer in lower case. It reports false at the end of input, or on an interrupt.
func (in *answers) ask(ctx context.Context, question string) (answer string, ok bool) {
	answer, ok = in.askVerbatim(ctx, question)
	return strings.ToLower(answer), ok
}

// askVerbatim is ask for an answer whose case counts.
func (in *answers) askVerbatim(ctx context.Context, question string) (answer string, ok bool) {
	fmt.Fprint(in.screen.w, in.screen.paint(bold, question), " ")
	answer, ok = in.line(ctx)
	// A piped answer is not shown, as it could be a line of an export.
	if !in.typed || !ok {
		in.screen.line("")
	}
	return answer, ok
}

// next is ask without the question.
func (in *answers) next(ctx context.Context) (answer string, ok bool) {
	answer, ok = in.line(ctx)
	return strings.ToLower(answer), ok
}

func (in *answers) line(ctx context.Context) (answer string, ok bool) {
	if len(in.held) > 0 {
		answer, ok, in.held = in.held[0], true, in.held[1:]
	} else {
		select {
		case answer, ok = <-in.lines():
		case <-ctx.Done():
		}
	}
	return answer, ok
}

// More than any identity, so that a file piped in by mistake is refused as too long.
const longestInput = 4096

func (t *terminal) readIdentity(ctx context.Context) (string, error) {
	read := func() ([]byte, error) {
		return io.ReadAll(transform.NewReader(io.LimitReader(t.in, longestInput), unicode.BOMOverride(transform.Nop)))
	}
	if t.typed() {
		fmt.Fprint(t.err.w, "Address or user name: ")
		read = func() ([]byte, error) {
			line := make([]byte, longestInput)
			n, err := t.in.Read(line) // a terminal hands over one line at a time
			return line[:n], err
		}
	}
	text, err := unlessInterrupted(ctx, read)
	if err != nil {
		return "", fmt.Errorf("reading the identity from standard input: %w", err)
	}
	return string(text), nil
}

// unlessInterrupted returns what a read returns, or gives up on it when ctx ends.
func unlessInterrupted[T any](ctx context.Context, read func() (T, error)) (none T, _ error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, errors.New("interrupted")
	}
}

// askSecret reads a line from the terminal without showing it.
func (t *terminal) askSecret(ctx context.Context, question string) (string, error) {
	fd := int(t.in.(*os.File).Fd())
	state, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	// An interrupt leaves the read waiting, with the echo off.
	defer func() { _ = term.Restore(fd, state) }()
	fmt.Fprint(t.err.w, t.err.paint(bold, question), " ")
	secret, err := unlessInterrupted(ctx, func() ([]byte, error) { return term.ReadPassword(fd) })
	if t.err.line(""); err != nil {
		return "", fmt.Errorf("reading the password: %w", err)
	}
	return string(secret), nil
}
