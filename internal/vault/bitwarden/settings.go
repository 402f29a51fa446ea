package bitwarden

import (
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const isReadOnly = "its organisation does not let you edit it"

// settings are the two things about an item that no bw command prints. bw keeps them unencrypted in its data file.
type settings struct {
	Edit  *bool `json:"edit"`
	Login struct {
		AutofillOnPageLoad *bool `json:"autofillOnPageLoad"`
	} `json:"login"`
}

func (s settings) problem() string {
	switch {
	case s.Edit != nil && !*s.Edit:
		return isReadOnly
	case s.Login.AutofillOnPageLoad != nil:
		return "it has its own setting for autofill on page load, which an edit by bw would reset; set that to the default, or change its password yourself"
	}
	return ""
}

// readSettings returns them by id. The file's form is not documented, so a failure gives none.
// An item that the user may not edit then stops later, when bw refuses its pending password.
func readSettings() map[string]settings {
	folder := os.Getenv("BITWARDENCLI_APPDATA_DIR")
	if folder == "" {
		config, _ := os.UserConfigDir()
		folder = filepath.Join(config, "Bitwarden CLI")
	}
	data, _ := os.ReadFile(filepath.Join(folder, "data.json"))
	defer clear(data)
	var state map[string]jsontext.Value
	_ = json.Unmarshal(data, &state)
	all := map[string]settings{}
	for key, value := range state {
		var byID map[string]settings
		if strings.HasSuffix(key, "_ciphers_ciphers") && json.Unmarshal(value, &byID) == nil {
			maps.Copy(all, byID)
		}
	}
	return all
}
