package teach

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/value"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// A draft is a recording on its way to being a flow. Its steps and taken have the same positions.
type draft struct {
	book  *playbook.Playbook
	taken []taken
	// values are the texts that become placeholders, by name.
	values map[string]string
	// inherited are the placeholders of a flow that is being mended.
	inherited []string
	notes     []string
}

// namePasswords makes a value of each text that was typed into a field for a secret, as the flow would otherwise hold it.
func (d *draft) namePasswords() {
	for i, said := range d.book.Steps {
		el := d.taken[i].element
		if said.Action != playbook.Type || el == nil || !mask.TakesSecret(el) || script.Placeholder.MatchString(said.Target) || slices.Contains(slices.Collect(maps.Values(d.values)), said.Target) {
			continue
		}
		name := mask.ValueNames(el)[0]
		for n := 2; d.values[name] != ""; n++ {
			name = fmt.Sprintf("%s_%d", mask.ValueNames(el)[0], n)
		}
		d.values[name] = said.Target
		d.notes = append(d.notes, fmt.Sprintf("the text typed into %s is not stored; a run needs it as %s", el, name))
	}
}

// list returns the values, the longest text first, so that none breaks up another.
func (d *draft) list() (all []value.Value, _ error) {
	for _, name := range slices.Sorted(maps.Keys(d.values)) {
		v := value.Value{Placeholder: mask.Placeholder(name), Text: d.values[name]}
		if strings.TrimSpace(v.Text) == "" || script.Placeholder.MatchString(v.Text) {
			return nil, fmt.Errorf("the value %.40q needs the text that the steps used for it; a secret needs no value", name)
		}
		all = append(all, v)
	}
	slices.SortStableFunc(all, func(a, b value.Value) int { return cmp.Compare(len(b.Text), len(a.Text)) })
	return all, nil
}

// putPlaceholders replaces the values' texts in the steps.
func (d *draft) putPlaceholders(values []value.Value) error {
	for n, v := range values {
		if twin := slices.IndexFunc(values, func(other value.Value) bool { return other.Text == v.Text }); twin != n && d.uses(values[twin], true) {
			return fmt.Errorf("%s and %s have the same text, so it is not known which step means which; teach the flow with a text of its own for each", values[twin].Placeholder, v.Placeholder)
		}
		// given is the page on which the value was first typed or chosen. Words that were on it by then are the site's own.
		var given *snapshot.Snapshot
		for i := range d.book.Steps {
			said, t := &d.book.Steps[i], d.taken[i]
			if t.inherited && slices.Contains(d.inherited, v.Placeholder) {
				continue
			}
			before := *said
			switch said.Action {
			case playbook.Goto:
				said.Target = inURL(said.Target, v)
			case playbook.Type:
				said.Target = v.Replace(said.Target)
			case playbook.Select, playbook.Upload, playbook.Expect:
				said.Value = v.Replace(said.Value)
			}
			own := said.Target != before.Target || said.Value != before.Value
			if own && given == nil {
				given = t.page
			}
			if chooses := t.element != nil && isAbout(t.element, v, given); chooses || own {
				said.Instruction = v.Replace(said.Instruction)
				if chooses && said.Words() != "" {
					said.Target = v.Replace(said.Target)
				}
			}
		}
		for i, pattern := range d.book.SuccessPatterns {
			d.book.SuccessPatterns[i] = v.Replace(pattern)
		}
	}
	return nil
}

// isAbout reports whether a value stands with an element, and not only by chance in a name that the page had before the value was given.
func isAbout(el *snapshot.Element, v value.Value, given *snapshot.Snapshot) bool {
	if !value.StandsIn(el.Label()+" | "+el.Text, v.Text) {
		return value.StandsIn(el.Row+" | "+el.Heading, v.Text)
	}
	return given == nil || strings.EqualFold(el.Label(), v.Text) || !slices.ContainsFunc(given.Elements, func(old snapshot.Element) bool { return old.Label() == el.Label() && old.Text == el.Text })
}

// inURL replaces a value after the host, however it is escaped there.
func inURL(address string, v value.Value) string {
	scheme, rest, _ := strings.Cut(address, "://")
	end := strings.IndexAny(rest+"/", "/?#")
	path := rest[end:]
	for _, text := range []string{v.Text, url.QueryEscape(v.Text), url.PathEscape(v.Text), strings.ReplaceAll(url.QueryEscape(v.Text), "+", "%20")} {
		// In a text, a slash joins two words into one. In a URL it parts them.
		spaced := strings.NewReplacer("/", " / ")
		path = value.Value{Placeholder: v.Placeholder, Text: spaced.Replace(text)}.Replace(spaced.Replace(path))
		path = strings.ReplaceAll(path, " / ", "/")
	}
	return scheme + "://" + rest[:end] + path
}

// uses reports whether any step has the value's placeholder. With taught set, only the steps that were taken in this session count.
func (d *draft) uses(v value.Value, taught bool) bool {
	for i := range d.book.Steps {
		if slices.Contains(d.book.Steps[i].Placeholders(), v.Placeholder) && (!taught || !d.taken[i].inherited) {
			return true
		}
	}
	return false
}

// bindRows lets values choose the row of a step: where we have chosen its words, or where no step has the value yet.
func (d *draft) bindRows(w guide.Words, values []value.Value) error {
	unused := slices.DeleteFunc(slices.Clone(values), func(v value.Value) bool { return d.uses(v, false) })
	isInput := func(v value.Value) bool {
		return slices.ContainsFunc(d.book.Steps, func(step playbook.Step) bool { return strings.Contains(step.Input(), v.Placeholder) })
	}
	for i, t := range d.taken {
		if t.element == nil {
			continue
		}
		around := slices.DeleteFunc(slices.Clone(values), func(v value.Value) bool {
			return !value.StandsIn(t.element.Row+" | "+t.element.Heading, v.Text) || strings.Contains(d.book.Steps[i].Input(), v.Placeholder)
		})
		// A value that is only there to choose comes before one that was typed.
		if choosers := slices.DeleteFunc(slices.Clone(around), isInput); len(choosers) > 0 {
			around = choosers
		}
		if len(around) > 0 && t.pointed && hasNamesake(t.page, t.element) || slices.ContainsFunc(around, func(v value.Value) bool { return slices.Contains(unused, v) }) {
			reword(w, i, t.page, t.element, byValues(d.book.Steps[i], t.element, around))
		}
		if w.Chooses(i) && w.Find(t.page, i, nil).Element != t.element {
			return fmt.Errorf("with these values, %s would not find its element again; use a value that only that row has, or leave the value out", &d.book.Steps[i])
		}
	}
	return nil
}
