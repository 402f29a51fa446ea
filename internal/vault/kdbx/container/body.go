package container

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/sha512"
	"math"
	"slices"

	"github.com/tobischo/gokeepasslib/v3"
)

const (
	// blockSize is that of AES and Twofish.
	blockSize = 16
	// chunkSize is the size of the hashed blocks that KeePass writes.
	chunkSize = 1 << 20
)

// open4 reads the header's HMAC, and then blocks of HMAC, length and ciphertext, up to an empty one.
func (f *File) open4(body, derived []byte) ([]byte, error) {
	if !hmac.Equal(body[32:64], f.headerHMAC(derived)) {
		return nil, ErrWrongKey
	}
	macs := gokeepasslib.NewBlockHMACBuilder(f.outer.get(masterSeed), derived)
	var encrypted []byte
	for index, body := uint64(0), body[64:]; len(body) >= 32; index++ {
		chunk, rest, ok := cut(body[32:], 4)
		if !ok || !hmac.Equal(body[:32], macs.BuildHMAC(index, uint32(len(chunk)), chunk)) {
			break
		}
		if len(chunk) == 0 {
			content, err := f.decrypt(encrypted, derived)
			if err != nil {
				return nil, err
			}
			return f.unpad(content)
		}
		encrypted, body = append(encrypted, chunk...), rest
	}
	return nil, Damaged("content")
}

func (f *File) seal4(content, derived []byte) ([]byte, error) {
	encrypted, err := f.encrypt(content, derived)
	macs := gokeepasslib.NewBlockHMACBuilder(f.outer.get(masterSeed), derived)
	data := slices.Concat(f.header(), f.HeaderHash(), f.headerHMAC(derived))
	for index, chunk := range chunks(encrypted) {
		data = appendSized(append(data, macs.BuildHMAC(uint64(index), uint32(len(chunk)), chunk)...), chunk, 4)
	}
	return data, err
}

func (f *File) headerHMAC(derived []byte) []byte {
	base := sha512.Sum512(slices.Concat(f.outer.get(masterSeed), derived, []byte{1}))
	key := sha512.Sum512(append(le.AppendUint64(nil, math.MaxUint64), base[:]...))
	mac := hmac.New(sha256.New, key[:])
	mac.Write(f.header())
	return mac.Sum(nil)
}

// open3 decrypts first, and then reads the start bytes and blocks of index, hash, length and content, up to an empty one.
func (f *File) open3(body, derived []byte) ([]byte, error) {
	body, err := f.decrypt(body, derived)
	if err != nil {
		return nil, err
	}
	body, ok := bytes.CutPrefix(body, f.outer.get(startBytes))
	if !ok {
		return nil, ErrWrongKey
	}
	var content []byte
	for index := uint32(0); len(body) >= 36 && le.Uint32(body) == index; index++ {
		chunk, rest, ok := cut(body[36:], 4)
		if !ok || !bytes.Equal(body[4:36], chunkHash(chunk)) {
			break
		}
		if len(chunk) == 0 {
			return content, nil
		}
		content, body = append(content, chunk...), rest
	}
	return nil, Damaged("content")
}

func (f *File) seal3(content, derived []byte) ([]byte, error) {
	body := slices.Clone(f.outer.get(startBytes))
	for index, chunk := range chunks(content) {
		body = appendSized(append(le.AppendUint32(body, uint32(index)), chunkHash(chunk)...), chunk, 4)
	}
	encrypted, err := f.encrypt(body, derived)
	return append(f.header(), encrypted...), err
}

func chunkHash(chunk []byte) []byte {
	var sum [sha256.Size]byte
	if len(chunk) > 0 {
		sum = sha256.Sum256(chunk)
	}
	return sum[:]
}

// chunks ends with the empty one that marks the end.
func chunks(data []byte) [][]byte {
	return append(slices.Collect(slices.Chunk(data, chunkSize)), nil)
}

func (f *File) cipher(derived []byte) (*gokeepasslib.EncrypterManager, error) {
	key := sha256.Sum256(slices.Concat(f.outer.get(masterSeed), derived))
	return gokeepasslib.NewEncrypterManager(f.outer.get(cipherID), key[:], f.outer.get(encryptionIV))
}

func (f *File) padded() bool { return !bytes.Equal(f.outer.get(cipherID), gokeepasslib.CipherChaCha20) }

func (f *File) encrypt(content, derived []byte) ([]byte, error) {
	cipher, err := f.cipher(derived)
	if err != nil {
		return nil, err
	}
	if size := blockSize - len(content)%blockSize; f.padded() {
		content = append(content, bytes.Repeat([]byte{byte(size)}, size)...)
	}
	return cipher.Encrypt(content), nil
}

func (f *File) decrypt(encrypted, derived []byte) ([]byte, error) {
	cipher, err := f.cipher(derived)
	if err != nil || len(encrypted) == 0 || f.padded() && len(encrypted)%blockSize != 0 {
		return nil, Damaged("content")
	}
	return cipher.Decrypt(encrypted), nil
}

func (f *File) unpad(content []byte) ([]byte, error) {
	if !f.padded() {
		return content, nil
	}
	size := int(content[len(content)-1])
	if size < 1 || size > blockSize {
		return nil, Damaged("content")
	}
	return content[:len(content)-size], nil
}
