package bitwardentest

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"
)

// iterations is the least that bw accepts.
const iterations = 5000

var toBase64 = base64.StdEncoding.EncodeToString

// must is for calls that fail only if this package is wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A key is 32 bytes for AES-CBC, and then 32 for HMAC-SHA256.
type key []byte

func random(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.Read(data) // it never fails
	return data
}

func masterKey() key {
	master := must(pbkdf2.Key(sha256.New, masterPassword, []byte(email), iterations, 32))
	return slices.Concat(must(hkdf.Expand(sha256.New, master, "enc", 32)), must(hkdf.Expand(sha256.New, master, "mac", 32)))
}

// encrypt returns Bitwarden's "2.iv|data|mac".
func (k key) encrypt(plain []byte) string {
	padding, iv := aes.BlockSize-len(plain)%aes.BlockSize, random(aes.BlockSize)
	data := slices.Concat(plain, bytes.Repeat([]byte{byte(padding)}, padding))
	cipher.NewCBCEncrypter(must(aes.NewCipher(k[:32])), iv).CryptBlocks(data, data)
	return "2." + toBase64(iv) + "|" + toBase64(data) + "|" + toBase64(k.mac(iv, data))
}

func (k key) mac(iv, data []byte) []byte {
	mac := hmac.New(sha256.New, k[32:])
	mac.Write(slices.Concat(iv, data))
	return mac.Sum(nil)
}

// decrypt returns text as it is, unless this key has encrypted it.
func (k key) decrypt(text string) string {
	var parts [][]byte
	for part := range strings.SplitSeq(strings.TrimPrefix(text, "2."), "|") {
		data, _ := base64.StdEncoding.DecodeString(part)
		parts = append(parts, data)
	}
	if len(parts) != 3 || !hmac.Equal(parts[2], k.mac(parts[0], parts[1])) {
		return text
	}
	data := parts[1]
	cipher.NewCBCDecrypter(must(aes.NewCipher(k[:32])), parts[0]).CryptBlocks(data, data)
	return string(data[:len(data)-int(data[len(data)-1])])
}

// mapTexts copies a JSON value, and changes each string that a client encrypts.
func mapTexts(name string, value any, change func(string) string) any {
	switch value := value.(type) {
	case string:
		if !strings.HasSuffix(name, "Date") && !slices.Contains([]string{"id", "organizationId", "folderId", "collectionIds", "key", "size", "sizeName", "url"}, name) {
			return change(value)
		}
	case []any:
		list := make([]any, len(value))
		for i, member := range value {
			list[i] = mapTexts(name, member, change)
		}
		return list
	case Item:
		object := Item{}
		for name, member := range value {
			object[name] = mapTexts(name, member, change)
		}
		return object
	}
	return value
}
