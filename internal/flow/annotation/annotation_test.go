package annotation_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
)

var now = time.Date(2030, 1, 31, 9, 0, 0, 0, time.UTC)

func TestFlags(t *testing.T) {
	var a annotation.Annotation
	a.Clear(annotation.StepsBroken)
	a.Set(annotation.StepsBroken)
	a.Set(annotation.StepsBroken)
	a.Set(annotation.CaptchaFound)
	a.Clear(annotation.StepsBroken)
	if len(a.Flags) != 1 || a.Has(annotation.StepsBroken) || !a.Has(annotation.CaptchaFound) {
		t.Errorf("got %v", a.Flags)
	}
}

func TestDiagnosesAreBoundedAndSpareAPersonsNotes(t *testing.T) {
	var a annotation.Annotation
	if a.LastDiagnosis() != nil {
		t.Error("a diagnosis from nowhere")
	}
	a.AddNote("mine", now)
	for i := range 20 {
		a.Diagnose(annotation.Diagnosis{Issue: fmt.Sprint(i / 2), PageState: strings.Repeat("é", 9000), Confidence: math.NaN()}, now)
	}
	a.AddNote("mine too", now)
	var got []string
	for _, note := range a.Notes {
		if got = append(got, note.Text); note.Diagnosis != nil {
			got[len(got)-1] = note.Diagnosis.Issue
		}
	}
	if want := "[mine 5 6 7 8 9 mine too]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
	if d := a.LastDiagnosis(); d.Issue != "9" || len(d.PageState) > 510 || d.Confidence != 0 {
		t.Errorf("got %+v", d)
	}
}

func TestFilesAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{
		`{"version": 1, "sites": {"example.com": {"loginType": "sso_only", "flags": ["captcha_found"], "notes": [{"text": "hi"}], "owner": "ops"}}}`,
		`{"example.com": {"loginType": "SSO-only", "flags": ["Captcha found"], "notes": "hi", "owner": "ops"}}`,
		`{"https://WWW.Example.com/": {"login_type": "sso_only", "flags": ["captcha_found"], "notes": ["hi"], "owner": "ops"}, "b.example": null}`,
	} {
		f, err := annotation.Parse([]byte(text))
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		a := f.Sites["example.com"]
		if a == nil || a.LoginType != annotation.SSOOnly || !a.Has(annotation.CaptchaFound) || a.Notes[0].Text != "hi" {
			t.Errorf("%s: got %+v", text, a)
		}
		if data, err := f.Marshal(); err != nil || !strings.Contains(string(data), `"owner": "ops"`) {
			t.Errorf("%s: written as %s, %v", text, data, err)
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 2, "sites": []}`:                    "annotations version 2",
		`{"version": 1, "example.com": {}}`:              "sites: it is missing",
		`{"example.com": {"loginType": "sso"}}`:          `["example.com"].loginType: "sso" is not a login type`,
		`{"example.com": {"notes": 1}}`:                  `["example.com"].notes: expected a list`,
		`{"example.com": {"flags": "steps_broken"}}`:     "flags: expected a list",
		`{"sites": {"a.example": {}, "A.example.": {}}}`: "another entry is also for a.example",
		`{"not a site": {}}`:                             "is not a site",
	} {
		if _, err := annotation.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
