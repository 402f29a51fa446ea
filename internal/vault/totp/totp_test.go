package totp_test

import (
	"encoding/base32"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/vault/totp"
)

func secretOf(size int) string {
	return base32.StdEncoding.EncodeToString([]byte(strings.Repeat("1234567890", 7)[:size]))
}

func TestVectorsOfRFC6238(t *testing.T) {
	for at, codes := range map[int64][3]string{
		59:          {"94287082", "46119246", "90693936"},
		1111111109:  {"07081804", "68084774", "25091201"},
		1111111111:  {"14050471", "67062674", "99943326"},
		1234567890:  {"89005924", "91819424", "93441116"},
		2000000000:  {"69279037", "90698825", "38618901"},
		20000000000: {"65353130", "77737706", "47863826"},
	} {
		for i, algorithm := range []string{"SHA1", "sha256", "SHA-512"} {
			url := fmt.Sprintf("otpauth://totp/A:ada?secret=%s&digits=8&algorithm=%s", secretOf([]int{20, 32, 64}[i]), algorithm)
			if got, _, err := totp.Code(url, time.Unix(at, 0)); got != codes[i] {
				t.Errorf("%s at %d: got %s, %v; want %s", algorithm, at, got, err, codes[i])
			}
		}
	}
}

func TestFormsOfASecret(t *testing.T) {
	for secret, want := range map[string]string{
		secretOf(20): "287082 750ms",
		"gezd gnbv gy3t qojq-gezd gnbv\ngy3t qojq":                    "287082 750ms",
		"OTPAUTH://TOTP/100% Shop #1?issuer=%&Secret=" + secretOf(20): "287082 750ms",
		"otpauth://totp?period=90&secret=" + secretOf(20):             "755224 30.75s",

		"otpauth://totp/?algorithm=SHA256&secret=" + strings.TrimRight(secretOf(32), "="):         "119246 750ms",
		"otpauth://totp/?algorithm=SHA256&secret=" + strings.ReplaceAll(secretOf(32), "=", "%3D"): "119246 750ms",
	} {
		if code, left, err := totp.Code(secret, time.Unix(59, 250e6)); fmt.Sprint(code, " ", left) != want {
			t.Errorf("%q: got %s, %s, %v; want %s", secret, code, left, err, want)
		}
	}
}

func TestRefusalsHoldNoSecret(t *testing.T) {
	const key = "HUNTER22HUNTER22"
	for secret, want := range map[string]string{
		"":                                      "is empty",
		"otpauth://totp/" + key:                 "is empty",
		"otpauth://hotp/a?secret=" + key:        "HOTP",
		"steam://" + key:                        "Steam",
		"otpauth://steam/a?secret=" + key:       "Steam",
		"otpauth://" + key + "?secret=" + key:   "otpauth://totp/",
		"otpauth-migration://offline?d=" + key:  "not base32",
		key + "!":                               "not base32",
		totp.URL(key) + "&encoder=steam":        "Steam",
		totp.URL(key) + "&digits=99":            "digits",
		totp.URL(key) + "&digits=" + key:        "digits",
		totp.URL(key) + "&period=0":             "period",
		totp.URL(key) + "&period=9999999999999": "period",
		totp.URL(key) + "&algorithm=" + key:     "algorithm",
	} {
		code, _, err := totp.Code(secret, time.Unix(59, 0))
		if said := fmt.Sprint(err); code != "" || !strings.Contains(said, want) || strings.Contains(strings.ToUpper(said), "HUNTER") {
			t.Errorf("%q: got %q, %v; want %s", secret, code, err, want)
		}
	}
}
