package record

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// valuesUpTo names the texts that were typed up to an entry, other than the identity and the job's values.
// It returns the entry's argument as a script keeps it, and masks that also hide those texts.
func (r *recording) valuesUpTo(last *entry) (argument string, m masks) {
	m, names := r.masks.clone(), map[string]string{}
	maps.Copy(names, r.run.Job.Values)
	for _, t := range r.entries[:slices.Index(r.entries, last)+1] {
		text := strings.TrimSpace(t.step.Argument())
		if argument = m.text(text); t.step.Method != script.Fill || text == "" {
			continue
		}
		if argument = r.identities().placeholder(t); argument != "" {
			continue
		}
		// A label may repeat the identity, or what was typed before.
		field := m.page(&snapshot.Snapshot{Elements: []snapshot.Element{*t.el}}).Elements[0]
		base := mask.ValueNames(&field)[0]
		name := base
		for n := 2; names[name] != "" && names[name] != text; n++ {
			name = fmt.Sprintf("%s_%d", base, n)
		}
		names[name], argument = text, mask.Placeholder(name)
		m.addValue(name, text)
	}
	return argument, m
}
