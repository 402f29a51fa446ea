package vault_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/surefoot/surefoot/internal/vault"
)

// readSecrets returns the secrets as one line, and checks that the rest is what Read gives.
func readSecrets(t interface{ Errorf(string, ...any) }, text string) string {
	v, found, err := vault.ReadWithSecrets(strings.NewReader(text), "")
	if plain, plainErr := vault.Read(strings.NewReader(text), ""); !reflect.DeepEqual(v, plain) || fmt.Sprint(err) != fmt.Sprint(plainErr) {
		t.Errorf("got %+v, %v; Read gives %+v, %v", v, err, plain, plainErr)
	}
	var parts []string
	for _, row := range slices.Sorted(maps.Keys(found)) {
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%d %q %s", row, found[row].Password, found[row].TOTP)))
	}
	return strings.Join(parts, "; ")
}

func (cases exports) checkSecrets(t *testing.T) {
	for name, c := range cases {
		if got := readSecrets(t, c.text); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestSecretsOfEachFormat(t *testing.T) {
	const otp = "otpauth://totp/account?secret=KEY"
	const first, second = `1 "pw" ` + otp, `2 "pw" ` + otp
	exports{
		"Bitwarden CSV": {"type,name,fields,login_uri,login_username,login_password,login_totp\nlogin,A,,a.example,ada,pw,KEY\nnote,N,,,,,", second},
		"1Password CSV": {"Title,Url,Username,Password,OTPAuth\nA,a.example,ada,pw," + otp, second},
		"Chrome":        {"name,url,username,password,note\napp,android://x@com.a/,ada,pw", `2 "pw"`},
		"LastPass":      {"url,username,password,totp,extra\na.example,ada,pw,KEY,", second},
		"Dashlane":      {zipped(0, "credentials.csv", "username,password,url,otpSecret\nada,pw,a.example,KEY"), second},
		"Swedish":       {"Webbplats;Användarnamn;Lösenord\na.example;ada;pw", `2 "pw"`},
		"a PIN":         {"url,username,pin,password\na.example,ada,1234,pw\nb.example,ada,1234,", `2 "pw"`},
		"Keeper CSV":    {",A,ada@x.test,pw,https://a.example,,,PIN,1,TFC:Keeper," + otp, first},
		"Keeper header": {"Title,Login,Password,Website Address,Custom Fields\nA,ada,pw,a.example,TFC:Keeper,KEY", second},
		"Enpass CSV":    {"A,Username,ada,*PIN,1,*Password,pw,Website,https://a.example,*One-time code,KEY,note", first},
		"RoboForm": {"Name,Url,Login,Pwd,Rf_fields\nA,a.example,ada,'=pw,Password$:pwd:other\nB,b.example,ada,,User ID$:txt:ada,Password$:pwd:p:w",
			`2 "=pw"; 3 "p:w"`},
		"newer RoboForm": {"Name,Url,Login,Pwd,RfFieldsV2\nA,a.example,ada,,\"Password$,,,pwd,pw\",\"TOTP KEY$,,,txt,KEY\"", second},
		"Bitwarden JSON": {`{"items": [7, {"login": {"password": "pw", "totp": "KEY"}, "fields": [{"name": "password", "type": 1, "value": "x"}], "passwordHistory": [{"password": "x"}]}]}`, second},
		"1PUX": {zipped(0, "export.data", `{"accounts": [{"vaults": [{"items": [{"details": {"loginFields": [{"designation": "", "value": "x"}, {"designation": "password", "value": "pw"}],
			"sections": [{"fields": [{"value": {"concealed": "x"}}, {"value": {"totp": "KEY"}}]}]}}]}]}]}`), first},
		"Proton JSON": {`{"vaults": {"x": {"items": [{}]}, "y": {"items": [{"data": {"content": {"password": "pw", "totpUri": "` + otp + `"}}}]}}}`, second},
		"Keeper JSON": {`{"records": [{"login": "ada", "password": "pw", "custom_fields": {"$secret::1": "x", "$name": {}, "$oneTimeCode::1": "KEY"}}]}`, first},
		"Enpass JSON": {`{"items": [{"fields": [{"type": "password", "value": "x", "deleted": 1}, {"type": "password", "value": "pw", "sensitive": 1}, {"type": "totp", "value": "KEY"}]}]}`, first},
		"a list":      {"a.example ada@x.test\nb.example ada pw", ""},
	}.checkSecrets(t)
}

func TestPasswordsAreExactOrEmpty(t *testing.T) {
	const head = "url,username,password,note\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("url\tusername\tpassword\r\na.example\tada\t pä \r\n")
	exports{
		"spaces":          {head + "a.example,ada, \u00a0p w ,\nb.example,ada,  ,", `2 " \u00a0p w "; 3 "  "`},
		"the first cell":  {"password,url,username\n\n pw,a.example,ada", `3 " pw"`},
		"a padded layout": {"url, username, password, note\na.example, ada, pw,\nb.example, ada, \" pw\", x", `2 "pw"; 3 " pw"`},
		"line breaks":     {"\uFEFFurl,note,username,password\r\n\r\na.example,\"x\ry\",ada,\"1\r\n2\r3\n\"\r\n", `3 "1\r\n2\r3\n"`},
		"UTF-16":          {wide, `2 " pä "`},
		"quotes":          {head + "a.example,ada,p\"w,\nb.example,ada,'=pw,", `2 "p\"w"; 3 "'=pw"`},
		"slipped cells":   {head + "a.example,ada,p,w,note", ""},
		"Latin-1":         {head + "a.example,ada,p\xe4,", ""},
		"Latin-1 in JSON": {"{\"items\": [{\"login\": {\"password\": \"p\xe4\"}}]}", ""},
		"a refused file":  {head + "a.example,ada,pw,\nb.example,ada,\"pw\nc.example,ada,pw", ""},
	}.checkSecrets(t)
}

func TestPasswordReferencesAreResolvedOrEmpty(t *testing.T) {
	const head = "UUID,Title,Username,Password,URL\n00ff,A,ada,p{w},a.example\n,B,bob,{REF:P@I:00FF},b.example\n,C,bob,"
	for cell, want := range map[string]string{
		"{ref:p@t:b}": `; 4 "p{w}"`, "{REF:P@U:bob}": "", "{REF:P@T:C}": "", "{REF:P@I:0123}": "", "x{REF:P@T:A}": "", "{REF:N@T:A}": "", "{S:Other}": "",
	} {
		if got := readSecrets(t, head+cell+",c.example"); got != `2 "p{w}"; 3 "p{w}"`+want {
			t.Errorf("%s: got %s", cell, got)
		}
	}
}

func TestAnyPasswordSurvivesCSV(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		odd := rapid.StringOfN(rapid.RuneFrom([]rune("\",;\r\n\t \u00a0'x")), 1, 6, -1)
		delimiter, end := rapid.SampledFrom([]string{",", ";", "\t"}).Draw(t, "delimiter"), rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "end")
		cell := func(text string) string {
			if strings.ContainsAny(text, "\"\r\n"+delimiter) {
				return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
			}
			return text
		}
		secret := odd.Draw(t, "password")
		row := []string{"a.example", cell(odd.Draw(t, "note")), "ada", cell(secret)}
		text := strings.Join([]string{"url", "note", "username", "password"}, delimiter) + end + strings.Join(row, delimiter) + end
		if got := readSecrets(t, text); got != fmt.Sprintf("2 %q", secret) {
			t.Errorf("%q gives %s", text, got)
		}
	})
}
