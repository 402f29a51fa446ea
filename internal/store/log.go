package store

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/store/rules"
)

// maxLog is the size at which a log gets the ending .1, in place of the one before.
const maxLog = 8 << 20

// Log appends decisions to cache.log, all together.
func (s *Files) Log(ctx context.Context, decisions ...report.Decision) error {
	if len(decisions) == 0 {
		return nil
	}
	var lines []byte
	for _, d := range decisions {
		line, err := rules.LogLine(d)
		if err != nil {
			return err
		}
		lines = append(lines, line...)
	}
	return s.locked(ctx, "log", func() error { return appendToLog(s.path(logFile), lines) })
}

// appendToLog first moves a full log aside. The caller holds its lock.
func appendToLog(path string, lines []byte) error {
	if info, err := os.Stat(path); err == nil && info.Size()+int64(len(lines)) > maxLog {
		if err := robustio.Rename(path, path+".1"); err != nil {
			return cannotWrite(path+".1", err)
		}
	}
	if err := appendLines(path, lines); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

func appendLines(path string, lines []byte) error {
	f, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, fileMode)
	if err != nil {
		return err
	}
	// A writer that was killed may have left half a line.
	if info, err := f.Stat(); err == nil && info.Size() > 0 {
		var last [1]byte
		if _, err := f.ReadAt(last[:], info.Size()-1); err == nil && last[0] != '\n' {
			lines = append([]byte{'\n'}, lines...)
		}
	}
	_, err = f.Write(lines)
	return errors.Join(err, f.Close())
}

// ReadLog calls each for every logged decision, the oldest first. It returns
// the number of lines that it could not read.
func (s *Files) ReadLog(ctx context.Context, each func(report.Decision)) (skipped int, err error) {
	for _, path := range []string{s.path(logFile + ".1"), s.path(logFile)} {
		if err := ctx.Err(); err != nil {
			return skipped, err
		}
		n, err := readLines(path, each)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return skipped, cannotRead(path, err)
		}
		skipped += n
	}
	return skipped, nil
}

func readLines(path string, each func(report.Decision)) (skipped int, err error) {
	f, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	lines := bufio.NewScanner(f)
	lines.Buffer(nil, maxLog)
	for lines.Scan() {
		var d report.Decision
		switch line := bytes.TrimSpace(lines.Bytes()); {
		case len(line) == 0:
		case json.Unmarshal(line, &d) != nil || d.Decision == "":
			skipped++
		default:
			each(d)
		}
	}
	return skipped, lines.Err()
}
