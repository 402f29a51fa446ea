package kdbx

import (
	"cmp"
	"encoding/base32"
	"encoding/hex"
	"net/url"
	"strings"
)

// totpOf returns an otpauth URL from the fields of KeePassXC, KeePass 2 or the KeeOtp plug-in, or "".
func totpOf(e entry) string {
	otp := strings.TrimSpace(e.get("otp"))
	if strings.HasPrefix(strings.ToLower(otp), "otpauth://") {
		return otp
	}
	if keeOtp, _ := url.ParseQuery(otp); keeOtp.Has("key") {
		return totpURL(keeOtp.Get("key"), keeOtp.Get("step"), keeOtp.Get("size"), keeOtp.Get("otpHashMode"))
	}
	if seed := e.get("TOTP Seed"); seed != "" {
		period, digits, _ := strings.Cut(e.get("TOTP Settings"), ";")
		digits, _, _ = strings.Cut(digits, ";")
		return totpURL(seed, period, digits, "")
	}
	inHex, _ := hex.DecodeString(strings.ReplaceAll(e.get("TimeOtp-Secret-Hex"), " ", ""))
	raw := cmp.Or(e.get("TimeOtp-Secret"), string(inHex), string(fromBase64(e.get("TimeOtp-Secret-Base64"))))
	if secret := cmp.Or(base32.StdEncoding.EncodeToString([]byte(raw)), e.get("TimeOtp-Secret-Base32")); secret != "" {
		algorithm := strings.NewReplacer("HMAC", "", "-", "").Replace(e.get("TimeOtp-Algorithm"))
		return totpURL(secret, e.get("TimeOtp-Period"), e.get("TimeOtp-Length"), algorithm)
	}
	return ""
}

func totpURL(secret, period, digits, algorithm string) string {
	query := url.Values{
		"secret":    {strings.ToUpper(strings.NewReplacer(" ", "", "=", "").Replace(secret))},
		"period":    {cmp.Or(period, "30")},
		"digits":    {cmp.Or(digits, "6")},
		"algorithm": {strings.ToUpper(cmp.Or(algorithm, "SHA1"))},
	}
	// KeePassXC's mark for Steam's codes.
	if digits == "S" {
		query.Set("digits", "5")
		query.Set("encoder", "steam")
	}
	return "otpauth://totp/account?" + query.Encode()
}
