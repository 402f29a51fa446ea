package vault

import (
	"cmp"
	"io"
	"strings"

	"github.com/surefoot/surefoot/internal/page/spaces"
	"github.com/surefoot/surefoot/internal/vault/secrets"
	"github.com/surefoot/surefoot/internal/vault/totp"
)

// ReadWithSecrets is Read, and also returns the password and the TOTP secret of each row that has one, by its
// number. Skipped rows are among them. A password is exactly as it was saved, or empty if that is not certain.
func ReadWithSecrets(r io.Reader, address string) (*Vault, map[int]secrets.Entry, error) {
	found := rowSecrets{}
	v, err := read(r, address, found)
	if err != nil {
		return nil, nil, err
	}
	return v, found, nil
}

// rowSecrets has readers of its own, so that those of Read have no field that a password could get into.
type rowSecrets map[int]secrets.Entry

func (found rowSecrets) set(row int, s secrets.Entry) {
	// A wrong password costs a refused sign-in, and none does not.
	if strings.Contains(strings.ToUpper(s.Password), "{REF:") || !isIntact(s.Password) {
		s.Password = ""
	}
	if s.Password == "" && spaces.Trim(s.TOTP) == "" {
		delete(found, row)
		return
	}
	// A cell shares its memory with the rest of its row.
	found[row] = secrets.Entry{Password: strings.Clone(s.Password), TOTP: strings.Clone(totp.URL(s.TOTP))}
}

// isIntact is false for text that is not UTF-8, and for the mark that a wrong decoding leaves.
func isIntact(text string) bool { return !strings.ContainsRune(text, '\uFFFD') }

// takeField keeps the first password and the first TOTP secret among labelled fields.
func takeField(s *secrets.Entry, label, value string) {
	// Keeper writes "$oneTimeCode:label:1".
	if strings.HasPrefix(label, "$") {
		label, _, _ = strings.Cut(label, ":")
	}
	switch label = bare(label); label {
	case "totp", "logintotp", "totpuri", "totpkey", "otp", "otpauth", "otpsecret", "otpurl", "onetimecode", "onetimepassword", "tfckeeper":
		s.TOTP = cmp.Or(s.TOTP, value)
	case "pin", "secret": // Read hides these as it does passwords, but they are not what a sign-in asks for.
	case "lösenord", "passord", "비밀번호", "암호":
		s.Password = cmp.Or(s.Password, value)
	default:
		if columnOf(label) == passwordColumn {
			s.Password = cmp.Or(s.Password, value)
		}
	}
}
