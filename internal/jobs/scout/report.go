package scout

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/flow/report"
)

const version = 1

// A Report is playbook-scout-report.json: the latest result of each site that was ever scouted.
type Report struct {
	Version int     `json:"version"`
	Sites   []Entry `json:"sites"`
	Totals  Totals  `json:"totals"`

	Unknown jsondoc.Unknown `json:"-"`
}

// A Result is what came of one site.
type Result string

// The results. A site stays Pending when its batch is interrupted.
const (
	Written Result = "written"
	// Kept means that the site has a playbook already.
	Kept    Result = "kept"
	Failed  Result = "failed"
	Pending Result = "pending"
)

// An Entry is one site of a report.
type Entry struct {
	Site   string `json:"site"`
	Result Result `json:"result"`
	// Cause is the kind of a failure, and Reason says it in words.
	Cause         string `json:"cause,omitempty"`
	Reason        string `json:"reason,omitempty"`
	EntryURL      string `json:"entryUrl,omitempty"`
	LearnedFromAI bool   `json:"learnedFromAI"`
	DurationMs    int64  `json:"durationMs"`
	ModelCalls    int    `json:"modelCalls"`

	Unknown jsondoc.Unknown `json:"-"`
}

// Totals sum up a report's sites.
type Totals struct {
	Sites      int            `json:"sites"`
	Written    int            `json:"written"`
	Kept       int            `json:"kept"`
	Failed     int            `json:"failed"`
	Pending    int            `json:"pending"`
	Causes     map[string]int `json:"causes"`
	DurationMs int64          `json:"durationMs"`
	ModelCalls int            `json:"modelCalls"`
}

func newReport(entries []Entry) Report {
	t := Totals{Sites: len(entries), Causes: map[string]int{}}
	counts := map[Result]*int{Written: &t.Written, Kept: &t.Kept, Failed: &t.Failed, Pending: &t.Pending}
	for _, entry := range entries {
		if count := counts[entry.Result]; count != nil {
			*count++
		}
		if entry.Cause != "" {
			t.Causes[entry.Cause]++
		}
		t.DurationMs, t.ModelCalls = t.DurationMs+entry.DurationMs, t.ModelCalls+entry.ModelCalls
	}
	return Report{Version: version, Sites: entries, Totals: t}
}

// parse reads a report. No data is an empty one.
func parse(data []byte) (r Report, _ error) {
	if data == nil {
		return r, nil
	}
	doc, err := jsondoc.Read(data)
	if err == nil {
		_, err = doc.Version("scout report", version)
	}
	if err == nil {
		err = doc.Decode(&r)
	}
	return r, err
}

// with returns the stored report with these entries in it. A site that was only kept keeps the entry of its playbook.
func (r Report) with(entries []Entry) ([]byte, error) {
	all, at := slices.Clone(r.Sites), r.index()
	for _, entry := range entries {
		if i, known := at[entry.Site]; !known {
			all = append(all, entry)
		} else if entry.Result != Kept || all[i].Result != Written {
			entry.Unknown = all[i].Unknown
			all[i] = entry
		}
	}
	slices.SortStableFunc(all, func(a, b Entry) int { return strings.Compare(a.Site, b.Site) })
	merged := newReport(all)
	merged.Unknown = r.Unknown
	return jsondoc.Marshal(&merged)
}

func (r Report) index() map[string]int {
	at := map[string]int{}
	for i, entry := range r.Sites {
		at[entry.Site] = i
	}
	return at
}

// causeOf names the kind of a failure.
func causeOf(result report.Result) string {
	switch {
	case result.Outcome == report.Captcha:
		return "challenge"
	case result.ReasonCode == report.Timeout:
		return "timeout"
	case result.ReasonCode == report.ElementNotFound:
		return "no_playbook"
	case result.Outcome == report.Failed:
		return string(result.ReasonCode)
	}
	return string(result.Outcome)
}
