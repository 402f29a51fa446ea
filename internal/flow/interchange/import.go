// Package interchange reads the recordings of other tools as scripts, and
// writes scripts for other tools to run.
//
// It imports page/, flow/, and language/lexicon to tell what a field is for.
package interchange

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
)

// A Format is a kind of file that Import reads.
type Format string

// The formats. Import tells them apart by their content.
const (
	ActionCache Format = "surefoot"
	HyperAgent  Format = "hyperagent"
	Recorder    Format = "chrome-recorder"
)

// An Imported is a file that was converted and is ready to store.
type Imported struct {
	Format Format
	// File holds scripts that can run, and the key of their site as its Domain.
	File *script.File
	// Changes say what was left out or replaced. They hold no typed value.
	Changes []string
}

// ErrNoPage reports a recording that does not say where it starts.
var ErrNoPage = errors.New("the recording opens no page")

// Import reads one of our action caches, HyperAgent's or a Chrome Recorder
// flow. It keeps no text that was typed in a recording. If start is not "", it
// is the page on which a recording begins that opens none by itself.
func Import(data []byte, start string, now time.Time) (*Imported, error) {
	doc, err := jsondoc.Read(data)
	if err != nil {
		return nil, err
	}
	in := &Imported{File: &script.File{Version: script.Version}}
	var drafts []*draft
	switch {
	case doc.Has("scripts") || doc.Has("actionCache"):
		in.Format = ActionCache
		drafts, err = in.readOurs(data)
	case doc.Has("steps") && (doc.Has("entryUrl") || doc.Has("domainKey")):
		err = errors.New("this is a playbook, not a recording; " + advice.RunPlaybook)
	case doc.Has("steps"):
		drafts = []*draft{{script: script.New("", "", now)}}
		in.Format, err = readForeign(doc, drafts[0])
	default:
		err = errors.New(`it has neither "scripts" nor "steps", so it is not an action cache of surefoot or HyperAgent, or a Chrome Recorder flow`)
	}
	if err != nil {
		return nil, err
	}
	for _, d := range drafts {
		if err := d.finish(start); err != nil {
			return nil, err
		}
		in.File.Save(d.script)
		if d.selectorRepeatsTyped(in.File.ServiceName) {
			in.File.ServiceName = ""
		}
		for _, change := range d.describeChanges() {
			if len(drafts) > 1 {
				change = fmt.Sprintf("script %q, %s", d.script.Name, change)
			}
			in.Changes = append(in.Changes, change)
		}
	}
	if in.File.Domain == "" {
		in.File.Domain = site.KeyOf(in.File.Scripts[0].EntryURL)
	}
	return in, nil
}

func readForeign(doc *jsondoc.Doc, d *draft) (Format, error) {
	var peek struct {
		Steps []struct {
			ActionType string `json:"actionType"`
		} `json:"steps"`
	}
	switch err := doc.Decode(&peek); {
	case err != nil:
		return "", err
	case len(peek.Steps) == 0:
		return "", doc.Errorf("/steps", "the recording has no steps")
	case len(peek.Steps) > maxRecorded:
		return "", doc.Errorf("/steps", "%d steps are more than the limit of %d", len(peek.Steps), maxRecorded)
	case doc.Has("taskId") || peek.Steps[0].ActionType != "":
		return HyperAgent, readHyperAgent(doc, d)
	}
	return Recorder, readRecorder(doc, d)
}

// maxRecorded is above a script's limit, as most of a recording's key events are dropped.
const maxRecorded = 4 * script.MaxSteps

func (in *Imported) readOurs(data []byte) ([]*draft, error) {
	f, err := script.Parse(data)
	if err != nil {
		return nil, err
	}
	if len(f.Scripts) == 0 {
		return nil, errors.New("the file holds no script")
	}
	if f.Domain != "" {
		home, err := site.Parse(f.Domain)
		if err != nil {
			return nil, fmt.Errorf("domain: %w", err)
		}
		in.File.Domain = home.Key
	}
	in.File.ServiceName = f.ServiceName
	for _, host := range f.Hosts {
		in.Changes = append(in.Changes, fmt.Sprintf("the file trusts %.80q with the identity, which is for you to decide: "+advice.AllowHost, host))
	}
	var drafts []*draft
	for _, s := range f.Scripts {
		d := &draft{script: s}
		for i, step := range s.ActionCache.Steps {
			d.add(i, step)
		}
		drafts = append(drafts, d)
	}
	return drafts, nil
}

// A draft is a script that is being imported. Its steps know their place in the
// file, so that a person can find what a change is about.
type draft struct {
	script *script.Script
	steps  []recorded
	// typed is all that the file typed, in steps that are kept or not.
	typed   []typedValue
	changes []change
}

type recorded struct {
	script.Step
	at int
}

type change struct {
	at   int
	text string
}

func (d *draft) add(at int, step script.Step) {
	if step.Success != nil && !*step.Success {
		if step.Method == script.Fill {
			d.remember(step.Argument(), "")
		}
		d.note(at, "left out, as it had failed")
		return
	}
	d.steps = append(d.steps, recorded{step, at})
}

func (d *draft) note(at int, format string, args ...any) {
	d.changes = append(d.changes, change{at, fmt.Sprintf(format, args...)})
}

func (d *draft) describeChanges() []string {
	slices.SortStableFunc(d.changes, func(a, b change) int { return cmp.Compare(a.at, b.at) })
	var texts []string
	for _, c := range d.changes {
		texts = append(texts, fmt.Sprintf("step %d: %s", c.at+1, c.text))
	}
	return texts
}

func (d *draft) finish(start string) error {
	if d.replaceTyped(); len(d.typed) > maxTyped {
		return fmt.Errorf("the recording types more than the limit of %d values", maxTyped)
	}
	d.scrub()
	var steps []script.Step
	for _, r := range d.steps {
		if err := r.Runnable(); err != nil {
			return fmt.Errorf("step %d: %w", r.at+1, err)
		}
		steps = append(steps, r.Step)
	}
	s := d.script
	first := slices.IndexFunc(steps, script.Step.Acts)
	switch {
	case s.EntryURL != "" || first < 0:
	case steps[first].ActionType == script.GoToURL:
		s.EntryURL = steps[first].Argument()
	case start == "":
		return ErrNoPage
	default:
		s.EntryURL = site.Clean(start)
		steps = slices.Insert(steps, 0, goTo(s.EntryURL))
	}
	s.SetSteps(steps)
	return s.Runnable()
}

func goTo(address string) script.Step {
	return script.Step{ActionType: script.GoToURL, Arguments: []string{address}}
}
