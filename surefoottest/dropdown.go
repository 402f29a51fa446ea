package surefoottest

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/script"
)

// A choice is where the search for an option stands. web/suite/options.ts has the meaning of each field.
type choice struct {
	Count      int      `json:"count"`
	Selected   bool     `json:"selected"`
	Open       bool     `json:"open"`
	Searchable bool     `json:"searchable"`
	Offered    []string `json:"offered"`
}

// choose opens a dropdown that is no native menu, and clicks the option.
func (p *Page) choose(s *search, label string) error {
	// A list gets this long to show the option, before the label is typed to narrow it.
	const beforeTyping = 300 * time.Millisecond
	quoted, _ := json.Marshal(label)
	look := func() (now *choice, err error) {
		err = s.with(fmt.Sprintf("%s?.findOption(%d, %s, [el]) ?? null", probe, s.step.Number, quoted), &now)
		return now, err
	}
	send := func(part string, method script.Method) error {
		return p.deliver(s, fmt.Sprintf("%s?.dropdownPart(%d, %q)", probe, s.step.Number, part), method, label)
	}

	now, err := look()
	switch {
	case err == nil && now == nil:
		return tab.Changed
	case err == nil && !now.Open:
		err = send("opener", script.Click)
	}
	for opened, typed := time.Now(), false; err == nil; {
		if now, err = look(); err != nil || now == nil {
			return errors.Join(errors.New("the page changed while the dropdown was open"), err)
		}
		switch {
		case now.Count > 1:
			return fmt.Errorf("%d of its options read the same", now.Count)
		case now.Selected:
			return nil
		case now.Count == 1:
			// A list that is still unfolding refuses the click.
			if err = send("option", script.Click); !isRefusal(err) {
				return err
			}
			err = nil
		case now.Searchable && !typed && time.Since(opened) > beforeTyping:
			typed, err = true, send("search", script.Fill)
		}
		if !s.pause() {
			return fmt.Errorf("the option could not be chosen; the dropdown offers %q", now.Offered)
		}
	}
	return err
}

func isRefusal(err error) bool {
	_, refused := errors.AsType[tab.Refusal](err)
	return refused || errors.Is(err, tab.ErrUnready)
}
