package bitwarden_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The test binary is also the fake bw, with its state in the folder that this variable names.
const fakeVariable = "FAKE_BW"

func TestMain(m *testing.M) {
	if dir := os.Getenv(fakeVariable); dir != "" {
		runFake(dir, os.Args[1:])
		return
	}
	os.Exit(m.Run())
}

type fake struct {
	Status string
	Items  []object
	// Edits says what each of the next edits does: "refuse", "ignore", "save and crash", or a message after "say ".
	Edits []string
	// Other is another client's version of the first item, which arrives just before the next edit.
	Other object
	// Calls are the arguments and the environment of each call.
	Calls []string
}

func loadFake(dir string) (f fake) {
	data, _ := os.ReadFile(filepath.Join(dir, "state"))
	_ = json.Unmarshal(data, &f)
	return f
}

func (f *fake) save(dir string) {
	data, _ := json.Marshal(f)
	_ = os.WriteFile(filepath.Join(dir, "state"), data, 0o600)
}

func runFake(dir string, args []string) {
	running := filepath.Join(dir, "running")
	if os.Mkdir(running, 0o700) != nil {
		panic("two calls at once")
	}
	defer os.Remove(running)
	f := loadFake(dir)
	defer f.save(dir)
	f.Calls = append(f.Calls, strings.Join(args, " ")+" | "+os.Getenv("SUREFOOT_VAULT_PASSWORD"))
	data, message := f.answer(args)
	if message == "crash" {
		fmt.Println("TypeError:", data)
		return
	}
	_ = json.NewEncoder(os.Stdout).Encode(object{"success": message == "", "message": message, "data": data})
}

func (f *fake) answer(args []string) (data any, message string) {
	switch {
	case !slices.Contains(args, "--nointeraction"):
		return nil, "Master password:"
	case args[0] == "status":
		return object{"template": object{"status": f.Status}}, ""
	case f.Status != "unlocked":
		return nil, "Vault is locked."
	case args[0] == "sync":
		return nil, ""
	case args[0] == "list":
		return object{"data": f.Items}, ""
	}
	switch i := slices.IndexFunc(f.Items, func(item object) bool { return item["id"] == args[2] }); {
	case i < 0:
		return nil, "Not found."
	case args[0] == "get":
		return f.Items[i], ""
	default:
		return f.edit(i)
	}
}

func (f *fake) edit(i int) (data any, message string) {
	input, _ := io.ReadAll(os.Stdin)
	text, _ := base64.StdEncoding.DecodeString(string(input))
	var item object
	_ = json.Unmarshal(text, &item)
	if f.Other != nil {
		f.Items[0], f.Other = f.Other, nil
	}
	how := ""
	if len(f.Edits) > 0 {
		how, f.Edits = f.Edits[0], f.Edits[1:]
	}
	switch said, says := strings.CutPrefix(how, "say "); {
	case says:
		return nil, strings.NewReplacer("JSON", string(text), "INPUT", string(input)).Replace(said)
	case how == "refuse", item["revisionDate"] != f.Items[i]["revisionDate"]:
		return nil, "Refused."
	case how == "ignore":
		return item, ""
	}
	// As the real one does, it adds each field that was removed to the history.
	history, _ := f.Items[i]["passwordHistory"].([]any)
	fields, _ := f.Items[i]["fields"].([]any)
	for _, field := range fields {
		if name := field.(object)["name"].(string); !strings.Contains(fmt.Sprint(item["fields"]), name) {
			history = append(history, object{"password": name + ": " + field.(object)["value"].(string)})
		}
	}
	item["passwordHistory"], item["revisionDate"], f.Items[i] = history, fmt.Sprint(len(f.Calls)), item
	if how == "save and crash" {
		return item, "crash"
	}
	return item, ""
}
