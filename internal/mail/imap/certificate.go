package imap

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// tlsConfig trusts the certificates in the file if one is named, and otherwise the system's roots.
func tlsConfig(host, certificateFile string) (*tls.Config, error) {
	config := &tls.Config{ServerName: host}
	if certificateFile == "" {
		return config, nil
	}
	trusted, err := readCertificates(certificateFile)
	if err != nil {
		return nil, fmt.Errorf("%w: %w; name the server's certificate, in PEM form", ErrCertificateFile, err)
	}
	// The comparison replaces the usual checks. The handshake still proves that the server has the certificate's key.
	config.InsecureSkipVerify = true
	config.VerifyConnection = func(state tls.ConnectionState) error {
		if !slices.ContainsFunc(trusted, state.PeerCertificates[0].Equal) {
			return &tls.CertificateVerificationError{Err: errors.New("it is not the one in " + certificateFile)}
		}
		return nil
	}
	return config, nil
}

// More than any chain of certificates, so that a file named by mistake is not read whole.
const longestCertificateFile = 1 << 20

func readCertificates(name string) (certificates []*x509.Certificate, _ error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(file, longestCertificateFile), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
			certificates = append(certificates, certificate)
		}
	}
	if len(certificates) == 0 {
		return nil, errors.New(name + " holds no certificate")
	}
	return certificates, nil
}
