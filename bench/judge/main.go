// Judge answers questions from labelled data with the decisions that a real run
// uses. It reads one JSON question per line and writes one JSON answer per line.
//
// Usage:
//
//	go run ./bench/judge KIND
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
)

// A judge answers one question. A nil answer is written as null.
type judge = func(question json.RawMessage) (any, error)

var judges = map[string]judge{
	"elements": judgeElement,
	"forms":    judgeForm,
	"wording":  judgeWording,
}

// atExit ends what a judge has started.
var atExit = func() {}

func main() {
	if len(os.Args) != 2 || judges[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: judge", strings.Join(slices.Sorted(maps.Keys(judges)), "|"))
		os.Exit(2)
	}
	err := answerAll(judges[os.Args[1]], os.Stdin, os.Stdout)
	atExit()
	if err != nil {
		fmt.Fprintln(os.Stderr, "judge:", err)
		os.Exit(1)
	}
}

func answerAll(answer judge, in io.Reader, out io.Writer) error {
	questions, answers := json.NewDecoder(in), json.NewEncoder(out)
	for n := 1; ; n++ {
		var question json.RawMessage
		if err := questions.Decode(&question); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("question %d: %w", n, err)
		}
		verdict, err := answer(question)
		if err != nil {
			return fmt.Errorf("question %d: %w", n, err)
		}
		if err := answers.Encode(verdict); err != nil {
			return err
		}
	}
}
