package annotation

import (
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surefoot/surefoot/internal/flow/jsondoc"
)

// Runs write diagnoses without end, and the annotations of all sites share one file.
const (
	maxDiagnoses     = 5
	maxDiagnosisText = 500
)

// LocalRules is the Source of a diagnosis that no model wrote.
const LocalRules = "local rules"

// A Diagnosis says why a run failed.
type Diagnosis struct {
	Issue           string `json:"issue"`
	PageState       string `json:"pageState"`
	Recommendation  string `json:"recommendation"`
	SuggestedAction string `json:"suggestedAction"`
	// Confidence is from 0 to 1.
	Confidence float64 `json:"confidence"`
	// Source is LocalRules or the name of a model.
	Source string `json:"source"`
}

// A Note is a person's text, or a run's diagnosis.
type Note struct {
	Time      time.Time  `json:"time,omitzero"`
	Text      string     `json:"text,omitempty"`
	Diagnosis *Diagnosis `json:"diagnosis,omitempty"`

	Unknown jsondoc.Unknown `json:"-"`
}

// Notes are in the order in which they were made.
type Notes []Note

// UnmarshalJSONFrom also reads plain text, as a person would type it.
func (n *Notes) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() != '"' {
		return json.UnmarshalDecode(dec, (*[]Note)(n))
	}
	var note Note
	err := note.UnmarshalJSONFrom(dec)
	if note.Text != "" {
		*n = Notes{note}
	}
	return err
}

// UnmarshalJSONFrom also reads plain text, as a person would type it.
func (n *Note) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() == '"' {
		return json.UnmarshalDecode(dec, &n.Text)
	}
	type fields Note
	return json.UnmarshalDecode(dec, (*fields)(n))
}

// AddNote appends a person's note.
func (a *Annotation) AddNote(text string, now time.Time) {
	a.Notes = append(slices.Clip(a.Notes), Note{Time: stamp(now), Text: text})
}

// Diagnose appends a diagnosis. It takes the place of an equal one, and only
// the latest few are kept. A person's notes are never dropped.
func (a *Annotation) Diagnose(d Diagnosis, now time.Time) {
	for _, text := range []*string{&d.Issue, &d.PageState, &d.Recommendation, &d.SuggestedAction, &d.Source} {
		if len(*text) > maxDiagnosisText {
			*text = strings.ToValidUTF8((*text)[:maxDiagnosisText], "") + "…"
		}
	}
	if !(d.Confidence > 0) {
		d.Confidence = 0
	}
	d.Confidence = min(d.Confidence, 1)

	notes, room := Notes{{Time: stamp(now), Diagnosis: &d}}, maxDiagnoses-1
	for _, note := range slices.Backward(a.Notes) {
		if note.Text == "" && note.Diagnosis != nil {
			if room == 0 || *note.Diagnosis == d {
				continue
			}
			room--
		}
		notes = append(notes, note)
	}
	slices.Reverse(notes)
	a.Notes = notes
}

// LastDiagnosis returns the latest diagnosis, or nil.
func (a *Annotation) LastDiagnosis() *Diagnosis {
	for _, note := range slices.Backward(a.Notes) {
		if note.Diagnosis != nil {
			return note.Diagnosis
		}
	}
	return nil
}

func stamp(now time.Time) time.Time {
	return now.UTC().Truncate(time.Second)
}
