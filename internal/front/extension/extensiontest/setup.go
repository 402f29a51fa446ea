package extensiontest

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

// Build makes the zip from the project at root, as `make extension` does, and returns the folder that it unpacks to.
func Build(root, scratch string) (string, error) {
	source := filepath.Join(root, "web", "extension")
	// go test keeps a result until a file that the test itself has looked at changes.
	for _, folder := range []string{source, filepath.Join(root, "cmd", "surefoot-wasm")} {
		if err := filepath.Walk(folder, func(path string, _ fs.FileInfo, _ error) error { _, err := os.Stat(path); return err }); err != nil {
			return "", err
		}
	}
	if out, err := exec.Command("node", filepath.Join(source, "build.mjs"), scratch).CombinedOutput(); err != nil {
		return "", fmt.Errorf("the extension was not built: %w; `make extension` installs what it needs\n%s", err, out)
	}
	archive, err := zip.OpenReader(filepath.Join(scratch, "surefoot-extension.zip"))
	if err != nil {
		return "", err
	}
	defer archive.Close()
	unpacked := filepath.Join(scratch, "unpacked")
	return unpacked, os.CopyFS(unpacked, archive)
}

// Token is the extension's, on a server that Serve started.
const Token = "an-extension-token-for-tests"

// Serve starts `surefoot serve` on a data folder and a free port.
func Serve(t T, program, data string) (address string, stop func()) {
	t.Helper()
	cmd := exec.Command(program, "serve", "--listen", "127.0.0.1:0", "--data", data, "--json")
	cmd.Env, cmd.Stderr = append(os.Environ(), "SUREFOOT_EXT_TOKEN="+Token), os.Stderr
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	var announced struct{ URL string }
	if err == nil {
		err = json.NewDecoder(out).Decode(&announced)
	}
	if err != nil {
		t.Fatalf("the server did not start: %v", err)
	}
	return announced.URL, sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
}
