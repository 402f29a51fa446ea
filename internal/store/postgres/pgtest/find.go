package pgtest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

// An installation is PostgreSQL's programs, and what they need in their environment.
type installation struct {
	bin string
	env []string
}

// find returns an installed PostgreSQL, or else one that it unpacks into the cache.
// SUREFOOT_TEST_POSTGRES names a folder of programs, or a way to unpack: "debian" or "conda".
func find() (installation, error) {
	choice := os.Getenv("SUREFOOT_TEST_POSTGRES")
	if filepath.IsAbs(choice) {
		return installation{bin: choice}, nil
	}
	onPath, _ := exec.LookPath("initdb")
	onPath, _ = filepath.EvalSymlinks(onPath)
	for _, pattern := range []string{"/usr/lib/postgresql/*/bin", filepath.Dir(onPath), "/usr/pgsql-*/bin", "/opt/homebrew/opt/postgresql*/bin", "/usr/local/opt/postgresql*/bin"} {
		if bin := newest(pattern); bin != "" && choice == "" {
			return installation{bin: bin}, nil
		}
	}
	return unpacked(choice)
}

func newest(pattern string) string {
	servers, _ := filepath.Glob(filepath.Join(pattern, "postgres"))
	if len(servers) == 0 || !filepath.IsAbs(pattern) {
		return ""
	}
	return filepath.Dir(slices.Max(servers))
}

func unpacked(choice string) (installation, error) {
	cache, err := os.UserCacheDir()
	// The server does not run as root, and nobody else may enter root's home.
	if os.Geteuid() == 0 || err != nil {
		cache = "/var/tmp"
	}
	cache = filepath.Join(cache, fmt.Sprint("surefoot-postgres-", os.Geteuid()))
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return installation{}, err
	}
	lock := flock.New(filepath.Join(cache, "lock"))
	if err := lock.Lock(); err != nil {
		return installation{}, err
	}
	defer lock.Close()

	faults := []error{errors.New("no PostgreSQL was found or could be unpacked; install one, or name its bin folder in SUREFOOT_TEST_POSTGRES")}
	for _, way := range []struct{ name, bin, script string }{
		{"debian", "usr/lib/postgresql/*/bin", fromDebian},
		{"conda", "bin", `micromamba create -q -y -r "$0.root" -p "$0" --always-copy --override-channels -c conda-forge postgresql && rm -rf "$0.root"`},
	} {
		dir := filepath.Join(cache, way.name)
		if choice != "" && choice != way.name {
			continue
		}
		if _, err := os.Stat(filepath.Join(dir, "done")); err != nil {
			if out, err := exec.Command("sh", "-ec", `umask 022; rm -rf "$0"; `+way.script+` && touch "$0/done"`, dir).CombinedOutput(); err != nil {
				faults = append(faults, fmt.Errorf("%s: %w: %s", way.name, err, out[max(0, len(out)-500):]))
				continue
			}
		}
		libraries, _ := filepath.Glob(filepath.Join(dir, "usr/lib/*-linux-*"))
		more, _ := filepath.Glob(filepath.Join(dir, "lib/*-linux-*"))
		return installation{newest(filepath.Join(dir, way.bin)), []string{"LD_LIBRARY_PATH=" + strings.Join(append(libraries, more...), ":")}}, nil
	}
	return installation{}, errors.Join(faults...)
}

// fromDebian downloads the server, its clients and the libraries that the system lacks. With lists of its own, apt needs no root.
const fromDebian = `mkdir -p "$0/apt/lists/partial" "$0/apt/archives/partial"; cd "$0/apt"
set -- -qq -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o Debug::NoLocking=1
apt-get "$@" update
server=$(apt-cache "$@" depends postgresql | grep -o 'postgresql-[0-9][0-9]*' | head -n 1)
apt-get "$@" install -y --download-only --no-install-recommends "$server"
(cd archives && apt-get "$@" download "$server" "postgresql-client-${server#*-}")
for package in archives/*.deb; do dpkg -x "$package" ..; done
cd .. && rm -rf apt`
