// Package totp makes the one-time codes of RFC 6238 from a vault's secret. No error holds the secret.
//
// It imports nothing of surefoot's.
package totp

import (
	"cmp"
	"errors"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/hotp"
)

var algorithms = map[string]otp.Algorithm{"SHA1": otp.AlgorithmSHA1, "SHA256": otp.AlgorithmSHA256, "SHA512": otp.AlgorithmSHA512}

// longestPeriod is a day, in seconds. Sites use 30 or 60.
const longestPeriod = 24 * 60 * 60

// URL returns an otpauth URL for a secret in any form that managers keep, or "" for a blank one. It checks nothing.
func URL(secret string) string {
	secret = strings.TrimSpace(secret)
	switch scheme, rest, _ := strings.Cut(secret, "://"); {
	case secret == "", strings.EqualFold(scheme, "otpauth"):
		return secret
	case strings.EqualFold(scheme, "steam"):
		return "otpauth://totp/account?encoder=steam&secret=" + url.QueryEscape(rest)
	}
	return "otpauth://totp/account?secret=" + url.QueryEscape(secret)
}

// Code returns the code for an otpauth URL or a base32 secret, and how long it stays the same.
func Code(secret string, now time.Time) (code string, left time.Duration, err error) {
	kind, settings := split(URL(secret))
	digits, _ := strconv.Atoi(cmp.Or(settings["digits"], "6"))
	period, _ := strconv.ParseInt(cmp.Or(settings["period"], "30"), 10, 64)
	algorithm, known := algorithms[compact(cmp.Or(settings["algorithm"], "SHA1"))]
	key := compact(settings["secret"])
	switch {
	case kind == "hotp":
		return "", 0, errors.New("the one-time code is counter-based (HOTP), and making one would put your authenticator out of step; enter it yourself")
	case kind == "steam", strings.EqualFold(settings["encoder"], "steam"):
		return "", 0, errors.New("the one-time code is Steam's own kind, which surefoot does not make; enter it yourself")
	case key == "":
		return "", 0, broken("is empty")
	case kind != "totp":
		return "", 0, broken("has a URL that does not start with otpauth://totp/")
	case digits < 6 || digits > 10:
		return "", 0, broken("does not ask for 6 to 10 digits")
	case period < 1 || period > longestPeriod:
		return "", 0, broken("has a period that is not between a second and a day")
	case !known:
		return "", 0, broken("names another algorithm than SHA1, SHA256 or SHA512")
	}
	step := now.Unix() / period
	code, err = hotp.GenerateCodeCustom(key, uint64(step), hotp.ValidateOpts{Digits: otp.Digits(digits), Algorithm: algorithm})
	if err != nil {
		return "", 0, broken("is not base32")
	}
	return code, time.Unix((step+1)*period, 0).Sub(now), nil
}

func broken(how string) error {
	return errors.New("the TOTP secret " + how + "; correct it in the vault, or enter the code yourself")
}

// split does without url.Parse, which refuses a label such as "100% Shop", and ends the URL at a # in it.
func split(otpauth string) (kind string, settings map[string]string) {
	_, rest, _ := strings.Cut(otpauth, "://")
	kind = strings.ToLower(rest[:strings.IndexAny(rest+"/", "/?")])
	settings = map[string]string{}
	for _, pair := range strings.FieldsFunc(rest, func(r rune) bool { return r == '?' || r == '&' }) {
		name, value, _ := strings.Cut(pair, "=")
		if plain, err := url.QueryUnescape(value); err == nil {
			value = plain
		}
		settings[strings.ToLower(name)] = value
	}
	return kind, settings
}

// compact drops the padding, and the spaces and hyphens with which sites group a secret.
func compact(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '-' || r == '=' {
			return -1
		}
		return unicode.ToUpper(r)
	}, text)
}
