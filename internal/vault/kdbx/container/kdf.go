package container

import (
	"bytes"
	"crypto/aes"
	"crypto/sha256"
	"fmt"

	"github.com/tobischo/argon2"
	"github.com/tobischo/gokeepasslib/v3"
)

// The limits of key derivation. They are far above what a person waits for, and keep a damaged header from stopping the machine.
const (
	mostMemory = 4 << 30
	// mostWork bounds Argon2's memory times its iterations.
	mostWork   = 256 << 30
	mostRounds = 2_000_000_000
)

const argon2Version = 0x13

// A kdf is the settings of the key derivation. Equal settings give equal keys.
type kdf struct {
	id, salt                  string
	rounds                    uint64
	memory, iterations, lanes uint64
}

// newKDF has the second recommended setting of RFC 9106: Argon2id with 64 MiB, 3 iterations and 4 lanes.
func newKDF() []byte {
	const isUint32, isUint64, isBytes = 0x04, 0x05, 0x42
	data := []byte{0, 1}
	add := func(kind byte, name string, value []byte) {
		data = appendSized(appendSized(append(data, kind), []byte(name), 4), value, 4)
	}
	add(isBytes, "$UUID", gokeepasslib.KdfArgon2id)
	add(isBytes, "S", random(32))
	add(isUint64, "M", le.AppendUint64(nil, 64<<20))
	add(isUint64, "I", le.AppendUint64(nil, 3))
	add(isUint32, "P", le.AppendUint32(nil, 4))
	add(isUint32, "V", le.AppendUint32(nil, argon2Version))
	return append(data, 0)
}

// readDictionary reads a version of two bytes, and then items of type, name and value, up to the type 0.
func readDictionary(data []byte) (map[string][]byte, error) {
	items := map[string][]byte{}
	for data = data[min(2, len(data)):]; len(data) > 0 && len(items) < mostFields; {
		if data[0] == 0 {
			return items, nil
		}
		name, rest, _ := cut(data[1:], 4)
		items[string(name)], data, _ = cut(rest, 4)
	}
	return nil, Damaged("header")
}

func number(data []byte) uint64 {
	var wide [8]byte
	copy(wide[:], data)
	return le.Uint64(wide[:])
}

func (f *File) kdf() (kdf, error) {
	if f.major == 3 {
		return aesKDF(f.outer.get(transformSeed), number(f.outer.get(transformRounds)))
	}
	items, err := readDictionary(f.outer.get(kdfParameters))
	id := items["$UUID"]
	k := kdf{id: string(id), salt: string(items["S"]), memory: number(items["M"]), iterations: number(items["I"]), lanes: number(items["P"])}
	switch {
	case err != nil:
		return k, err
	case bytes.Equal(id, gokeepasslib.KdfAES3), bytes.Equal(id, gokeepasslib.KdfAES4):
		return aesKDF(items["S"], number(items["R"]))
	case !bytes.Equal(id, gokeepasslib.KdfArgon2) && !bytes.Equal(id, gokeepasslib.KdfArgon2id):
		return k, unsupported("an unknown key derivation")
	case k.iterations == 0 || k.lanes == 0 || k.memory < 8<<10:
		return k, Damaged("header")
	case number(items["V"]) != argon2Version || len(items["K"])+len(items["A"]) > 0:
		return k, unsupported("Argon2 in an old version, or with a secret")
	case k.memory > mostMemory || k.lanes > 255 || k.iterations > mostWork/k.memory:
		return k, tooCostly(fmt.Sprintf("%d GiB of memory, 255 threads, or %d GiB in all iterations", mostMemory>>30, mostWork>>30))
	}
	return k, nil
}

func aesKDF(seed []byte, rounds uint64) (kdf, error) {
	switch {
	case len(seed) != 32:
		return kdf{}, Damaged("header")
	case rounds > mostRounds:
		return kdf{}, tooCostly(fmt.Sprint(mostRounds, " rounds"))
	}
	return kdf{id: string(gokeepasslib.KdfAES3), salt: string(seed), rounds: rounds}, nil
}

func tooCostly(limit string) error {
	return fmt.Errorf("%w: its key derivation takes more than %s; lower that in its encryption settings, or restore a backup if it is damaged", ErrLimit, limit)
}

func (k kdf) derive(composite [sha256.Size]byte) []byte {
	switch k.id {
	case string(gokeepasslib.KdfArgon2):
		return argon2.DKey(composite[:], []byte(k.salt), uint32(k.iterations), uint32(k.memory>>10), uint8(k.lanes), 32)
	case string(gokeepasslib.KdfArgon2id):
		return argon2.IDKey(composite[:], []byte(k.salt), uint32(k.iterations), uint32(k.memory>>10), uint8(k.lanes), 32)
	}
	block, _ := aes.NewCipher([]byte(k.salt)) // aesKDF has checked the length
	for range k.rounds {
		block.Encrypt(composite[:16], composite[:16])
		block.Encrypt(composite[16:], composite[16:])
	}
	sum := sha256.Sum256(composite[:])
	return sum[:]
}
