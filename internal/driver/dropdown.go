package driver

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A choice is a select step on a dropdown that the page draws itself, once that is open.
type choice struct {
	execution
	dropdown *snapshot.Element
	closed   *snapshot.Snapshot
}

// An option is an element, or else a bare text that a look at its XPath makes one.
type option struct {
	label, xpath string
	element      *snapshot.Element
}

// choose opens a custom dropdown and clicks an option. It is one action, as the open list may hide all else on the page.
func (x execution) choose(ctx context.Context) (Result, error) {
	c := choice{execution: x, dropdown: x.action.Element, closed: x.view.Page}
	firstRequest := len(x.page.Activity().Requests)
	if x.action.Prefer == nil && !x.submits && c.dropdown.Role != "listbox" && c.isWanted(c.dropdown.Choice()) {
		return c.done(firstRequest), nil
	}
	permit, stop, err := x.claim(ctx)
	if stop != nil || err != nil {
		return Result{Stop: stop}, err
	}
	x.filter.expect(x.action, x.submits)
	if c.dropdown.Role != "listbox" || len(c.options(c.closed)) == 0 {
		if err := x.click(ctx, c.dropdown); err != nil {
			permit.Withdraw()
			return x.refused(err)
		}
	}
	x.timer.restart(firstRequest)
	var bare snapshot.Selectors
	for searched := false; ; {
		v, err := x.Look(ctx, snapshot.Query{Selectors: bare})
		if err != nil {
			return Result{}, err
		}
		switch picked := c.pick(v.Page); {
		case picked != nil && picked.element != nil:
			target, last := c.nextClick(v.Page, picked.element)
			if target == nil {
				return Result{Stop: report.Stop(report.NeedsInput, report.UnwantedChoice, "%s opens a dialog with no button that plainly only confirms the choice", c.dropdown)}, nil
			}
			// A list that is still moving refuses the click.
			err = x.click(ctx, target)
			if err == nil && last {
				if x.action.Prefer != nil {
					x.action.Step.Arguments = []string{picked.label}
				}
				return c.done(firstRequest), nil
			} else if _, refused := errors.AsType[tab.Refusal](err); err != nil && !refused {
				return Result{}, err
			}
		case picked != nil && bare.XPath != picked.xpath:
			bare.XPath = picked.xpath
			continue
		case picked == nil && v.Patience > match.Early && !searched:
			searched = true
			c.search(ctx, v.Page)
		}
		if v.Patience == match.Spent {
			return Result{Stop: c.lacksOption()}, nil
		}
		if err := x.Wait(ctx); err != nil {
			return Result{}, err
		}
	}
}

// nextClick returns what to click for an option, and whether that completes the choice. A dialog of radio buttons
// may take the choice only at its "OK". It returns nil if that button might do more, such as send.
func (c choice) nextClick(page *snapshot.Snapshot, option *snapshot.Element) (target *snapshot.Element, last bool) {
	var buttons []*snapshot.Element
	for i := range page.Elements {
		el := &page.Elements[i]
		if option.Role == "radio" && el.Role == "button" && el.Frame == option.Frame && el.Layer == option.Layer &&
			c.closed.ByRef(el.Ref) == nil && !lexicon.Concepts(el.Label()).Any(lexicon.Cancel|lexicon.Close) && el.Label() != "" {
			buttons = append(buttons, el)
		}
	}
	switch {
	case len(buttons) == 0:
		return option, true
	case len(buttons) > 1 || !onlyConfirms(buttons[0]):
		return nil, false
	case option.Checked:
		return buttons[0], true
	}
	return option, false
}

func onlyConfirms(button *snapshot.Element) bool {
	label := strings.ToLower(button.Label())
	return !button.Submits && (label == "ok" || label == "okay" || lexicon.OnlyNames(label, lexicon.Confirm))
}

func (c choice) done(firstRequest int) Result {
	effect := c.note(firstRequest, c.submits)
	effect.Before = c.closed
	if c.flow.Actions++; c.submits {
		c.flow.sent = append(c.flow.sent, c.submission)
	} else {
		c.leaveAnswer()
	}
	return Result{Effect: effect}
}

func (c choice) lacksOption() *report.Verdict {
	if c.action.Prefer != nil {
		return report.Stop(report.NeedsInput, report.UnwantedChoice, "%s has no option for what the step is to do (%s)", c.dropdown, c.action.Step.Instruction)
	}
	return report.Stop(report.NeedsInput, report.ValueWanted, "%s has no single option %q; give the words of one", c.dropdown, c.action.Step.Argument())
}

// search types the wanted option into a dropdown that lists only what fits. The next look shows whether that helped.
func (c choice) search(ctx context.Context, page *snapshot.Snapshot) {
	field := page.ByRef(c.dropdown.Ref)
	if field == nil || !field.TakesText() || field.ReadOnly || c.action.Prefer != nil {
		return
	}
	if input, err := c.page.Aim(ctx, field, tab.Type, declines); err == nil {
		c.noteTyped()
		_ = input.TypeKeys(ctx, c.text())
		c.RestartWait()
	}
}

// pick returns the one option that the step wants, or nil.
func (c choice) pick(page *snapshot.Snapshot) *option {
	options := c.options(page)
	if prefer := c.action.Prefer; prefer != nil {
		var best *option
		for i, top := 0, 0; i < len(options); i++ {
			if rank := prefer(options[i].label); rank > top {
				best, top = &options[i], rank
			}
		}
		return best
	}
	if options = slices.DeleteFunc(options, func(o option) bool { return !c.isWanted(o.label) }); len(options) != 1 {
		return nil
	}
	return &options[0]
}

func (c choice) isWanted(label string) bool {
	// The page is masked, so an option that is one of the run's values shows as its placeholder.
	spellings := []string{c.action.Step.Argument(), c.text(), c.config.Mask.Text(c.text())}
	return label != "" && slices.ContainsFunc(spellings, func(wanted string) bool { return compare.Fold(label) == compare.Fold(wanted) })
}

// options returns what is inside the dropdown or has appeared since it was opened. Of those, it keeps to
// the ones with an option's role if there are any, and never returns a button that sends a form.
// A link counts only inside the dropdown, and only for a step that names its option.
func (c choice) options(page *snapshot.Snapshot) []option {
	var stated, others []option
	for i := range page.Elements {
		el := &page.Elements[i]
		fresh := c.closed.ByRef(el.Ref) == nil
		inside := strings.HasPrefix(el.XPath, c.dropdown.XPath+"/")
		if el.Frame != c.dropdown.Frame || el.Disabled || el.Submits || gate.LeadsSomewhere(el) && (!inside || c.action.Prefer != nil) {
			continue
		}
		switch o := (option{label: el.Label(), element: el}); el.Role {
		case "option", "menuitem", "menuitemradio", "radio", "treeitem":
			if fresh || inside {
				stated = append(stated, o)
			}
		case "generic", "button", "link":
			if fresh {
				others = append(others, o)
			}
		}
	}
	if len(stated) > 0 {
		return stated
	}
	for _, text := range page.BareTexts {
		if !text.Heading && !slices.Contains(c.closed.BareTexts, text) {
			others = append(others, option{label: text.Text, xpath: text.XPath})
		}
	}
	return others
}
