package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// A screen is standard output or standard error. Text from pages and files
// reaches it only through plain, so it cannot steer the terminal.
type screen struct {
	w io.Writer
	// live is set on a terminal where a line can be redrawn.
	terminal, live, colour bool
	width                  int
}

func newScreen(file *os.File) *screen {
	s := &screen{w: file, terminal: term.IsTerminal(int(file.Fd()))}
	s.live = s.terminal && os.Getenv("TERM") != "dumb"
	s.colour = s.live && os.Getenv("NO_COLOR") == ""
	s.width, _, _ = term.GetSize(int(file.Fd()))
	return s
}

// A style is an ANSI attribute.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

// A styled is text that line prints as it is.
type styled string

func (s *screen) paint(look style, text string) styled {
	if !s.colour || look == "" {
		return styled(plain(text))
	}
	return styled("\x1b[" + string(look) + "m" + plain(text) + "\x1b[0m")
}

// line prints one line. Every argument that is not styled is made plain, and advice names its flag.
func (s *screen) line(format string, args ...any) {
	for i, arg := range args {
		switch arg.(type) {
		case styled, int, int64, float64:
		default:
			args[i] = plain(fmt.Sprint(arg))
		}
	}
	fmt.Fprintln(s.w, withFlags.Apply(fmt.Sprintf(format, args...)))
}

// warn prints a line on trouble that does not change the outcome.
func (s *screen) warn(format string, args ...any) {
	s.line("%s "+format, append([]any{s.paint(yellow, "warning:")}, args...)...)
}

// erase clears the line of a spinner or a bar.
func (s *screen) erase() {
	if s.live {
		fmt.Fprint(s.w, "\r\x1b[K")
	}
}

// text prints a message of ours that may run over several lines.
func (s *screen) text(message string) {
	for line := range strings.SplitSeq(strings.TrimRight(message, "\n"), "\n") {
		s.line("%s", strings.ReplaceAll(line, "\t", "  "))
	}
}

func (s *screen) json(value any) {
	encoder := json.NewEncoder(s.w)
	encoder.SetEscapeHTML(false)
	if s.live {
		encoder.SetIndent("", "  ")
	}
	_ = encoder.Encode(value) // it fails only if the reader has closed the pipe
}

// plain replaces the characters that move the cursor, recolour a terminal or reverse its text.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
