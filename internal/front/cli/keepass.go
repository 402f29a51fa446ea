package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surefoot/surefoot/internal/vault/kdbx"
)

const vaultPasswordVariable = "SUREFOOT_VAULT_PASSWORD"

// keePassFlags open a KeePass database.
type keePassFlags struct {
	keyFile string
}

func (f *keePassFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.keyFile, "key-file", "", "the KeePass database's key `file`; its password is asked for, or taken from "+vaultPasswordVariable)
}

// isKeePass goes by the name too, so that a damaged database is not taken for an export.
func isKeePass(path string) bool {
	return strings.EqualFold(filepath.Ext(path), ".kdbx") || kdbx.IsDatabase(path)
}

// passwordsFile returns the named database, or else the one in the data folder.
func passwordsFile(a *app, named string) (string, error) {
	if named != "" {
		return named, nil
	}
	folder, err := a.dataFolder()
	return filepath.Join(folder, "passwords.kdbx"), err
}

// open reads a database. It may ask for the password, so it must come before the first use of listen's answers.
func (f *keePassFlags) open(ctx context.Context, a *app, path string) (*kdbx.Database, error) {
	for _, name := range []string{path, f.keyFile} {
		if _, err := os.Stat(name); name != "" && err != nil {
			return nil, fileError(name, err)
		}
	}
	key, err := f.key(ctx, a, path, "Password for "+path+":")
	if err != nil {
		return nil, err
	}
	db, err := unlessInterrupted(ctx, func() (*kdbx.Database, error) { return kdbx.Open(path, key) })
	if errors.Is(err, kdbx.ErrWrongKey) {
		err = fmt.Errorf("%w; %s", err, f.wrongKeyHint(a))
	}
	return db, err
}

// openToWrite is open for a command that will save: it also makes a trial of that.
func (f *keePassFlags) openToWrite(ctx context.Context, a *app, path string) (*kdbx.Database, error) {
	db, err := f.open(ctx, a, path)
	if err != nil {
		return nil, err
	}
	return db, db.CheckWritable()
}

// openOrCreate is openToWrite for a database that is made if it is missing. With no name, it is the one in the data folder.
func (f *keePassFlags) openOrCreate(ctx context.Context, a *app, named string) (*kdbx.Database, error) {
	path, err := passwordsFile(a, named)
	if err != nil {
		return nil, err
	}
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return f.openToWrite(ctx, a, path)
	}
	if named == "" {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	} else {
		_, err = os.Stat(filepath.Dir(path))
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s cannot be created: %w; check its folder", path, cause.Err)
	}
	key, err := f.newKey(ctx, a, path)
	if err != nil {
		return nil, err
	}
	db, err := kdbx.Create(path, key)
	// Another surefoot was first.
	if errors.Is(err, fs.ErrExist) {
		return f.openToWrite(ctx, a, path)
	}
	return db, err
}

// key needs no password for a key file alone, where none can be asked for.
func (f *keePassFlags) key(ctx context.Context, a *app, path, question string) (key kdbx.Key, err error) {
	key = kdbx.Key{Password: os.Getenv(vaultPasswordVariable), KeyFile: f.keyFile}
	switch {
	case key.Password != "":
	case a.typed():
		key.Password, err = a.askSecret(ctx, question)
	case key.KeyFile == "":
		err = fmt.Errorf("%s needs a password, and there is no terminal to ask on; set %s", path, vaultPasswordVariable)
	}
	return key, err
}

func (f *keePassFlags) newKey(ctx context.Context, a *app, path string) (kdbx.Key, error) {
	asked := os.Getenv(vaultPasswordVariable) == "" && a.typed()
	if asked {
		a.err.line("New passwords will be kept in %s, a KeePass database. Its password cannot be recovered.", path)
	}
	key, err := f.key(ctx, a, path, "Choose a password for it:")
	if err != nil || !asked {
		return key, err
	}
	if key == (kdbx.Key{}) {
		return key, errors.New("the password is empty, so nothing was created; run again, and type one")
	}
	again, err := a.askSecret(ctx, "The same again:")
	if err == nil && again != key.Password {
		err = errors.New("the two passwords differ, so nothing was created; run again")
	}
	return key, err
}

func (f *keePassFlags) wrongKeyHint(a *app) string {
	password := "check " + vaultPasswordVariable
	if os.Getenv(vaultPasswordVariable) == "" {
		if password = "if it has a password, set " + vaultPasswordVariable; a.typed() {
			password = "type the password again"
		}
	}
	if f.keyFile == "" {
		return password + ", and give --key-file if it has one"
	}
	return password + ", and check --key-file"
}
