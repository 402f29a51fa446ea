package kdbx

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// recentBackups are kept besides the oldest, which is the database from before surefoot first wrote it.
const recentBackups = 5

// backUp writes data as NAME.surefoot-backup-N.kdbx, with the next number, and only then removes older ones.
func (f *file) backUp(data []byte) error {
	folder, ending := filepath.Dir(f.path), filepath.Ext(f.path)
	start := strings.TrimSuffix(filepath.Base(f.path), ending) + ".surefoot-backup-"
	name := func(number int) string { return fmt.Sprint(start, number, ending) }
	beside, err := os.ReadDir(folder)
	if err != nil {
		return notWritable(err)
	}
	var numbers []int
	for _, other := range beside {
		if number, _ := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(other.Name(), start), ending)); number > 0 && other.Name() == name(number) {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	last := 0
	if len(numbers) > 0 {
		last = numbers[len(numbers)-1]
		// Runs whose save fails must not push out the older backups with copies of one file.
		if newest, err := os.ReadFile(filepath.Join(folder, name(last))); err == nil && bytes.Equal(newest, data) {
			return nil
		}
	}
	defer f.unstage()
	if err := f.stageCopy(data); err != nil {
		return err
	}
	if err := f.commit(filepath.Join(folder, name(last+1))); err != nil {
		return err
	}
	for i := 1; i <= len(numbers)-recentBackups; i++ {
		_ = os.Remove(filepath.Join(folder, name(numbers[i]))) // one too many does no harm
	}
	return nil
}
