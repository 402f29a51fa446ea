package extension

import (
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/jsondoc"
	"github.com/surefoot/surefoot/internal/flow/script"
)

// A flow is the server's answer for one site: its golden script, if it has one, and its configuration.
type flow struct {
	Domain        string `json:"domain"`
	Version       string `json:"version"`
	FormatVersion int    `json:"formatVersion"`
	ServiceName   string `json:"serviceName"`

	ScriptID        string        `json:"scriptId"`
	EntryURL        string        `json:"entryUrl"`
	Locale          string        `json:"locale"`
	EndsInCode      bool          `json:"endsInCode"`
	SuccessPatterns []string      `json:"successPatterns"`
	Hosts           []string      `json:"hosts"`
	Steps           []script.Step `json:"steps"`
	// OtherTenants are URLs of the host that lead to other forms than the script's.
	OtherTenants []string `json:"otherTenants,omitempty"`

	LoginType         annotation.LoginType `json:"loginType"`
	Selectors         annotation.Selectors `json:"selectors"`
	SuccessIndicators []string             `json:"successIndicators"`
}

var errNewer = errors.New("update the extension")

// parseFlow refuses what could not be replayed for the site with that key.
func parseFlow(key string, data []byte) (*flow, error) {
	// The format comes first, as a newer one may have other fields under the same names.
	var head struct {
		FormatVersion int `json:"formatVersion"`
	}
	f := new(flow)
	doc, err := jsondoc.Read(data)
	if err == nil {
		err = doc.Decode(&head)
	}
	if head.FormatVersion > script.Version {
		return nil, fmt.Errorf("its script has format %d, and this extension reads up to %d; %w", head.FormatVersion, script.Version, errNewer)
	}
	if err == nil {
		err = doc.Decode(f)
	}
	if err == nil && !slices.Contains(annotation.LoginTypes, f.LoginType) && f.LoginType != "" {
		return nil, fmt.Errorf("its login type %.40q is unknown; %w", f.LoginType, errNewer)
	}
	if err == nil {
		err = f.check(key)
	}
	if err != nil {
		return nil, fmt.Errorf("its script is damaged: %w", err)
	}
	return f, nil
}

func (f *flow) check(key string) error {
	switch {
	case f.Domain != key:
		return fmt.Errorf("it is for %.80q", f.Domain)
	case f.Version == "" || f.FormatVersion < 1:
		return errors.New("it has no version")
	case f.ScriptID == "" && len(f.Steps) > 0:
		return errors.New("its steps have no scriptId")
	case f.ScriptID == "":
		return nil
	}
	return f.file().Golden().Runnable()
}

// file returns the flow as the engine reads it.
func (f *flow) file() *script.File {
	file := &script.File{Version: script.Version, Domain: f.Domain, ServiceName: f.ServiceName, Hosts: f.Hosts, Built: true}
	if f.ScriptID != "" {
		s := &script.Script{
			ID: f.ScriptID, Name: script.DefaultName, EntryURL: f.EntryURL, Locale: f.Locale, EndsInCode: f.EndsInCode, SuccessPatterns: f.SuccessPatterns,
			// The script is the server's, so no run of failures here deletes it.
			Pinned: true,
		}
		s.SetSteps(f.Steps)
		file.Save(s)
	}
	return file
}
