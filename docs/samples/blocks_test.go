package samples_test

import (
	"encoding/json"
	"os"
	"reflect"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// sample returns the block that a command's PAGE and WORDS name, with the script's stand-ins in it.
func sample(ts *testscript.TestScript, args []string) block {
	b, err := pages()[args[0]].find(args[1])
	ts.Check(err)
	b.text = strings.NewReplacer(stageOf(ts).standIns...).Replace(b.text)
	return b
}

// prelude gives a block `started COMMAND…`, for one that serves until the block ends. It must then leave in good order.
const prelude = `exec 2>&1
started() {
  log=$(mktemp "$WORK/log.XXXXXX")
  "$@" >"$log" 2>&1 &
  pids="$pids $!" logs="$logs $log"
  until [ -s "$log" ]; do kill -0 $!; sleep 0.1; done
}
trap 'status=$?; for pid in $pids; do kill $pid && wait $pid || status=1; done; cat $logs </dev/null; exit $status' EXIT
`

var address = regexp.MustCompile(`://(?:[^/@\s]*@)?([^/:\s]+)`)

// run PAGE WORDS [LINE…] runs a block in the shell, after the lines. Where it has prompts, the rest is what must be printed.
func run(ts *testscript.TestScript, args []string) {
	text := sample(ts, args).text
	commands, printed := text, []string(nil)
	if strings.HasPrefix(text, "$ ") {
		prompt := regexp.MustCompile(`(?m)^\$ (?:.*\\\n)*.*\n`)
		commands, printed = "", prompt.Split(text, -1)
		for _, command := range prompt.FindAllString(text, -1) {
			commands += command[2:]
		}
	}
	for _, found := range address.FindAllStringSubmatch(commands, -1) {
		if found[1] != "127.0.0.1" {
			ts.Fatalf("%s needs a stand-in, as tests touch only loopback", found[1])
		}
	}
	ts.Check(ts.Exec("sh", "-ec", prelude+strings.Join(append(args[2:], commands), "\n")))
	for _, lines := range printed {
		wantLines(ts, lines)
	}
}

// save PAGE WORDS FILE writes a block to the file, or in the place of the word SAMPLE if the file has it.
func save(ts *testscript.TestScript, args []string) {
	text, path := sample(ts, args).text, ts.MkAbs(args[2])
	if frame, _ := os.ReadFile(path); strings.Contains(string(frame), "SAMPLE") {
		text = strings.Replace(string(frame), "SAMPLE", text, 1)
	}
	ts.Check(os.WriteFile(path, []byte(text), 0o600))
}

// shows PAGE WORDS checks that the last command printed the block: its lines, or the fields of its JSON.
func shows(ts *testscript.TestScript, args []string) {
	b := sample(ts, args)
	if b.language != "json" {
		wantLines(ts, b.text)
		return
	}
	var want, got map[string]any
	ts.Check(json.Unmarshal([]byte(b.text), &want))
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &got))
	for name, value := range want {
		varies := value == "…" || strings.HasSuffix(name, "Ms")
		if got[name] == nil || !varies && !reflect.DeepEqual(got[name], value) {
			ts.Fatalf("%s is %v, and the docs say %v", name, got[name], value)
		}
	}
}

// varying is what differs from run to run: spacing, times, ids, and the lines of a slow step.
var varying = regexp.MustCompile(`waiting for .*|\b[\d.]+ m?s\b|\b[0-9a-f]{8}-[0-9a-f-]{27}\b|\s+`)

// wantLines checks that the last command printed these lines in a row. "…" stands for anything.
func wantLines(ts *testscript.TestScript, lines string) {
	steady := func(text string) string {
		return strings.Join(strings.Fields(varying.ReplaceAllString(text, " ")), " ")
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(steady(lines)), "…", ".*")
	if !regexp.MustCompile(pattern).MatchString(steady(ts.ReadFile("stdout") + ts.ReadFile("stderr"))) {
		ts.Fatalf("the docs say that it prints:\n%s", lines)
	}
}
